//! Running the search. [`turns`] is its loop, and [`schedule`] says what comes next. [`examiner`] tries
//! the candidates on one input, and asks [`oracle`] whether they fail.

pub(crate) mod brute;
pub(crate) mod examiner;
pub(crate) mod jury_failures;
pub(crate) mod oracle;
pub(crate) mod outcome;
pub(crate) mod schedule;
pub(crate) mod shares;
pub(crate) mod turns;
