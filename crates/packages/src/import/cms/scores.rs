//! A CMS task's score type, as groups.

use jurykit_problem::{Result, Scoring};
use regex::bytes::RegexBuilder;
use serde_json::Value;

use super::gen_file::GenFile;
use super::testcases::codename;
use crate::import::draft::{Draft, Group};
use crate::import::settings::{Settings, words};

const PARAMETERS: &str = "score_type_parameters";

/// `indices` has each test's index in the draft, by its number.
pub(super) fn read(
    draft: &mut Draft,
    settings: &mut Settings,
    gen_file: &GenFile,
    indices: &[Option<usize>],
) -> Result<()> {
    let score_type = settings.text("score_type")?;
    let parameters = settings.take(PARAMETERS);
    let Some((score_type, parameters)) = score_type.zip(parameters) else {
        for subtask in &gen_file.subtasks {
            add_subtask(draft, subtask.points, subtask.tests.clone(), indices);
        }
        if gen_file.subtasks.is_empty() {
            add_sum(draft, settings.number("total_value")?.unwrap_or(100.0));
        }
        return Ok(());
    };
    // With no partial scores, a product is the same as a minimum.
    let is_minimum = score_type == "GroupMin"
        || (score_type == "GroupMul" && draft.deciding_program().is_none());
    if score_type == "Sum" {
        let each = parameters.as_str().and_then(points);
        let each = each.ok_or_else(|| settings.error(PARAMETERS, "should be a test's points"))?;
        add_sum(draft, each * indices.len() as f64);
        return Ok(());
    }
    if !is_minimum {
        let why = "a group here earns the least of its tests' scores, or their sum";
        draft.report.lose(&format!("the score type `{score_type}`"), why);
    }
    if score_type.starts_with("Group") {
        add_listed_subtasks(draft, &parameters, indices).ok_or_else(|| {
            settings.error(PARAMETERS, "should list pairs of points and a count or a pattern")
        })?;
    }
    Ok(())
}

fn points(text: &str) -> Option<f64> {
    text.parse().ok().filter(|points| (0.0..1e9).contains(points))
}

/// Each subtask has the next so many tests, or those whose names start with a match of a pattern.
fn add_listed_subtasks(draft: &mut Draft, list: &Value, indices: &[Option<usize>]) -> Option<()> {
    let entries: Vec<Vec<String>> = list.as_array()?.iter().map(words).collect::<Option<_>>()?;
    // The tree has lost YAML's quotes, so a pattern such as "001" is known by its first zero.
    let count = |entry: &Vec<String>| {
        entry.get(1).filter(|text| !text.starts_with('0'))?.parse::<usize>().ok()
    };
    let counts: Option<Vec<usize>> = entries.iter().map(count).collect();
    let mut unused = 0..indices.len();
    for (place, entry) in entries.iter().enumerate() {
        let numbers: Vec<usize> = match &counts {
            Some(counts) => unused.by_ref().take(counts[place]).collect(),
            None => {
                let anchored = format!("^(?:{})", entry.get(1)?);
                let pattern = RegexBuilder::new(&anchored).unicode(false).build().ok()?;
                (0..indices.len()).filter(|&it| pattern.is_match(codename(it).as_bytes())).collect()
            }
        };
        add_subtask(draft, points(entry.first()?)?, numbers.into_iter(), indices);
    }
    Some(())
}

fn add_subtask(
    draft: &mut Draft,
    points: f64,
    numbers: impl Iterator<Item = usize>,
    indices: &[Option<usize>],
) {
    let name = format!("subtask{}", draft.groups.len() + 1);
    let tests = numbers.filter_map(|number| *indices.get(number)?).collect();
    draft.groups.push(Group { name, points, tests, ..Group::default() });
}

fn add_sum(draft: &mut Draft, points: f64) {
    let tests = (0..draft.tests.len()).collect();
    let name = "all".to_owned();
    draft.groups.push(Group { name, points, scoring: Scoring::Each, tests, ..Group::default() });
}
