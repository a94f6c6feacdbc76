//! Scores by `max_score`, `score_aggregation` and `require_pass`, as a list of parts that add up.

use std::path::Path;

use jurykit_problem::Scoring;

use super::tree::{Folder, Part, TestFile};
use crate::import::report::Report;
use crate::import::test_list::{SAMPLES, SECRET};

/// What `secret` is worth unless it says otherwise.
const DEFAULT_MAX_SCORE: f64 = 100.0;

pub(super) fn parts<'f>(root: &'f Folder, report: &mut Report) -> Vec<Part<'f>> {
    let parts = root.folder(SAMPLES).map(Part::unpaid).into_iter().collect();
    let mut list = PartList { report, parts };
    if let Some(secret) = root.folder(SECRET) {
        list.add(secret, &[]);
    }
    list.parts
}

struct PartList<'a, 'f> {
    report: &'a mut Report,
    parts: Vec<Part<'f>>,
}

impl<'f> PartList<'_, 'f> {
    fn add(&mut self, folder: &'f Folder, inherited: &[&'f str]) {
        let depends = self.depends(folder, inherited);
        if aggregation(folder) != "sum" || groups_in(folder).next().is_none() {
            return self.add_whole(folder, depends);
        }
        let mut strays: Vec<&TestFile> = folder.own_tests().collect();
        strays.extend(folder.folders().filter(|inner| !inner.has_settings).flat_map(Folder::tests));
        if !strays.is_empty() {
            let why = "it has tests outside its groups, and the format gives them no score";
            self.report.lose(&folder.shown(), why);
            self.parts.push(Part { path: &folder.path, tests: strays, ..Part::default() });
        }
        for group in groups_in(folder) {
            self.add(group, &depends);
        }
    }

    fn add_whole(&mut self, folder: &'f Folder, mut depends: Vec<&'f str>) {
        // Groups that become one part have to pass together, so only what lies outside it counts.
        for required in groups_in(folder).flat_map(|group| &group.keys.require_pass) {
            depends.extend(self.parts_within(required));
        }
        let mut part = Part { depends, ..Part::unpaid(folder) };
        match aggregation(folder) {
            "pass-fail" => part.points = self.max_score(folder),
            "sum" => {
                part.points = self.max_score(folder);
                part.scoring = Scoring::Each;
                part.test_worth = Some(part.points / part.tests.len() as f64);
            }
            "min" => {
                part.points = self.least_score(folder);
                part.test_worth = Some(part.points);
            }
            unknown => {
                let why = format!("its aggregation `{unknown}` is not `pass-fail`, `sum` or `min`");
                self.report.lose(&folder.shown(), why);
                part.points = self.max_score(folder);
            }
        }
        self.parts.push(part);
    }

    /// What a folder that takes the least of its groups or tests is worth.
    fn least_score(&mut self, folder: &Folder) -> f64 {
        let scores: Vec<f64> = groups_in(folder).map(|group| self.max_score(group)).collect();
        let Some(least) = scores.iter().copied().reduce(f64::min) else {
            return self.max_score(folder);
        };
        let is_exact = |(group, &score): (&Folder, &f64)| match aggregation(group) {
            "pass-fail" => true,
            "min" => score == least,
            _ => false,
        };
        if !groups_in(folder).zip(&scores).all(is_exact) {
            let why = "its score is the least of its groups' scores, and here groups only add up";
            self.report.lose(&folder.shown(), why);
        }
        least
    }

    fn max_score(&mut self, folder: &Folder) -> f64 {
        let has_default = folder.path == SECRET && !folder.keys.is_unbounded;
        if folder.keys.most.is_none() && !has_default {
            self.report.lose(&folder.shown(), "its score has no bound, and a group needs one");
        }
        folder.keys.most.unwrap_or(DEFAULT_MAX_SCORE)
    }

    /// The earlier parts that a folder requires, besides those that the folders around it do.
    fn depends(&mut self, folder: &Folder, inherited: &[&'f str]) -> Vec<&'f str> {
        let mut depends = inherited.to_vec();
        for required in &folder.keys.require_pass {
            let named = self.parts_within(required);
            // A package need not have samples.
            if named.is_empty() && required != SAMPLES {
                let why = format!("it requires `{required}`, which is no earlier group");
                self.report.lose(&folder.shown(), why);
            }
            depends.extend(named);
        }
        depends
    }

    fn parts_within(&self, folder: &str) -> Vec<&'f str> {
        let paths = self.parts.iter().map(|part| part.path);
        paths.filter(|path| Path::new(path).starts_with(folder)).collect()
    }
}

fn groups_in(folder: &Folder) -> impl Iterator<Item = &Folder> {
    folder.folders().filter(|inner| inner.has_settings)
}

fn aggregation(folder: &Folder) -> &str {
    let default = if folder.path == SECRET { "sum" } else { "pass-fail" };
    folder.keys.aggregation.as_deref().unwrap_or(default)
}
