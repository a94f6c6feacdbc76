//! Telling a grader's own fault from its lack of a solution.

use super::job::STOPPED;
use crate::language::Family;
use crate::{Grader, Language};

/// Whether the message of a compiler that was given only the grader blames the grader.
pub(super) fn is_at_fault(log: &str, grader: &Grader, language: &Language) -> bool {
    let included_solution = format!("{}.{}", grader.solution_name, language.extensions()[0]);
    let signs_of_no_solution: &[&str] = match language.family {
        Family::C => {
            &[&format!("{included_solution}: No such"), &format!("{included_solution}' file")]
        }
        Family::Rust => &["file not found for module", "couldn't read"],
        Family::Java => &["cannot find symbol", "does not exist", "no class has a `main`"],
        Family::Python => &[],
        // Nothing is known of its messages.
        Family::Plain => return false,
    };
    !log.contains(STOPPED) && !signs_of_no_solution.iter().any(|sign| log.contains(sign))
}
