//! A full Polygon package, as importers read it.

mod assets;
mod descriptor;
mod statements;
mod testset;

use jurykit_problem::{Error, Result};

use crate::export::capabilities::{Capabilities, Expectations, JudgeProtocol, Layout, NamedFiles};
use crate::export::code::{Language, Role};
use crate::export::format::Format;
use crate::export::names;
use crate::export::package::Package;
use crate::export::programs::Programs;
use descriptor::{Descriptor, File, Files, Item, Judging, attribute};

pub(super) const FORMAT: Format = Format {
    judge: Capabilities {
        name: "polygon",
        layout: Layout::Flat,
        protocol: JudgeProtocol::Testlib,
        builds_programs: true,
        takes_binaries: false,
        adapts_python: true,
        replaces_testlib: true,
        // An importer may call a checker in another judge's protocol, which the adapter notices.
        runs_as_is: |program| {
            program.role == Role::Validator && program.language != Language::Python
        },
        checks_after_interaction: true,
        lets_programs_write: true,
        reads_testlib_points: true,
        score_file: "score.txt",
        has_output_limit: false,
        named_files: NamedFiles::InsteadOfStreams,
        expectations: Expectations::Verdict,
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
        testset: testset::add(package, &subtasks, &row),
    };
    let assets = assets::add(package, programs)?;
    if programs.scores_partly() {
        package.warn(
            "partial scores go as the checker gives them, \
             and importers differ in how they scale them",
        );
    }
    let descriptor = Descriptor {
        revision: 1,
        short_name: names::of_problem(problem),
        names: listed.names.into(),
        statements: listed.statements.into(),
        judging,
        files: resources(package),
        assets,
    };
    let xml = descriptor.to_xml();
    let xml = xml.map_err(|error| {
        Error::new(&problem.folder, format!("cannot write problem.xml: {error}"))
    })?;
    package.add("problem.xml", xml);
    Ok(())
}

fn resources(package: &Package) -> Option<Files> {
    let header = File { path: "files/testlib.h".to_owned(), kind: Some("h.g++".to_owned()) };
    if !package.has(&header.path) {
        return None;
    }
    Some(Files { resources: vec![Item::File(header)].into() })
}
