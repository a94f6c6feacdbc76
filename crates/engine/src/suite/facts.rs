//! What the spec says of a test's input. It is recorded, since a large input is slow to parse.

use jurykit_problem::{Problem, Subset};
use jurykit_results::difference::Excerpt;
use jurykit_spec::Reach;
use serde::{Deserialize, Serialize};

use crate::{Data, Jury, Result, Validity};

#[derive(Serialize, Deserialize)]
pub(super) struct Facts {
    pub excerpt: Excerpt,
    pub validity: Validity,
    pub reach: Vec<Reach>,
    /// For each group, how near the input comes to the bounds that its `require` lowers.
    pub group_reach: Vec<Vec<Reach>>,
    /// For each group, whether the input meets its `require`.
    pub meets_group: Vec<bool>,
    /// For each solution, whether the input meets its `only`.
    pub seen_by: Vec<bool>,
}

pub(super) fn of(jury: &Jury, input: &Data) -> Result<Facts> {
    let problem = jury.problem;
    let text = |subset: &Option<Subset>| subset.as_ref().map(|subset| subset.text.clone());
    let requires: Vec<_> = problem.groups.iter().map(|group| text(&group.require)).collect();
    let onlys: Vec<_> = problem.solutions.iter().map(|solution| text(&solution.only)).collect();
    let key = ("facts with group sums", input.blob(), &problem.spec_text, requires, onlys);
    jury.session.store.remember(key, || work_out(problem, &input.bytes()?))
}

fn work_out(problem: &Problem, input: &[u8]) -> Result<Facts> {
    let mut facts = Facts {
        excerpt: Excerpt::of(input),
        validity: Validity::Valid,
        reach: Vec::new(),
        group_reach: vec![Vec::new(); problem.groups.len()],
        meets_group: vec![true; problem.groups.len()],
        seen_by: vec![true; problem.solutions.len()],
    };
    let Some(spec) = &problem.spec else { return Ok(facts) };
    match spec.validate(input) {
        Err(error) => facts.validity = Validity::refused_by_spec(error)?,
        Ok(parsed) => {
            let meets = |subset: &Option<Subset>| {
                subset.iter().all(|subset| spec.admits(&subset.filter, &parsed))
            };
            facts.reach = spec.reach(&parsed);
            facts.meets_group = problem.groups.iter().map(|group| meets(&group.require)).collect();
            for (index, group) in problem.groups.iter().enumerate() {
                if let Some(require) = &group.require
                    && facts.meets_group[index]
                {
                    facts.group_reach[index] = spec.reach_within(&require.filter, &parsed);
                }
            }
            facts.seen_by =
                problem.solutions.iter().map(|solution| meets(&solution.only)).collect();
        }
    }
    Ok(facts)
}
