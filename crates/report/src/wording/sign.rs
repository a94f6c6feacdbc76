//! The sign that a line of a report starts with.

use jurykit_results::{
    AuditResult, CandidateResult, Level, SolutionResult, StressResult, Validated,
};

#[derive(Clone, Copy)]
pub enum Sign {
    Good,
    Bad,
    /// What was not run, or not to its end.
    Absent,
}

impl Sign {
    pub fn of_level(level: Level) -> Self {
        if level < Level::Finding { Self::Good } else { Self::Bad }
    }

    pub fn of_stress(stress: &StressResult) -> Self {
        match Self::of_level(stress.level()) {
            Self::Good if stress.cases == 0 => Self::Absent,
            sign => sign,
        }
    }

    pub fn of_audit(audit: &AuditResult) -> Self {
        match Self::of_level(audit.level()) {
            Self::Good if audit.is_incomplete() => Self::Absent,
            sign => sign,
        }
    }

    pub fn of_solution(solution: &SolutionResult) -> Self {
        Self::of_outcome(solution.verdict.map(|_| solution.as_expected))
    }

    pub fn of_candidate(candidate: &CandidateResult) -> Self {
        Self::of_outcome(candidate.verdict.map(|_| candidate.as_expected))
    }

    pub fn of_input(input: &Validated) -> Self {
        Self::of_outcome(Some(input.valid))
    }

    /// `None` stands for what was not run.
    fn of_outcome(is_good: Option<bool>) -> Self {
        match is_good {
            None => Self::Absent,
            Some(true) => Self::Good,
            Some(false) => Self::Bad,
        }
    }
}
