//! Finds holes in a problem's tests, checker and validator programs.
//!
//! An audit first gathers valid inputs with their answers: the tests, and a pool of further cases.
//! It then gives the checker spoilt answers, and the validators spoilt inputs. The rest of its time
//! goes to mutants of the right solutions: one that passes the tests but fails a case of the pool
//! shows a hole.
//!
//! Searching is quick and may err; nothing is called a hole until ordinary processes, under the
//! problem's own limits, have shown it again.
//!
//! Internal to jurykit: this API may change in any release.

mod bench;
mod checker;
mod findings;
mod mutation;
mod pool;
pub mod results;
mod solutions;
mod validator;
mod variants;

use std::path::PathBuf;
use std::time::Duration;

use jurykit_engine::{Jury, Result};

use bench::Bench;
pub use results::Audit;
use results::Audited;

/// How to audit.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// How long to go on once the tests are made; two minutes if `None`.
    pub time: Option<Duration>,
    /// Whether to add tests that close the holes in the tests.
    pub strengthen: bool,
    /// Wrong solutions that the tests must catch, besides those listed.
    pub wrong: Vec<PathBuf>,
    /// The further cases and the order of the mutants follow from this.
    pub seed: u64,
}

/// Audits one problem. What was found stays in `result` even if an error ends the work.
pub fn audit(jury: &Jury, options: &Options, result: &mut Audit) -> Result<()> {
    result.seed = options.seed;
    let mut bench = Bench::new(jury, options)?;
    bench.pool = pool::gather(&bench)?;
    let mut summary = Audited {
        problem: jury.problem.id.clone(),
        title: jury.problem.title("en").to_owned(),
        tests: bench.tests.len() as u64,
        cases: bench.pool.len() as u64,
        ..Audited::default()
    };
    let ending = examine(&bench, &mut summary);
    summary.seconds = bench.start.elapsed().as_secs_f64();
    result.problems.push(summary);
    bench.findings.hand_over(result);
    ending
}

fn examine(bench: &Bench, summary: &mut Audited) -> Result<()> {
    summary.validator_probes = validator::probe(bench)?;
    summary.checker_probes = checker::probe(bench)?;
    solutions::examine(bench, summary)
}
