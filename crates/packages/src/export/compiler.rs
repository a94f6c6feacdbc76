//! What the local compilers can tell of a source before a judge gets it, or make of it.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use jurykit_problem::{Error, Result, files};
use jurykit_runner::{BuildError, BuildOptions, Builder, Program, ProgramFiles};

/// The standard that a C++ source needs. jurykit builds with C++20, but many judges with C++17.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum CppStandard {
    Cpp17,
    Cpp20,
}

impl CppStandard {
    /// The option that makes GCC or Clang use it.
    pub fn flag(self) -> &'static str {
        match self {
            CppStandard::Cpp17 => "-std=gnu++17",
            CppStandard::Cpp20 => "-std=gnu++20",
        }
    }
}

/// What to install if no static binary can be linked.
pub(super) const STATIC_HELP: &str = "export on Linux, with the static libraries of C and C++ \
     installed (`glibc-static` and `libstdc++-static` on Fedora)";

type Built = std::result::Result<Program, BuildError>;

#[derive(Clone, Copy)]
pub(super) struct Compiler<'a>(pub &'a Builder);

impl Compiler<'_> {
    /// Builds a source with no other file beside it, as a judge does.
    pub fn build_alone(self, name: &str, source: &[u8]) -> Built {
        let folder = tempfile::tempdir()?;
        let path = folder.path().join(name);
        fs::write(&path, source)?;
        self.0.build(&path, &BuildOptions { trusted: true, ..BuildOptions::default() })
    }

    /// Builds a program with one source in place of all its own files, and with its grader if any.
    pub fn build_in_place_of(self, files: &ProgramFiles, source: &[u8]) -> Built {
        let folder = tempfile::tempdir()?;
        let mut files = files.clone();
        files.own.truncate(1);
        files.own[0].path = folder.path().join(files::name(&files.own[0].path));
        files.path = files.own[0].path.clone();
        fs::write(&files.path, source)?;
        self.0.build_files(&files, &BuildOptions { trusted: true, ..BuildOptions::default() })
    }

    /// C++20 if the source, which stands alone, is not valid C++17.
    pub fn standard_of(self, source: &[u8]) -> CppStandard {
        // With no compiler to ask, the standard that jurykit itself uses is the safe answer.
        if self.is_cpp17(source).unwrap_or(false) { CppStandard::Cpp17 } else { CppStandard::Cpp20 }
    }

    fn is_cpp17(self, source: &[u8]) -> Option<bool> {
        let compiler = self.0.languages().of(Path::new("source.cpp"))?.compiler()?;
        let file = tempfile::Builder::new().suffix(".cpp").tempfile().ok()?;
        fs::write(&file, source).ok()?;
        let mut command = Command::new(compiler);
        command.args([CppStandard::Cpp17.flag(), "-fsyntax-only", "-DONLINE_JUDGE"]);
        command.arg(file.path()).stdin(Stdio::null());
        Some(command.output().ok()?.status.success())
    }
}

/// The bytes of what was built from `source`, if that is a static Linux binary.
pub(super) fn static_binary(built: Built, source: &Path) -> Result<Option<Vec<u8>>> {
    let failure = |error| Error::new(source, format!("cannot build it for the judge: {error}"));
    let program = built.map_err(failure)?;
    match program.static_binary() {
        Some(binary) if cfg!(target_os = "linux") => files::read(binary).map(Some),
        _ => Ok(None),
    }
}
