//! Polygon's tests and groups.

use std::collections::HashMap;

use jurykit_problem::{Result, Scoring};

use super::values::{number, test_file};
use super::xml::Element;
use crate::import::draft::{Draft, Group};
use crate::import::repeats::Repeats;
use crate::import::test_list::{Input, Names, NewTest, SAMPLES, SECRET, safe};

/// The groups that each of Polygon's has become.
pub type Parts = HashMap<String, Vec<String>>;

/// A test's index in the draft, and its points.
type Member = (usize, f64);

pub fn read(draft: &mut Draft, testset: &Element) -> Result<Parts> {
    let package = draft.package;
    let tests = testset.all("tests/test");
    let width = tests.len().to_string().len().max(2);
    let mut groups: Vec<(&str, Vec<Member>)> = Vec::new();
    let mut repeats = Repeats::default();
    for (position, test) in (1..).zip(tests) {
        let stem = format!("{position:0width$}");
        let file = test_file(package, testset, "input", position);
        let input = match file.map(Input::File).map_or_else(|| command(draft, test), Ok) {
            Ok(input) => input,
            Err(why) => {
                draft.drop(&format!("test {position}"), why);
                continue;
            }
        };
        let made_by = match input {
            Input::File(_) => test.get("cmd"),
            Input::Command(_) => None,
        };
        let description = test.get("description").filter(|text| !text.starts_with("File \""));
        let note = made_by.or(description);
        let group = test.get("group").unwrap_or("");
        let set = match group {
            _ if test.get("sample") == Some("true") => SAMPLES.to_owned(),
            "" => SECRET.to_owned(),
            _ if group.starts_with(char::is_numeric) => format!("group{group}"),
            _ => group.to_owned(),
        };
        let answer = test_file(package, testset, "answer", position);
        let new = NewTest { set: &set, stem: &stem, input, answer: answer.as_deref(), note };
        let index = repeats.add(draft, new, test.get("group"))?;
        let member =
            (index, number(package, "a test's `points`", test.get("points"))?.unwrap_or(0.0));
        match groups.iter_mut().rfind(|(name, _)| *name == group) {
            Some((_, members)) => members.push(member),
            None => groups.push((group, vec![member])),
        }
    }
    // Tests in no group need one only if they earn points.
    groups.retain(|(name, members)| {
        !name.is_empty() || members.iter().any(|(_, points)| *points > 0.0)
    });
    add_groups(draft, testset, groups)
}

/// How to generate a test whose file the package lacks.
fn command(draft: &Draft, test: &Element) -> std::result::Result<Input, &'static str> {
    let line = test.get("cmd").ok_or("its input is missing from the package")?;
    if test.get("from-file").is_some() {
        return Err(
            "its generator writes several tests at once; import the full package, which has them",
        );
    }
    // Polygon runs on Windows: only double quotes are special.
    let mut quoted = false;
    let words = line.split(|c: char| {
        quoted ^= c == '"';
        c.is_whitespace() && !quoted
    });
    let mut words: Vec<String> =
        words.filter(|word| !word.is_empty()).map(|word| word.replace('"', "")).collect();
    let names = |word: &str| {
        [word.to_owned(), word.rsplit_once('.').map_or(word, |(stem, _)| stem).to_owned()]
    };
    let generator = words
        .first()
        .and_then(|word| names(word).into_iter().find(|name| draft.generators.contains_key(name)));
    words.splice(
        ..words.len().min(1),
        [generator.ok_or("neither its input nor its generator is in the package")?],
    );
    Ok(Input::Command(words))
}

fn add_groups(
    draft: &mut Draft,
    testset: &Element,
    mut pending: Vec<(&str, Vec<Member>)>,
) -> Result<Parts> {
    let declared: HashMap<&str, &Element> = testset
        .all("groups/group")
        .into_iter()
        .filter_map(|group| Some((group.get("name")?, group)))
        .collect();
    let dependencies = |name: &str| -> Vec<&str> {
        let elements = declared
            .get(name)
            .map(|group| group.all("dependencies/dependency"))
            .unwrap_or_default();
        elements.into_iter().filter_map(|dependency| dependency.get("group")).collect()
    };
    let mut parts = Parts::new();
    let mut names = Names::default();
    while !pending.is_empty() {
        // A group may depend only on earlier ones.
        let is_ready = |name| dependencies(name).iter().all(|other| parts.contains_key(*other));
        let (name, members) =
            pending.remove(pending.iter().position(|(name, _)| is_ready(name)).unwrap_or(0));
        let mut depends = Vec::new();
        for other in dependencies(name) {
            match parts.get(other) {
                Some(earlier) => depends.extend(earlier.iter().cloned()),
                None => draft.drop(
                    &format!("group {name}"),
                    format!("its dependency {other} is empty or circular"),
                ),
            }
        }
        let setting = |key| declared.get(name).and_then(|group| group.get(key));
        let stated = number(draft.package, "a group's `points`", setting("points"))?;
        let whole = setting("points-policy") == Some("complete-group");
        let shares = if whole { vec![members] } else { equal_shares(members) };
        let base = safe(if name.is_empty() { "other" } else { name });
        for (part, share) in (1..).zip(&shares) {
            let new_name = names.fresh(&if shares.len() == 1 {
                base.clone()
            } else {
                format!("{base}-{part}")
            });
            let sum = share.iter().map(|(_, points)| points).sum();
            let args = if name.is_empty() {
                Vec::new()
            } else {
                vec!["--group".to_owned(), name.to_owned()]
            };
            parts.entry(name.to_owned()).or_default().push(new_name.clone());
            draft.groups.push(Group {
                validator_args: (new_name != name).then_some(args),
                name: new_name,
                points: stated.filter(|stated| shares.len() == 1 && *stated > 0.0).unwrap_or(sum),
                scoring: if whole { Scoring::All } else { Scoring::Each },
                tests: share.iter().map(|(index, _)| *index).collect(),
                depends: depends.clone(),
            });
        }
    }
    Ok(parts)
}

/// Our groups pay all their tests alike, so one that does not is split by what a test earns.
fn equal_shares(mut members: Vec<Member>) -> Vec<Vec<Member>> {
    members.sort_by(|a, b| a.1.total_cmp(&b.1));
    members.chunk_by(|a, b| a.1 == b.1).map(<[Member]>::to_vec).collect()
}
