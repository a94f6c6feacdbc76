//! The kind of problem that a Kattis package holds.

use jurykit_problem::Result;

use super::settings::Settings;
use crate::import::report::Report;

/// The words of `type` and `validation` that name what jurykit can do.
const SUPPORTED: [&str; 6] = ["pass-fail", "scoring", "interactive", "default", "custom", "score"];

/// What `problem.yaml` says about judging.
pub struct Kind {
    pub legacy: bool,
    pub scoring: bool,
    pub interactive: bool,
    /// Whether a checker is promised; one that is merely present is used by the newer versions.
    pub custom: bool,
    /// Whether the checker scores every test that it accepts, as the legacy version can demand.
    pub checker_scores: bool,
    /// Whether the package is meant for DOMjudge, which scores by rules of its own.
    pub domjudge: bool,
    pub checker_args: Vec<String>,
}

impl Kind {
    pub fn read(settings: &mut Settings, format: &str, report: &mut Report) -> Result<Kind> {
        let mut words = settings.words("type")?.unwrap_or_default();
        words.extend(settings.words("validation")?.unwrap_or_default());
        for word in words.iter().filter(|word| !SUPPORTED.contains(&word.as_str())) {
            report.lose(&format!("type `{word}`"), "jurykit has no problems of this type");
        }
        let says = |word: &str| words.iter().any(|other| other == word);
        Ok(Kind {
            legacy: format == "kattis-legacy",
            scoring: says("scoring"),
            interactive: says("interactive"),
            custom: says("custom"),
            checker_scores: says("score"),
            domjudge: false,
            checker_args: settings.words("validator_flags")?.unwrap_or_default(),
        })
    }

    /// Whether the judge reads a score from the checker at all.
    pub fn checker_may_score(&self) -> bool {
        self.checker_scores || self.domjudge || !self.legacy
    }
}
