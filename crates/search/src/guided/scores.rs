//! The features of a run, for each of which a record is kept.

use std::str::FromStr;

use jurykit_runner::Trace;

use super::records::Score;
use crate::evidence::tally::hash;

/// For a branch: its count, and each of these classes of count, as in "taken 4 to 7 times".
const COUNT_CLASSES: usize = 6;
const FEATURES_OF_A_BRANCH: usize = 1 + COUNT_CLASSES;
/// For a comparison: its closest distance, and its last gap from below, at zero and from above.
const FEATURES_OF_A_COMPARISON: usize = 4;
const FEATURES_OF_BRANCHES: usize = Trace::BRANCHES * FEATURES_OF_A_BRANCH;
const FEATURES_OF_A_TRACE: usize =
    FEATURES_OF_BRANCHES + Trace::COMPARISONS * FEATURES_OF_A_COMPARISON;
/// An output is known by its length, and by which of this many classes it falls in.
const OUTPUT_CLASSES: usize = 32;
const FEATURES_OF_AN_OUTPUT: usize = 3 + OUTPUT_CLASSES;

/// How often each branch was taken.
pub(super) fn of_counts(trace: &Trace) -> Vec<Score> {
    let branches = trace.branches.iter();
    branches.map(|branch| Score { feature: branch.site, value: branch.count.into() }).collect()
}

/// All that the runs of some programs on one input have shown, and the answer to it.
pub(super) fn of_runs(traces: &[&Trace], answer: &[u8]) -> Vec<Score> {
    let mut scores = Vec::new();
    let mut add = |feature, value| scores.push(Score { feature, value });
    // The first features are the answer's: the longest, the greatest, the least, and its class.
    add(0, answer.len() as u64);
    if let Some(number) = first_number::<i64>(answer) {
        add(1, number.abs_diff(i64::MIN));
        add(2, number.abs_diff(i64::MAX));
    }
    add(3 + hash(answer) as usize % OUTPUT_CLASSES, 0);

    for (program, trace) in traces.iter().enumerate() {
        let first = FEATURES_OF_AN_OUTPUT + program * FEATURES_OF_A_TRACE;
        for branch in &trace.branches {
            let first = first + branch.site * FEATURES_OF_A_BRANCH;
            let class = (branch.count.max(1).ilog2() as usize).min(COUNT_CLASSES - 1);
            add(first, branch.count.into());
            add(first + 1 + class, 0);
        }
        for comparison in &trace.comparisons {
            let first = first + FEATURES_OF_BRANCHES + comparison.site * FEATURES_OF_A_COMPARISON;
            let side = (comparison.last_gap.signum() + 1) as usize;
            add(first, u64::MAX - comparison.closest);
            add(first + 1 + side, u64::MAX - comparison.last_gap.unsigned_abs());
        }
    }
    scores
}

/// How far the first word of an answer is from zero; zero if it is no number.
pub fn size_of_answer(answer: &[u8]) -> f64 {
    first_number(answer).filter(|number: &f64| number.is_finite()).map_or(0.0, f64::abs)
}

fn first_number<T: FromStr>(output: &[u8]) -> Option<T> {
    let word = output.split(u8::is_ascii_whitespace).next()?;
    str::from_utf8(word).ok()?.parse().ok()
}
