//! Changes to a problem folder that keep the manifest's comments and layout.

use std::fs;

use toml_edit::{DocumentMut, InlineTable, Item, value};

use crate::{Error, MANIFEST, Origin, Problem, Result, files};

impl Problem {
    /// Makes `input` a hand-written test named `STEM-N`, and returns its name.
    ///
    /// The test joins the given groups, where they list their tests. If a hand-written test has
    /// these bytes already, nothing changes and its name is returned.
    pub fn add_test(&self, stem: &str, input: &[u8], groups: &[usize]) -> Result<String> {
        // Shards may add tests at the same time. Where the folder cannot be locked, we go on without.
        let _lock = fs::File::open(&self.folder).inspect(|folder| drop(folder.lock()));
        // Read afresh: an earlier call, or the user, may have changed the folder.
        let now = Problem::open(&self.folder)?;
        let same = |path: &_| {
            fs::metadata(path).is_ok_and(|file| file.len() == input.len() as u64)
                && fs::read(path).is_ok_and(|bytes| bytes == input)
        };
        if let Some(test) =
            now.tests.iter().find(|test| matches!(&test.origin, Origin::File(path) if same(path)))
        {
            return Ok(test.name.clone());
        }

        let path = self.folder.join(MANIFEST);
        let mut manifest: DocumentMut =
            files::read_text(&path)?.parse().map_err(|error| Error::new(&path, error))?;
        let tests = manifest.entry("tests").or_insert(toml_edit::table());
        let mut name = String::new();
        for number in 1.. {
            name = format!("{stem}-{number}");
            let on_disk = |extension| {
                self.folder.join(format!("tests/{name}.{extension}")).symlink_metadata().is_ok()
            };
            let listed = tests.get(&name).is_some()
                || now.tests.iter().any(|test| test.name.eq_ignore_ascii_case(&name));
            if !listed && !on_disk("in") && !on_disk("ans") {
                break;
            }
        }
        let file = format!("tests/{name}.in");
        files::write(&self.folder.join(&file), input)?;

        // An entry for the whole `tests` folder takes the new file in by itself.
        let listed = |test: &&crate::Test| matches!(&test.origin, Origin::File(path) if path.ends_with(&file));
        match Problem::open(&self.folder)?.tests.iter().find(listed) {
            Some(test) => name = test.name.clone(),
            None => tests[&name] = value(InlineTable::from_iter([("file", file.as_str())])),
        }
        for group in groups.iter().filter_map(|&index| self.groups.get(index)) {
            if group.lists(&name) == Some(false) {
                let list =
                    manifest["groups"][&group.name].get_mut("tests").and_then(Item::as_array_mut);
                list.into_iter().for_each(|list| list.push(&name));
            }
        }
        let crlf = files::read(&path)?.contains(&b'\r');
        let text = manifest.to_string().replace('\n', if crlf { "\r\n" } else { "\n" });
        files::write(&path, text.as_bytes())?;
        Ok(name)
    }
}
