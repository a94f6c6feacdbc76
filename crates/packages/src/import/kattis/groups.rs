//! Turns Kattis's tree of scored folders into a flat list of groups that add up.

use std::collections::{BTreeSet, HashMap};

use jurykit_problem::Scoring;

use super::folder::{Data, Folder};
use super::kind::Kind;
use crate::import::draft::{Draft, Group};
use crate::import::package::join;
use crate::import::test_list::{Names, SAMPLES, SECRET, safe};

/// Which of the format's two ways to state scores a package uses.
#[derive(Clone, Copy, PartialEq)]
pub enum ScoringKeys {
    /// `accept_score`, `range` and `grader_flags`.
    Older,
    /// `max_score` and `score_aggregation`.
    Newer,
}

impl ScoringKeys {
    pub fn of(kind: &Kind, secret: &Folder) -> ScoringKeys {
        // Some packages of the newer versions still score with the older keys.
        let has_older_keys =
            secret.leaves().iter().any(|(folder, _)| folder.accept_score.is_some());
        if kind.legacy || has_older_keys { ScoringKeys::Older } else { ScoringKeys::Newer }
    }
}

pub struct Flattener<'a, 'p> {
    pub draft: &'a mut Draft<'p>,
    pub kind: &'a Kind,
    pub keys: ScoringKeys,
    pub data: &'a mut Data,
    /// Indices in the draft, by the paths of inputs.
    pub tests: &'a HashMap<&'a str, usize>,
    /// Whether validators get the same arguments on every test.
    pub one_validation: bool,
}

/// How a folder's score comes from those of its parts.
#[derive(Clone, Copy, PartialEq)]
enum Rule {
    Sum,
    Average,
    Least,
    Greatest,
}

impl Flattener<'_, '_> {
    /// Adds a group for each folder whose score is a term of the total.
    pub fn add_groups(mut self, root: &Folder, samples: &Folder, secret: &Folder) {
        let mut parts = Vec::new();
        self.divide(secret, &mut parts);
        let samples_pay = self.samples_pay(root, samples);
        let mut folders = parts.iter().map(|(folder, _)| *folder).chain([secret]);
        let samples_are_required =
            folders.any(|folder| folder.require_pass.iter().any(|name| name == SAMPLES));
        // Only a group can have points, be depended on, or give the validators its own arguments.
        let samples_need_a_group = samples_pay || samples_are_required || !self.one_validation;
        if samples_need_a_group && !samples.inputs.is_empty() {
            parts.insert(0, (samples, samples.inputs.iter().map(String::as_str).collect()));
        }

        let mut names = Names::default();
        let mut test_worths = Vec::new();
        for (folder, inputs) in parts {
            let short_path = folder.path.strip_prefix("secret/").unwrap_or(&folder.path);
            let name = names.fresh(&safe(short_path));
            let pays = folder.path != SAMPLES || samples_pay;
            let (points, scoring) =
                if pays { self.worth(folder, inputs.len()) } else { (0.0, Scoring::All) };
            // A checker that is told what a test is worth gets the same arguments on every test.
            if points > 0.0 && folder.checker_args == self.data.checker_args {
                test_worths.push(worth_of_one_test(points, scoring, inputs.len()));
            }
            let tests = self.tests_of(&inputs);
            let depends = self.depends(folder, secret);
            let validator_args = (!self.one_validation).then(|| folder.validator_args.clone());
            self.data.groups.insert(folder.path.clone(), name.clone());
            self.draft.groups.push(Group { name, points, scoring, tests, depends, validator_args });
        }
        // A checker's scores are read against one full score, so tests should agree on it.
        self.data.full_score = test_worths.iter().copied().reduce(f64::max);
        self.data.uneven = test_worths.iter().any(|worth| Some(*worth) != self.data.full_score);
    }

    fn samples_pay(&mut self, root: &Folder, samples: &Folder) -> bool {
        let are_ignored = self.keys == ScoringKeys::Newer
            || root.grader.iter().any(|flag| flag == "ignore_sample");
        if are_ignored {
            return false;
        }
        let (points, _) = self.worth(samples, samples.inputs.len());
        points > 0.0
    }

    /// Inputs with the same bytes are one test, which a group lists once.
    fn tests_of(&self, inputs: &[&str]) -> Vec<usize> {
        let mut seen = BTreeSet::new();
        inputs.iter().map(|input| self.tests[input]).filter(|&test| seen.insert(test)).collect()
    }

    /// Finds the folders whose scores are summed, each with the inputs that make its score.
    fn divide<'f>(&mut self, folder: &'f Folder, parts: &mut Vec<(&'f Folder, Vec<&'f str>)>) {
        let rule = rule(folder, self.keys);
        let is_scored = |inner: &Folder| self.keys == ScoringKeys::Older || inner.most.is_some();
        let divisible =
            !self.kind.scoring || rule == Rule::Sum && folder.folders.iter().any(is_scored);
        if divisible {
            parts.extend(
                folder.leaves().into_iter().take(1).filter(|(leaf, _)| leaf.path == folder.path),
            );
            folder.folders.iter().for_each(|inner| self.divide(inner, parts));
        } else if !folder.inputs.is_empty() {
            let differs = |(inner, _): &(&Folder, _)| {
                inner.accept_score != folder.accept_score
                    || inner.validator_args != folder.validator_args
            };
            if rule == Rule::Greatest || folder.leaves().iter().any(differs) {
                self.draft.drop(
                    &join("data", &folder.path),
                    "it is now one all-or-nothing or evenly scored group; check its entry",
                );
            }
            parts.push((folder, folder.inputs.iter().map(String::as_str).collect()));
        }
    }

    fn worth(&mut self, folder: &Folder, tests: usize) -> (f64, Scoring) {
        if !self.kind.scoring {
            return (0.0, Scoring::All);
        }
        let rule = rule(folder, self.keys);
        let points = if self.keys == ScoringKeys::Older {
            let times = if rule == Rule::Sum { tests as f64 } else { 1.0 };
            let stated = folder.accept_score.map(|score| score * times);
            // A checker that gives scores overrides `accept_score`, up to the top of the range.
            if self.kind.checker_scores { folder.most.or(stated) } else { stated }.unwrap_or(times)
        } else {
            folder.most.unwrap_or_else(|| {
                if folder.path != SECRET {
                    self.draft.drop(
                        &join("data", &folder.path),
                        "its score has no stated bound, so it is now worth 100",
                    );
                }
                100.0
            })
        };
        (
            points,
            if matches!(rule, Rule::Sum | Rule::Average) { Scoring::Each } else { Scoring::All },
        )
    }

    /// The groups that a folder requires. One under `secret` inherits that folder's requirements.
    fn depends(&mut self, folder: &Folder, secret: &Folder) -> Vec<String> {
        let inherited =
            if folder.path.starts_with("secret/") { &secret.require_pass[..] } else { &[] };
        let mut depends = Vec::new();
        for path in inherited.iter().chain(&folder.require_pass) {
            match self.data.groups.get(path) {
                Some(name) if depends.contains(name) => {}
                Some(name) => depends.push(name.clone()),
                None => self.draft.drop(
                    &join("data", &folder.path),
                    format!("it requires `{path}`, which is no earlier group"),
                ),
            }
        }
        depends
    }
}

fn worth_of_one_test(group_points: f64, scoring: Scoring, tests: usize) -> f64 {
    if scoring == Scoring::Each { group_points / tests as f64 } else { group_points }
}

fn rule(folder: &Folder, keys: ScoringKeys) -> Rule {
    let words = match keys {
        ScoringKeys::Older => &folder.grader[..],
        ScoringKeys::Newer => folder.aggregation.as_slice(),
    };
    let named = words.iter().rev().find_map(|word| match word.as_str() {
        "sum" => Some(Rule::Sum),
        "avg" => Some(Rule::Average),
        "min" | "pass-fail" => Some(Rule::Least),
        "max" => Some(Rule::Greatest),
        _ => None,
    });
    named.unwrap_or(if keys == ScoringKeys::Older || folder.path == SECRET {
        Rule::Sum
    } else {
        Rule::Least
    })
}
