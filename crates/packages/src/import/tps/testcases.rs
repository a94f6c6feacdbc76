//! A TPS task's tests: those that `tps gen` has left in `tests/`, or else those of `gen/data`.

use std::collections::{BTreeMap, BTreeSet};

use jurykit_problem::Result;
use jurykit_problem::files::natural_key;
use jurykit_text::cpp_literal;

use super::gen_data::{self, Line, Members};
use super::task::Task;
use crate::import::cms::programs::{self, Origin};
use crate::import::content::{Content, plain_test};
use crate::import::draft::Draft;
use crate::import::package::{Package, join};
use crate::import::report::Report;
use crate::import::test_list::{Input, NewTest, SAMPLES, SECRET};

const GEN_DATA: &str = "gen/data";
/// Has a line `SUBTASK TEST` for each test of each subtask.
const MAPPING: &str = "tests/mapping";
/// TPS puts these before and after every input.
const FRAME_FILES: [&str; 2] = ["gen/input.header", "gen/input.footer"];
/// The name of the generator that does so here.
const FRAMER: &str = "add-header-and-footer";

#[derive(Default)]
pub(super) struct Plan {
    tests: Vec<Planned>,
    members: Members,
    /// The header and the footer, if generated inputs need them.
    frame: Option<[Vec<u8>; 2]>,
}

struct Planned {
    name: String,
    origin: Origin,
}

pub(super) fn plan(package: &mut Package, task: &Task, report: &mut Report) -> Result<Plan> {
    if package.has(MAPPING) {
        return plan_of_mapping(package);
    }
    if !package.has(GEN_DATA) {
        report.lose(GEN_DATA, "the package lacks this list of its tests; run `tps gen` first");
        return Ok(Plan::default());
    }
    let data = gen_data::parse(&package.text(GEN_DATA)?, task.kind);
    let data = data.map_err(|error| package.error(GEN_DATA, error))?;
    let is_framed = FRAME_FILES.iter().any(|path| package.has(path));
    let frame = is_framed.then(|| FRAME_FILES.map(|path| plain_test(&package.peek(path))));
    FRAME_FILES.iter().for_each(|path| package.dismiss(path));

    let mut tests = Vec::new();
    for Line { name, words } in data.tests {
        let mut origin = match &words[..] {
            [command, file] if command == "manual" => Origin::File(resolve("gen/manual", file)),
            [command, file] if command == "copy" => Origin::File(resolve("gen", file)),
            _ => Origin::Command(words),
        };
        if let (Origin::File(path), Some([header, footer])) = (&mut origin, &frame)
            && package.has(path)
        {
            let framed = [&header[..], &plain_test(&package.bytes(path)?), footer].concat();
            *path = format!("gen/framed/{name}.in");
            package.write(path, &framed)?;
        }
        tests.push(Planned { name, origin });
    }
    Ok(Plan { tests, members: data.members, frame })
}

/// The path in the package that `relative` names from `folder`.
fn resolve(folder: &str, relative: &str) -> String {
    let mut parts: Vec<&str> = folder.split('/').collect();
    for part in relative.split('/') {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

fn plan_of_mapping(package: &Package) -> Result<Plan> {
    let text = package.text(MAPPING)?;
    let mut subtasks_of: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for (number, line) in (1..).zip(text.lines()) {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            [] => {}
            [subtask, test] => subtasks_of.entry(test).or_default().push(subtask),
            _ => return Err(package.error(MAPPING, format!("line {number} is not `SUBTASK TEST`"))),
        }
    }
    let mut tests: Vec<_> = subtasks_of.into_iter().collect();
    tests.sort_by_cached_key(|(name, _)| natural_key(name));
    let mut plan = Plan::default();
    for (place, (name, subtasks)) in tests.into_iter().enumerate() {
        for subtask in subtasks {
            plan.members.entry(subtask.to_owned()).or_default().insert(place);
        }
        let origin = Origin::File(format!("tests/{name}.in"));
        plan.tests.push(Planned { name: name.to_owned(), origin });
    }
    Ok(plan)
}

/// Adds the tests, and returns the members of each subtask as indices in the draft.
pub(super) fn add(draft: &mut Draft, plan: &Plan) -> Result<Members> {
    let package = draft.package;
    let samples = if has_secret_format(draft) { None } else { plan.members.get("samples") };
    let mut indices = Vec::new();
    for (place, test) in plan.tests.iter().enumerate() {
        let Some(input) = input(draft, plan, test)? else {
            indices.push(None);
            continue;
        };
        let (set, stem) = match test.name.rsplit_once('-') {
            _ if samples.is_some_and(|it| it.contains(&place)) => (SAMPLES, test.name.as_str()),
            Some((set, stem)) if set != SAMPLES => (set, stem),
            _ => (SECRET, test.name.as_str()),
        };
        let answer = format!("tests/{}.out", test.name);
        let answer = (package.has(MAPPING) && package.has(&answer)).then_some(answer.as_str());
        indices.push(Some(draft.tests.add(package, NewTest::new(set, stem, input, answer))?));
    }
    let in_draft = |places: &BTreeSet<usize>| places.iter().filter_map(|&it| indices[it]).collect();
    Ok(plan.members.iter().map(|(name, places)| (name.clone(), in_draft(places))).collect())
}

/// Whether even the samples hold what contestants must not see, such as a grader's password.
fn has_secret_format(draft: &Draft) -> bool {
    let package = draft.package;
    let tells_of_secret = |path| package.skim(path).to_lowercase().contains("secret");
    draft.interactor.is_some()
        || FRAME_FILES.iter().any(|path| package.has(path))
        || package.below("grader").filter(|path| draft.can_build(path)).any(tells_of_secret)
}

fn input(draft: &mut Draft, plan: &Plan, test: &Planned) -> Result<Option<Input>> {
    let mut input = programs::input(draft, &test.name, test.origin.clone())?;
    if let (Some(Input::Generated(call)), Some([header, footer])) = (&mut input, &plan.frame) {
        let header = cpp_literal(header);
        let footer = cpp_literal(footer);
        let source = format!(include_str!("framer.cpp.in"), header = header, footer = footer);
        let source = Content::Made(source.into_bytes());
        let source = draft.add(&join("generators", &format!("{FRAMER}.cpp")), source);
        draft.generators.insert(FRAMER.to_owned(), source);
        call.pipe.push(vec![FRAMER.to_owned()]);
    }
    Ok(input)
}
