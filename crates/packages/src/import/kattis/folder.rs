//! The folders under `data/`, and the settings that each inherits.

use std::collections::BTreeMap;

use jurykit_problem::Result;
use serde_json::Value;

use super::settings::{self, Settings};
use crate::import::draft::Draft;
use crate::import::package::join;

/// What the rest of the package needs to know of its tests.
#[derive(Default)]
pub struct Data {
    pub checker_args: Vec<String>,
    /// The arguments for validators, if all tests have the same.
    pub validator_args: Vec<String>,
    /// The most that a test can earn.
    pub full_score: Option<f64>,
    /// Whether other tests can earn less than that.
    pub uneven: bool,
    /// The groups' new names, by their folders below `data/`.
    pub groups: BTreeMap<String, String>,
}

/// A folder under `data/`, with its own settings laid over those of the folders around it.
#[derive(Clone, Default)]
pub struct Folder {
    /// Below `data/`: `secret/small`.
    pub path: String,
    /// Its inputs and those of the folders in it, by their paths in the package, in judging order.
    pub inputs: Vec<String>,
    pub validator_args: Vec<String>,
    pub checker_args: Vec<String>,
    /// `grader_flags`, the older versions' way to add up scores.
    pub grader: Vec<String>,
    /// What a passed test earns, in the older versions.
    pub accept_score: Option<f64>,
    /// The top of `range`, or `max_score`. Like the next two, it is not inherited.
    pub most: Option<f64>,
    pub aggregation: Option<String>,
    pub require_pass: Vec<String>,
    pub folders: Vec<Folder>,
}

impl Folder {
    /// The folders that hold tests of their own, with those tests.
    pub fn leaves(&self) -> Vec<(&Folder, Vec<&str>)> {
        let depth = self.path.split('/').count() + 2;
        let own: Vec<&str> = self
            .inputs
            .iter()
            .map(String::as_str)
            .filter(|input| input.split('/').count() == depth)
            .collect();
        let mut leaves = Vec::new();
        if !own.is_empty() {
            leaves.push((self, own));
        }
        leaves.extend(self.folders.iter().flat_map(Folder::leaves));
        leaves
    }
}

pub fn read_folder(draft: &mut Draft, path: &str, outer: &Folder) -> Result<Folder> {
    let package = draft.package;
    let mut folder = read_settings(draft, path, outer)?;
    let mut children: Vec<&str> = package.children(&join("data", path)).into_iter().collect();
    children.sort_by_key(|child| child.strip_suffix(".in").unwrap_or(child));
    let mut inner = Vec::new();
    let mut inputs = Vec::new();
    for child in children {
        if package.has(child) {
            if child.ends_with(".in") {
                inputs.push(child.to_owned());
            }
        } else if !child.ends_with(".files") {
            let read = read_folder(draft, &child["data/".len()..], &folder)?;
            inputs.extend(read.inputs.iter().cloned());
            if !read.inputs.is_empty() {
                inner.push(read);
            }
        }
    }
    folder.inputs = inputs;
    folder.folders = inner;
    Ok(folder)
}

pub fn read_settings(draft: &mut Draft, path: &str, outer: &Folder) -> Result<Folder> {
    let file = |name| join("data", &join(path, name));
    let name = if draft.package.has(&file("test_group.yaml")) {
        "test_group.yaml"
    } else {
        "testdata.yaml"
    };
    let mut settings = Settings::read(draft.package, &file(name))?;
    let mut args = |role: &str, inherited: &Vec<String>| {
        let keys = [format!("{role}_validator_args"), format!("{role}_validator_flags")];
        let Some((key, value)) = keys.iter().find_map(|key| Some((key, settings.take(key)?)))
        else {
            return Ok(inherited.clone());
        };
        if let Value::Object(_) = value {
            draft.drop(
                &file(name),
                format!("`{key}` is given for each validator, but all get the same arguments"),
            );
            return Ok(Vec::new());
        }
        settings::words(&value).ok_or_else(|| settings.error(key, "should be a list of words"))
    };
    let validator_args = args("input", &outer.validator_args)?;
    let checker_args = args("output", &outer.checker_args)?;
    // The draft kept the newer keys in a table.
    let mut scoring = settings.table("scoring")?;
    let most = [settings.words("range")?, settings.words("max_score")?, scoring.words("score")?];
    let folder = Folder {
        path: path.to_owned(),
        validator_args,
        checker_args,
        grader: settings.words("grader_flags")?.unwrap_or(outer.grader.clone()),
        accept_score: settings.number("accept_score")?.or(outer.accept_score),
        most: most
            .iter()
            .flatten()
            .find_map(|words| words.last()?.parse().ok())
            .filter(|most: &f64| most.is_finite()),
        aggregation: settings.text("score_aggregation")?.or(scoring.text("aggregation")?),
        require_pass: settings
            .words("require_pass")?
            .or(scoring.words("require_pass")?)
            .unwrap_or_default(),
        ..Folder::default()
    };
    if settings.text("grading")?.is_some_and(|grading| grading != "default") {
        draft.drop(&file(name), "its grader is not run: the score is the sum over the groups");
    }
    if settings.number("reject_score")?.is_some_and(|score| score != 0.0) {
        draft.drop(&file(name), "`reject_score` is ignored: a failed test earns nothing");
    }
    scoring.finish(draft, &[]);
    settings.finish(draft, &["on_reject", "full_feedback"]);
    Ok(folder)
}
