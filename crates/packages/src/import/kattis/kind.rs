//! The kind of problem that a Kattis package holds.

/// What `problem.yaml` says about judging.
pub struct Kind {
    pub legacy: bool,
    pub scoring: bool,
    pub interactive: bool,
    /// Whether a checker is promised; one that is merely present is used by the newer versions.
    pub custom: bool,
    /// Whether the checker gives scores, in the older versions.
    pub checker_scores: bool,
    pub checker_args: Vec<String>,
}
