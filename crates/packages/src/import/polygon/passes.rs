//! Polygon's problems that run a solution twice, or not at all.

use jurykit_problem::{Delivery, Result};

use super::values::number;
use crate::import::draft::{Checker, Draft};
use crate::xml::Element;

/// The checker and the interactor must have been read.
pub(super) fn read(draft: &mut Draft, problem: &Element, judging: &Element) -> Result<()> {
    if is_output_only(problem, judging) {
        draft.set_delivery(Delivery::OutputOnly);
        return Ok(());
    }
    let talking_runs = problem.all("assets/interactor/runs/run");
    // Older packages have only the tag.
    let is_tagged = problem.all("tags/tag").iter().any(|it| it.get("value") == Some("run-twice"));
    let passes = match number(draft.package, "run-count", judging.get("run-count"))? {
        Some(count) => count as u32,
        None if is_tagged => 2,
        None => talking_runs.len() as u32,
    };
    if passes < 2 {
        return Ok(());
    }
    let talks_first_only = match talking_runs[..] {
        [] => true,
        [only] => only.text.trim() != "2",
        _ => false,
    };
    if !talks_first_only && talking_runs.len() != passes as usize {
        draft
            .report
            .lose("<runs>", "an interactor here talks to every pass, or to the first alone");
    }
    if talks_first_only && let Some(interactor) = &mut draft.interactor {
        if matches!(draft.checker, Checker::Standard(_)) {
            draft.report.lose("run-count", "the package has no checker for the second run");
            return Ok(());
        }
        interactor.first_pass_only = true;
    }
    draft.set_delivery(Delivery::Passes(passes));
    Ok(())
}

fn is_output_only(problem: &Element, judging: &Element) -> bool {
    let says_so = |property: &Element| {
        property.get("name") == Some("output-only") && property.get("value") == Some("true")
    };
    judging.get("output-only") == Some("true")
        || problem.all("properties/property").into_iter().any(says_so)
}
