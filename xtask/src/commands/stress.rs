//! `stress` and `shrink`.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use jurykit_engine::results::{Failure, Stress};
use jurykit_engine::stress::Options;
use jurykit_engine::{Error, Result};
use jurykit_problem::units::{show_bytes, show_time};
use jurykit_problem::{Command, JuryProgram, Problem, files};
use jurykit_report::Document;

use crate::cli::{self, Search};
use crate::context::Context;
use crate::output::Outcome;
use crate::target::{self, Target};

/// The seed of runs that must agree with others: checks of listed solutions, and shards.
const FIXED_SEED: u64 = 1;

pub fn stress(context: &Context, args: &cli::Stress) -> Result<Outcome> {
    let (target, flags) = (Target::new(&context.here, &args.paths)?, &args.search);
    let fixed = target.files.is_empty() || flags.shard.is_some();
    let seed = flags.seed.unwrap_or_else(|| {
        if fixed { FIXED_SEED } else { RandomState::new().hash_one(()) % 1_000_000_000 }
    });
    let mut result = Stress { seed: Some(seed), shard: flags.shard, ..Stress::default() };
    let mut search = |mut problem: Problem| {
        let options = prepare(context, &mut problem, flags, seed)?;
        let known = result.failures.len();
        let outcome = context.with_jury(&problem, |jury| {
            jurykit_engine::stress::stress(jury, target.files, &options, &mut result)
        });
        for failure in &mut result.failures[known..] {
            let place = ["--seed", &seed.to_string(), "--cases", &(failure.case + 1).to_string()]
                .map(str::to_owned);
            failure.repeat = repeat("stress", context, &problem, failure, flags, &place);
        }
        outcome
    };
    match target.files {
        [] if target.named.is_empty() && is_complete(flags) => {
            return Err(Error::Request("name the solution to test".to_owned()));
        }
        [] => context.each(&target.all()?, search),
        _ => {
            let problem = target.problem_or_blank(is_complete(flags))?;
            let id = problem.id.clone();
            search(problem).unwrap_or_else(|error| context.fail(&id, &error));
        }
    }
    Ok(Document::Stress(result).into())
}

pub fn shrink(context: &Context, args: &cli::Shrink) -> Result<Outcome> {
    let (target, flags) = (Target::new(&context.here, &args.paths)?, &args.search);
    let candidate = target.one_file("the solution that fails")?;
    let mut problem = target.problem_or_blank(is_complete(flags))?;
    let options = prepare(context, &mut problem, flags, FIXED_SEED)?;
    let mut result = Stress::default();
    context.with_jury(&problem, |jury| {
        jurykit_engine::stress::shrink(jury, candidate, &args.input, &options, &mut result)
    })?;
    for failure in &mut result.failures {
        failure.repeat = repeat(
            "shrink",
            context,
            &problem,
            failure,
            flags,
            &["--input".to_owned(), failure.input.clone()],
        );
    }
    Ok(Document::Shrink(result).into())
}

/// Whether the flags describe a whole problem, so that one around us is not meant.
fn is_complete(flags: &Search) -> bool {
    (flags.reference.is_some() || flags.interactor.is_some())
        && (flags.form.spec.is_some() || flags.generator.is_some())
}

/// Puts the flags' programs and limits into the problem.
fn prepare(context: &Context, problem: &mut Problem, flags: &Search, seed: u64) -> Result<Options> {
    context.mention_missing_protections();
    flags.form.apply(problem)?;
    flags.checker.apply(problem, &context.here)?;
    flags.limits.apply(problem);
    if let Some(path) = &flags.reference {
        problem.reference = Some(target::source(path)?);
    }
    if let Some(path) = &flags.interactor {
        problem.interactor = Some(JuryProgram::new(target::source(path)?));
    }
    if problem.id.is_empty() && problem.reference.is_none() && problem.interactor.is_none() {
        return Err(Error::Request(
            "there is no problem here, and nothing to compare with".to_owned(),
        )
        .with(
            "help: name a problem first, or pass --ref SRC with --spec FILE or --gen 'SRC ARGS'",
        ));
    }
    if problem.id.is_empty() && flags.keep {
        return Err(Error::Request(
            "--keep adds a test to a problem, and there is no problem here".to_owned(),
        ));
    }
    Ok(Options {
        seed,
        cases: flags.cases.map(u64::from),
        time: flags.time,
        shard: flags.shard,
        filter: target::pins(problem, &flags.set)?,
        generator: flags.generator.as_deref().map(generator).transpose()?,
        brute_reference: flags.reference.is_some(),
        fresh: flags.fresh,
        no_shrink: flags.no_shrink,
        keep: flags.keep,
        out: context.here.join(&flags.out),
    })
}

fn generator(text: &str) -> Result<Command> {
    // A path with spaces and no arguments should need no second layer of quotes.
    let mut command = match Path::new(text).is_file() {
        true => Command { source: PathBuf::from(text), args: Vec::new() },
        false => Command::parse(text).map_err(|error| Error::Request(format!("--gen: {error}")))?,
    };
    if !command.source.exists() {
        return Err(Error::Request(format!("--gen: {} does not exist", command.source.display()))
            .with("help: name the generator's source first, as in --gen 'gen.py 10 {seed}'"));
    }
    command.source = target::source(&command.source)?;
    if !command.is_seeded() {
        command.args.push("{seed}".to_owned());
    }
    Ok(command)
}

/// The command that finds this failure again.
fn repeat(
    command: &str,
    context: &Context,
    problem: &Problem,
    failure: &Failure,
    flags: &Search,
    place: &[String],
) -> String {
    let by_cargo = std::env::var("CARGO_PKG_NAME").is_ok_and(|name| name == env!("CARGO_PKG_NAME"));
    let mut words = vec![command.to_owned()];
    if !problem.id.is_empty() {
        let by_name = jurykit_problem::named(&context.here, Path::new(&problem.id))
            .and_then(|folder| folder.canonicalize().ok());
        words.push(if by_name.as_ref() == Some(&problem.folder) {
            problem.id.clone()
        } else {
            files::shown(&problem.folder)
        });
    }
    words.push(failure.candidate.clone());

    let path = |path: &Option<PathBuf>| path.as_deref().map(files::shown);
    let valued = [
        ("--ref", path(&flags.reference)),
        ("--spec", path(&flags.form.spec)),
        ("--gen", flags.generator.clone()),
        ("--validator", path(&flags.form.validator)),
        ("--interactor", path(&flags.interactor)),
        ("--checker", flags.checker.checker.clone()),
        ("--time-limit", flags.limits.time_limit.map(show_time)),
        ("--memory-limit", flags.limits.memory_limit.map(show_bytes)),
        ("--set", Some(flags.set.join(" ")).filter(|pins| !pins.is_empty())),
        ("--shard", flags.shard.map(|shard| shard.to_string())),
    ];
    words.extend(
        valued.into_iter().filter_map(|(flag, value)| Some([flag.to_owned(), value?])).flatten(),
    );
    let switches = [
        ("--sanitize", flags.sanitize),
        ("--no-shrink", flags.no_shrink),
        ("--no-sandbox", !context.session.settings.sandbox),
    ];
    words.extend(switches.into_iter().filter(|(_, on)| *on).map(|(flag, _)| flag.to_owned()));
    let quoted = shlex::try_join(words.iter().chain(place).map(String::as_str)).unwrap_or_default();
    format!("{} {quoted}", if by_cargo { "cargo xtask" } else { "jury" })
}
