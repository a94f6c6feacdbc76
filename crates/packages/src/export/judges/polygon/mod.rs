//! A full Polygon package, as other judges' importers read it.
//!
//! ejudge's importer refuses whatever it does not know. So `problem.xml` holds only what that
//! importer knows, unless a verdict depends on more.

mod assets;
mod statements;
mod testset;

use jurykit_problem::Result;

use crate::export::capabilities::{
    Capabilities, Expectations, GraderForm, NamedFiles, Passes, ScoreForm,
};
use crate::export::code::{Language, Role};
use crate::export::format::Format;
use crate::export::names;
use crate::export::package::{Package, passes_of};
use crate::export::programs::{Programs, TESTLIB_RESOURCE};
use crate::export::scores::{PERHAPS_PARTIAL, Scores};
use crate::xml::Element;

pub(super) const FORMAT: Format = Format {
    judge: Capabilities {
        name: "polygon",
        takes_binaries: false,
        replaces_testlib: true,
        // An importer may call a checker in another judge's protocol, which the adapter notices.
        runs_as_is: |program| {
            program.role == Role::Validator && program.language != Language::Python
        },
        defaults_to_cpp17: true,
        reads_testlib_points: true,
        score_form: ScoreForm::PerCent,
        has_output_limit: false,
        named_files: NamedFiles::InsteadOfStreams,
        expectations: Expectations::Verdict,
        graders: GraderForm::Resources,
        passes: Passes::RunTwice,
        ..Capabilities::USUAL
    },
    fill,
};

fn fill(package: &mut Package, programs: &Programs) -> Result<()> {
    let problem = package.problem;
    let subtasks = testset::without_implied_tests(package.subtasks());
    let row = package.in_a_row(&subtasks);
    let names_and_statements = statements::add(package, &row)?;
    let testset = testset::add(package, &subtasks, &row);
    let judging = judging(package, programs.scores).holding([testset]);
    // The programs decide whether `testlib.h` is among the files, so they are added first.
    let assets = assets::add(package, programs)?;
    let files = add_other_files(package)?;
    let descriptor = Element::new("problem")
        .with("revision", 1)
        .with("short-name", names::of_problem(problem))
        .holding(names_and_statements)
        .holding([judging])
        .holding_list("files", files.children)
        .holding([assets]);
    package.add("problem.xml", descriptor.to_document());
    Ok(())
}

/// The `<judging>` element, without its tests.
fn judging(package: &mut Package, scores: Scores) -> Element {
    // An empty name stands for the standard stream.
    let files = package.required_files();
    let mut judging = Element::new("judging")
        .with("input-file", files.input.unwrap_or_default())
        .with("output-file", files.output.unwrap_or_default());
    if let Some(passes) = passes_of(package.problem) {
        judging = judging.with("run-count", passes);
        package.warn(
            "the importer must follow Polygon's rules for `run-count`, which p2d does not: \
             use `--format domjudge` for that judge",
        );
    }
    if scores.are_clearly_partial() {
        judging = judging.with("treat-points-from-checker-as-percent", true);
        package.warn(
            "partial scores go as per cent, which ejudge's importer refuses: \
             use `--format ejudge` for that judge",
        );
    } else if scores.may_be_partial {
        package.warn(PERHAPS_PARTIAL);
    }
    judging
}

/// Adds the grader and the attachments. Returns the `<files>` that lists them and `testlib.h`.
fn add_other_files(package: &mut Package) -> Result<Element> {
    let file = |path: &str| Element::new("file").with("path", path);
    let mut resources = add_grader(package);
    if package.has(TESTLIB_RESOURCE) {
        resources.push(file(TESTLIB_RESOURCE).with("type", "h.g++"));
    }
    let attachments = package.add_attachments("files/attachments")?;
    Ok(Element::new("files")
        .holding_list("resources", resources)
        .holding_list("attachments", attachments.iter().map(|path| file(path))))
}

/// Adds the grader's files, and returns them as resources that are compiled with each solution.
fn add_grader(package: &mut Package) -> Vec<Element> {
    let Some(grader) = package.graders.first().cloned() else {
        return Vec::new();
    };
    package.warn("the importer must link graders, which p2d and ejudge's do not");
    let mut resources = Vec::new();
    for path in package.add_files("files/grader", &grader.files) {
        let resource = Element::new("file")
            .with("for-types", "cpp.*")
            .with("path", &path)
            .with("type", if package.sources.is_source(&path) { "cpp.g++17" } else { "h.g++" })
            .holding_list("stages", [Element::new("stage").with("name", "compile")])
            .holding_list("assets", [Element::new("asset").with("name", "solution")]);
        resources.push(resource);
    }
    resources
}
