//! What a checker concludes.

/// A checker's judgement of one output.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// The output is right, or earns [`Outcome::points`].
    Accepted,
    /// The output is wrong.
    WrongAnswer,
    /// The output is malformed, in the eyes of a checker that tells this from a wrong one.
    PresentationError,
    /// The input, the jury's answer or the checker is at fault. Says nothing of the output.
    JuryFailure,
}

/// A verdict with its reason.
#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    /// The judgement.
    pub verdict: Verdict,
    /// Why, for a person to read.
    pub message: String,
    /// A partial score as the checker gave it. The verdict is then [`Verdict::Accepted`].
    pub points: Option<f64>,
}

/// What a checking function returns. Both sides are outcomes, so that `?` can end it early.
pub type Checked<T = Outcome> = Result<T, Outcome>;

impl Outcome {
    /// An outcome without a score.
    pub fn new(verdict: Verdict, message: impl Into<String>) -> Self {
        Self { verdict, message: message.into(), points: None }
    }

    /// The output is right.
    pub fn accepted(message: impl Into<String>) -> Self {
        Self::new(Verdict::Accepted, message)
    }

    /// The output earns `points`, which must be finite.
    pub fn scored(points: f64, message: impl Into<String>) -> Self {
        if !points.is_finite() {
            return Self::jury_failure(format!("the checker gave a score of {points}"));
        }
        Self { points: Some(points), ..Self::accepted(message) }
    }

    /// The output is wrong.
    pub fn wrong_answer(message: impl Into<String>) -> Self {
        Self::new(Verdict::WrongAnswer, message)
    }

    /// The jury is at fault, as when a contestant beats its optimum.
    pub fn jury_failure(message: impl Into<String>) -> Self {
        Self::new(Verdict::JuryFailure, message)
    }
}
