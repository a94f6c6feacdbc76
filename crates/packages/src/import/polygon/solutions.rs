//! Polygon's solutions, and what their tags expect of them.

use jurykit_problem::Result;
use jurykit_results::Verdict::{AC, MLE, PE, RE, TLE, WA};

use super::groups::Parts;
use super::programs::copy_optional;
use crate::import::draft::{Draft, Solution};
use crate::import::verdicts::Expected;
use crate::xml::Element;

pub(super) fn read(draft: &mut Draft, problem: &Element, parts: &Parts) -> Result<()> {
    for element in problem.all("assets/solutions/solution") {
        let tag = element.get("tag").unwrap_or("");
        let Some(source) = copy_optional(draft, element, "solutions")? else {
            if tag == "main" && draft.lacks_answers() {
                let why = "it cannot be run, and the package lacks the answers that it makes";
                draft.report.lose("the main solution", why);
            }
            continue;
        };
        if tag == "do-not-run" {
            draft.report.not_listed(&source, "its tag is `do-not-run`");
            continue;
        }
        let expected = expected(tag).unwrap_or_else(|| {
            draft
                .report
                .warn(&source, format!("its tag `{tag}` is unknown, so any verdict will do"));
            Expected::anything()
        });
        let mut solution = Solution::new(source, expected);
        read_extra_tags(draft, element, parts, &mut solution);
        if tag == "main" {
            draft.reference = Some(solution.source.clone());
        }
        draft.solutions.push(solution);
    }
    draft.choose_reference();
    Ok(())
}

/// An extra tag says what is expected of a solution on one group.
fn read_extra_tags(draft: &mut Draft, element: &Element, parts: &Parts, solution: &mut Solution) {
    for extra in element.all("extra-tags/extra-tag") {
        let groups = extra.get("group").and_then(|name| parts.get(name));
        // Of a group that was split, a pass holds for every part, but a failure for an unknown one.
        if let Some(groups) = groups
            && let Some(expected) = extra.get("tag").and_then(expected)
            && (groups.len() == 1 || expected.must_pass())
        {
            solution.groups.extend(groups.iter().map(|group| (group.clone(), expected.clone())));
        } else {
            draft.report.warn(&solution.source, "one of its extra tags is not for a single group");
        }
    }
    solution.groups.sort_by(|(a, _), (b, _)| a.cmp(b));
    solution.groups.dedup_by(|(a, _), (b, _)| a == b);
}

fn expected(tag: &str) -> Option<Expected> {
    Some(Expected::one_of(match tag {
        "main" | "accepted" => &[AC],
        "wrong-answer" => &[WA],
        "presentation-error" => &[PE],
        "time-limit-exceeded" => &[TLE],
        "memory-limit-exceeded" => &[MLE],
        "failed" => &[RE],
        "time-limit-exceeded-or-accepted" => &[AC, TLE],
        "time-limit-exceeded-or-memory-limit-exceeded" => &[TLE, MLE],
        "rejected" => return Some(Expected::rejected()),
        _ => return None,
    }))
}
