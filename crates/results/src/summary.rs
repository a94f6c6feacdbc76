//! The results of commands that write files or describe the machine.

use serde::Serialize;

/// The result of a command that `report` has no reason to show again. Its fields are JSON keys.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum Summary {
    /// Of `gen --out`.
    Gen {
        /// One for each problem.
        problems: Vec<WrittenTests>,
    },
    /// Of `package`.
    Package {
        /// One for each problem that was packaged.
        packages: Vec<PackageInfo>,
    },
    /// Of `booklet`.
    Booklet(BookletResult),
    /// Of `import`.
    Import(ImportResult),
    /// Of `infer --write`.
    Infer {
        /// The spec's path.
        written: String,
    },
    /// Of `suite`.
    Suite(SuiteResult),
    /// Of `new`.
    New {
        /// The problem's folder.
        folder: String,
        /// The files written there.
        files: Vec<String>,
    },
    /// Of `doctor`.
    Doctor(DoctorResult),
    /// Of `clean`.
    Clean {
        /// The cache's folder.
        #[serde(skip)]
        cache: String,
        /// How much was in it.
        freed_bytes: u64,
    },
}

/// One problem's tests, written as files.
#[derive(Clone, Debug, Serialize)]
pub struct WrittenTests {
    /// The problem's name.
    pub problem: String,
    /// Where they are.
    pub folder: String,
    /// Their names.
    pub tests: Vec<String>,
}

/// The result of `suite`.
#[derive(Clone, Debug, Default, Serialize)]
pub struct SuiteResult {
    /// The problem's name.
    pub problem: String,
    /// The problem's folder.
    pub folder: String,
    /// The tests that it has listed.
    pub added: Vec<AddedTest>,
    /// How many inputs they were chosen from.
    pub inputs: u64,
    /// What became of the mutants.
    pub mutants: MutantTotals,
    /// Time spent, once the listed tests were made.
    pub seconds: f64,
}

/// A test that `suite` has listed.
#[derive(Clone, Debug, Serialize)]
pub struct AddedTest {
    /// Its name.
    pub name: String,
    /// Its pins; `None` if it is a file.
    pub set: Option<String>,
    /// The size of its input.
    pub bytes: u64,
    /// Why it is there.
    pub reason: String,
}

/// What the tests, old and new, do to the mutants of all the right solutions.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct MutantTotals {
    /// Those that a test catches.
    pub killed: u64,
    /// Those that are proven wrong, and that there was no room for a test against.
    pub open: u64,
    /// Those that pass the tests, and that no other input proved wrong.
    pub unproven: u64,
    /// Those that the time ran out for.
    pub untried: u64,
}

/// A package that was written.
#[derive(Clone, Debug, Serialize)]
pub struct PackageInfo {
    /// The problem's name.
    pub problem: String,
    /// The ZIP.
    pub path: String,
}

/// The result of `booklet`.
#[derive(Clone, Debug, Serialize)]
pub struct BookletResult {
    /// The file that was written.
    pub path: String,
    /// Its language's code.
    pub language: String,
    /// What is in it, in order.
    pub problems: Vec<BookletEntry>,
}

/// One problem of a booklet.
#[derive(Clone, Debug, Serialize)]
pub struct BookletEntry {
    /// Its letter, unless it stands alone.
    pub letter: Option<String>,
    /// Its name.
    pub problem: String,
    /// Its title, in the booklet's language.
    pub title: String,
}

/// The result of `import`.
#[derive(Clone, Debug, Serialize)]
pub struct ImportResult {
    /// The problem's new folder.
    pub folder: String,
    /// What the package was.
    pub package_format: String,
    /// How many tests it has.
    pub tests: usize,
    /// How many solutions it has.
    pub solutions: usize,
}

/// The result of `doctor`.
#[derive(Clone, Debug, Serialize)]
pub struct DoctorResult {
    /// Every language in the table.
    pub languages: Vec<LanguageInfo>,
    /// Where the user can change the table.
    #[serde(skip)]
    pub languages_file: Option<String>,
    /// Every protection that containment uses.
    pub protections: Vec<ProtectionInfo>,
    /// The cache's folder.
    pub cache: String,
    /// The most that the cache may hold, such as `4GiB`.
    #[serde(skip)]
    pub cache_cap: String,
}

/// Whether a language can be used on this machine.
#[derive(Clone, Debug, Serialize)]
pub struct LanguageInfo {
    /// Its name in the table.
    pub language: String,
    /// The path and version of its compiler or interpreter, if all its tools are there.
    pub found: Option<String>,
}

/// Whether a protection can be used on this machine.
#[derive(Clone, Debug, Serialize)]
pub struct ProtectionInfo {
    /// Its name.
    pub name: String,
    /// Whether the system has it.
    pub available: bool,
    /// What it protects.
    pub guards: String,
}
