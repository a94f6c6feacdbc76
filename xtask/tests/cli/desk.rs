//! A scratch folder in which a test writes files and runs `jury`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

/// The checkout's root.
pub fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

pub struct Desk {
    _scratch: TempDir,
    pub folder: PathBuf,
    cache: PathBuf,
}

impl Desk {
    /// A desk that shares its cache with all other tests, so that nothing is built twice.
    pub fn new() -> Desk {
        let scratch = TempDir::new().unwrap();
        // Every test meets a folder name that breaks careless quoting.
        let folder = scratch.path().canonicalize().unwrap().join("my problems/задача (1)");
        fs::create_dir_all(&folder).unwrap();
        Desk { _scratch: scratch, folder, cache: PathBuf::from(env!("CARGO_TARGET_TMPDIR")) }
    }

    /// A desk with an empty cache of its own.
    pub fn with_own_cache() -> Desk {
        let desk = Desk::new();
        Desk { cache: desk.folder.with_file_name("cache"), ..desk }
    }

    /// The folder that `jury` keeps its cache in.
    pub fn cache(&self) -> PathBuf {
        self.cache.join("jurykit-cache")
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Desk {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// Replaces text that the file must hold.
    pub fn edit(&self, name: &str, from: &str, to: &str) -> &Desk {
        let text = self.read(name);
        assert!(text.contains(from), "{name} lacks {from:?}");
        self.write(name, text.replace(from, to))
    }

    /// `jury` with a line of arguments, split as a shell would. `@` stands for the checkout.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_jury"));
        let words = shlex::split(line).unwrap().into_iter();
        command.args(words.map(|word| {
            word.strip_prefix("@/")
                .map_or_else(|| word.clone().into(), |path| checkout().join(path))
        }));
        self.surround(&mut command);
        command
    }

    /// Gives any command the folder and the environment that `jury` has on this desk.
    pub fn surround(&self, command: &mut Command) {
        command.current_dir(&self.folder).stdin(Stdio::null()).env_remove("CARGO_PKG_NAME");
        command
            .env("JURY_CACHE", &self.cache)
            .env("XDG_CONFIG_HOME", self.path(".config"))
            .env("COLUMNS", "100");
    }

    pub fn jury(&self, line: &str) -> Ran {
        self.command(line).output().unwrap().into()
    }

    /// Runs with `--json`, checks the exit code, and returns the document.
    #[track_caller]
    pub fn json(&self, line: &str, code: i32) -> Value {
        let ran = self.jury(&format!("--json {line}"));
        serde_json::from_str(&ran.exits(code).stdout)
            .unwrap_or_else(|error| panic!("{error}: {}", ran.stdout))
    }
}

pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Ran {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Ran {
            code: output.status.code(),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
        }
    }
}

impl Ran {
    #[track_caller]
    pub fn exits(&self, code: i32) -> &Ran {
        assert_eq!(self.code, Some(code), "\n{:.6000}\n{:.6000}", self.stdout, self.stderr);
        self
    }

    /// Asserts that either stream holds `text`, wherever its lines were wrapped.
    #[track_caller]
    pub fn says(&self, text: &str) -> &Ran {
        assert!(self.holds(text), "no {text:?} in:\n{:.6000}\n{:.6000}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn omits(&self, text: &str) -> &Ran {
        assert!(!self.holds(text), "{text:?} in:\n{:.6000}\n{:.6000}", self.stdout, self.stderr);
        self
    }

    fn holds(&self, text: &str) -> bool {
        let flat = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
        flat(&self.stdout).contains(&flat(text)) || flat(&self.stderr).contains(&flat(text))
    }
}
