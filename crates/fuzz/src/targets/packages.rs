//! Importing judges' packages.

use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;

use jurykit_packages::{OnLoss, import};
use jurykit_problem::Problem;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::{checkout, parts};

/// An import goes this deep, so that a `..` that it fails to refuse ends in the temporary folder.
const NEST: &str = "1/2/3/4";

/// Takes a package's folder. The formats are targets of their own only to keep their corpora apart.
pub fn folder(bytes: &[u8]) {
    let temporary = tempfile::tempdir().unwrap();
    let package = temporary.path().join("package");
    parts::write_folder(&package, bytes);
    import_and_open(&package);
}

/// Takes a ZIP.
pub fn zip(bytes: &[u8]) {
    let temporary = tempfile::tempdir().unwrap();
    let package = temporary.path().join("package.zip");
    fs::write(&package, bytes).unwrap();
    import_and_open(&package);
}

pub fn zip_seeds() -> Vec<Vec<u8>> {
    [CompressionMethod::Stored, CompressionMethod::Deflated].map(small_zip).into()
}

fn small_zip(method: CompressionMethod) -> Vec<u8> {
    let options = SimpleFileOptions::default().compression_method(method);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.add_directory("sum/", options).unwrap();
    for path in ["sum/1.in", "sum/1.ans", "sum/да/2.in"] {
        zip.start_file(path, options).unwrap();
        zip.write_all(b"1 2\n").unwrap();
    }
    zip.add_symlink("sum/да/2.ans", "../1.ans", options).unwrap();
    zip.add_symlink("sum/more", "да", options).unwrap();
    zip.finish().unwrap().into_inner()
}

/// What an import writes, opens. It leaves nothing else, and nothing at all if it fails.
fn import_and_open(package: &Path) {
    let temporary = tempfile::tempdir().unwrap();
    let nest = temporary.path().join(NEST);
    fs::create_dir_all(&nest).unwrap();
    let out = nest.join("problem");
    let imported = import(package, &out, OnLoss::Allow);
    let mut left = checkout::paths_below(temporary.path());
    if let Ok(imported) = imported {
        let problem = Problem::open(&out).unwrap_or_else(|error| panic!("{error}"));
        assert_eq!(problem.tests.len(), imported.tests);
        left.retain(|path| !path.starts_with(&out));
    }
    assert!(left.is_empty(), "{left:?}");
}
