//! A full Polygon package, as importers read it.

mod assets;
mod descriptor;
mod statements;
mod testset;

use jurykit_problem::{Error, Result};

use crate::export::capabilities::{
    Capabilities, Expectations, GraderForm, NamedFiles, Passes, ScoreForm,
};
use crate::export::code::{Language, Role};
use crate::export::format::Format;
use crate::export::names;
use crate::export::package::{Package, passes_of};
use crate::export::programs::Programs;
use crate::export::scores::PERHAPS_PARTIAL;
use descriptor::{Descriptor, File, Files, Item, Judging, attribute};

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
    let listed = statements::add(package, &row)?;
    let files = package.required_files();
    let judging = Judging {
        input_file: attribute(files.input.unwrap_or_default()),
        output_file: attribute(files.output.unwrap_or_default()),
        run_count: passes_of(problem),
        points_are_per_cent: programs.scores.are_clearly_partial(),
        testset: testset::add(package, &subtasks, &row),
    };
    if judging.run_count.is_some() {
        package.warn(
            "the importer must follow Polygon's rules for `run-count`, which p2d does not: \
             use `--format domjudge` for that judge",
        );
    }
    let assets = assets::add(package, programs)?;
    if programs.scores.are_clearly_partial() {
        package.warn(
            "partial scores go as per cent, which ejudge's importer refuses: \
             use `--format ejudge` for that judge",
        );
    } else if programs.scores.may_be_partial {
        package.warn(PERHAPS_PARTIAL);
    }
    let descriptor = Descriptor {
        revision: 1,
        short_name: names::of_problem(problem),
        names: listed.names.into(),
        statements: listed.statements.into(),
        judging,
        files: other_files(package)?,
        assets,
    };
    let xml = descriptor.to_xml();
    let xml = xml.map_err(|error| {
        Error::new(&problem.folder, format!("cannot write problem.xml: {error}"))
    })?;
    package.add("problem.xml", xml);
    Ok(())
}

/// Adds the grader, and returns the resources that its files are.
fn add_grader(package: &mut Package) -> Vec<Item> {
    let Some(grader) = package.graders.first().cloned() else {
        return Vec::new();
    };
    package.warn("the importer must link graders, which p2d and ejudge's do not");
    let mut resources = Vec::new();
    for path in package.add_files("files/grader", &grader.files) {
        let is_source = package.sources.languages.of(path.as_ref()).is_some();
        resources.push(Item::Grader {
            for_types: "cpp.*",
            path: attribute(&path),
            kind: if is_source { "cpp.g++17" } else { "h.g++" },
            stages: vec![Item::Stage { name: "compile" }].into(),
            assets: vec![Item::Asset { name: "solution" }].into(),
        });
    }
    resources
}

/// Adds the attachments and the grader, and lists them and `testlib.h` if there are any.
fn other_files(package: &mut Package) -> Result<Option<Files>> {
    let mut resources = add_grader(package);
    let header = File { path: "files/testlib.h".to_owned(), kind: Some("h.g++".to_owned()) };
    if package.has(&header.path) {
        resources.push(Item::File(header));
    }
    let paths = package.add_attachments("files/attachments")?;
    if resources.is_empty() && paths.is_empty() {
        return Ok(None);
    }
    let attachment = |path: &String| Item::File(File { path: attribute(path), kind: None });
    let attachments: Vec<Item> = paths.iter().map(attachment).collect();
    Ok(Some(Files { resources: resources.into(), attachments: attachments.into() }))
}
