//! `diff`, `validate` and `run`.

use std::io::{self, IsTerminal, Read};

use jurykit_engine::single::{self, Given};
use jurykit_engine::{Error, Result};
use jurykit_problem::files;
use jurykit_report::Document;

use crate::cli;
use crate::context::Context;
use crate::output::Outcome;
use crate::target::{self, Target};

pub fn diff(context: &Context, args: &cli::Diff) -> Result<Outcome> {
    let given = args.input.as_deref().map(Given::File).or(args.test.as_deref().map(Given::Test));
    let (mut problem, answer, output) = match (given, &args.paths[..]) {
        (None, [answer, output])
            if !answer.is_dir() && jurykit_problem::named(&context.here, answer).is_none()
                || answer.is_file() =>
        {
            (target::blank(&context.here)?, Some(answer.as_path()), output.as_path())
        }
        (None, _) => {
            return Err(Error::Request("name two files, ANSWER and OUTPUT".to_owned())
                .with("help: to use a problem's checker, add --input FILE or --test NAME"));
        }
        (Some(_), paths) => {
            let target = Target::new(&context.here, paths)?;
            let output = target.one_file("the output to judge")?;
            (target.problem()?, args.answer.as_deref(), output)
        }
    };
    args.checker.apply(&mut problem, &context.here)?;
    let result = context.with_jury(&problem, |jury| {
        single::diff(jury, given.unwrap_or(Given::Nothing), answer, output)
    })?;
    Ok(Document::Diff(result).into())
}

pub fn validate(context: &Context, args: &cli::Validate) -> Result<Outcome> {
    let target = Target::new(&context.here, &args.paths)?;
    let mut problem = target.problem_or_blank(args.form.is_given())?;
    args.form.apply(&mut problem)?;
    if target.files.is_empty() {
        return Err(Error::Request("name the inputs to check".to_owned())
            .with("help: `jury verify` checks the problem's own tests"));
    }
    let result = context
        .with_jury(&problem, |jury| single::validate(jury, target.files, args.group.as_deref()))?;
    Ok(Document::Validate(result).into())
}

pub fn run(context: &Context, args: &cli::Run) -> Result<Outcome> {
    let target = Target::new(&context.here, &args.paths)?;
    let source = target.one_file("the source to run")?;
    let mut problem = target.problem_or_blank(false)?;
    args.limits.apply(&mut problem);
    context.mention_missing_protections();
    let mut input = args.input.as_deref().map(files::read).transpose()?.unwrap_or_default();
    // A program with arguments is a generator, and nobody is about to give it input.
    if args.input.is_none() && args.args.is_empty() {
        if io::stdin().is_terminal() {
            eprintln!("Type the input, and end it with Ctrl-D.");
        }
        io::stdin().take(files::MAX_DATA).read_to_end(&mut input)?;
    }
    let (ran, output) =
        context.with_jury(&problem, |jury| single::run(jury, source, &args.args, &input))?;
    Ok(Outcome { data: Some(output), ..Document::Run(ran).into() })
}
