//! A verdict, with its reason and its score.

use jurykit_checkers::Outcome;
use jurykit_results::Verdict;
use jurykit_results::difference::Difference;
use serde::{Deserialize, Serialize};

use crate::{Error, Result, crash};

/// Checkers print scores with six decimals or so, so closer ones are the same score.
pub(crate) const SCORE_TOLERANCE: f64 = 1e-6;
/// A score above this counts as full marks, since a division may have rounded it.
pub(crate) const FULL_MARKS: f64 = 1.0 - 1e-9;
/// What to do about a score that is out of range.
pub(crate) const SCALE_HELP: &str =
    "in problem.toml, set the program's `full-score` to the score that means full marks";

/// A verdict, with its reason and its score.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Judgement {
    /// The verdict. A partial score is a `WA`.
    pub verdict: Verdict,
    /// The reason.
    pub message: String,
    /// The share of the test's worth earned, from 0 to 1.
    pub score: f64,
    /// Whether the checker accepted the output, be it for full marks or for less.
    pub accepted_by_checker: bool,
    /// What was amiss with a score that was out of range, and so was capped.
    pub capped: Option<String>,
    /// Where an output that is not `AC` parts from the answer.
    pub difference: Option<Box<Difference>>,
}

impl Judgement {
    pub(crate) fn accepted() -> Judgement {
        Judgement::scored(1.0, String::new())
    }

    pub(crate) fn failed(verdict: Verdict, message: impl Into<String>) -> Judgement {
        Judgement {
            verdict,
            message: message.into(),
            score: 0.0,
            accepted_by_checker: false,
            capped: None,
            difference: None,
        }
    }

    /// For an output that the checker accepts.
    pub(crate) fn scored(score: f64, message: String) -> Judgement {
        if score > FULL_MARKS {
            return Judgement {
                score: 1.0,
                accepted_by_checker: true,
                ..Judgement::failed(Verdict::AC, message)
            };
        }
        // Rounding must not make it look like full marks.
        let per_cent = (100.0 * score).min(99.0);
        let message = format!("partial score {per_cent:.0}%: {message}");
        Judgement {
            score: score.max(0.0),
            accepted_by_checker: true,
            ..Judgement::failed(Verdict::WA, message)
        }
    }

    /// What a checker or an interactor has said, with its points as a share of 1. `who` gives
    /// that program's name, for the message if it reports a failure of the jury.
    pub(crate) fn of(outcome: Outcome, who: impl FnOnce() -> String) -> Judgement {
        use jurykit_checkers::Verdict as Said;
        let Outcome { verdict, message, points } = outcome;
        match verdict {
            Said::Accepted => Judgement::scored(points.unwrap_or(1.0), message),
            Said::WrongAnswer => Judgement::failed(Verdict::WA, message),
            Said::PresentationError => Judgement::failed(Verdict::PE, message),
            Said::JuryFailure => {
                let message = format!("{} reports a jury failure: {message}", who());
                Judgement::failed(Verdict::JE, crash::with_containment_hint(message))
            }
        }
    }

    /// Turns `JE` into an error.
    pub(crate) fn unless_jury_failed(self) -> Result<Judgement> {
        if self.verdict == Verdict::JE { Err(Error::jury(self.message)) } else { Ok(self) }
    }
}

#[cfg(test)]
mod tests {
    use jurykit_checkers::Verdict as Said;

    use super::*;

    #[test]
    fn a_checkers_word_becomes_a_verdict_and_a_score() {
        for (said, points, verdict, score) in [
            (Said::Accepted, None, Verdict::AC, 1.0),
            (Said::Accepted, Some(1.0), Verdict::AC, 1.0),
            (Said::Accepted, Some(0.25), Verdict::WA, 0.25),
            (Said::WrongAnswer, None, Verdict::WA, 0.0),
            (Said::PresentationError, None, Verdict::PE, 0.0),
            (Said::JuryFailure, None, Verdict::JE, 0.0),
        ] {
            let outcome = Outcome { verdict: said, message: String::new(), points };
            let judgement = Judgement::of(outcome, String::new);
            assert_eq!(
                (judgement.verdict, judgement.score),
                (verdict, score),
                "{said:?} {points:?}"
            );
            assert_eq!(judgement.accepted_by_checker, said == Said::Accepted);
        }
    }
}
