//! What the terminal and the HTML page both say, as plain text.

mod audit;
pub mod contest;
mod failure;
mod grid;
pub mod groups;
mod sign;
mod single;
mod stress;
pub mod summary;
mod units;

pub use audit::{
    MUTANT_LEGEND, MUTANT_OUTCOMES, audit_effort, audit_summary, hole_place, mutant_counts, proof,
    test_changes,
};
pub use failure::{Case, TRANSCRIPT, explain, hidden, place};
pub use grid::{
    failing_case, judge_summary, legend, limits, mark, reason, row_summary, tally, timing,
    verify_summary, with_short_names,
};
pub use groups::Grade;
use jurykit_results::Level;
pub use sign::Sign;
pub use single::{diff_summary, harmless_difference, run_cost, validate_summary};
pub use stress::{
    failure_of, provenance, search_basis, search_outcome, search_summary, stress_summary,
};
pub use units::{counted, decimal, kib, millis, size};

/// The line that best stands for a message: its first error, or else its first.
pub fn headline(message: &str) -> &str {
    let first = message.lines().map(str::trim).find(|line| !line.is_empty());
    first_error(message).or(first).unwrap_or_default()
}

/// A message's first line, and all that follows it.
pub fn first_line_and_rest(message: &str) -> (&str, &str) {
    message.split_once('\n').unwrap_or((message, ""))
}

/// The first line in which a compiler, a linker or a runtime says what went wrong.
fn first_error(text: &str) -> Option<&str> {
    let is_error = |line: &&str| {
        let class = line.split_once(": ").map_or(*line, |(class, _)| class);
        class.ends_with("Error") && !class.contains(' ')
            || ["error: ", "error[", "Exception in thread", "what():", "Assertion `"]
                .iter()
                .any(|sign| line.contains(sign))
    };
    text.lines().map(str::trim).find_map(|line| match line.find("undefined reference") {
        Some(start) => Some(&line[start..]),
        None => Some(line).filter(is_error),
    })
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
