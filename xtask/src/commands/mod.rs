//! Each command turns its arguments into one call on a library, and returns what that gives.

mod audit;
mod booklet;
mod infer;
mod packages;
mod repeat;
mod report;
mod setup;
mod single;
mod stress;
mod tests;

use jurykit_engine::Result;
use jurykit_results::Output;

use crate::cli::Command;
use crate::context::Context;

pub fn run(context: &Context, command: &Command) -> Result<Output> {
    match command {
        Command::Stress(args) => stress::stress(context, args),
        Command::Shrink(args) => stress::shrink(context, args),
        Command::Verify(args) => tests::verify(context, args),
        Command::Judge(args) => tests::judge(context, args),
        Command::Gen(args) => tests::generate(context, args),
        Command::Diff(args) => single::diff(context, args),
        Command::Validate(args) => single::validate(context, args),
        Command::Infer(args) => infer::infer(context, args),
        Command::Run(args) => single::run(context, args),
        Command::Package(args) => packages::package(context, args),
        Command::Booklet(args) => booklet::booklet(context, args),
        Command::Import(args) => packages::import(args),
        Command::Suite(args) => audit::suite(context, args),
        Command::Audit(args) => audit::audit(context, args),
        Command::Report(args) => report::report(args),
        Command::New(args) => setup::new(args),
        Command::Doctor => setup::doctor(context),
        Command::Clean => Ok(setup::clean(context)),
        Command::Completions { shell } => Ok(setup::completions(*shell)),
        Command::Schema => Ok(jurykit_problem::schema().into_bytes().into()),
    }
}
