//! `stress` and `shrink`.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use jurykit_engine::{Error, ErrorKind, Mode, Result};
use jurykit_problem::{Command, JuryProgram, Problem};
use jurykit_results::{Document, Failure, Output, StressResult};
use jurykit_search::{CaseOptions, Options, Steering};

use super::infer;
use super::repeat::Repeat;
use crate::cli::{self, Search};
use crate::context::Context;
use crate::target::{self, Target};

/// The seed of runs that must agree with others: checks of listed solutions, and shards.
const FIXED_SEED: u64 = 1;
/// A fresh seed is below this, so that it is short enough to type.
const SEED_BOUND: u64 = 1_000_000_000;

pub fn stress(context: &Context, args: &cli::Stress) -> Result<Output> {
    let target = Target::new(&context.here, &args.paths)?;
    let flags = &args.search;
    let seed = flags.seed.unwrap_or_else(|| default_seed(&target, flags));
    let mut result =
        StressResult { seed: Some(seed), shard: flags.shard, ..StressResult::default() };
    let mut search = |mut problem: Problem| {
        let steering = steering(args);
        let options = Options { steering, ..prepare(context, &mut problem, flags, seed)? };
        let earlier_failures = result.failures.len();
        let searched = context.with_jury_into(&problem, &mut result, |jury, result| {
            jurykit_search::stress(jury, target.files, &options, result)
        });
        let repeat = Repeat { context, problem: &problem, flags };
        for failure in &mut result.failures[earlier_failures..] {
            failure.repeat = if failure.needs_input {
                repeat.by_input(failure)
            } else {
                repeat.by_seed(failure, seed)
            };
            mention_guess(failure, flags);
        }
        let has_passed = searched.is_ok() && result.failures.len() == earlier_failures;
        let has_run = result.cases > 0;
        if has_passed && has_run && !flags.like.is_empty() {
            context.note(infer::pass_rests_on_a_guess());
        }
        let jury_has_failed = searched.as_ref().is_err_and(|error| error.kind == ErrorKind::Jury);
        if jury_has_failed && !flags.like.is_empty() {
            context.note(infer::failure_may_come_from_the_guess());
        }
        searched
    };
    if !target.files.is_empty() {
        let problem = problem_for(&target, flags)?;
        let name = problem.id.clone();
        if let Err(error) = search(problem) {
            context.fail(&name, &error);
        }
    } else if target.named.is_empty() && describe_a_problem(flags) {
        return Err(Error::request("name the solution to test"));
    } else {
        context.each(&target.all()?, search);
    }
    Ok(Document::Stress(result).into())
}

pub fn shrink(context: &Context, args: &cli::Shrink) -> Result<Output> {
    let target = Target::new(&context.here, &args.paths)?;
    let flags = &args.search;
    let candidate = target.one_file("the solution that fails")?;
    let mut problem = problem_for(&target, flags)?;
    let options = prepare(context, &mut problem, flags, FIXED_SEED)?;
    let mut result = StressResult::default();
    context.with_jury_into(&problem, &mut result, |jury, result| {
        jurykit_search::shrink(jury, candidate, &args.input, &options, result)
    })?;
    let repeat = Repeat { context, problem: &problem, flags };
    for failure in &mut result.failures {
        failure.repeat = repeat.by_input(failure);
        mention_guess(failure, flags);
    }
    Ok(Document::Shrink(result).into())
}

/// A wrong guess makes inputs that no solution need handle.
fn mention_guess(failure: &mut Failure, flags: &Search) {
    if !flags.like.is_empty() {
        failure.origin += " (the spec is a guess, so check that the input is valid)";
    }
}

/// With `--cases` or `--shard`, each run must try the same cases, so the default is a blind search.
fn steering(args: &cli::Stress) -> Steering {
    let cli::Steering { guided, blind, slowest } = args.steering;
    let promises_cases = args.search.cases.is_some() || args.search.shard.is_some();
    if slowest {
        Steering::Slowest
    } else if blind || (promises_cases && !guided) {
        Steering::Blind
    } else {
        Steering::Guided
    }
}

fn default_seed(target: &Target, flags: &Search) -> u64 {
    if target.files.is_empty() || flags.shard.is_some() {
        return FIXED_SEED;
    }
    RandomState::new().hash_one(()) % SEED_BOUND
}

/// Whether the flags say both how to make inputs and how to judge.
fn describe_a_problem(flags: &Search) -> bool {
    let can_judge = flags.reference.is_some() || flags.interactor.is_some();
    let can_generate =
        flags.input_flags.spec.is_some() || flags.generator.is_some() || !flags.like.is_empty();
    can_judge && can_generate
}

/// If the flags describe a whole problem, one that merely lies around us is not meant.
fn problem_for(target: &Target, flags: &Search) -> Result<Problem> {
    if describe_a_problem(flags) {
        target.named_problem_or_blank()
    } else {
        target.problem_or_blank()
    }
}

/// Puts the flags' programs and limits into the problem, and returns the rest as options.
fn prepare(context: &Context, problem: &mut Problem, flags: &Search, seed: u64) -> Result<Options> {
    context.mention_missing_protections(problem);
    flags.input_flags.apply(problem)?;
    if !flags.like.is_empty() {
        infer::use_guess(context, problem, &flags.like)?;
    }
    if let Some(path) = &flags.interactor {
        problem.task = problem.task.with_interactor(JuryProgram::new(target::source(path)?));
    }
    flags.checker.apply(problem, &context.here)?;
    flags.limits.apply(problem);
    if let Some(path) = &flags.reference {
        problem.reference = Some(target::source(path)?);
    }
    let is_blank = problem.id.is_empty();
    if is_blank && problem.reference.is_none() && problem.task.interactor().is_none() {
        let error = Error::request("there is no problem here, and nothing to compare with");
        return Err(error
            .help("name a problem first, or pass --ref SOURCE with --like INPUT, --spec FILE or --gen 'SOURCE ARGS'"));
    }
    if is_blank && flags.keep {
        return Err(Error::request(
            "--keep adds a test to a problem, and there is no problem here",
        ));
    }
    Ok(Options {
        cases: CaseOptions {
            seed,
            filter: target::pins(problem, &flags.set)?,
            generator: flags.generator.as_deref().map(generator).transpose()?,
            mode: if flags.fresh { Mode::Fresh } else { Mode::Warm },
        },
        first_case: flags.from_case.map_or(0, |number| number.get() - 1),
        max_cases: flags.cases.map(u64::from),
        max_time: flags.time,
        shard: flags.shard,
        steering: Steering::Blind,
        brute_reference: flags.reference.is_some(),
        no_shrink: flags.no_shrink,
        keep: flags.keep,
        out: context.here.join(&flags.out),
    })
}

/// Reads the value of `--gen`.
fn generator(text: &str) -> Result<Command> {
    // A path with spaces and no arguments should need no second layer of quotes.
    let mut command = if Path::new(text).exists() {
        Command { source: PathBuf::from(text), ..Command::default() }
    } else {
        Command::parse(text).map_err(|error| Error::request(format!("--gen: {error}")))?
    };
    if !command.source.exists() {
        let error = Error::request(format!("--gen: {} does not exist", command.source.display()));
        return Err(error.help("name the generator's source first, as in --gen 'gen.py 10 {seed}'"));
    }
    command.source = target::source(&command.source)?;
    if !command.is_seeded() {
        command.args.push("{seed}".to_owned());
    }
    Ok(command)
}
