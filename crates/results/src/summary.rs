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
    /// Of `import`.
    Import(ImportResult),
    /// Of `infer --write`.
    Infer {
        /// The spec's path.
        written: String,
    },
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

/// A package that was written.
#[derive(Clone, Debug, Serialize)]
pub struct PackageInfo {
    /// The problem's name.
    pub problem: String,
    /// The ZIP.
    pub path: String,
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
