//! The checker of a plain set of tests.

use jurykit_problem::Protocol;
use jurykit_problem::Result;

use crate::import::draft::{Checker, Draft, Program};

/// Takes this source as the checker, with the headers beside it.
pub fn read(draft: &mut Draft, path: &str) -> Result<()> {
    let package = draft.package;
    draft.checker = match draft.exported_standard(path) {
        Some(standard) => Checker::Standard(standard),
        None => Checker::Program(Program::new(draft.copy(path, "")?, Protocol::Testlib)),
    };
    let mut headers =
        package.children("").into_iter().filter(|path| package.has(path) && path.ends_with(".h"));
    headers.try_for_each(|header| draft.copy(header, "").map(drop))
}
