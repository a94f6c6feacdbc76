//! `gen --out`: the tests as files, in a folder that may also hold the user's own.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use jurykit_problem::{Origin, files, unfinished};
use jurykit_runner::Digest;

use crate::results::Notice;
use crate::{Blob, Error, Jury, Result};

/// Lists what we wrote into a folder. Only those bytes are ever replaced or deleted.
const RECEIPT: &str = ".jury-written";

/// Writes the tests that fit `patterns` as `NAME.in` and `NAME.ans`. Returns their names, and any warning.
pub fn write_tests(
    jury: &Jury,
    patterns: &[String],
    folder: &Path,
) -> Result<(Vec<String>, Option<Notice>)> {
    // An answer written beside a hand-written test would count as hand-written from then on.
    let here = |path: &Path| {
        path.parent()
            .zip(folder.canonicalize().ok())
            .is_some_and(|(parent, folder)| parent == folder)
    };
    if jury
        .problem
        .tests
        .iter()
        .any(|test| matches!(&test.origin, Origin::File(path) if here(path)))
    {
        return Err(Error::Request(format!(
            "{} holds the problem's hand-written tests",
            files::shown(folder)
        ))
        .with("help: choose another folder with --out"));
    }
    let tests = jury.tests(patterns)?;
    let pairs = tests.iter().flat_map(|test| {
        [("in", test.input), ("ans", test.answer)]
            .map(|(end, blob)| (format!("{}.{end}", test.info.name), blob))
    });
    let wanted: BTreeMap<String, Blob> = pairs.collect();

    let receipt = fs::read_to_string(folder.join(RECEIPT)).unwrap_or_default();
    let lines = receipt
        .lines()
        .filter_map(|line| line.split_once(' '))
        .filter(|(_, name)| !name.contains('/'));
    let ours: Vec<(Digest, &str)> =
        lines.filter_map(|(digest, name)| Some((digest.parse().ok()?, name))).collect();
    let on_disk = |name: &str| fs::read(folder.join(name)).ok().map(|bytes| Digest::of(&bytes));

    let mut due = Vec::new();
    for (name, blob) in &wanted {
        match on_disk(name) {
            Some(digest) if digest == blob.digest => {}
            Some(digest) if !ours.contains(&(digest, name)) => {
                return Err(Error::Request(format!(
                    "{} is not as `gen` wrote it, and would be lost",
                    files::shown(&folder.join(name))
                ))
                .with("help: move it away, or choose another folder with --out"));
            }
            _ => due.push((name, *blob)),
        }
    }

    unfinished::clear(folder);
    // The receipt comes first, so that an interrupted run leaves nothing that it does not list.
    let write_receipt = |entries: &[(Digest, &str)]| {
        let text: String =
            entries.iter().map(|(digest, name)| format!("{digest} {name}\n")).collect();
        files::write(&folder.join(RECEIPT), text.as_bytes())
    };
    let mut listed: Vec<(Digest, &str)> = due
        .iter()
        .map(|(name, blob)| (blob.digest, name.as_str()))
        .chain(ours.iter().copied())
        .collect();
    write_receipt(&listed)?;
    jury.session.map("writing", &due, |_, (name, blob)| {
        Ok(files::write(&folder.join(name), &jury.session.cache.get(*blob)?)?)
    })?;
    listed.retain(|(digest, name)| match wanted.get(*name) {
        Some(blob) => blob.digest == *digest,
        None if patterns.is_empty() => {
            on_disk(name) == Some(*digest) && fs::remove_file(folder.join(name)).is_err()
        }
        None => true,
    });
    write_receipt(&listed)?;
    Ok((tests.iter().map(|test| test.info.name.clone()).collect(), jury.unverified(&tests)))
}
