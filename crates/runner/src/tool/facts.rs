//! Asking a compiler or an interpreter where it really is, and what it needs.

use crate::language::Family;
use crate::os::Launch;
use crate::{End, Limits, Worker};
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::os::unix::fs::MetadataExt;
use std::path::{self, Path, PathBuf};
use std::time::Duration;
use std::{env, fs, io};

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

/// Which tool it is, as far as that decides how to ask it.
#[derive(Clone, Copy, Debug)]
pub(super) enum Kind {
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
    pub fn of(tool: &Path, family: Family) -> Kind {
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

/// What a tool tells of itself.
#[derive(Default)]
pub(super) struct Facts {
    /// The executable that a shim stands for.
    pub real_path: Option<PathBuf>,
    pub version: Option<String>,
    /// Other installations that it uses, each as the folder above its `bin`.
    pub homes: Vec<PathBuf>,
    /// What else it must be able to read.
    pub readable: Vec<OsString>,
    pub environment: BTreeMap<String, String>,
    pub links_statically: bool,
}

impl Facts {
    /// Returns `None` for a shim with nothing behind it.
    pub fn of(tool: &Path, kind: Kind, worker: &mut Worker) -> io::Result<Option<Facts>> {
        let arguments = kind.question(tool);
        let answer =
            if arguments.is_empty() { Some(String::new()) } else { ask(worker, tool, arguments)? };
        let Some(answer) = answer else { return Ok(None) };
        let lines: Vec<&str> = answer.lines().map(str::trim).collect();
        Ok(Some(match (kind, lines.as_slice()) {
            (Kind::C, [version, ..]) => {
                let links_statically = has_static_libc(worker, tool)?;
                Facts { links_statically, ..Facts::new(None, version) }
            }
            (Kind::Rust, [sysroot, ..]) => Facts::of_rust(tool, sysroot.as_ref(), worker)?,
            (Kind::Python, [executable, version, prefix, base, user_base, user_packages, ..]) => {
                Facts {
                    homes: vec![prefix.into(), base.into()],
                    readable: vec![user_packages.into()],
                    environment: [("PYTHONUSERBASE".into(), (*user_base).into())].into(),
                    ..Facts::new(Some(executable.into()), version)
                }
            }
            (Kind::Java, properties) => Facts::of_java(tool, properties),
            (Kind::Kotlin, _) => {
                // Conda's `kotlinc` is a wrapper that needs the user's environment.
                let real_path = home_of(tool).map(|home| home.join("libexec/kotlin/bin/kotlinc"));
                Facts { real_path, ..Facts::default() }
            }
            (Kind::Go, [root, version, ..]) => {
                let real_path = Path::new(root).join("bin/go");
                Facts { readable: vec![root.into()], ..Facts::new(Some(real_path), version) }
            }
            (Kind::Node, [executable, version, ..]) => Facts::new(Some(executable.into()), version),
            (Kind::Pascal, [version, ..]) => Facts::new(None, &format!("Free Pascal {version}")),
            _ => Facts::default(),
        }))
    }

    fn new(real_path: Option<PathBuf>, version: &str) -> Facts {
        Facts { real_path, version: Some(version.into()), ..Facts::default() }
    }

    fn of_rust(tool: &Path, sysroot: &Path, worker: &mut Worker) -> io::Result<Facts> {
        let version = ask(worker, tool, &["--version"])?.unwrap_or_default();
        let version = version.lines().next().unwrap_or_default();
        let mut facts = Facts::new(Some(namesake_in(sysroot, tool)), version);
        if let Some(linker) = search_path("cc") {
            facts.links_statically = has_static_libc(worker, &linker)?;
            facts.homes.extend(home_of(&linker));
        }
        Ok(facts)
    }

    fn of_java(tool: &Path, properties: &[&str]) -> Facts {
        let property = |name| properties.iter().find_map(|line| line.strip_prefix(name));
        let version = format!("Java {}", property("java.version = ").unwrap_or("?"));
        let mut facts = Facts::new(None, &version);
        if let Some(home) = property("java.home = ").map(Path::new) {
            facts.real_path = Some(namesake_in(home, tool));
            // Distributions keep the configuration elsewhere, behind links.
            for folder in ["conf", "lib"] {
                linked_files(&home.join(folder), &mut facts.readable);
            }
        }
        facts
    }
}

/// The tool of the same name in an installation.
fn namesake_in(home: &Path, tool: &Path) -> PathBuf {
    home.join("bin").join(tool.file_name().unwrap_or_default())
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
pub(super) fn home_of(tool: &Path) -> Option<PathBuf> {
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
