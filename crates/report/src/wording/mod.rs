//! What the terminal and the HTML page both say, as plain text.

mod audit;
mod failure;
mod grid;
mod single;
mod stress;
mod units;

pub use audit::{
    MUTANT_FATES, MUTANT_LEGEND, audit_effort, audit_summary, hole_place, mutant_counts, proof,
    test_changes,
};
pub use failure::{Case, explain, hidden, place};
pub use grid::{
    failing_case, judge_summary, legend, limits, mark, row_summary, tally, timing, verify_summary,
    with_short_names,
};
use jurykit_engine::results::Level;
pub use single::{diff_summary, harmless_difference, run_cost, validate_summary};
pub use stress::{failure_of, fate, provenance, search_summary, stress_summary};
pub use units::{counted, decimal, kib, millis, size};

/// The line that best stands for a message: its first, or a compiler's first error.
pub fn headline(message: &str) -> &str {
    let mut lines = message.lines().map(str::trim).filter(|line| !line.is_empty());
    let is_error = |line: &&str| line.contains("error: ") || line.starts_with("error[");
    lines.clone().find(is_error).or_else(|| lines.next()).unwrap_or_default()
}

pub fn level(level: Level) -> &'static str {
    match level {
        Level::Note => "note",
        Level::Warning => "warning",
        Level::Finding => "finding",
        Level::Error => "error",
        Level::Fault => "jury error",
    }
}
