//! What each part of `verify` looks at, and where it reports.

use jurykit_results::Notice;

use crate::Jury;
use crate::suite::Suite;

/// What to verify.
#[derive(Clone, Debug, Default)]
pub struct VerifyOptions {
    /// Patterns for the tests to run; all of them, if there is none.
    pub tests: Vec<String>,
    /// Whether tests that have changed are accepted.
    pub update_digests: bool,
}

/// The problem and its tests, with the list of notices that each part of `verify` adds to.
pub(super) struct Review<'a> {
    pub jury: &'a Jury<'a>,
    pub options: &'a VerifyOptions,
    pub suite: &'a Suite,
    pub notices: &'a mut Vec<Notice>,
}

impl Review<'_> {
    pub fn say(&mut self, notice: Notice) {
        self.jury.problem.notify(self.notices, notice);
    }
}
