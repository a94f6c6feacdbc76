//! The commands that work on a problem's tests: `verify`, `judge` and `gen`.

use std::path::Path;

use jurykit_engine::{
    Error, Folders, Result, VerifyOptions, judge_submissions, random_input, write_tests,
};
use jurykit_results::{Document, Output, Summary, VerifyResult};

use crate::cli;
use crate::context::Context;
use crate::target::{self, Target};

pub fn verify(context: &Context, args: &cli::Verify) -> Result<Output> {
    let options =
        VerifyOptions { tests: args.patterns.tests.clone(), update_digests: args.update_digests };
    let chosen = Target::new(&context.here, &args.problems)?.all()?;
    let mut result = VerifyResult::default();
    context.each(&chosen, |problem| {
        context.mention_missing_protections(&problem);
        let (verified, _) =
            context.with_jury_into(&problem, &mut result.notices, |jury, notices| {
                jurykit_engine::verify(jury, &options, notices)
            })?;
        result.problems.push(verified);
        Ok(())
    });
    Ok(Document::Verify(result).into())
}

pub fn judge(context: &Context, args: &cli::Judge) -> Result<Output> {
    let target = Target::new(&context.here, &args.paths)?;
    let mut problem = target.problem()?;
    args.limits.apply(&mut problem);
    if target.files.is_empty() {
        return Err(Error::request("name the sources to judge, or folders of them"));
    }
    context.mention_missing_protections(&problem);
    let folders = if args.whole_folders { Folders::Whole } else { Folders::Searched };
    let result = context.with_jury(&problem, |jury| {
        judge_submissions(jury, target.files, folders, &args.patterns.tests, args.shard)
    })?;
    Ok(Document::Judge(result).into())
}

pub fn generate(context: &Context, args: &cli::Gen) -> Result<Output> {
    let target = Target::new(&context.here, args.problem.as_slice())?;
    let asks_for_one = args.seed.is_some() || !args.set.is_empty() || args.input_flags.is_given();
    match &args.out {
        Some(out) => write_all_tests(context, &target, &args.patterns.tests, out),
        None if asks_for_one => print_random_input(context, &target, args),
        None => Err(Error::request("say what to generate")
            .help("--out DIR writes all the tests, and --seed N prints one random input")),
    }
}

fn write_all_tests(
    context: &Context,
    target: &Target,
    patterns: &[String],
    out: &Path,
) -> Result<Output> {
    let chosen = target.all()?;
    let mut problems = Vec::new();
    let mut notices = Vec::new();
    context.each(&chosen, |problem| {
        let folder = if chosen.folders.len() == 1 { out.to_owned() } else { out.join(&problem.id) };
        let written = context.with_jury_into(&problem, &mut notices, |jury, notices| {
            write_tests(jury, patterns, &folder, notices)
        })?;
        problems.push(written);
        Ok(())
    });
    Ok(Output { notices, ..Summary::Gen { problems }.into() })
}

fn print_random_input(context: &Context, target: &Target, args: &cli::Gen) -> Result<Output> {
    let is_by_flag = args.input_flags.spec.is_some() && target.files.is_empty();
    let mut problem =
        if is_by_flag { target.named_problem_or_blank()? } else { target.problem()? };
    args.input_flags.apply(&mut problem)?;
    let filter = target::pins(&problem, &args.set)?.unwrap_or_default();
    let seed = args.seed.unwrap_or(1);
    let input = context.with_jury(&problem, |jury| random_input(jury, &filter, seed))?;
    Ok(input.into())
}
