//! Changes to a problem folder that keep the manifest's comments and layout.

use std::fs;
use std::path::Path;

use toml_edit::{DocumentMut, InlineTable, Item, Value, value};

use crate::{Error, Group, MANIFEST, Origin, Problem, Result, files, test_list};

/// A new test's name must not fit the `tests` patterns of a group that the test is not meant for.
/// These prefixes are tried in turn, until a name is safe.
const NAME_PREFIXES: [&str; 3] = ["", "new-", "added-"];
/// A new input is saved here if, in the `tests` folder, it would get a name that is not safe.
const OTHER_FOLDER: &str = "added-tests";

/// A new test's input, once it is written.
enum Saved {
    /// An entry for its whole folder has taken it in, under this name.
    Named(String),
    /// It still needs an entry, for this file.
    Unlisted(String),
}

/// A test that is to be listed.
pub struct NewTest<'a> {
    /// It is named `STEM-N`.
    pub stem: &'a str,
    /// Its input.
    pub input: &'a [u8],
    /// The line that generates that input. Without one, it is saved as a file.
    pub set: Option<&'a SetLine>,
    /// Why it is there, for a comment.
    pub reason: &'a str,
}

/// The keys of a test that is generated from the spec.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SetLine {
    /// Its `set`.
    pub pins: String,
    /// Its `seed`, which is not written if it is 0.
    pub variant: u32,
}

impl SetLine {
    /// The seed that the test will be drawn with.
    pub fn seed(&self) -> u64 {
        test_list::seed(&test_list::words_of_pins(&self.pins), self.variant.into(), 1)
    }

    fn entry(&self) -> InlineTable {
        let mut entry = InlineTable::from_iter([("set", self.pins.as_str())]);
        if self.variant != 0 {
            entry.insert("seed", i64::from(self.variant).into());
        }
        entry
    }
}

impl Problem {
    /// Lists a test, and returns its name.
    ///
    /// The test joins the given groups, where they list their tests. If a hand-written test has
    /// these bytes already, nothing changes and its name is returned.
    pub fn add_test(&self, test: &NewTest, groups: &[usize]) -> Result<String> {
        // Shards may add tests at the same time. A folder that cannot be locked is edited anyway.
        let _lock = fs::File::open(&self.folder).inspect(|folder| drop(folder.lock()));
        // Read afresh: an earlier call, or the user, may have changed the folder.
        let current = Problem::open(&self.folder)?;
        if let Some(name) = current.hand_written_test(|path| has_bytes(path, test.input)) {
            return Ok(name);
        }

        let path = self.folder.join(MANIFEST);
        let mut manifest: DocumentMut =
            files::read_text(&path)?.parse().map_err(|error| Error::new(&path, error))?;
        let entries = manifest.entry("tests").or_insert(toml_edit::table());
        let mut names = NAME_PREFIXES
            .iter()
            .map(|prefix| current.unused_test_name(&format!("{prefix}{}", test.stem), entries));
        let mut name =
            names.find(|name| !self.is_listed_outside(name, groups)).ok_or_else(|| {
                Error::new(&path, "a group's `tests` would take in a new test that does not fit it")
                    .help("make the patterns in that list narrower".to_owned())
            })?;
        if let Some(set) = test.set {
            add_entry(entries, &name, set.entry(), test.reason);
        } else {
            match self.save_input(&name, test.input, groups)? {
                Saved::Named(given_name) => name = given_name,
                Saved::Unlisted(file) => {
                    let entry = InlineTable::from_iter([("file", file)]);
                    add_entry(entries, &name, entry, test.reason);
                }
            }
        }
        for group in groups.iter().filter_map(|&index| self.groups.get(index)) {
            add_to_group(&mut manifest, group, &name);
        }
        write_with_own_line_ends(&path, &manifest.to_string())?;
        Ok(name)
    }

    fn save_input(&self, name: &str, input: &[u8], groups: &[usize]) -> Result<Saved> {
        let file = format!("tests/{name}.in");
        let path = self.folder.join(&file);
        files::write(&path, input)?;
        match Problem::open(&self.folder)?.hand_written_test(|path| path.ends_with(&file)) {
            None => Ok(Saved::Unlisted(file)),
            Some(given_name) if !self.is_listed_outside(&given_name, groups) => {
                Ok(Saved::Named(given_name))
            }
            Some(_) => {
                let file = format!("{OTHER_FOLDER}/{name}.in");
                files::write(&self.folder.join(&file), input)?;
                fs::remove_file(&path).map_err(|error| Error::new(&path, error))?;
                Ok(Saved::Unlisted(file))
            }
        }
    }

    /// Whether the patterns of any other group fit this name. A group that takes all names cannot be
    /// avoided.
    fn is_listed_outside(&self, name: &str, groups: &[usize]) -> bool {
        let mut others =
            self.groups.iter().enumerate().filter(|(index, _)| !groups.contains(index));
        others.any(|(_, group)| group.lists(name) == Some(true) && group.lists("") != Some(true))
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
            let path = |folder| self.folder.join(format!("{folder}/{name}.{extension}"));
            ["tests", OTHER_FOLDER].iter().any(|folder| path(folder).symlink_metadata().is_ok())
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

/// An inline table has no room for a comment, so there the reason is left out.
fn add_entry(entries: &mut Item, name: &str, entry: InlineTable, reason: &str) {
    entries[name] = value(entry);
    if let Some(mut key) = entries.as_table_mut().and_then(|table| table.key_mut(name)) {
        let one_line = reason.replace(char::is_control, " ");
        key.leaf_decor_mut().set_prefix(format!("# {one_line}\n"));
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
        // A comment on the last name must stay beside that name.
        match list.trailing().as_str().filter(|trailing| trailing.contains('#')) {
            Some(comment) => {
                list.push_formatted(Value::from(test).decorated(format!("{comment}  "), ""));
                list.set_trailing("\n");
            }
            None => list.push(test),
        }
    }
}

/// A file that was saved with CRLF stays so.
fn write_with_own_line_ends(path: &Path, text: &str) -> Result<()> {
    let line_end = if files::read(path)?.contains(&b'\r') { "\r\n" } else { "\n" };
    files::write(path, text.replace('\n', line_end).as_bytes())
}
