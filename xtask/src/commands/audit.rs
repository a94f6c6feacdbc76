//! `audit`.

use jurykit_audit::Options;
use jurykit_engine::Result;
use jurykit_results::{AuditResult, Document, Output};

use crate::cli;
use crate::context::Context;
use crate::target::Target;

pub fn audit(context: &Context, args: &cli::Audit) -> Result<Output> {
    let target = Target::new(&context.here, &args.paths)?;
    let folders =
        if target.files.is_empty() { target.all()? } else { vec![target.problem()?.folder] };
    let options = Options {
        time: args.time,
        strengthen: args.strengthen,
        wrong: target.files.to_vec(),
        seed: args.seed,
    };
    let mut result = AuditResult::default();
    context.each(&folders, |problem| {
        context.mention_missing_protections(&problem);
        context.with_jury_into(&problem, &mut result, |jury, result| {
            jurykit_audit::audit(jury, &options, result)
        })
    });
    Ok(Document::Audit(result).into())
}
