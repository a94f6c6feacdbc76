//! Turns a judge's package into a problem folder, without running anything.
//!
//! A [`Package`] is the files, from a folder or a ZIP. A reader for each format fills in a
//! [`Draft`], which is then written out. The package notes each file that a reader takes, so
//! whatever no reader knew of is reported too. What can change a test, a verdict or a score
//! is reported as a loss, and stops the import unless the caller allows it.

mod attachments;
mod cms;
mod content;
mod draft;
mod foreign;
mod graders;
mod kattis;
mod manifest;
mod own_export;
mod package;
mod plain;
mod polygon;
mod repeats;
mod report;
mod settings;
mod sources;
mod staging;
mod statements;
mod test_list;
mod tps;
mod verdicts;
mod yaml;

use std::path::{Path, PathBuf};

use jurykit_problem::{MANIFEST, Result};

use draft::Draft;
use package::Package;
pub use report::OnLoss;
use staging::Staging;

/// What [`import`] made.
#[derive(Clone, Debug)]
pub struct Imported {
    /// The new problem folder.
    pub folder: PathBuf,
    /// `polygon`, `kattis-legacy`, `kattis-2023-07-draft`, `kattis-2025-09`, `tps`, `cms` or `plain`.
    pub format: String,
    /// How many tests it has, samples included.
    pub tests: usize,
    /// How many solutions its manifest lists.
    pub solutions: usize,
    /// All that could not be carried over as it was, and why.
    pub dropped: Vec<String>,
}

/// Makes `out`, which must be absent or empty, a problem folder from a package: a ZIP or a folder.
///
/// On an error `out` is left as it was.
pub fn import(package: &Path, out: &Path, on_loss: OnLoss) -> Result<Imported> {
    let staging = Staging::new(out)?;
    // Each of these steps holds a list of all the tests, and the first frees its own when it ends.
    let imported = convert(package, out, on_loss, &staging)?;
    staging.check(package)?;
    staging.publish()?;
    Ok(imported)
}

fn convert(package: &Path, out: &Path, on_loss: OnLoss, staging: &Staging) -> Result<Imported> {
    let mut package = Package::open(package, &staging.scratch())?;
    let mut draft = read(&mut package)?;
    graders::finish(&mut draft);
    draft.report_pointers();
    own_export::report_launchers(&mut draft);
    // Some losses show only once the tests are read.
    if !draft.tests.is_empty() {
        staging.fill(&mut draft)?;
    }
    refuse_if_unfit(&draft, on_loss)?;
    Ok(Imported {
        folder: out.to_owned(),
        format: draft.format.to_owned(),
        tests: draft.tests.len(),
        solutions: draft.solutions.len(),
        dropped: draft.into_dropped(),
    })
}

/// Refuses a draft with no tests, or with losses that are not allowed.
fn refuse_if_unfit(draft: &Draft, on_loss: OnLoss) -> Result<()> {
    let losses = draft.report.losses();
    let listed: String = losses.iter().map(|loss| format!("\n- {loss}")).collect();
    let refuse =
        |message: String, help: &str| Err(draft.package.error("", message).help(help.to_owned()));
    match (draft.tests.len(), losses.len()) {
        (0, 0) => refuse(
            "no tests were found in it".to_owned(),
            "a package has a `problem.xml` (Polygon), a `problem.yaml` and tests under `data/` \
             (Kattis), a `problem.json` (TPS), a `task.yaml` (CMS), or pairs \
             of files such as `1.in` and `1.ans`",
        ),
        (0, _) => refuse(
            format!("none of its tests can be imported:{listed}"),
            "mend the package; --allow-loss would leave nothing to import",
        ),
        (_, 1..) if on_loss == OnLoss::Stop => refuse(
            format!("an import would lose what can change a test, a verdict or a score:{listed}"),
            "mend the package, or pass --allow-loss to import the rest of it",
        ),
        _ => Ok(()),
    }
}

/// Reads a package in whichever format it has.
fn read(package: &mut Package) -> Result<Draft<'_>> {
    if polygon::recognises(package) {
        polygon::read(package)
    } else if kattis::recognises(package) {
        kattis::read(package)
    } else if tps::recognises(package) {
        tps::read(package)
    } else if cms::recognises(package) {
        cms::read(package)
    } else if package.has(MANIFEST) && package.text(MANIFEST)?.contains("format = ") {
        let error = package.error("", "this is a jurykit problem already");
        Err(error.help("it needs no import: copy or unpack it".to_owned()))
    } else {
        plain::read(package)
    }
}
