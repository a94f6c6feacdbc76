//! `diff`, `validate` and `run`.

use std::io::{self, IsTerminal, Read};
use std::path::Path;

use jurykit_engine::{Error, Given, Result, run_program, validate_files};
use jurykit_problem::{Problem, files};
use jurykit_results::{Document, Notice, NoticeKind, Output};

use crate::cli;
use crate::context::Context;
use crate::target::{self, Target};

pub fn diff(context: &Context, args: &cli::Diff) -> Result<Output> {
    let given = args.input.as_deref().map(Given::File).or(args.test.as_deref().map(Given::Test));
    if let Some(given) = given {
        let target = Target::new(&context.here, &args.paths)?;
        let output = target.one_file("the output to judge")?;
        let mut problem = if args.spec.is_some() {
            target.named_problem_or_blank()?
        } else {
            target.problem()?
        };
        cli::InputFlags { spec: args.spec.clone(), validator: None }.apply(&mut problem)?;
        let problem = with_checker(problem, context, args)?;
        let result = context.with_jury(&problem, |jury| {
            jurykit_engine::diff(jury, given, args.answer.as_deref(), output)
        })?;
        return Ok(Document::Diff(result).into());
    }
    match &args.paths[..] {
        [answer, output] if !may_be_a_problem(answer, &context.here) => {
            let problem = with_checker(target::blank(&context.here)?, context, args)?;
            let result = context.with_jury(&problem, |jury| {
                jurykit_engine::diff(jury, Given::Nothing, Some(answer), output)
            })?;
            if args.checker.checker.is_none() {
                mention_unused_checker(context);
            }
            Ok(Document::Diff(result).into())
        }
        _ => Err(Error::request("name two files, ANSWER and OUTPUT")
            .help("to use a problem's checker, add --input FILE or --test NAME")),
    }
}

/// A problem's checker needs the input, so it cannot judge two files alone.
fn mention_unused_checker(context: &Context) {
    let Some(folder) = jurykit_problem::enclosing(&context.here) else { return };
    let Ok(problem) = Problem::open(&folder) else { return };
    let Some(checker) = problem.task.checker_source() else { return };
    let message = format!("the files were compared by tokens, and not by {}", files::name(checker));
    let help = "to use the problem's checker, run `jury diff OUTPUT --input FILE`";
    context.note(Notice::new(NoticeKind::CheckerNotUsed, message).help(help));
}

fn may_be_a_problem(path: &Path, here: &Path) -> bool {
    !path.is_file() && (path.is_dir() || jurykit_problem::named(here, path).is_some())
}

fn with_checker(mut problem: Problem, context: &Context, args: &cli::Diff) -> Result<Problem> {
    args.checker.apply(&mut problem, &context.here)?;
    Ok(problem)
}

pub fn validate(context: &Context, args: &cli::Validate) -> Result<Output> {
    let target = Target::new(&context.here, &args.paths)?;
    let mut problem = if args.input_flags.is_given() {
        target.named_problem_or_blank()?
    } else {
        target.problem_or_blank()?
    };
    args.input_flags.apply(&mut problem)?;
    if target.files.is_empty() {
        return Err(Error::request("name the inputs to check")
            .help("`jury verify` checks the problem's own tests"));
    }
    let result = context
        .with_jury(&problem, |jury| validate_files(jury, target.files, args.group.as_deref()))?;
    Ok(Document::Validate(result).into())
}

pub fn run(context: &Context, args: &cli::Run) -> Result<Output> {
    let target = Target::new(&context.here, &args.paths)?;
    let source = target.one_file("the source to run")?;
    let mut problem = target.problem_or_blank()?;
    args.limits.apply(&mut problem);
    context.mention_missing_protections(&problem);
    let input = input_of(args)?;
    let (ran, output) =
        context.with_jury(&problem, |jury| run_program(jury, source, &args.args, &input))?;
    Ok(Output { data: Some(output), ..Document::Run(ran).into() })
}

fn input_of(args: &cli::Run) -> Result<Vec<u8>> {
    if let Some(path) = &args.input {
        return Ok(files::read(path)?);
    }
    // A program with arguments is a generator, and nobody is about to give it input.
    if !args.args.is_empty() {
        return Ok(Vec::new());
    }
    if io::stdin().is_terminal() {
        eprintln!("Type the input, and end it with Ctrl-D.");
    }
    let mut input = Vec::new();
    let read = io::stdin().take(files::MAX_DATA).read_to_end(&mut input);
    read.map_err(|error| Error::request(format!("cannot read standard input: {error}")))?;
    Ok(input)
}
