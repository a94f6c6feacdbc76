//! A failure that has been found.

use jurykit_engine::{Case, Error, Judged};
use jurykit_results::Shrunk;

/// A failing run, with the case that it failed on.
#[derive(Clone)]
pub(crate) struct Caught {
    pub case: Case,
    pub run: Judged,
}

/// When a failure came up, and how sure it is. The least of a candidate's ranks is the find kept.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rank {
    /// Whether a fresh process did not repeat it. Such a find counts only until a firm one turns up.
    pub is_flaky: bool,
    /// The number of its case.
    pub case: u64,
}

/// A candidate's first failure.
#[derive(Clone)]
pub(crate) struct Find {
    pub caught: Caught,
    pub rank: Rank,
    pub seed: u64,
    /// What made the case.
    pub origin: String,
    /// Whether it takes more than the seed to make the case again.
    pub needs_input: bool,
    pub shrunk: Option<Shrunk>,
    /// A failure of the jury that came to light while shrinking.
    pub fault: Option<Error>,
}

#[test]
fn a_firm_find_beats_a_flaky_one_and_then_the_earlier_wins() {
    let firm = |case| Rank { is_flaky: false, case };
    let flaky = |case| Rank { is_flaky: true, case };
    assert!([firm(2), firm(900), flaky(1), flaky(5)].is_sorted());
}
