//! The kind of problem that a Kattis package holds.

use jurykit_problem::{Delivery, Result};

use crate::import::report::Report;
use crate::import::settings::Settings;

/// The words of `type` and `validation` that name what jurykit can do.
const SUPPORTED: [&str; 8] = [
    "pass-fail",
    "scoring",
    "interactive",
    "multi-pass",
    "submit-answer",
    "default",
    "custom",
    "score",
];
/// The folder of the checker or the interactor, in the newer versions and in the legacy one.
pub(super) const OUTPUT_VALIDATORS: [&str; 2] = ["output_validator", "output_validators"];
const DEFAULT_PASSES: u32 = 2;

/// What `problem.yaml` says about judging.
pub(super) struct Kind {
    pub legacy: bool,
    pub scoring: bool,
    pub interactive: bool,
    pub delivery: Delivery,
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
        let delivery = match (says("multi-pass"), says("submit-answer")) {
            (true, true) => {
                let why = "cannot be both `multi-pass` and `submit-answer`";
                return Err(settings.error("type", why));
            }
            (true, false) => Delivery::Passes(DEFAULT_PASSES),
            (false, true) => Delivery::OutputOnly,
            (false, false) => Delivery::OneRun,
        };
        Ok(Kind {
            legacy: format == "kattis-legacy",
            scoring: says("scoring"),
            interactive: says("interactive"),
            delivery,
            custom: says("custom"),
            checker_scores: says("score"),
            domjudge: false,
            checker_args: settings.words("validator_flags")?.unwrap_or_default(),
        })
    }

    /// Whether a solution has one output, which is compared with the test's answer.
    pub fn compares_outputs(&self) -> bool {
        !self.interactive && !matches!(self.delivery, Delivery::Passes(_))
    }

    /// Whether the judge reads a score from the checker at all.
    pub fn checker_may_score(&self) -> bool {
        self.checker_scores || self.domjudge || !self.legacy
    }
}
