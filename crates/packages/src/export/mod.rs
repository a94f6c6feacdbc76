//! Writes a verified problem as a judge's package.
//!
//! A judge's module lists the files of a [`Package`] and what it had to leave out. Nothing is
//! written until the list is whole.

mod adapter;
mod archive;
mod judges;
mod package;
mod programs;
mod sources;
mod standard;
mod statements;
mod subtasks;

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use jurykit_problem::{Error, Problem, Result};
use jurykit_runner::Builder;

use package::Package;

/// A judge's way of laying out a problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Format {
    /// Kattis, in the legacy format.
    Kattis,
    /// The 2025-09 problem package format.
    Icpc,
    /// DOMjudge's import.
    Domjudge,
    /// A full Polygon package, as importers read it.
    Polygon,
    /// DMOJ.
    Dmoj,
    /// An ejudge problem folder.
    Ejudge,
    /// CMS, in the `italy_yaml` layout.
    Cms,
    /// Numbered tests and a checker with testlib's protocol.
    Plain,
}

impl Format {
    /// Every format.
    pub const ALL: [Format; 8] = [
        Self::Kattis,
        Self::Icpc,
        Self::Domjudge,
        Self::Polygon,
        Self::Dmoj,
        Self::Ejudge,
        Self::Cms,
        Self::Plain,
    ];
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

impl FromStr for Format {
    type Err = String;

    fn from_str(name: &str) -> std::result::Result<Format, String> {
        Format::ALL
            .into_iter()
            .find(|format| format.to_string().eq_ignore_ascii_case(name))
            .ok_or_else(|| {
                let known = Format::ALL.map(|format| format.to_string()).join(", ");
                format!("`{name}` is not a package format; the formats are {known}")
            })
    }
}

/// A finished test.
#[derive(Clone, Debug)]
pub struct Test {
    /// Its name in the problem.
    pub name: String,
    /// A file with LF line ends.
    pub input: PathBuf,
    /// A file with LF line ends.
    pub answer: PathBuf,
    /// Whether contestants see it.
    pub sample: bool,
    /// The groups that it is in, as indexes into the problem's.
    pub groups: Vec<usize>,
}

/// A package that has been written.
#[derive(Clone, Debug)]
pub struct Exported {
    /// The ZIP.
    pub path: PathBuf,
    /// All that the format could not express.
    pub warnings: Vec<String>,
}

/// Writes a ZIP in the folder `out`, in place of any of the same name.
pub fn export(
    problem: &Problem,
    tests: &[Test],
    format: Format,
    builder: &Builder,
    out: &Path,
) -> Result<Exported> {
    if tests.is_empty() {
        return Err(Error::new(&problem.folder, "it has no tests to export"));
    }
    let mut package = Package::new(problem, tests);
    package.note_losses(format);
    judges::fill(&mut package, format, builder)?;
    let folder = match format {
        Format::Kattis | Format::Icpc | Format::Dmoj => Some(package.short_name()),
        Format::Ejudge | Format::Cms => Some(package.name()),
        Format::Domjudge | Format::Polygon | Format::Plain => None,
    };
    package.finish(&out.join(archive_name(problem, Some(format))), folder.as_deref())
}

/// The name of a problem's ZIP for a judge or, with no format, for the contestants.
pub fn archive_name(problem: &Problem, format: Option<Format>) -> String {
    let package = Package::new(problem, &[]);
    match format {
        // Kattis's formats want the archive, like its folder, to have the problem's short name.
        Some(Format::Kattis | Format::Icpc) => format!("{}.zip", package.short_name()),
        Some(format) => format!("{}-{format}.zip", package.name()),
        None => format!("{}-samples.zip", package.name()),
    }
}

/// Writes the contestants' ZIP in the folder `out`: the samples and the statements, and nothing else.
pub fn export_samples(problem: &Problem, tests: &[Test], out: &Path) -> Result<Exported> {
    let samples: Vec<Test> = tests.iter().filter(|test| test.sample).cloned().collect();
    let mut package = Package::new(problem, &samples);
    package.note_samples();
    for (number, test) in package::numbered(&samples) {
        package.add_test(test, format!("{number}.in"), format!("{number}.ans"));
    }
    package.add_readable_statements("")?;
    package.finish(&out.join(archive_name(problem, None)), None)
}
