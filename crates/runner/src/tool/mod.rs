//! Finding the real compiler or interpreter behind a name.
//!
//! A version manager's shim is slow, and cannot work when contained. So each tool is asked
//! once where it lives, and the answer is kept until something that bears on it changes.

mod facts;

use crate::language::Family;
use crate::store::{Shelf, Store};
use crate::{BuildError, Digest, Worker};
pub(crate) use facts::search_path;
use facts::{Facts, Kind, home_of};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashMap};
use std::ffi::OsString;
use std::os::unix::{ffi::OsStrExt, fs::MetadataExt};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::{env, fs};

/// What version managers choose a version by: variables, files in the current folder or
/// above it, and files in their own folders.
#[rustfmt::skip]
const CHOOSING_VARIABLES: &[&str] = &["RUSTUP_TOOLCHAIN", "PYENV_VERSION", "JENV_VERSION", "JAVA_HOME", "HOME"];
#[rustfmt::skip]
const CHOOSING_FILES: &[&str] = &[
    "rust-toolchain", "rust-toolchain.toml", ".python-version", ".java-version", ".tool-versions", "mise.toml",
];
#[rustfmt::skip]
const MANAGERS_FILES: &[(&str, &str)] = &[
    ("RUSTUP_HOME", "settings.toml"), ("HOME", ".rustup/settings.toml"), ("PYENV_ROOT", "version"),
    ("HOME", ".pyenv/version"), ("HOME", ".jenv/version"), ("HOME", ".tool-versions"),
    ("HOME", ".config/mise/config.toml"),
];

/// The parts of an installation that its tool may read. Never the whole of the folder above
/// `bin`, which may be somebody's home.
const INSTALLED: &[&str] = &["bin", "lib", "lib64", "libexec", "include", "conf", "pyvenv.cfg"];

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Tool {
    pub path: OsString,
    pub version: String,
    /// What it must be able to read.
    pub installation: Vec<OsString>,
    pub environment: BTreeMap<String, String>,
    /// Whether the system has the libraries to link its programs statically.
    pub links_statically: bool,
    /// Changes when the tool is replaced.
    pub identity: Digest,
}

/// The tools found so far.
#[derive(Default)]
pub(crate) struct Tools(Mutex<HashMap<(String, Family), Arc<Tool>>>);

impl Tools {
    pub fn find(
        &self,
        name: &str,
        family: Family,
        store: &Store,
        worker: &mut Worker,
    ) -> Result<Arc<Tool>, BuildError> {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let wanted = (name.to_owned(), family);
        if let Some(tool) = known.get(&wanted).filter(|tool| tool.is_current()) {
            return Ok(tool.clone());
        }
        let missing = || BuildError::MissingTool(name.into());
        let found = search_path(name).ok_or_else(missing)?;
        let kind = Kind::of(&found, family);
        let key = circumstances(&found, kind);
        let tool = match store.read_note(Shelf::Tools, key).filter(Tool::is_current) {
            Some(tool) => tool,
            None => {
                let facts = Facts::of(&found, kind, worker)?.ok_or_else(missing)?;
                let tool = Tool::new(&found, facts);
                store.write_note(Shelf::Tools, key, &tool)?;
                tool
            }
        };
        Ok(known.entry(wanted).insert_entry(Arc::new(tool)).get().clone())
    }
}

impl Tool {
    fn is_current(&self) -> bool {
        self.identity == identity(self.path.as_ref())
    }

    /// `found` is where the search path led, which may be a shim.
    fn new(found: &Path, facts: Facts) -> Tool {
        let Facts { real_path, version, mut homes, mut readable, environment, links_statically } =
            facts;
        let path = real_path.filter(|real| real.is_file()).unwrap_or_else(|| found.into());
        homes.extend(home_of(&path));
        let parts = homes.iter().flat_map(|home| INSTALLED.iter().map(|part| home.join(part)));
        readable.extend(parts.chain([path.clone()]).filter(|it| it.exists()).map(PathBuf::into));
        readable.sort();
        readable.dedup();
        Tool {
            identity: identity(&path),
            path: path.into(),
            version: version.unwrap_or_else(|| "version unknown".into()),
            installation: readable,
            environment,
            links_statically,
        }
    }
}

fn identity(tool: &Path) -> Digest {
    let stamp = fs::metadata(tool).ok().map(|it| (it.len(), it.mtime(), it.mtime_nsec()));
    let real = tool.canonicalize().unwrap_or_default();
    let paths = [tool, &real].map(|path| path.as_os_str().as_bytes());
    Digest::of_parts(paths.into_iter().chain([format!("{stamp:?}").as_bytes()]))
}

/// All that decides which tool `found` stands for.
fn circumstances(found: &Path, kind: Kind) -> Digest {
    let here = env::current_dir().unwrap_or_default();
    let local =
        here.ancestors().flat_map(|folder| CHOOSING_FILES.iter().map(|name| folder.join(name)));
    let global = MANAGERS_FILES
        .iter()
        .filter_map(|(root, name)| Some(Path::new(&env::var_os(root)?).join(name)));
    let files = local.chain(global).filter_map(|path| fs::read(path).ok());
    let variables = CHOOSING_VARIABLES
        .iter()
        .map(|name| env::var_os(name).unwrap_or_default().into_encoded_bytes());
    let tool = format!("{} {kind:?} {}", env!("CARGO_PKG_VERSION"), identity(found));
    Digest::of_parts(variables.chain(files).chain([tool.into_bytes()]))
}
