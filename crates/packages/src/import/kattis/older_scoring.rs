//! Scores by `accept_score`, `grader_flags` and `on_reject`, as a list of parts that add up.
//!
//! This follows problemtools, where a folder's score counts whatever its verdict is.

use jurykit_problem::Scoring;

use super::kind::Kind;
use super::tree::{Folder, Item, Part};
use crate::import::report::Report;
use crate::import::test_list::{SAMPLES, SECRET};

/// A `range` may be a hair wider than its scores, to allow for rounding.
const RANGE_SLACK: f64 = 1e-5;
const STOPS_AT_REJECTION: &str = "without `on_reject: continue` judging stops at a rejection but \
    goes on after a partial score, and groups cannot tell the two apart";
const NO_SUCH_GROUP: &str =
    "its score is neither a sum nor that of its worst test, as a group's is";

/// How a folder's score comes from those of its items.
#[derive(Clone, Copy, PartialEq)]
enum Rule {
    Sum,
    Average,
    Least,
    Greatest,
}

/// When an item counts as accepted.
#[derive(Clone, Copy, PartialEq)]
enum Acceptance {
    Always,
    /// When all its tests have full marks, which is what `depends` can say.
    InFull,
    Otherwise,
}

pub(super) fn parts<'f>(root: &'f Folder, kind: &Kind, report: &mut Report) -> Vec<Part<'f>> {
    let mut list = PartList { kind, report, parts: Vec::new() };
    if !has_flag(root, "ignore_sample") {
        list.add(root, 1.0, &[]);
        return list.parts;
    }
    let mut depends = Vec::new();
    if let Some(samples) = root.folder(SAMPLES) {
        list.parts.push(Part::unpaid(samples));
        // Without `continue`, rejected samples end the judging before any secret test.
        match acceptance(samples) {
            _ if root.keys.continues => {}
            Acceptance::Always => {}
            Acceptance::InFull => depends.push(SAMPLES),
            Acceptance::Otherwise => list.report.lose(&root.shown(), STOPS_AT_REJECTION),
        }
    }
    if let Some(secret) = root.folder(SECRET) {
        list.add(secret, 1.0, &depends);
    }
    list.parts
}

struct PartList<'a, 'f> {
    kind: &'a Kind,
    report: &'a mut Report,
    parts: Vec<Part<'f>>,
}

impl<'f> PartList<'_, 'f> {
    /// Adds the parts of a folder whose score is multiplied by `weight` on its way to the total.
    fn add(&mut self, folder: &'f Folder, weight: f64, depends: &[&'f str]) {
        if let [Item::Folder(only)] = &folder.items[..] {
            return self.add(only, weight, depends);
        }
        let count = folder.items.len();
        let is_cut_short = !folder.keys.continues && count > 1 && self.pays(folder);
        if let Some(guarded) = guarded_folder(folder, self.kind) {
            return self.add_guarded(folder, guarded, weight, depends);
        }
        match rule(folder, self.kind) {
            Rule::Sum if is_cut_short => self.add_chain(folder, weight, depends),
            Rule::Sum => self.add_terms(folder, weight, depends),
            Rule::Average => {
                if is_cut_short {
                    let why = "its score is an average over the tests up to the first failure";
                    self.report.lose(&folder.shown(), why);
                }
                self.add_terms(folder, weight / count as f64, depends);
            }
            Rule::Least | Rule::Greatest => self.add_whole(folder, weight, depends),
        }
    }

    /// Every item earns its score, whatever becomes of the others.
    fn add_terms(&mut self, folder: &'f Folder, weight: f64, depends: &[&'f str]) {
        let wrapper = wrapper_of_tests(folder, self.kind);
        let tests = if wrapper.is_some() { folder.tests() } else { folder.own_tests().collect() };
        if !tests.is_empty() {
            let worth = self.test_worth(wrapper.unwrap_or(folder));
            self.parts.push(Part {
                path: &folder.path,
                points: worth * weight * tests.len() as f64,
                tests,
                scoring: Scoring::Each,
                depends: depends.to_vec(),
                test_worth: Some(worth),
            });
        }
        if wrapper.is_none() {
            folder.folders().for_each(|inner| self.add(inner, weight, depends));
        }
    }

    /// Judging stops at the first item that fails, so each depends on the one before it.
    fn add_chain(&mut self, folder: &'f Folder, weight: f64, depends: &[&'f str]) {
        let worth = folder.own_tests().next().map_or(0.0, |_| self.test_worth(folder));
        let mut depends = depends.to_vec();
        for (number, item) in (1..).zip(&folder.items) {
            let first_part = self.parts.len();
            match item {
                Item::Folder(inner) => self.add(inner, weight, &depends),
                Item::Test(test) => self.parts.push(Part {
                    path: &test.path,
                    tests: vec![test],
                    points: worth * weight,
                    scoring: Scoring::All,
                    depends: depends.clone(),
                    test_worth: Some(worth),
                }),
            }
            let added = &self.parts[first_part..];
            // The judge accepts a test that has a partial score, but `depends` does not.
            let may_score_partly =
                self.kind.checker_scores && added.iter().any(|part| part.points > 0.0);
            match acceptance_of_item(item) {
                Acceptance::Always => {}
                Acceptance::InFull if !may_score_partly => {
                    depends = added.iter().map(|part| part.path).collect();
                }
                _ if number == folder.items.len() => {}
                _ => self.report.lose(&folder.shown(), STOPS_AT_REJECTION),
            }
        }
    }

    /// The least of a sum and of all-or-nothing folders that are worth no less is that sum, once
    /// they have passed. This is how the format says that a group depends on others.
    fn add_guarded(
        &mut self,
        folder: &'f Folder,
        guarded: &'f Folder,
        weight: f64,
        depends: &[&'f str],
    ) {
        let first_guard = self.parts.len();
        for guard in folder.folders().filter(|inner| inner.path != guarded.path) {
            self.add_whole(guard, weight, depends);
        }
        let mut guards = Vec::new();
        let mut cap = f64::INFINITY;
        for guard in &mut self.parts[first_guard..] {
            guards.push(guard.path);
            cap = cap.min(guard.points);
            guard.points = 0.0;
        }
        self.add(guarded, weight, &guards);
        let total: f64 = self.parts[first_guard..].iter().map(|part| part.points).sum();
        if total > cap + RANGE_SLACK {
            self.report.lose(&folder.shown(), NO_SUCH_GROUP);
        }
    }

    /// The worst test decides.
    fn add_whole(&mut self, folder: &'f Folder, weight: f64, depends: &[&'f str]) {
        let folders = folder.all_folders();
        let with_tests = folders.iter().filter(|inner| inner.own_tests().next().is_some());
        let worths: Vec<f64> = with_tests.map(|inner| self.test_worth(inner)).collect();
        let worth = worths.iter().copied().reduce(f64::min).unwrap_or(0.0);
        let has_one_scale = !self.kind.checker_scores || worths.iter().all(|&other| other == worth);
        let is_exact = takes_worst_test(folder, self.kind) && has_one_scale;
        if !is_exact && self.pays(folder) {
            self.report.lose(&folder.shown(), NO_SUCH_GROUP);
        }
        self.parts.push(Part {
            points: worth * weight,
            depends: depends.to_vec(),
            test_worth: Some(worth),
            ..Part::unpaid(folder)
        });
    }

    fn pays(&self, folder: &Folder) -> bool {
        let with_tests = |inner: &&Folder| inner.own_tests().next().is_some();
        let mut folders = folder.all_folders().into_iter().filter(with_tests);
        folders.any(|inner| stated_worth(inner, self.kind) != Some(0.0))
    }

    fn test_worth(&mut self, folder: &Folder) -> f64 {
        stated_worth(folder, self.kind).unwrap_or_else(|| {
            let why = "the checker's scores have no stated bound, and a group needs one";
            self.report.lose(&folder.shown(), why);
            1.0
        })
    }
}

/// The most that one of a folder's own tests can earn.
fn stated_worth(folder: &Folder, kind: &Kind) -> Option<f64> {
    let accept_score = folder.keys.accept_score;
    // DOMjudge has no default score, so there a test without one is scored by the checker.
    let is_up_to_checker = kind.domjudge && kind.custom && accept_score.is_none();
    if !kind.checker_scores && !is_up_to_checker {
        return accept_score.or(Some(1.0));
    }
    // The checker's score takes the place of `accept_score`, up to the top of the range.
    let bound = match rule(folder, kind) {
        Rule::Sum if folder.folders().next().is_some() => None,
        Rule::Sum => folder.keys.most.map(|most| most / folder.items.len() as f64),
        _ => folder.keys.most,
    };
    match (bound, accept_score) {
        (Some(bound), Some(score)) if (bound - score).abs() < RANGE_SLACK => Some(score),
        _ => bound.or(accept_score),
    }
}

fn has_flag(folder: &Folder, flag: &str) -> bool {
    folder.keys.grader.iter().any(|other| other == flag)
}

/// DOMjudge pays a test only if it has a folder to itself. If a group consists of such folders, all
/// worth the same, this is the first of them.
fn wrapper_of_tests<'f>(group: &'f Folder, kind: &Kind) -> Option<&'f Folder> {
    let first = group.folders().next()?;
    let is_like_first = |item: &Item| match item {
        Item::Test(_) => false,
        Item::Folder(inner) => {
            matches!(inner.items[..], [Item::Test(_)])
                && stated_worth(inner, kind) == stated_worth(first, kind)
                && inner.args.validators == first.args.validators
        }
    };
    (group.path.starts_with("secret/") && group.items.iter().all(is_like_first)).then_some(first)
}

/// Under `min`, the one folder that is not all or nothing, if all that stand beside it are.
fn guarded_folder<'f>(folder: &'f Folder, kind: &Kind) -> Option<&'f Folder> {
    let has_own_tests = folder.own_tests().next().is_some();
    if rule(folder, kind) != Rule::Least || has_own_tests {
        return None;
    }
    let others: Vec<&Folder> = folder.folders().filter(|it| !takes_worst_test(it, kind)).collect();
    let [guarded] = others[..] else {
        return None;
    };
    let mut guards = folder.folders().filter(|inner| inner.path != guarded.path);
    if kind.checker_scores && !guards.all(is_exported_gate) {
        return None;
    }
    // Its failure must not keep the others from being judged.
    let is_last = folder.folders().last()?.path == guarded.path;
    (is_last || folder.keys.continues).then_some(guarded)
}

/// With these arguments the checker of a jurykit export rejects all but full marks, so the folder is
/// all or nothing though the checker gives scores.
fn is_exported_gate(folder: &Folder) -> bool {
    folder.tests().iter().all(|test| {
        matches!(&test.args.checker[..], [worth, gate] if worth.starts_with("worth=") && gate == "gate")
    })
}

fn takes_worst_test(folder: &Folder, kind: &Kind) -> bool {
    let mut folders = folder.all_folders().into_iter();
    folders.all(|inner| rule(inner, kind) == Rule::Least || inner.items.len() == 1)
}

/// DOMjudge pays a folder of tests its `accept_score` once, if all pass. A `range` with room for
/// more shows that the setter meant it for each test, as Kattis has it.
fn is_paid_once(folder: &Folder, kind: &Kind) -> bool {
    let Some(score) = folder.keys.accept_score else {
        return false;
    };
    let has_room = folder.keys.most.is_some_and(|most| most > score + RANGE_SLACK);
    kind.domjudge && folder.folders().next().is_none() && !has_room && !kind.checker_scores
}

fn rule(folder: &Folder, kind: &Kind) -> Rule {
    if is_paid_once(folder, kind) {
        return Rule::Least;
    }
    let named = folder.keys.grader.iter().rev().find_map(|flag| match flag.as_str() {
        "sum" => Some(Rule::Sum),
        "avg" => Some(Rule::Average),
        "min" => Some(Rule::Least),
        "max" => Some(Rule::Greatest),
        _ => None,
    });
    named.unwrap_or(Rule::Sum)
}

fn acceptance_of_item(item: &Item) -> Acceptance {
    match item {
        Item::Test(_) => Acceptance::InFull,
        Item::Folder(folder) => acceptance(folder),
    }
}

fn acceptance(folder: &Folder) -> Acceptance {
    if has_flag(folder, "always_accept") {
        return Acceptance::Always;
    }
    if has_flag(folder, "accept_if_any_accepted") && folder.items.len() > 1 {
        return Acceptance::Otherwise;
    }
    let common = |all, next| if all == next { all } else { Acceptance::Otherwise };
    folder.items.iter().map(acceptance_of_item).reduce(common).unwrap_or(Acceptance::Always)
}
