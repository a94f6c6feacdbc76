//! The sign that a line of a report starts with.

use jurykit_results::{AuditResult, CandidateResult, Level, SolutionResult, StressResult};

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
        match solution.verdict {
            None => Self::Absent,
            Some(_) if solution.as_expected => Self::Good,
            Some(_) => Self::Bad,
        }
    }

    pub fn of_candidate(candidate: &CandidateResult) -> Self {
        match candidate.verdict {
            None => Self::Absent,
            Some(_) if candidate.as_expected => Self::Good,
            Some(_) => Self::Bad,
        }
    }
}
