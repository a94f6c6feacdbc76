//! `subtasks.json`: the subtasks' points, and the validators.

use std::collections::BTreeMap;

use jurykit_problem::{Protocol, Result};
use serde::Deserialize;

use super::gen_data::Members;
use super::task::read_json;
use crate::import::cms::programs::copy_with_neighbours;
use crate::import::draft::{Draft, Group, Program};
use crate::import::package::join;
use crate::import::report::OWN_ARGUMENTS;
use crate::import::test_list::{Names, safe};

pub(super) const FILE: &str = "subtasks.json";

#[derive(Deserialize)]
struct Subtasks {
    #[serde(default)]
    global_validators: Vec<String>,
    /// In these, `{subtask}` stands for a subtask's name.
    #[serde(default)]
    subtask_sensitive_validators: Vec<String>,
    subtasks: BTreeMap<String, Subtask>,
}

#[derive(Deserialize)]
struct Subtask {
    #[serde(default)]
    index: i64,
    score: f64,
    #[serde(default)]
    validators: Vec<String>,
}

/// A validator's arguments in each group that it checks, in the groups' order.
type Calls = BTreeMap<usize, Vec<String>>;

/// Adds the groups and the validators. Returns TPS's name for each group, in their order.
pub(super) fn read(draft: &mut Draft, members: &Members) -> Result<Vec<String>> {
    let file: Subtasks = read_json(draft.package, FILE)?;
    let mut subtasks: Vec<_> = file.subtasks.iter().collect();
    subtasks.sort_by_key(|(_, subtask)| subtask.index);

    let mut names = Names::default();
    let mut old_names = Vec::new();
    let mut validators: BTreeMap<String, Calls> = BTreeMap::new();
    for (name, subtask) in subtasks {
        let Some(tests) = members.get(name).filter(|tests| !tests.is_empty()) else {
            if subtask.score > 0.0 && !members.is_empty() {
                draft.report.lose(&format!("subtask `{name}`"), "it has no tests");
            }
            continue;
        };
        let commands =
            [&file.global_validators, &file.subtask_sensitive_validators, &subtask.validators];
        for command in commands.into_iter().flatten() {
            let words = shlex::split(&command.replace("{subtask}", name)).unwrap_or_default();
            if let Some((program, args)) = words.split_first() {
                let calls = validators.entry(join("validator", program)).or_default();
                calls.insert(draft.groups.len(), args.to_vec());
            }
        }
        old_names.push(name.clone());
        draft.groups.push(Group {
            name: names.fresh(&safe(name)),
            points: subtask.score,
            tests: tests.iter().copied().collect(),
            ..Group::default()
        });
    }
    add_validators(draft, &validators)?;
    Ok(old_names)
}

/// Here every validator checks every group, and a group gives them all the same arguments.
fn add_validators(draft: &mut Draft, validators: &BTreeMap<String, Calls>) -> Result<()> {
    let group_count = draft.groups.len();
    let varies = |calls: &Calls| calls.values().any(|args| *args != calls[&0]);
    let checks_all = |calls: &Calls| calls.len() == group_count;
    let of_groups = validators.values().find(|calls| checks_all(calls) && varies(calls));
    for (index, group) in draft.groups.iter_mut().enumerate() {
        group.validator_args = Some(of_groups.map_or(Vec::new(), |calls| calls[&index].clone()));
    }
    for (path, calls) in validators {
        if !draft.package.has(path) || !draft.can_build(path) {
            draft.report.warn(path, "not listed, since it is no source in a built-in language");
            continue;
        }
        let source = copy_with_neighbours(draft, path, "validators")?;
        let mut validator = Program::new(source, Protocol::Testlib);
        let minds_arguments = of_groups.is_some() && draft.package.skim(path).contains("argv[");
        if !checks_all(calls) {
            draft
                .report
                .not_listed(path, "it is for some groups only, and jurykit would run it on all");
        } else if of_groups == Some(calls) {
            draft.validators.push(validator);
        } else if varies(calls) || minds_arguments {
            draft.report.not_listed(path, OWN_ARGUMENTS);
        } else {
            validator.args = calls[&0].clone();
            draft.validators.push(validator);
        }
    }
    Ok(())
}
