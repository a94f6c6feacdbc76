//! `infer`, and the guess behind `stress --like`.

use std::path::{Path, PathBuf};

use jurykit_engine::{Error, Guess, Result, guess_spec};
use jurykit_problem::{Problem, files};
use jurykit_results::{Notice, NoticeKind, Output, Summary};
use jurykit_text::shell_line;

use crate::cli;
use crate::context::Context;
use crate::target::Target;

pub fn infer(context: &Context, args: &cli::Infer) -> Result<Output> {
    let target = Target::new(&context.here, &args.paths)?;
    let mut problem = if target.files.is_empty() {
        target.problem()?
    } else if args.write {
        target.problem_or_blank()?
    } else {
        target.named_problem_or_blank()?
    };
    cli::InputFlags { spec: None, validator: args.validator.clone() }.apply(&mut problem)?;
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
    let message = format!("the cases were made from this spec:\n{text}");
    context.note(Notice::new(NoticeKind::GuessedSpec, message).help(&how_to_correct(examples)));
    notices.into_iter().for_each(|notice| context.note(notice));
    Ok(problem.set_spec(Path::new("the guessed spec"), text)?)
}

fn how_to_correct(examples: &[PathBuf]) -> String {
    let paths: Vec<String> = examples.iter().map(|path| files::shown(path)).collect();
    let paths = shell_line(&paths);
    format!(
        "to change it, run `jury infer {paths} --write`, edit input.spec, and pass --spec input.spec in place of --like"
    )
}

/// Examples are small, and obey rules by chance. So a solution that passes has not shown much.
pub fn pass_rests_on_a_guess() -> Notice {
    let message = "no failure was found, but only within the guessed spec above. \
        A bug that needs larger values, or an input that a guessed `require` rules out, was not looked for";
    let help = "widen the spec to the statement's bounds; --set can only narrow it";
    Notice::new(NoticeKind::DoubtfulGuess, message).help(help)
}

/// A reference that crashes has more often been given an invalid input than it has a bug.
pub fn failure_may_come_from_the_guess() -> Notice {
    let message = "the guessed spec above may be wrong. Then its inputs are invalid, \
        and no failure on them counts";
    Notice::new(NoticeKind::DoubtfulGuess, message)
        .help("compare the spec with the statement first")
}
