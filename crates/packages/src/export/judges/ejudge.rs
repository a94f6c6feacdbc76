//! An ejudge problem folder, for a contest with `advanced_layout`.

use jurykit_problem::{Result, Scoring};

use crate::export::package::{Package, number_width, numbered, quoted};
use crate::export::programs::Programs;
use crate::export::subtasks::Subtask;

pub(super) fn fill(package: &mut Package, programs: &Programs) -> Result<()> {
    let problem = package.problem;
    let subtasks = package.subtasks();
    let row = package.in_a_row(&subtasks);
    for (number, test) in numbered(&row) {
        package.add_test(test, format!("tests/{number}"), format!("tests/{number}.a"));
    }
    let (name, width, memory) = (package.name(), number_width(row.len()), package.memory_mib());
    let mut config = vec![
        "[problem]".to_owned(),
        format!("short_name = \"{name}\"\ninternal_name = \"{name}\""),
        format!("long_name = {}", quoted(problem.title("ru"))),
        format!("test_pat = \"%0{width}d\"\nuse_corr = 1\ncorr_pat = \"%0{width}d.a\""),
        format!("time_limit_millis = {}", problem.time_limit().as_millis()),
        format!("real_time_limit = {}", (package.seconds() * 3.0).ceil() + 1.0),
        format!("max_vm_size = {memory}M\nmax_stack_size = {memory}M"),
        format!("max_file_size = {}K", problem.output_limit.div_ceil(1 << 10)),
        "enable_testlib_mode = 1".to_owned(),
    ];
    for (stream, key, file) in [
        ("stdin", "input_file", &problem.input_file),
        ("stdout", "output_file", &problem.output_file),
    ] {
        config.push(match file {
            Some(file) => {
                format!("use_{stream} = 0\ncombined_{stream} = 1\n{key} = {}", quoted(file))
            }
            None => format!("use_{stream} = 1"),
        });
    }
    let checker = programs.checker(package)?;
    let mut sources = vec![package.add_code("check", &checker)];
    config.push("check_cmd = \"check\"".to_owned());
    if let Some(code) = programs.interactor(package)? {
        sources.push(package.add_code("interactor", &code));
        config.push("interactor_cmd = \"interactor\"".to_owned());
    }
    let validators = programs.add_validators(package);
    config.extend(validators.first().map(|_| "test_checker_cmd = \"validator\"".to_owned()));
    if validators.len() > 1 {
        package.warn("ejudge runs only the first validator; the others are there to run by hand");
    }
    sources.extend(validators);
    let built: Vec<&str> =
        sources.iter().filter_map(|source| source.strip_suffix(".cpp")).collect();
    package.add("Makefile", format!("CXXFLAGS = -O2 -std=gnu++17\n\nall: {}\n", built.join(" ")));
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

/// Adds `valuer.cfg`, and returns the settings that go with it.
fn add_valuer(package: &mut Package, subtasks: &[Subtask]) -> String {
    let (mut blocks, mut last, mut total) = (Vec::new(), 0, 0.0);
    for (index, subtask) in subtasks.iter().enumerate() {
        let (first, count, worth) =
            (last + 1, subtask.tests.len(), package.whole_points(subtask, subtask.worth()));
        last += count;
        let (score, points) = match subtask.scoring {
            Scoring::All => (format!("score {worth};"), worth),
            Scoring::Each => (format!("test_score {worth};\n    test_all;"), worth * count as f64),
        };
        total += points;
        let depends: Vec<String> = subtask.depends.iter().map(usize::to_string).collect();
        let requires = if depends.is_empty() {
            String::new()
        } else {
            format!("    requires {};\n", depends.join(", "))
        };
        blocks.push(format!(
            "# {}\ngroup {index} {{\n    tests {first}-{last};\n    {score}\n{requires}}}",
            subtask.name
        ));
    }
    package.add_lines("valuer.cfg", &blocks);
    format!("full_score = {total}\nstandard_valuer = \"gvaluer\"\ninteractive_valuer = 1")
}
