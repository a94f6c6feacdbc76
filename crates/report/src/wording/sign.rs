//! The sign that a line of a report starts with.

use jurykit_results::{CandidateResult, Level, SolutionResult};

#[derive(Clone, Copy)]
pub enum Sign {
    Good,
    Bad,
    /// A solution that was not run.
    Absent,
}

impl Sign {
    pub fn of_level(level: Level) -> Self {
        if level < Level::Finding { Self::Good } else { Self::Bad }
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
