//! Polygon's tests.

use jurykit_problem::Result;

use super::groups::{Member, Parts, PolygonGroup, add_groups};
use super::values::{number, test_file};
use super::xml::Element;
use crate::import::draft::Draft;
use crate::import::repeats::Repeats;
use crate::import::test_list::{Input, NewTest, SAMPLES, SECRET};

pub fn read(draft: &mut Draft, testset: &Element) -> Result<Parts> {
    let package = draft.package;
    let tests = testset.all("tests/test");
    let width = tests.len().to_string().len().max(2);
    let mut groups: Vec<PolygonGroup> = Vec::new();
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
        let points = number(package, "a test's `points`", test.get("points"))?.unwrap_or(0.0);
        let member = Member { index, points };
        match groups.iter_mut().rfind(|known| known.name == group) {
            Some(known) => known.members.push(member),
            None => groups.push(PolygonGroup { name: group, members: vec![member] }),
        }
    }
    // Tests in no group need one only if they earn points.
    groups.retain(|group| {
        !group.name.is_empty() || group.members.iter().any(|member| member.points > 0.0)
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
