//! The tests that BAPCtools' `generators.yaml` lists, under the names that `bt generate` gives them.

use std::collections::{HashMap, HashSet};

use serde_json::{Map, Value};
use sha2::{Digest, Sha512};

use super::constants::Constants;
use crate::import::package::{join, name, parent};
use crate::import::settings::one_or_several;

/// An entry with one of these keys is a test, and any other is a folder.
const TEST_KEYS: [&str; 8] =
    ["generate", "copy", "count", "in", "ans", "interaction", "in.statement", "in.download"];
/// The root's folders are read in this order, and any other keys in that of the alphabet.
const ROOT_FOLDERS: [&str; 6] =
    ["sample", "secret", "invalid_output", "invalid_answer", "invalid_input", "valid_output"];
/// BAPCtools' own limit on `count`.
const MAX_COUNT: usize = 100;
/// `include` multiplies, so a short file can stand for any number of tests.
const MAX_TESTS: usize = 50_000;

#[derive(Default)]
pub(super) struct Listing<'y> {
    pub tests: Vec<Listed<'y>>,
    /// The folders' settings, by the paths of their files.
    pub settings: Vec<(String, &'y Value)>,
    /// The paths of the tests and folders whose names start with a number that BAPCtools gave.
    numbered: HashSet<String>,
}

impl Listing<'_> {
    /// Whether another version of BAPCtools may have given a test this path. Versions differ in the
    /// numbers that they put before names, in how they pad a count, and in whether 1 is written.
    pub fn may_be_at(&self, test: &Listed, path: &str) -> bool {
        let Some(count) = test.count else {
            return self.differ_in_numbering(&test.path, &test.path, path);
        };
        let stem = split_count(&test.path).map_or(&*test.path, |(stem, _)| stem);
        let has_same_count = split_count(path).is_some_and(|(other, number)| {
            number == count.unsigned_abs() && self.differ_in_numbering(&test.path, stem, other)
        });
        has_same_count || count == 1 && self.differ_in_numbering(&test.path, stem, path)
    }

    /// Whether `stem`, which is `listed` without any count, is `other` but for its numbering.
    fn differ_in_numbering(&self, listed: &str, stem: &str, other: &str) -> bool {
        if stem.is_empty() || other.is_empty() {
            return stem == other;
        }
        let names_agree = if self.numbered.contains(listed) {
            without_number(name(stem)) == without_number(name(other))
        } else {
            name(stem) == name(other)
        };
        names_agree && self.differ_in_numbering(parent(listed), parent(stem), parent(other))
    }
}

/// The key in a name that [`numbered`] made, if it can be such a name.
fn without_number(name: &str) -> Option<&str> {
    let (number, key) = name.split_once('-').unwrap_or((name, ""));
    number.parse::<u64>().is_ok().then_some(key)
}

fn split_count(path: &str) -> Option<(&str, u64)> {
    let (stem, count) = path.rsplit_once('-')?;
    Some((stem, count.parse().ok()?))
}

#[derive(Clone)]
pub(super) struct Listed<'y> {
    /// In the package, and without an extension: `data/secret/3-big`.
    pub path: String,
    pub entry: &'y Value,
    /// The value of `{count}`, if the entry has a `count`.
    count: Option<i64>,
    pub inherited: Inherited<'y>,
}

/// The keys that a folder passes on to all below it.
#[derive(Clone, Copy, Default)]
pub(super) struct Inherited<'y> {
    /// What makes the answers. Null says that nothing does.
    pub solution: Option<&'y Value>,
    salt: &'y str,
    has_retries: bool,
}

impl<'y> Inherited<'y> {
    fn under(self, entry: &'y Value) -> Inherited<'y> {
        Inherited {
            solution: entry.get("solution").or(self.solution),
            salt: entry["random_salt"].as_str().unwrap_or(self.salt),
            has_retries: entry["retries"].as_str().map_or(self.has_retries, |tries| tries != "1"),
        }
    }
}

impl Listed<'_> {
    /// The path below `generators/` of the files that it copies, without their extension.
    pub fn copied(&self) -> Option<&str> {
        self.entry["copy"].as_str().or_else(|| self.entry.as_str()?.strip_suffix(".in"))
    }

    /// Its generator's name and arguments, or why they cannot be known.
    pub fn command(&self, constants: &Constants) -> Result<Vec<String>, &'static str> {
        let written = self.entry["generate"].as_str().or(self.entry.as_str());
        let mut line = constants.fill(written.ok_or("it has no input")?);
        if let Some(count) = self.count {
            line = line.replace("{count}", &count.to_string());
        }
        if line.contains("{name}") {
            return Err("its generator writes files");
        }
        if let Some(placeholder) = seed_placeholder(&line) {
            if self.inherited.has_retries {
                return Err("its seed depends on how often the generator fails");
            }
            line = line.replace(placeholder, &self.seed(&line).to_string());
        }
        match shlex::split(&line) {
            Some(words) if !words.is_empty() && seed_placeholder(&words.concat()).is_none() => {
                Ok(words)
            }
            _ => Err("its command is malformed"),
        }
    }

    /// The seed that BAPCtools gives a command: the last 31 bits of a digest.
    fn seed(&self, line: &str) -> u32 {
        let repeat = match self.count {
            None | Some(1) => String::new(),
            Some(count) => format!(":{}", i128::from(count) - 1),
        };
        let hash = Sha512::digest(format!("{}{repeat}{}", self.inherited.salt, line.trim()));
        u32::from_be_bytes([hash[60], hash[61], hash[62], hash[63]]) & (u32::MAX >> 1)
    }
}

/// `{seed}`, or one such as `{seed:7}`, whose number only makes the command differ.
fn seed_placeholder(line: &str) -> Option<&str> {
    let from_brace = &line[line.find("{seed}").or(line.find("{seed:"))?..];
    Some(&from_brace[..=from_brace.find('}')?])
}

/// The tests of a whole file, or what is wrong with it.
pub(super) fn list(root: &Value) -> Result<Listing<'_>, String> {
    let mut lister = Lister {
        listing: Listing::default(),
        by_key: HashMap::new(),
        numbered_tests: 0,
        width: count_numbered_tests(root)?.to_string().len(),
    };
    lister.add_folder("data", root, Inherited::default())?;
    Ok(lister.listing)
}

struct Lister<'y> {
    listing: Listing<'y>,
    /// The tests that each key stands for in an `include`, as places in the listing.
    by_key: HashMap<&'y str, std::ops::Range<usize>>,
    /// Tests in lists are numbered through the whole file, all to one width.
    numbered_tests: usize,
    width: usize,
}

impl<'y> Lister<'y> {
    fn add_folder(
        &mut self,
        path: &str,
        folder: &'y Value,
        outer: Inherited<'y>,
    ) -> Result<(), String> {
        let inherited = outer.under(folder);
        for file in ["test_group.yaml", "testdata.yaml"] {
            if let Some(settings) = folder.get(file) {
                self.listing.settings.push((join(path, file), settings));
            }
        }
        self.add_included(path, folder)?;
        let is_numbered = folder["data"].is_array();
        let entries = entries(folder);
        let width = entries.iter().filter(|(_, entry)| !is_test(entry)).count().to_string().len();
        let mut folders_seen = 0;
        for (key, entry) in entries {
            if key.contains('/') || key.starts_with('.') || key.is_empty() && !is_numbered {
                return Err(format!("`{key}` cannot be the name of a test or a folder"));
            }
            let first = self.listing.tests.len();
            if is_test(entry) {
                self.add_tests(path, folder, key, entry, inherited.under(entry))?;
            } else {
                folders_seen += 1;
                let name =
                    if is_numbered { numbered(key, folders_seen, width) } else { key.into() };
                if is_numbered {
                    self.listing.numbered.insert(join(path, &name));
                }
                self.add_folder(&join(path, &name), entry, inherited)?;
            }
            self.by_key.entry(key).or_insert(first..self.listing.tests.len());
        }
        Ok(())
    }

    fn add_included(&mut self, path: &str, folder: &Value) -> Result<(), String> {
        for key in one_or_several(&folder["include"]).iter().filter_map(Value::as_str) {
            let known = self.by_key.get(key).cloned();
            for index in known.ok_or(format!("it includes `{key}`, which is no earlier key"))? {
                let test = self.listing.tests[index].clone();
                let path = join(path, name(&test.path));
                if self.listing.numbered.contains(&test.path) {
                    self.listing.numbered.insert(path.clone());
                }
                self.push(Listed { path, ..test })?;
            }
        }
        Ok(())
    }

    fn add_tests(
        &mut self,
        path: &str,
        folder: &Value,
        key: &str,
        entry: &'y Value,
        inherited: Inherited<'y>,
    ) -> Result<(), String> {
        let counts = counts(entry)?;
        let count_width = count_width(&counts);
        for count in counts {
            let mut name = key.to_owned();
            if folder["data"].is_array() {
                self.numbered_tests += 1;
                name = numbered(key, self.numbered_tests, self.width);
            }
            if let Some(count) = count {
                name += &format!("-{count:0count_width$}");
            }
            if folder["data"].is_array() {
                self.listing.numbered.insert(join(path, &name));
            }
            self.push(Listed { path: join(path, &name), entry, count, inherited })?;
        }
        Ok(())
    }

    fn push(&mut self, test: Listed<'y>) -> Result<(), String> {
        if self.listing.tests.len() == MAX_TESTS {
            return Err(format!("it lists over {MAX_TESTS} tests, which is the limit"));
        }
        self.listing.tests.push(test);
        Ok(())
    }
}

fn is_test(entry: &Value) -> bool {
    entry.as_object().is_none_or(|keys| TEST_KEYS.iter().any(|key| keys.contains_key(*key)))
}

/// A folder's tests and folders, by their keys, in the order in which they are numbered.
fn entries(folder: &Value) -> Vec<(&str, &Value)> {
    let tables = one_or_several(&folder["data"]).iter().filter_map(Value::as_object);
    tables.flat_map(sorted_entries).collect()
}

fn sorted_entries(table: &Map<String, Value>) -> Vec<(&str, &Value)> {
    let mut entries: Vec<_> = table.iter().map(|(key, entry)| (key.as_str(), entry)).collect();
    let place = |key| ROOT_FOLDERS.iter().position(|folder| *folder == key).unwrap_or(usize::MAX);
    entries.sort_by_key(|&(key, _)| (place(key), key));
    entries
}

fn count_numbered_tests(folder: &Value) -> Result<usize, String> {
    let mut total = 0;
    for (_, entry) in entries(folder) {
        if !is_test(entry) {
            total += count_numbered_tests(entry)?;
        } else if folder["data"].is_array() {
            total += counts(entry)?.len();
        }
    }
    Ok(total)
}

fn numbered(key: &str, number: usize, width: usize) -> String {
    if key.is_empty() { format!("{number:0width$}") } else { format!("{number:0width$}-{key}") }
}

/// The value of `{count}` in each of an entry's tests. `count` is `3`, `2..=5` or a list.
fn counts(entry: &Value) -> Result<Vec<Option<i64>>, String> {
    let number = |text: &str| text.parse::<i64>().ok();
    let range = |text: &str| {
        let (first, last) = text.split_once("..=").unwrap_or(("1", text));
        Some((number(first)?..=number(last)?).take(MAX_COUNT + 1).collect())
    };
    let counts: Option<Vec<i64>> = match &entry["count"] {
        Value::Null => return Ok(vec![None]),
        Value::Array(items) => items.iter().map(|item| number(item.as_str()?)).collect(),
        other => other.as_str().and_then(range),
    };
    let counts = counts.filter(|counts| (1..=MAX_COUNT).contains(&counts.len()));
    let counts = counts.ok_or(format!("a `count` should stand for 1 to {MAX_COUNT} numbers"))?;
    Ok(counts.into_iter().map(Some).collect())
}

/// Counts are padded in names only if they leave no gaps.
fn count_width(counts: &[Option<i64>]) -> usize {
    let mut numbers: Vec<i64> = counts.iter().flatten().copied().collect();
    numbers.sort();
    if numbers.windows(2).any(|pair| pair[0].abs_diff(pair[1]) != 1) {
        return 0;
    }
    numbers.iter().map(|number| number.to_string().len()).max().unwrap_or(0)
}
