//! `audit`.

use jurykit_audit::{Audit, Options};
use jurykit_engine::Result;
use jurykit_report::Document;

use crate::cli;
use crate::context::Context;
use crate::output::Outcome;
use crate::target::Target;

pub fn audit(context: &Context, args: &cli::Audit) -> Result<Outcome> {
    let target = Target::new(&context.here, &args.paths)?;
    let folders =
        if target.files.is_empty() { target.all()? } else { vec![target.problem()?.folder] };
    let options = Options {
        time: args.time,
        strengthen: args.strengthen,
        wrong: target.files.to_vec(),
        seed: args.seed,
    };
    let mut result = Audit::default();
    context.mention_missing_protections();
    context.each(&folders, |problem| {
        context.with_jury(&problem, |jury| jurykit_audit::audit(jury, &options, &mut result))
    });
    Ok(Document::Audit(result).into())
}
