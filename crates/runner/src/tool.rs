//! Finding the real compiler or interpreter behind a name.
//!
//! A version manager's shim is slow, and cannot work when contained. So each tool is asked
//! once where it lives, and the answer is kept until something that bears on it changes.

use crate::BuildError;
use crate::language::Family;
use crate::os::Launch;
use crate::store::{Shelf, Store};
use crate::{Digest, End, Limits, Worker};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashMap};
use std::ffi::OsString;
use std::os::unix::{ffi::OsStrExt, fs::MetadataExt};
use std::path::{self, Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;
use std::{env, fs, io};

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

/// Generous, since a version manager may install the tool when it is first asked.
const LIMITS: Limits = Limits {
    cpu: Duration::from_secs(120),
    wall: Duration::from_secs(120),
    memory: 8 << 30,
    output: 4 << 30,
};

const ASK_PYTHON: &str = "import site, sys
print(sys.executable, '%s %d.%d.%d' % (sys.implementation.name, *sys.version_info[:3]),
      sys.prefix, sys.base_prefix, site.getuserbase(), site.getusersitepackages(), sep='\\n')";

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

/// Which tool it is, as far as that decides how to ask it.
#[derive(Clone, Copy, Debug)]
enum Kind {
    C,
    Rust,
    Python,
    Java,
    Kotlin,
    Go,
    Node,
    Pascal,
    Unknown,
}

impl Kind {
    fn of(tool: &Path, family: Family) -> Kind {
        match (family, tool.file_name().and_then(|name| name.to_str())) {
            (Family::C, _) => Kind::C,
            (Family::Rust, _) => Kind::Rust,
            (Family::Python, _) => Kind::Python,
            (Family::Java, _) | (_, Some("java")) => Kind::Java,
            (_, Some("kotlinc")) => Kind::Kotlin,
            (_, Some("go")) => Kind::Go,
            (_, Some("node")) => Kind::Node,
            (_, Some("fpc")) => Kind::Pascal,
            _ => Kind::Unknown,
        }
    }

    /// The arguments that make the tool tell its version and its place.
    fn question(self, tool: &Path) -> &'static [&'static str] {
        match self {
            Kind::C => &["--version"],
            Kind::Rust => &["--print=sysroot"],
            Kind::Python => &["-E", "-c", ASK_PYTHON],
            Kind::Java if tool.ends_with("javac") => &["-J-XshowSettings:properties", "-version"],
            Kind::Java => &["-XshowSettings:properties", "-version"],
            Kind::Go => &["env", "GOROOT", "GOVERSION"],
            Kind::Node => &["--print", "process.execPath + '\\n' + process.version"],
            Kind::Pascal => &["-iV"],
            // Kotlin's compiler takes seconds to tell its version.
            Kind::Kotlin | Kind::Unknown => &[],
        }
    }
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
                let tool = Tool::question(&found, kind, worker)?.ok_or_else(missing)?;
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

    /// Asks a tool about itself. Returns `None` for a shim with nothing behind it.
    fn question(found: &Path, kind: Kind, worker: &mut Worker) -> io::Result<Option<Tool>> {
        let arguments = kind.question(found);
        let answer =
            if arguments.is_empty() { Some(String::new()) } else { ask(worker, found, arguments)? };
        answer.map(|answer| Tool::from_answer(found, kind, &answer, worker)).transpose()
    }

    /// Works out where a tool really is, and what it must be able to read.
    fn from_answer(
        found: &Path,
        kind: Kind,
        answer: &str,
        worker: &mut Worker,
    ) -> io::Result<Tool> {
        let mut tool = Tool {
            path: found.into(),
            version: "version unknown".into(),
            installation: Vec::new(),
            environment: BTreeMap::new(),
            links_statically: false,
            identity: identity(found),
        };
        let name = found.file_name().unwrap_or_default();
        let mut homes = Vec::new();
        let lines: Vec<&str> = answer.lines().map(str::trim).collect();
        let property = |name| lines.iter().find_map(|line| line.strip_prefix(name));
        let mut real = None;
        match (kind, lines.as_slice()) {
            (Kind::C, [version, ..]) => {
                tool.version = (*version).into();
                tool.links_statically = has_static_libc(worker, found)?;
            }
            (Kind::Rust, [sysroot, ..]) => {
                real = Some(Path::new(sysroot).join("bin").join(name));
                let version = ask(worker, found, &["--version"])?.unwrap_or_default();
                tool.version = version.lines().next().unwrap_or_default().into();
                if let Some(linker) = search_path("cc") {
                    tool.links_statically = has_static_libc(worker, &linker)?;
                    homes.extend(home_of(&linker));
                }
            }
            (Kind::Python, [executable, version, prefix, base, user_base, user_packages, ..]) => {
                real = Some(executable.into());
                tool.version = (*version).into();
                homes.extend([prefix, base].map(PathBuf::from));
                tool.installation.push(user_packages.into());
                tool.environment.insert("PYTHONUSERBASE".into(), (*user_base).into());
            }
            (Kind::Java, _) => {
                tool.version = format!("Java {}", property("java.version = ").unwrap_or("?"));
                if let Some(home) = property("java.home = ").map(Path::new) {
                    real = Some(home.join("bin").join(name));
                    // Distributions keep the configuration elsewhere, behind links.
                    for folder in ["conf", "lib"] {
                        linked_files(&home.join(folder), &mut tool.installation);
                    }
                }
            }
            (Kind::Kotlin, _) => {
                // Conda's `kotlinc` is a wrapper that needs the user's environment.
                real = home_of(found).map(|home| home.join("libexec/kotlin/bin/kotlinc"));
            }
            (Kind::Go, [root, version, ..]) => {
                real = Some(Path::new(root).join("bin/go"));
                tool.version = (*version).into();
                tool.installation.push(root.into());
            }
            (Kind::Node, [executable, version, ..]) => {
                real = Some(executable.into());
                tool.version = (*version).into();
            }
            (Kind::Pascal, [version, ..]) => tool.version = format!("Free Pascal {version}"),
            _ => {}
        }
        let path = real.filter(|real| real.is_file()).unwrap_or_else(|| found.into());
        homes.extend(home_of(&path));
        let parts = homes.iter().flat_map(|home| INSTALLED.iter().map(|part| home.join(part)));
        tool.installation
            .extend(parts.chain([path.clone()]).filter(|it| it.exists()).map(PathBuf::into));
        tool.installation.sort();
        tool.installation.dedup();
        Ok(Tool { identity: identity(&path), path: path.into(), ..tool })
    }
}

/// Where `execvp` would find a name.
pub(crate) fn search_path(name: &str) -> Option<PathBuf> {
    let folders = if name.contains('/') {
        ".".into()
    } else {
        env::var_os("PATH").unwrap_or("/usr/bin:/bin".into())
    };
    let executable =
        |path: &PathBuf| fs::metadata(path).is_ok_and(|it| it.is_file() && it.mode() & 0o111 != 0);
    let found = env::split_paths(&folders).map(|folder| folder.join(name)).find(executable)?;
    path::absolute(found).ok()
}

/// Runs a tool as the user would. Returns all that it printed, if it succeeded.
fn ask(worker: &mut Worker, tool: &Path, arguments: &[&str]) -> io::Result<Option<String>> {
    let scratch = worker.scratch()?;
    let launch = Launch {
        command: [tool.into()].into_iter().chain(arguments.iter().map(OsString::from)).collect(),
        environment: env::vars_os().collect(),
        folder: env::current_dir().unwrap_or_else(|_| scratch.path().into()).into(),
        ..Launch::default()
    };
    let run = worker.run_tool(&launch, &scratch, LIMITS)?;
    let printed = String::from_utf8_lossy(&[run.stdout, run.stderr].concat()).into_owned();
    Ok((run.end == End::Exited(0)).then_some(printed))
}

fn has_static_libc(worker: &mut Worker, compiler: &Path) -> io::Result<bool> {
    Ok(ask(worker, compiler, &["-print-file-name=libc.a"])?
        .is_some_and(|path| path.starts_with('/')))
}

/// The folder above the `bin` that a tool is really in.
fn home_of(tool: &Path) -> Option<PathBuf> {
    Some(tool.canonicalize().ok()?.parent()?.parent()?.into())
}

fn linked_files(folder: &Path, found: &mut Vec<OsString>) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        match entry.file_type() {
            Ok(kind) if kind.is_dir() => linked_files(&entry.path(), found),
            Ok(kind) if kind.is_symlink() => {
                found.extend(entry.path().canonicalize().map(PathBuf::into))
            }
            _ => {}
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
