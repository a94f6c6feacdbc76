//! An ejudge problem folder, for a contest with `advanced_layout`.

use jurykit_problem::{Result, Scoring};

use crate::export::capabilities::{
    Capabilities, Expectations, JudgeProtocol, Layout, NamedFiles, ProgramTraits,
};
use crate::export::code::{Language, Role};
use crate::export::format::Format;
use crate::export::names::{self, number_width, numbered, on_one_line};
use crate::export::package::Package;
use crate::export::programs::Programs;
use crate::export::subtasks::Subtask;

pub(super) const FORMAT: Format = Format {
    judge: Capabilities {
        name: "ejudge",
        layout: Layout::InNamedFolder,
        protocol: JudgeProtocol::Testlib,
        builds_programs: true,
        takes_binaries: true,
        adapts_python: true,
        replaces_testlib: false,
        runs_as_is,
        checks_after_interaction: true,
        lets_programs_write: true,
        reads_testlib_points: false,
        score_file: "score.txt",
        has_output_limit: true,
        named_files: NamedFiles::BesideStreams,
        expectations: Expectations::VerdictAndScore,
    },
    fill,
};

/// How many times the limit on CPU time a solution may take by the clock, before one more second.
const WALL_TIME_FACTOR: f64 = 3.0;

fn runs_as_is(program: &ProgramTraits) -> bool {
    let gives_points = program.role != Role::Validator && program.problem_gives_points;
    program.language != Language::Python && !gives_points
}

fn fill(package: &mut Package, programs: &Programs) -> Result<()> {
    let problem = package.problem;
    let subtasks = package.subtasks();
    let row = package.in_a_row(&subtasks);
    for (number, test) in numbered(&row) {
        package.add_test(test, format!("tests/{number}"), format!("tests/{number}.a"));
    }
    let name = names::of_problem(problem);
    let width = number_width(row.len());
    let memory = package.memory_mib();
    let mut config = vec![
        "[problem]".to_owned(),
        format!("short_name = \"{name}\""),
        format!("internal_name = \"{name}\""),
        format!("long_name = {}", quoted(problem.title("ru"))),
        format!("test_pat = \"%0{width}d\""),
        "use_corr = 1".to_owned(),
        format!("corr_pat = \"%0{width}d.a\""),
        format!("time_limit_millis = {}", problem.time_limit().as_millis()),
        format!("real_time_limit = {}", (package.seconds() * WALL_TIME_FACTOR).ceil() + 1.0),
        format!("max_vm_size = {memory}M"),
        format!("max_stack_size = {memory}M"),
        format!("max_file_size = {}K", problem.output_limit.div_ceil(1 << 10)),
        "enable_testlib_mode = 1".to_owned(),
        stream_settings("stdin", "input_file", problem.input_file.as_deref()),
        stream_settings("stdout", "output_file", problem.output_file.as_deref()),
    ];
    config.extend(add_programs(package, programs)?);
    if !subtasks.is_empty() {
        config.push(add_valuer(package, &subtasks));
    }
    if programs.scores_partly() {
        package.warn("ejudge's groups take no partial scores: a test with one counts as failed");
    }
    package.add_lines("problem.cfg", &config);
    package.add_readable_statements("attachments/")?;
    package.add_listed_solutions()
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", on_one_line(text).replace('\\', "\\\\").replace('"', "\\\""))
}

fn stream_settings(stream: &str, key: &str, file: Option<&str>) -> String {
    match file {
        Some(file) => format!("use_{stream} = 0\ncombined_{stream} = 1\n{key} = {}", quoted(file)),
        None => format!("use_{stream} = 1"),
    }
}

/// Adds the programs and their `Makefile`, and returns the settings that name them.
fn add_programs(package: &mut Package, programs: &Programs) -> Result<Vec<String>> {
    let checker = programs.checker(package)?;
    let mut paths = vec![package.add_code("check", &checker)];
    let mut settings = vec!["check_cmd = \"check\"".to_owned()];
    if let Some(code) = programs.interactor(package)? {
        paths.push(package.add_code("interactor", &code));
        settings.push("interactor_cmd = \"interactor\"".to_owned());
    }
    let validators = programs.add_validators(package);
    if !validators.is_empty() {
        settings.push("test_checker_cmd = \"validator\"".to_owned());
    }
    if validators.len() > 1 {
        package.warn("ejudge runs only the first validator; the others are there to run by hand");
    }
    paths.extend(validators);
    let targets: Vec<&str> = paths.iter().filter_map(|path| path.strip_suffix(".cpp")).collect();
    package.add("Makefile", format!("CXXFLAGS = -O2 -std=gnu++17\n\nall: {}\n", targets.join(" ")));
    Ok(settings)
}

/// Adds `valuer.cfg`, and returns the settings that go with it.
fn add_valuer(package: &mut Package, subtasks: &[Subtask]) -> String {
    let mut lines = Vec::new();
    let mut earlier_tests = 0;
    let mut total = 0.0;
    for (index, subtask) in subtasks.iter().enumerate() {
        let count = subtask.tests.len();
        let worth = package.whole_points(subtask, subtask.worth());
        lines.push(format!("# {}", subtask.name));
        lines.push(format!("group {index} {{"));
        lines.push(format!("    tests {}-{};", earlier_tests + 1, earlier_tests + count));
        match subtask.scoring {
            Scoring::All => {
                lines.push(format!("    score {worth};"));
                total += worth;
            }
            Scoring::Each => {
                lines.push(format!("    test_score {worth};"));
                lines.push("    test_all;".to_owned());
                total += worth * count as f64;
            }
        }
        if !subtask.depends.is_empty() {
            let depends: Vec<String> = subtask.depends.iter().map(usize::to_string).collect();
            lines.push(format!("    requires {};", depends.join(", ")));
        }
        lines.push("}".to_owned());
        earlier_tests += count;
    }
    package.add_lines("valuer.cfg", &lines);
    format!("full_score = {total}\nstandard_valuer = \"gvaluer\"\ninteractive_valuer = 1")
}
