//! `infer`, and the guess behind `stress --like`.

use std::path::{Path, PathBuf};

use jurykit_engine::{Error, Guess, Result, guess_spec};
use jurykit_problem::{Problem, files};
use jurykit_results::{Notice, NoticeKind, Output, Summary};

use crate::cli;
use crate::context::Context;
use crate::target::Target;

pub fn infer(context: &Context, args: &cli::Infer) -> Result<Output> {
    let target = Target::new(&context.here, &args.paths)?;
    let needs_a_problem = target.files.is_empty() || args.write;
    let mut problem =
        if needs_a_problem { target.problem()? } else { target.named_problem_or_blank()? };
    cli::Form { spec: None, validator: args.validator.clone() }.apply(&mut problem)?;
    let path = problem.folder.join("input.spec");
    if args.write && path.symlink_metadata().is_ok() {
        return Err(Error::request(format!("{} exists already", files::shown(&path)))
            .help("leave out --write to see the guess, or move that file away"));
    }

    let Guess { text, notices } =
        context.with_jury(&problem, |jury| guess_spec(jury, target.files))?;
    let mut summary = None;
    if args.write {
        files::write(&path, text.as_bytes())?;
        summary = Some(Summary::Infer { written: files::shown(&path) });
    }
    Ok(Output { summary, notices, ..text.into_bytes().into() })
}

/// Gives a problem the spec that some inputs suggest, and says which that is.
pub fn use_guess(context: &Context, problem: &mut Problem, examples: &[PathBuf]) -> Result<()> {
    if problem.spec.is_some() {
        return Err(Error::request(format!("{} has a spec, so none need be guessed", problem.id))
            .help("leave out --like"));
    }
    let Guess { text, notices } = context.with_jury(problem, |jury| guess_spec(jury, examples))?;
    let help = "to correct it, save what `jury infer` prints, and pass that as --spec";
    let shown =
        Notice::new(NoticeKind::GuessedSpec, format!("the inputs follow this spec:\n{text}"));
    context.note(shown.help(help));
    notices.into_iter().for_each(|notice| context.note(notice));
    Ok(problem.set_spec(Path::new("the guessed spec"), text)?)
}
