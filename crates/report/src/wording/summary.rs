//! What the commands that write files, or describe the machine, have to say.

use jurykit_results::{
    BookletEntry, BookletResult, DoctorResult, ImportResult, MutantTotals, SuiteResult, Summary,
    WrittenTests,
};
use jurykit_text::shell_line;

use super::counted;

const MIB: u64 = 1 << 20;

pub fn lines(summary: &Summary) -> Vec<String> {
    match summary {
        Summary::Gen { problems } => problems.iter().map(written_tests).collect(),
        Summary::Package { packages } => packages.iter().map(|it| it.path.clone()).collect(),
        Summary::Import(ImportResult { folder, package_format, tests, solutions }) => vec![
            format!(
                "{folder}: {} and {}, from a {package_format} package",
                counted(*tests, "test"),
                counted(*solutions, "solution")
            ),
            next_step(folder),
            format!(
                "`jury infer {} --write` guesses a spec, for `stress`, `audit` and `suite`",
                shell_line(&[folder.as_str()])
            ),
        ],
        Summary::Booklet(result) => booklet(result),
        Summary::Infer { written } => vec![format!("wrote {written}")],
        Summary::Suite(result) => suite(result),
        Summary::New { folder, files } => {
            let mut lines = vec![format!("{folder}/")];
            lines.extend(files.iter().map(|name| format!("  {name}")));
            lines.push(next_step(folder));
            lines
        }
        Summary::Doctor(result) => doctor(result),
        Summary::Clean { cache, freed_bytes } => {
            vec![format!("emptied {cache}: {} MiB freed", freed_bytes.div_ceil(MIB))]
        }
    }
}

fn written_tests(written: &WrittenTests) -> String {
    format!("{}: {} tests in {}", written.problem, written.tests.len(), written.folder)
}

fn booklet(BookletResult { path, language, problems }: &BookletResult) -> Vec<String> {
    let mut lines =
        vec![format!("{path}: {}, in the language {language}", counted(problems.len(), "problem"))];
    for BookletEntry { letter, problem, title } in problems {
        let letter = letter.as_ref().map(|letter| format!("{letter}  ")).unwrap_or_default();
        lines.push(format!("  {letter}{title} ({problem})"));
    }
    lines
}

fn suite(result: &SuiteResult) -> Vec<String> {
    let SuiteResult { problem, folder, added, inputs, mutants, seconds } = result;
    let tests = counted(added.len(), "test");
    let inputs = counted(*inputs, "input");
    let mut lines =
        vec![format!("{problem}: {tests} added, chosen from {inputs} in {seconds:.0} s")];
    let width = added.iter().map(|test| test.name.chars().count()).max().unwrap_or(0);
    lines.extend(added.iter().map(|test| format!("  {:width$}  {}", test.name, test.reason)));
    let MutantTotals { killed, open, unproven, untried } = *mutants;
    let outcomes = [
        (killed, "caught"),
        (open, "wrong but not caught"),
        (unproven, "not proven wrong"),
        (untried, "not tried"),
    ];
    let outcomes: Vec<String> = outcomes
        .into_iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, outcome)| format!("{count} {outcome}"))
        .collect();
    if !outcomes.is_empty() {
        lines.push(format!("Mutants of the right solutions: {}.", outcomes.join(", ")));
    }
    lines.push(next_step(folder));
    lines
}

fn next_step(folder: &str) -> String {
    format!("next: jury verify {}", shell_line(&[folder]))
}

fn doctor(result: &DoctorResult) -> Vec<String> {
    let mut lines = vec!["Languages".to_owned()];
    for language in &result.languages {
        let found = language.found.as_deref().unwrap_or("not found");
        lines.push(format!("  {:<10} {found}", language.language));
    }
    if let Some(path) = &result.languages_file {
        lines.push(format!("  Add or change them in {path}"));
    }
    lines.push("Protections".to_owned());
    for protection in &result.protections {
        let state = if protection.available { "on" } else { "MISSING" };
        lines.push(format!("  {state:<8} {}: {}", protection.name, protection.guards));
    }
    lines.push("Cache".to_owned());
    lines.push(format!("  {}, up to {}", result.cache, result.cache_cap));
    lines
}
