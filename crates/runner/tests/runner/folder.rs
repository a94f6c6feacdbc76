//! A folder with a cache, in which tests write, build and run sources.

use jurykit_runner::{
    BuildError, BuildOptions, Builder, Containment, End, Languages, Limits, Program, Request, Run,
    Store, Worker,
};
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;
use std::{fs, thread};
use tempfile::TempDir;

pub const LIMITS: Limits = Limits {
    cpu: Duration::from_secs(10),
    wall: Duration::from_secs(20),
    memory: 256 << 20,
    output: 1 << 20,
};

/// Ends the test, with a notice, unless these programs are installed.
macro_rules! needs {
    ($($tool:expr),+) => {
        if !jurykit_testing::has(&[$($tool),+]) {
            return;
        }
    };
}
pub(crate) use needs;

pub struct Folder {
    pub builder: Builder,
    folder: TempDir,
}

impl Folder {
    pub fn new() -> Folder {
        Folder::with_languages("")
    }

    pub fn with_languages(table: &str) -> Folder {
        let folder = tempfile::Builder::new().prefix("my задача #$(1) ").tempdir().unwrap();
        let mut languages = Languages::builtin();
        languages.extend(table).unwrap();
        Folder {
            builder: Builder::new(
                Store::new(&folder.path().join("cache")),
                languages,
                Containment::On,
            ),
            folder,
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, text: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, text).unwrap();
        path
    }

    pub fn try_build(
        &self,
        name: &str,
        text: impl AsRef<[u8]>,
        options: &BuildOptions,
    ) -> Result<Program, BuildError> {
        self.builder.build(&self.write(name, text), options)
    }

    pub fn build(&self, name: &str, text: impl AsRef<[u8]>) -> Program {
        self.try_build(name, text, &BuildOptions::default())
            .unwrap_or_else(|error| panic!("{error}"))
    }

    pub fn refusal(&self, name: &str, text: &str, options: &BuildOptions) -> String {
        match self.try_build(name, text, options) {
            Err(BuildError::Compile(message)) => message,
            other => panic!("{text} gave {other:?}"),
        }
    }
}

pub fn trusted() -> BuildOptions {
    BuildOptions { trusted: true, ..BuildOptions::default() }
}

pub fn run(program: &Program, stdin: &str) -> Run {
    run_within(program, stdin, LIMITS)
}

pub fn run_within(program: &Program, stdin: &str, limits: Limits) -> Run {
    Worker::new(Containment::On)
        .run(&Request { stdin: stdin.as_bytes(), ..Request::new(program, limits) })
        .unwrap()
}

pub fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

/// What a run that must succeed printed.
#[track_caller]
pub fn output(run: Run) -> String {
    assert_eq!(run.end, End::Exited(0), "{}", text(&run.stderr));
    text(&run.stdout)
}

/// A command that runs the calling test again, in a process of its own.
pub fn this_test(executable: PathBuf) -> Command {
    let mut command = Command::new(executable);
    command.args(["--exact", "--nocapture", thread::current().name().unwrap()]);
    command
}
