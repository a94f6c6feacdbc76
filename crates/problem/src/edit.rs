//! Changes to a problem folder that keep the manifest's comments and layout.

use std::fs;
use std::path::Path;

use toml_edit::{DocumentMut, InlineTable, Item, value};

use crate::{Error, Group, MANIFEST, Origin, Problem, Result, files};

impl Problem {
    /// Makes `input` a hand-written test named `STEM-N`, and returns its name.
    ///
    /// The test joins the given groups, where they list their tests. If a hand-written test has
    /// these bytes already, nothing changes and its name is returned.
    pub fn add_test(&self, stem: &str, input: &[u8], groups: &[usize]) -> Result<String> {
        // Shards may add tests at the same time. A folder that cannot be locked is edited anyway.
        let _lock = fs::File::open(&self.folder).inspect(|folder| drop(folder.lock()));
        // Read afresh: an earlier call, or the user, may have changed the folder.
        let current = Problem::open(&self.folder)?;
        if let Some(name) = current.hand_written_test(|path| has_bytes(path, input)) {
            return Ok(name);
        }

        let path = self.folder.join(MANIFEST);
        let mut manifest: DocumentMut =
            files::read_text(&path)?.parse().map_err(|error| Error::new(&path, error))?;
        let entries = manifest.entry("tests").or_insert(toml_edit::table());
        let mut name = current.unused_test_name(stem, entries);
        let file = format!("tests/{name}.in");
        files::write(&self.folder.join(&file), input)?;

        // An entry for the whole `tests` folder takes the new file in by itself, and names it.
        match Problem::open(&self.folder)?.hand_written_test(|path| path.ends_with(&file)) {
            Some(given_name) => name = given_name,
            None => entries[&name] = value(InlineTable::from_iter([("file", file.as_str())])),
        }
        for group in groups.iter().filter_map(|&index| self.groups.get(index)) {
            add_to_group(&mut manifest, group, &name);
        }
        write_with_own_line_ends(&path, &manifest.to_string())?;
        Ok(name)
    }

    /// The name of the first hand-written test whose file is wanted.
    fn hand_written_test(&self, is_wanted: impl Fn(&Path) -> bool) -> Option<String> {
        let mut tests = self.tests.iter();
        let test =
            tests.find(|test| matches!(&test.origin, Origin::File(path) if is_wanted(path)))?;
        Some(test.name.clone())
    }

    /// The first `STEM-N` that no entry, no test and no file has.
    fn unused_test_name(&self, stem: &str, entries: &Item) -> String {
        let has_file = |name: &str, extension: &str| {
            self.folder.join(format!("tests/{name}.{extension}")).symlink_metadata().is_ok()
        };
        let mut number = 1;
        loop {
            let name = format!("{stem}-{number}");
            let is_listed = entries.get(&name).is_some()
                || self.tests.iter().any(|test| test.name.eq_ignore_ascii_case(&name));
            if !is_listed && !has_file(&name, "in") && !has_file(&name, "ans") {
                return name;
            }
            number += 1;
        }
    }
}

/// The length comes first, so that large files are seldom read.
fn has_bytes(path: &Path, bytes: &[u8]) -> bool {
    fs::metadata(path).is_ok_and(|file| file.len() == bytes.len() as u64)
        && fs::read(path).is_ok_and(|stored| stored == bytes)
}

/// Does nothing if the group has no list of tests, or if its list covers this name already.
fn add_to_group(manifest: &mut DocumentMut, group: &Group, test: &str) {
    if group.lists(test) == Some(false)
        && let Some(list) = manifest["groups"][&group.name].get_mut("tests")
        && let Some(list) = list.as_array_mut()
    {
        list.push(test);
    }
}

/// A file that was saved with CRLF stays so.
fn write_with_own_line_ends(path: &Path, text: &str) -> Result<()> {
    let line_end = if files::read(path)?.contains(&b'\r') { "\r\n" } else { "\n" };
    files::write(path, text.replace('\n', line_end).as_bytes())
}
