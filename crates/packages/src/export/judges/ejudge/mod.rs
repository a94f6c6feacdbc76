//! An ejudge problem folder, for a contest with `advanced_layout`.

mod valuer;

use jurykit_problem::Result;

use crate::export::capabilities::{Capabilities, Layout, NamedFiles, ProgramTraits, ScoreForm};
use crate::export::code::{Language, Role};
use crate::export::compiler::CppStandard;
use crate::export::format::Format;
use crate::export::names::{self, number_width, on_one_line};
use crate::export::package::Package;
use crate::export::programs::Programs;
use crate::export::scores::{Evidence, PERHAPS_PARTIAL};
use valuer::Valuer;

pub(super) const FORMAT: Format = Format {
    judge: Capabilities {
        name: "ejudge",
        layout: Layout::InNamedFolder,
        runs_as_is,
        defaults_to_cpp17: true,
        score_form: ScoreForm::WholePoints,
        named_files: NamedFiles::BesideStreams,
        ..Capabilities::USUAL
    },
    fill,
};

/// How many times the limit on CPU time a solution may take by the clock, before one more second.
const WALL_TIME_FACTOR: f64 = 3.0;
/// A longer `short_name` is an error in `serve.cfg`.
const MAX_SHORT_NAME: usize = 31;

fn runs_as_is(program: &ProgramTraits) -> bool {
    let gives_points = program.role != Role::Validator && program.scores != Evidence::None;
    program.language != Language::Python && !gives_points
}

fn fill(package: &mut Package, programs: &Programs) -> Result<()> {
    let problem = package.problem;
    let valuer = Valuer::new(package, programs.scores)?;
    let row = package.in_a_row(&valuer.groups);
    package.add_numbered_tests(&row);
    let name = names::of_problem(problem);
    let width = number_width(row.len());
    let memory = package.memory_mib();
    let mut config = vec![
        "[problem]".to_owned(),
        format!("short_name = \"{name:.MAX_SHORT_NAME$}\""),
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
    config.extend(valuer.add(package));
    if programs.scores.are_clearly_partial() {
        package.warn(
            "ejudge rounds a test's partial score down to whole points, \
             and needs a `gvaluer` from March 2026 or later for it",
        );
    } else if programs.scores.may_be_partial {
        package.warn(PERHAPS_PARTIAL);
    }
    package.add_lines("problem.cfg", &config);
    package.add_readable_statements("attachments/")?;
    package.add_flat_attachments("attachments", &[])?;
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
    let mut codes = vec![("check".to_owned(), programs.checker(package)?)];
    let mut settings = vec!["check_cmd = \"check\"".to_owned()];
    if let Some(code) = programs.interactor(package)? {
        codes.push(("interactor".to_owned(), code));
        settings.push("interactor_cmd = \"interactor\"".to_owned());
        // A solution that is still writing when the interactor rejects it is wrong, and not broken.
        settings.push("ignore_sigpipe = 1".to_owned());
    }
    let validators = programs.validators(package);
    if !validators.is_empty() {
        settings.push("test_checker_cmd = \"validator\"".to_owned());
    }
    if validators.len() > 1 {
        package.warn("ejudge runs only the first validator; the others are there to run by hand");
    }
    codes.extend(validators);
    let mut targets = Vec::new();
    let mut standard = CppStandard::Cpp17;
    for (name, code) in &codes {
        package.add_code(name, code);
        if code.language == Language::Cpp {
            targets.push(name.as_str());
            standard = standard.max(code.standard);
        }
    }
    if standard == CppStandard::Cpp20 {
        package.warn("the jury's programs need C++20: see that ejudge's g++ has it");
    }
    let makefile = format!(
        include_str!("Makefile.in"),
        targets = targets.join(" "),
        standard = standard.flag()
    );
    package.add("Makefile", makefile);
    Ok(settings)
}
