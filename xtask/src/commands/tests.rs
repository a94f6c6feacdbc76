//! The commands that work on a problem's tests: `verify`, `judge` and `gen`.

use jurykit_engine::results::Verify;
use jurykit_engine::{Error, ReadyTest, Result, VerifyOptions, single};
use jurykit_problem::{Problem, files};
use jurykit_report::Document;
use serde_json::json;

use crate::cli;
use crate::context::Context;
use crate::output::Outcome;
use crate::target::{self, Target};

pub fn verify(context: &Context, args: &cli::Verify) -> Result<Outcome> {
    let options =
        VerifyOptions { tests: args.pick.tests.clone(), update_digests: args.update_digests };
    let mut result = Verify::default();
    context.each(&Target::new(&context.here, &args.problems)?.all()?, |problem| {
        verify_one(context, &problem, &options, &mut result).map(drop)
    });
    Ok(Document::Verify(result).into())
}

pub fn verify_one(
    context: &Context,
    problem: &Problem,
    options: &VerifyOptions,
    result: &mut Verify,
) -> Result<Vec<ReadyTest>> {
    context.mention_missing_protections();
    let known = result.notices.len();
    let (verified, tests) = context.with_jury(problem, |jury| {
        result.notices.truncate(known);
        jurykit_engine::verify(jury, options, &mut result.notices)
    })?;
    result.problems.push(verified);
    Ok(tests)
}

pub fn judge(context: &Context, args: &cli::Judge) -> Result<Outcome> {
    let target = Target::new(&context.here, &args.paths)?;
    let mut problem = target.problem()?;
    args.limits.apply(&mut problem);
    if target.files.is_empty() {
        return Err(Error::Request("name the sources to judge, or folders of them".to_owned()));
    }
    context.mention_missing_protections();
    let result = context.with_jury(&problem, |jury| {
        jurykit_engine::judge(jury, target.files, &args.pick.tests, args.shard)
    })?;
    Ok(Document::Judge(result).into())
}

pub fn generate(context: &Context, args: &cli::Gen) -> Result<Outcome> {
    let target = Target::new(&context.here, args.problem.as_slice())?;
    let Some(out) = &args.out else {
        let by_flag = args.form.spec.is_some() && target.files.is_empty();
        let mut problem =
            if by_flag { target.problem_or_blank(true)? } else { target.problem()? };
        args.form.apply(&mut problem)?;
        let filter = target::pins(&problem, &args.set)?.unwrap_or_default();
        let input = context.with_jury(&problem, |jury| {
            single::generate(jury, &filter, args.seed.unwrap_or_default())
        })?;
        return Ok(Outcome::data(input));
    };

    let folders = target.all()?;
    let (mut lines, mut written, mut notices) = (Vec::new(), Vec::new(), Vec::new());
    context.each(&folders, |problem| {
        let folder = if folders.len() == 1 { out.clone() } else { out.join(&problem.id) };
        let (names, warning) = context.with_jury(&problem, |jury| {
            jurykit_engine::write_tests(jury, &args.pick.tests, &folder)
        })?;
        notices.extend(warning);
        lines.push(format!("{}: {} tests in {}", problem.id, names.len(), files::shown(&folder)));
        written.push(
            json!({ "problem": problem.id, "folder": files::shown(&folder), "tests": names }),
        );
        Ok(())
    });
    Ok(Outcome { notices, ..Outcome::plain(lines, json!({ "problems": written })) })
}
