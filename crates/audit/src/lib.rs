//! Finds holes in a problem's tests, checker and validator programs, and writes tests that have none.
//!
//! An audit first gathers valid inputs with their answers: the tests, and a pool of further cases.
//! It then gives the checker spoilt answers, and the validators spoilt inputs. The rest of its time
//! goes to mutants of the right solutions: one that passes the tests but fails a case of the pool
//! shows a hole.
//!
//! Searching is quick and may err; nothing is called a hole until fresh processes, under the
//! problem's own limits, have shown it again.
//!
//! [`suite()`] picks tests from such a pool, and then adds those that the mutants show to be missing.
//!
//! Internal to jurykit: this API may change in any release.

mod aims;
mod checker;
mod context;
mod findings;
mod flaws;
mod listing;
// Public for the fuzz targets.
#[doc(hidden)]
pub mod mutation;
mod pool;
mod solutions;
mod suite;
mod unreached;
mod validator;

use jurykit_engine::{Jury, Result};
use jurykit_results::{AuditResult, Audited};

pub use context::Options;
use context::{AuditContext, Purpose};
pub use suite::suite;

/// Audits one problem. What was found stays in `result` even if an error ends the work.
pub fn audit(jury: &Jury, options: &Options, result: &mut AuditResult) -> Result<()> {
    result.seed = options.seed;
    let mut context = AuditContext::new(jury, options, Purpose::Audit)?;
    context.pool = pool::gather(&context)?;
    let mut summary = Audited {
        problem: jury.problem.id.clone(),
        title: jury.problem.title("en").to_owned(),
        tests: context.tests.len() as u64,
        cases: context.pool.len() as u64,
        ..Audited::default()
    };
    let finished = examine(&context, &mut summary);
    summary.seconds = context.start.elapsed().as_secs_f64();
    result.problems.push(summary);
    context.findings.move_into(result);
    finished
}

fn examine(context: &AuditContext, summary: &mut Audited) -> Result<()> {
    summary.validator_probes = validator::probe(context)?;
    summary.checker_probes = checker::probe(context)?;
    solutions::examine(context, summary)?;
    unreached::examine(context, summary)
}
