//! Writes a draft's `problem.toml` as a person would: short, and without what goes without saying.

use std::collections::{BTreeMap, HashSet};

use jurykit_problem::units::{show_bytes, show_time};
use jurykit_problem::{Delivery, Overrides, Protocol, Scoring};

use super::draft::{Checker, Draft, Grader, Group, OutputCheck, Program, Solution};
use super::test_list::{Input, Test};
use super::verdicts::{Expected, words};

/// An array whose items are this long together gets a line for each item.
const LONG_ARRAY: usize = 80;

/// Keys, each with its value as TOML.
#[derive(Default)]
struct Table(Vec<(String, String)>);

impl Table {
    fn with(mut self, key: &str, value: impl Into<Option<String>>) -> Table {
        self.0.extend(value.into().map(|value| (key.to_owned(), value)));
        self
    }

    fn lines(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|(name, value)| format!("{} = {value}", key(name)))
    }

    fn inline(&self) -> String {
        format!("{{ {} }}", self.lines().collect::<Vec<_>>().join(", "))
    }

    /// The value alone, if `main` is the only key.
    fn short(&self, main: &str) -> String {
        match &self.0[..] {
            [(key, value)] if key == main => value.clone(),
            _ => self.inline(),
        }
    }

    fn section(&self, header: &str) -> String {
        let lines: String = self.lines().map(|line| line + "\n").collect();
        if lines.is_empty() || header.is_empty() { lines } else { format!("\n[{header}]\n{lines}") }
    }
}

impl<K: Into<String>> FromIterator<(K, String)> for Table {
    fn from_iter<I: IntoIterator<Item = (K, String)>>(pairs: I) -> Table {
        Table(pairs.into_iter().map(|(key, value)| (key.into(), value)).collect())
    }
}

pub(super) fn render(draft: &Draft) -> String {
    let generators: Table =
        draft.generators.iter().map(|(name, source)| (name, string(source))).collect();
    let is_reference = |entry: &Solution| Some(&entry.source) == draft.reference.as_ref();
    let solutions = draft.solutions.iter().filter(|entry| !is_reference(entry));
    let solutions: Table = solutions.map(|entry| (&entry.source, solution(entry))).collect();
    let by_name =
        draft.tests.iter().enumerate().map(|(index, test)| (test.name.as_str(), index)).collect();

    let mut text = head(draft).section("");
    for (language, entry) in &draft.graders {
        text += &grader(entry).section(&format!("graders.{language}"));
    }
    text += &generators.section("generators");
    text += &solutions.section("solutions");
    text += &tests(&draft.tests).section("tests");
    for entry in &draft.groups {
        let table = group(entry, patterns(entry, &draft.tests, &by_name));
        text += &table.section(&format!("groups.{}", key(&entry.name)));
    }
    text + &checks(draft).section("checks")
}

fn head(draft: &Draft) -> Table {
    let about = &draft.about;
    let titles: Table =
        about.titles.iter().map(|(language, title)| (language, string(title))).collect();
    let checker = match &draft.checker {
        Checker::Standard(_) if draft.interactor.is_some() => None,
        Checker::Standard(standard) => Some(string(&standard.to_string())),
        Checker::Program(checker) => Some(program(checker)),
    };
    let (validator, validators) = match &draft.validators[..] {
        [only] => (Some(program(only)), None),
        several => (None, list(several.iter().map(program))),
    };
    let passes = match about.delivery {
        Delivery::Passes(most) => Some(most.to_string()),
        Delivery::OneRun | Delivery::OutputOnly => None,
    };
    Table::default()
        .with("format", "1".to_owned())
        .with("name", (!about.titles.is_empty()).then(|| titles.short("")))
        .with("source", about.source.as_deref().map(string))
        .with("time-limit", about.time_limit.map(|time| string(&show_time(time))))
        .with("time-factor", about.time_factor.map(number))
        .with("jury-time-limit", about.jury_time_limit.map(|time| string(&show_time(time))))
        .with("memory-limit", about.memory_limit.map(|bytes| string(&show_bytes(bytes))))
        .with("output-limit", about.output_limit.map(|bytes| string(&show_bytes(bytes))))
        .with("input-file", about.input_file.as_deref().map(string))
        .with("output-file", about.output_file.as_deref().map(string))
        .with("passes", passes)
        .with("output-only", (about.delivery == Delivery::OutputOnly).then(yes))
        .with("checker", checker)
        .with("interactor", draft.interactor.as_ref().map(program))
        .with("validator", validator)
        .with("validators", validators)
        .with("reference", draft.reference.as_deref().map(string))
        .with("include", strings(&draft.include))
}

fn grader(grader: &Grader) -> Table {
    Table::default()
        .with("files", strings(&grader.files))
        .with("public", strings(&grader.public))
        .with("solution-name", string(&grader.solution_name))
}

fn program(program: &Program) -> String {
    let protocol = match program.protocol {
        Protocol::Testlib => None,
        Protocol::Kattis => Some("kattis"),
        Protocol::Cms => Some("cms"),
    };
    Table::default()
        .with("source", string(&program.source))
        .with("protocol", protocol.map(string))
        .with("args", (!program.args.is_empty()).then(|| command(&program.args)))
        .with("full-score", program.full_score.map(number))
        .with("partial-scores", program.gives_scores.then(yes))
        .with("first-pass-only", program.first_pass_only.then(yes))
        .short("source")
}

fn solution(solution: &Solution) -> String {
    let expected = &solution.expected;
    let allowed = |expected: &Expected| string(&words(&(&expected.required | &expected.also)));
    let groups: Table = solution.groups.iter().map(|(name, it)| (name, allowed(it))).collect();
    Table::default()
        .with("expect", string(&words(&expected.required)))
        .with("also", (!expected.also.is_empty()).then(|| string(&words(&expected.also))))
        .with("score", solution.score.map(number))
        .with("groups", (!solution.groups.is_empty()).then(|| groups.inline()))
        .short("expect")
}

/// A set of tests takes one line, if naming its folder gives the same tests in the same order.
fn tests(tests: &[Test]) -> Table {
    let is_file = |test: &Test| matches!(test.input, Input::File(_));
    let listed: Vec<&Test> =
        tests.iter().filter(|test| !(test.is_plain_sample() && is_file(test))).collect();
    let runs: Vec<&[&Test]> = listed.chunk_by(|a, b| a.set == b.set).collect();
    let mut runs_of_set = BTreeMap::new();
    runs.iter().for_each(|run| *runs_of_set.entry(&run[0].set).or_insert(0) += 1);
    let names: HashSet<&str> = tests.iter().map(|test| test.name.as_str()).collect();

    let mut table = Table::default();
    for run in runs {
        let set = &run[0].set;
        let whole = runs_of_set[set] == 1 && !names.contains(set.as_str());
        let in_order =
            run.is_sorted_by_key(|test| jurykit_problem::files::natural_key(&test.path("in")));
        let first = run[0];
        let fits_folder = |test: &&Test| {
            let is_alike = test.note.is_none() && test.overrides == first.overrides;
            is_file(test) && !test.is_sample() && is_alike
        };
        if whole && in_order && run.iter().all(fits_folder) {
            let entry = Table::default().with("file", string(&first.folder()));
            table = table.with(set, with_overrides(entry, &first.overrides).inline());
        } else {
            table.0.extend(run.iter().map(|entry| (entry.name.clone(), test(entry))));
        }
    }
    table
}

fn test(test: &Test) -> String {
    let entry = match &test.input {
        Input::File(_) => Table::default().with("file", string(&test.path("in"))),
        Input::Generated(call) => {
            let pipe: Vec<String> = call.pipe.iter().map(|words| command(words)).collect();
            Table::default()
                .with("run", command(&call.run))
                .with("from-file", call.from_file.as_deref().map(string))
                .with("pipe", (!pipe.is_empty()).then(|| format!("[{}]", pipe.join(", "))))
                .with("answer", test.answer.as_ref().map(|_| string(&test.path("ans"))))
        }
    };
    let entry = entry.with("sample", test.is_sample().then(yes));
    let note = test.note.as_ref().map(|note| format!(" # {}", note.replace(char::is_control, " ")));
    with_overrides(entry, &test.overrides).inline() + &note.unwrap_or_default()
}

fn with_overrides(entry: Table, overrides: &Overrides) -> Table {
    let args = &overrides.checker_args;
    entry
        .with("checker", overrides.checker.map(|standard| string(&standard.to_string())))
        .with("checker-args", (!args.is_empty()).then(|| command(args)))
        .with("full-score", overrides.full_score.map(number))
}

fn group(group: &Group, patterns: Vec<String>) -> Table {
    Table::default()
        .with("points", number(group.points))
        .with("scoring", (group.scoring == Scoring::Each).then(|| string("each")))
        .with("tests", strings(&patterns))
        .with("depends", strings(&group.depends))
        .with("validator-args", group.validator_args.as_deref().map(command))
}

/// The names of a group's tests, with `SET-*` wherever that fits only tests of the group.
fn patterns(group: &Group, tests: &[Test], by_name: &BTreeMap<&str, usize>) -> Vec<String> {
    let members: HashSet<usize> = group.tests.iter().copied().collect();
    let mut whole_sets = BTreeMap::new();
    let mut patterns: Vec<String> = Vec::new();
    for test in group.tests.iter().map(|&index| &tests[index]) {
        let prefix = format!("{}-", test.set);
        let is_new = !whole_sets.contains_key(&prefix);
        let whole = *whole_sets.entry(prefix.clone()).or_insert_with(|| {
            let mut matched =
                by_name.range(prefix.as_str()..).take_while(|(name, _)| name.starts_with(&prefix));
            !test.is_sample() && matched.all(|(_, index)| members.contains(index))
        });
        match (whole, is_new) {
            (true, true) => patterns.push(prefix + "*"),
            (true, false) => {}
            (false, _) => patterns.push(test.name.clone()),
        }
    }
    patterns
}

fn checks(draft: &Draft) -> Table {
    let entry = |check: &OutputCheck| {
        Table::default()
            .with("input", string(&check.input))
            .with("output", string(&check.output))
            .with("answer", check.answer.as_deref().map(string))
            .inline()
    };
    let outputs =
        |accepted| list(draft.output_checks.iter().filter(|it| it.accepted == accepted).map(entry));
    Table::default()
        .with("invalid-inputs", strings(&draft.invalid_inputs))
        .with("rejected-outputs", outputs(false))
        .with("accepted-outputs", outputs(true))
}

/// An array, on one line if it fits; nothing if it is empty.
fn list(items: impl Iterator<Item = String>) -> Option<String> {
    let items: Vec<String> = items.collect();
    let line = items.join(", ");
    match line.len() {
        0 => None,
        length if length < LONG_ARRAY => Some(format!("[{line}]")),
        _ => Some(format!("[\n    {},\n]", items.join(",\n    "))),
    }
}

fn strings(items: &[String]) -> Option<String> {
    list(items.iter().map(|item| string(item)))
}

/// Words as a string that a shell would split into them.
fn command(words: &[String]) -> String {
    let quoted = words.iter().map(|word| {
        let plain = !word.is_empty()
            && word.chars().all(|c| c.is_alphanumeric() || "-_=+.,:/^%@".contains(c));
        if plain { word.clone() } else { format!("'{}'", word.replace('\'', r"'\''")) }
    });
    string(&quoted.collect::<Vec<_>>().join(" "))
}

fn yes() -> String {
    "true".to_owned()
}

fn string(text: &str) -> String {
    serde_json::Value::from(text).to_string().replace('\x7f', "\\u007f")
}

/// Sums of fractional points are rounded, so that ten times 0.1 is 1.
fn number(number: f64) -> String {
    ((number * 1e9).round() / 1e9).to_string()
}

fn key(name: &str) -> String {
    let bare =
        !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
    if bare { name.to_owned() } else { string(name) }
}
