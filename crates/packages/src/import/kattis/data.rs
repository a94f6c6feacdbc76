//! Turns the tree under `data/` into the draft's tests and groups.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use jurykit_problem::{Overrides, Result};

use super::kind::Kind;
use super::tree::{Folder, Part, TestFile};
use super::{newer_scoring, older_scoring};
use crate::import::draft::{Draft, Group};
use crate::import::package::{name, parent};
use crate::import::repeats::Repeats;
use crate::import::report::OWN_ARGUMENTS;
use crate::import::test_list::{Names, NewTest, SAMPLES, SECRET, safe};

/// The groups' new names, by their paths below `data/`.
pub(super) type GroupNames = BTreeMap<String, String>;

/// `overrides` has an entry for each test, in judging order.
pub(super) fn read(
    draft: &mut Draft,
    kind: &Kind,
    root: &Folder,
    overrides: Vec<Overrides>,
) -> Result<GroupNames> {
    let tests = root.tests();
    let varying = share_validator_args(draft, &tests);
    let mut parts = match varying {
        _ if kind.scoring => scored_parts(draft, kind, root),
        Some(validator) => parts_by_arguments(root, validator),
        None => Vec::new(),
    };
    // Samples need a group only to earn points, to be depended on, or for their arguments.
    let is_required = parts.iter().any(|part| part.depends.contains(&SAMPLES));
    if !is_required && varying.is_none() {
        parts.retain(|part| part.path != SAMPLES || part.points > 0.0);
    }

    let mut part_of = HashMap::new();
    for part in &parts {
        part_of.extend(part.tests.iter().map(|test| (test.path.as_str(), part)));
    }
    let scale = settle_scale(draft, kind, &parts);
    let mut repeats = Repeats::default();
    let mut indices = HashMap::new();
    for (test, mut overrides) in tests.into_iter().zip(overrides) {
        let part = part_of.get(test.path.as_str());
        if let Some(scale) = scale {
            let worth = part.and_then(|part| part.test_worth);
            overrides.full_score = worth.filter(|&worth| worth > 0.0 && worth != scale);
        }
        // With no groups, a repeat has nothing to be shared between.
        let group = (!parts.is_empty()).then(|| part.map_or(SAMPLES, |part| part.path));
        let index = add_test(draft, kind, test, overrides, &mut repeats, group)?;
        indices.insert(test.path.as_str(), index);
    }
    Ok(add_groups(draft, &parts, &indices, varying))
}

fn scored_parts<'f>(draft: &mut Draft, kind: &Kind, root: &'f Folder) -> Vec<Part<'f>> {
    // Some packages of the newer versions still score with the older keys.
    let has_older_keys = root.all_folders().iter().any(|folder| folder.keys.accept_score.is_some());
    if kind.legacy || has_older_keys {
        older_scoring::parts(root, kind, &mut draft.report)
    } else {
        newer_scoring::parts(root, &mut draft.report)
    }
}

/// Only a group can give the validators arguments, so each set of them gets one, worth nothing.
fn parts_by_arguments(root: &Folder, validator: usize) -> Vec<Part<'_>> {
    let mut parts = Vec::new();
    for folder in root.all_folders() {
        let usual = &folder.args.validators[validator];
        let (tests, unusual): (Vec<&TestFile>, Vec<&TestFile>) =
            folder.own_tests().partition(|test| test.args.validators[validator] == *usual);
        if !tests.is_empty() {
            parts.push(Part { path: &folder.path, tests, ..Part::default() });
        }
        for test in unusual {
            parts.push(Part { path: &test.path, tests: vec![test], ..Part::default() });
        }
    }
    parts
}

/// Gives each validator its arguments, if none's differ between tests. Otherwise groups have to
/// give them, and this returns the place in [`TestFile::args`] of those to give.
fn share_validator_args(draft: &mut Draft, tests: &[&TestFile]) -> Option<usize> {
    let first = &tests.first()?.args.validators;
    let differs = |&index: &usize| tests.iter().any(|it| it.args.validators[index] != first[index]);
    let Some(varying) = (0..first.len()).find(differs) else {
        for (validator, args) in draft.validators.iter_mut().zip(first) {
            validator.args = args.clone();
        }
        return None;
    };
    for (index, validator) in std::mem::take(&mut draft.validators).into_iter().enumerate() {
        if tests.iter().all(|test| test.args.validators[index] == test.args.validators[varying]) {
            draft.validators.push(validator);
        } else {
            draft.report.not_listed(&validator.source, OWN_ARGUMENTS);
        }
    }
    Some(varying)
}

/// Puts a checker's scores out of the most that any test is worth, and returns that.
fn settle_scale(draft: &mut Draft, kind: &Kind, parts: &[Part]) -> Option<f64> {
    if !kind.checker_may_score() {
        return None;
    }
    let worths = parts.iter().filter_map(|part| part.test_worth).filter(|&worth| worth > 0.0);
    let scale = worths.reduce(f64::max)?;
    let program = draft.deciding_program()?;
    program.full_score = Some(scale);
    program.gives_scores = kind.checker_scores;
    Some(scale)
}

fn add_test(
    draft: &mut Draft,
    kind: &Kind,
    test: &TestFile,
    overrides: Overrides,
    repeats: &mut Repeats,
    group: Option<&str>,
) -> Result<usize> {
    let package = draft.package;
    let file = |extension| package.existing(format!("data/{}.{extension}", test.path));
    let is_sample = test.path.starts_with(SAMPLES);
    let set = parent(&test.path).strip_prefix("secret/").unwrap_or(SECRET);
    let answer = file("ans");
    // A file that was made from `generators.yaml` is taken already, and never had an answer.
    if let Some(input) = file("in").filter(|input| !package.is_taken(input))
        && answer.is_none()
        && kind.compares_outputs()
    {
        draft.report.warn(&input, "the package has no answer, so the reference will make one");
    }
    let new = NewTest {
        set: if is_sample { SAMPLES } else { set },
        stem: name(&test.path),
        input: test.input.clone(),
        answer: answer.as_deref(),
        note: test.note.as_deref(),
        overrides,
    };
    let index = repeats.add(draft, new, group)?;
    if is_sample && let Some(dialogue) = file("interaction") {
        draft.add_interaction(index, &dialogue)?;
    }
    Ok(index)
}

fn add_groups(
    draft: &mut Draft,
    parts: &[Part],
    indices: &HashMap<&str, usize>,
    varying: Option<usize>,
) -> GroupNames {
    let mut names = Names::default();
    let mut group_names = GroupNames::new();
    for part in parts {
        let short_path = part.path.strip_prefix("secret/").unwrap_or(part.path);
        let name = names.fresh(&safe(if short_path.is_empty() { "all" } else { short_path }));
        let depends: BTreeSet<&String> =
            part.depends.iter().filter_map(|path| group_names.get(*path)).collect();
        let validator_args = varying.map(|validator| validator_args(draft, part, validator));
        draft.groups.push(Group {
            name: name.clone(),
            points: part.points,
            scoring: part.scoring,
            tests: part.tests.iter().map(|test| indices[test.path.as_str()]).collect(),
            depends: depends.into_iter().cloned().collect(),
            validator_args,
        });
        group_names.insert(part.path.to_owned(), name);
    }
    group_names
}

/// The arguments of a part's last test, which tends to have the widest bounds.
fn validator_args(draft: &mut Draft, part: &Part, validator: usize) -> Vec<String> {
    let mut each = part.tests.iter().map(|test| &test.args.validators[validator]);
    let last = each.next_back().cloned().unwrap_or_default();
    if each.any(|args| *args != last) {
        let why = "all its tests are now validated with the arguments of the last";
        draft.report.warn(&format!("data/{}", part.path), why);
    }
    last
}

/// Reports the answers whose inputs are missing.
pub(super) fn report_orphans(draft: &mut Draft) {
    let package = draft.package;
    for path in package.below("data/sample").chain(package.below("data/secret")) {
        let Some(base) = path.strip_suffix(".ans") else {
            continue;
        };
        // A sample may be there only to be shown.
        let companions = ["in", "in.statement", "interaction"];
        let has = |extension: &&str| package.has(&format!("{base}.{extension}"));
        if !package.is_taken(path) && !companions.iter().any(has) {
            package.dismiss(path);
            draft.report.lose(path, "the package lacks the input, so the test is lost");
        }
    }
}
