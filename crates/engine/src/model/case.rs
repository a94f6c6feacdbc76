//! An input with the jury's answer: all that a solution is judged on.

use std::borrow::Cow;

use jurykit_problem::Overrides;
use jurykit_results::Verdict;
use jurykit_runner::Store;

use super::judgement::SCORE_TOLERANCE;
use crate::{Data, Judgement, Result};

/// A valid input, with the jury's answer to it.
#[derive(Clone, Debug)]
pub struct Case {
    /// The input.
    pub input: Data,
    /// The answer.
    pub answer: Answer,
    /// A listed test's own settings for the checker. Any other case has none.
    pub overrides: Overrides,
}

/// The jury's answer, and how far it is known to be good.
#[derive(Clone, Debug)]
pub enum Answer {
    /// There is none, so only the way in which a run ends is judged.
    Missing,
    /// The run under way is making it.
    Awaited,
    /// The checker has not seen it.
    Unchecked(Data),
    /// The checker has accepted it as an output, with this judgement.
    Checked(Data, Judgement),
}

impl Case {
    /// A case that is judged as its problem says.
    pub fn new(input: Data, answer: Answer) -> Case {
        Case { input, answer, overrides: Overrides::default() }
    }

    /// An input with no answer.
    pub fn unanswered(input: &Data) -> Case {
        Case::new(input.clone(), Answer::Missing)
    }

    /// The answer, if there is one.
    pub fn known_answer(&self) -> Option<&Data> {
        match &self.answer {
            Answer::Missing | Answer::Awaited => None,
            Answer::Unchecked(answer) | Answer::Checked(answer, _) => Some(answer),
        }
    }

    /// The answer, or no bytes if there is none.
    pub fn answer_or_empty(&self) -> Data {
        self.known_answer().cloned().unwrap_or_default()
    }

    /// The bytes of [`Case::answer_or_empty`].
    pub(crate) fn answer_bytes(&self) -> Result<Cow<'_, [u8]>> {
        self.known_answer().map_or(Ok(Cow::default()), Data::bytes)
    }

    /// Another input, which has no answer yet and is judged in the same way.
    pub fn with_input(&self, input: &Data) -> Case {
        Case { overrides: self.overrides.clone(), ..Case::unanswered(input) }
    }

    /// The same input, with another answer.
    pub fn with_answer(&self, answer: Data) -> Case {
        Case { answer: Answer::Unchecked(answer), ..self.clone() }
    }

    /// The same case, in memory.
    pub fn in_memory(&self) -> Result<Case> {
        self.moved(Data::in_memory)
    }

    /// The same case, in the cache.
    pub fn in_cache(&self, store: &Store) -> Result<Case> {
        self.moved(|data| data.in_cache(store))
    }

    fn moved(&self, move_data: impl Fn(&Data) -> Result<Data>) -> Result<Case> {
        let answer = match &self.answer {
            Answer::Missing | Answer::Awaited => self.answer.clone(),
            Answer::Unchecked(answer) => Answer::Unchecked(move_data(answer)?),
            Answer::Checked(answer, judgement) => {
                Answer::Checked(move_data(answer)?, judgement.clone())
            }
        };
        Ok(Case { input: move_data(&self.input)?, answer, overrides: self.overrides.clone() })
    }

    /// The score that passes a test which is worth no points: the score of the jury's own answer.
    /// With an interactor the answer has no score, so any score passes.
    pub fn pass_mark(&self) -> f64 {
        match &self.answer {
            Answer::Checked(_, own) => own.score,
            Answer::Missing | Answer::Awaited | Answer::Unchecked(_) => 0.0,
        }
    }

    /// Whether a run did as well as the jury's own answer, which may itself earn less than full marks.
    pub fn is_passed_by(&self, judgement: &Judgement) -> bool {
        match &self.answer {
            Answer::Checked(_, own) if judgement.accepted_by_checker => {
                judgement.score + SCORE_TOLERANCE >= own.score
            }
            _ => judgement.verdict == Verdict::AC,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_passes_if_it_earns_what_the_jurys_answer_does() {
        let scoring = |score| Judgement::scored(score, String::new());
        let case = Case::new(Data::default(), Answer::Checked(Data::default(), scoring(0.9)));
        assert!(case.is_passed_by(&scoring(0.9)));
        assert!(case.is_passed_by(&scoring(1.0)));
        assert!(!case.is_passed_by(&scoring(0.8)));
        assert!(!case.is_passed_by(&Judgement::failed(Verdict::WA, "")));

        let unchecked = Case { answer: Answer::Unchecked(Data::default()), ..case };
        assert!(!unchecked.is_passed_by(&scoring(0.9)));
    }
}
