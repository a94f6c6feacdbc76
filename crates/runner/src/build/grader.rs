//! Telling a grader's own fault from its lack of a solution.

use super::job::STOPPED;
use crate::language::Family;
use crate::{Grader, Language};

/// What a compiler says if the grader only lacks its solution. `None` if its messages are unknown.
pub(super) fn signs_of_no_solution(grader: &Grader, language: &Language) -> Option<Vec<String>> {
    let included_solution = format!("{}.{}", grader.solution_name, language.extensions()[0]);
    let signs: &[&str] = match language.family {
        Family::C => {
            &[&format!("{included_solution}: No such"), &format!("{included_solution}' file")]
        }
        Family::Rust => &["file not found for module", "couldn't read"],
        Family::Java => &["cannot find symbol", "does not exist", "no class has a `main`"],
        Family::Python => &[],
        Family::Plain => return None,
    };
    Some(signs.iter().map(|&sign| sign.to_owned()).collect())
}

/// Whether the message of a compiler that was given only the grader blames the grader.
pub(super) fn is_at_fault(log: &str, excuses: &[String]) -> bool {
    !log.contains(STOPPED) && !excuses.iter().any(|excuse| log.contains(excuse))
}
