//! `digests.toml`: what the generated tests were when `verify` last accepted them.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use serde::Deserialize;

use crate::toml_file::{FORMAT, TomlFile};
use crate::units::{parse_time, show_time};
use crate::{Result, files};

const FILE: &str = "digests.toml";

/// What is committed in place of the generated tests.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Digests {
    /// The limit that `verify` worked out, for a manifest that states none.
    pub time_limit: Option<Duration>,
    /// Each generated test's input, by name.
    pub tests: BTreeMap<String, Recorded>,
}

/// One generated input.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recorded {
    /// Its SHA-256, in hex.
    pub sha256: String,
    /// Its size.
    pub bytes: u64,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
struct Stored {
    #[serde(rename = "format")]
    _format: i64,
    time_limit: Option<String>,
    tests: BTreeMap<String, Recorded>,
}

impl Digests {
    pub(crate) fn read(folder: &Path) -> Result<Digests> {
        let path = folder.join(FILE);
        if !path.exists() {
            return Ok(Digests::default());
        }
        let (file, stored) = TomlFile::read::<Stored>(&path).map_err(|error| {
            error.help("restore the file, or delete it and `verify` will write it again".to_owned())
        })?;
        let time_limit = file.parse(&["time-limit"], &stored.time_limit, parse_time)?;
        Ok(Digests { time_limit, tests: stored.tests })
    }

    /// Writes them into a problem's folder.
    pub fn write(&self, folder: &Path) -> Result<()> {
        let mut text = format!(
            "# Written by `jury verify`. Commit it in place of the generated tests.\nformat = {FORMAT}\n"
        );
        if let Some(limit) = self.time_limit {
            text += &format!("time-limit = \"{}\"\n", show_time(limit));
        }
        text += "\n[tests]\n";
        for (name, Recorded { sha256, bytes }) in &self.tests {
            let name = toml_edit::Key::new(name);
            let sha256 = toml_edit::Value::from(sha256);
            text += &format!("{name} = {{ sha256 = {sha256}, bytes = {bytes} }}\n");
        }
        files::write(&folder.join(FILE), text.as_bytes())
    }
}
