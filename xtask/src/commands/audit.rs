//! `audit` and `suite`.

use jurykit_audit::Options;
use jurykit_engine::Result;
use jurykit_results::{AuditResult, Document, Output, Summary};

use crate::cli;
use crate::context::Context;
use crate::problems::Problems;
use crate::target::Target;

pub fn audit(context: &Context, args: &cli::Audit) -> Result<Output> {
    let target = Target::new(&context.here, &args.paths)?;
    let chosen = if target.files.is_empty() {
        target.all()?
    } else {
        Problems::of(vec![target.problem()?.folder])
    };
    let options = Options {
        time: args.time,
        strengthen: args.strengthen,
        wrong: target.files.to_vec(),
        seed: args.seed,
    };
    let mut result = AuditResult::default();
    context.each(&chosen, |problem| {
        context.mention_missing_protections(&problem);
        context.with_jury_into(&problem, &mut result, |jury, result| {
            jurykit_audit::audit(jury, &options, result)
        })
    });
    Ok(Document::Audit(result).into())
}

pub fn suite(context: &Context, args: &cli::Suite) -> Result<Output> {
    let problem = Target::new(&context.here, args.problem.as_slice())?.problem_alone()?;
    let options = Options { time: args.time, seed: args.seed, ..Options::default() };
    context.mention_missing_protections(&problem);
    let (result, notices) = context
        .with_jury(&problem, |jury| jurykit_audit::suite(jury, &options, args.tests.get()))?;
    Ok(Output { notices, ..Summary::Suite(result).into() })
}
