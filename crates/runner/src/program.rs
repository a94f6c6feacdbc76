//! What a build yields, and how to start it.

use crate::language::Family;
use crate::linking::{Linkage, Linking};
use crate::pace::{Pace, Start, Way};
use crate::store::Entry;
use crate::tool::Tool;
use crate::{Digest, Language};
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The file name of a compiled program, in its build's folder.
pub(crate) const BINARY: &str = "program";

/// A built source, ready to run. Cheap to clone.
#[derive(Clone, Debug)]
pub struct Program(pub(crate) Arc<Built>);

#[derive(Clone, Debug)]
pub(crate) struct Built {
    pub key: Digest,
    /// The name of the entry point's own file.
    pub name: String,
    pub language: Language,
    pub entry: Entry,
    pub binary: PathBuf,
    pub product: Product,
    pub interpreter: Option<Arc<Tool>>,
    pub sanitized: bool,
    pub traced: bool,
    pub pace: Pace,
}

/// What only the build can tell about a program.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Product {
    /// The name of the entry point's copy in the build's folder.
    pub source: String,
    /// The names there of the sources that are not a grader's.
    pub own_sources: Vec<String>,
    /// The Java class that has `main`.
    pub class: String,
    pub linking: Linking,
}

impl Program {
    /// Changes with the source, all that it includes or imports, the tools and their flags.
    pub fn key(&self) -> Digest {
        self.0.key
    }

    /// The same build, run with one more variable in its environment. It has a key of its own.
    pub fn with_variable(&self, name: &str, value: &str) -> Program {
        let mut built = Built::clone(&self.0);
        built.key = Digest::of_parts([built.key.as_ref(), name.as_bytes(), value.as_bytes()]);
        built.language.environment.insert(name.to_owned(), value.to_owned());
        Program(Arc::new(built))
    }

    /// The language that it is written in.
    pub fn language(&self) -> &Language {
        &self.0.language
    }

    /// The copies of the sources that it was built from, without those of a grader.
    pub fn sources(&self) -> Vec<PathBuf> {
        self.0.product.own_sources.iter().map(|name| self.0.entry.folder.join(name)).collect()
    }

    /// Whether its runs leave a [`Trace`](crate::Trace).
    pub fn is_traced(&self) -> bool {
        self.0.traced
    }

    /// The quickest way in which it starts, as far as its runs have shown.
    pub fn way(&self) -> Way<'_> {
        self.0.pace.way()
    }

    /// The same as [`Program::way`], unless none of its cases could take that way.
    pub fn way_taken(&self) -> Way<'_> {
        self.0.pace.way_taken()
    }

    /// Keeps it, and its clones, from starting in any way that is quicker than `start`.
    pub fn slow_to(&self, start: Start, reason: &str) {
        self.0.pace.slow_to(start, reason);
    }

    /// The executable, if it is linked statically, and so runs on another machine.
    pub fn static_binary(&self) -> Option<&Path> {
        match self.0.product.linking.linkage {
            Linkage::Static => Some(&self.0.binary),
            Linkage::Dynamic => None,
        }
    }
}

impl Built {
    pub fn source(&self) -> PathBuf {
        self.entry.folder.join(&self.product.source)
    }

    /// What it wrote to standard error, with its files' own names where a traceback has their copies'.
    pub fn with_source_name(&self, stderr: Vec<u8>) -> Vec<u8> {
        match str::from_utf8(&stderr) {
            Ok(text) if text.contains(&self.product.source) => {
                let text = text.replace(&*self.source().to_string_lossy(), &self.name);
                text.replace(&format!("{}/", self.entry.folder.display()), "").into_bytes()
            }
            _ => stderr,
        }
    }

    /// `memory` is the limit in bytes, which some runtimes have to be told.
    pub fn command(&self, memory: u64) -> Vec<OsString> {
        let mebibytes = (memory >> 20).clamp(1, 1 << 20);
        let mut command = self.language.run.fill(&[
            ("source", self.source().as_ref()),
            ("binary", self.binary.as_ref()),
            ("folder", self.entry.folder.as_ref()),
            ("class", self.product.class.as_ref()),
            ("memory", mebibytes.to_string().as_ref()),
            // The JVM refuses a larger stack.
            ("stack", mebibytes.min(1024).to_string().as_ref()),
        ]);
        if let Some(interpreter) = &self.interpreter {
            command[0].clone_from(&interpreter.path);
        }
        command
    }

    pub fn environment(&self) -> Vec<(OsString, OsString)> {
        let mut variables = vec![("PATH", "/usr/local/bin:/usr/bin:/bin"), ("ONLINE_JUDGE", "1")];
        // Without it, the JVM and PyPy cannot open a path that is not ASCII.
        variables.push(("LC_CTYPE", "C.UTF-8"));
        if self.sanitized {
            // The leak check needs ptrace, and a leak is no fault in a contest.
            variables.push(("ASAN_OPTIONS", "detect_leaks=0"));
        }
        if self.language.family == Family::Python {
            variables.extend([
                // The order of a set must not change from run to run.
                ("PYTHONHASHSEED", "0"),
                ("PYTHONUTF8", "1"),
                ("PYTHONDONTWRITEBYTECODE", "1"),
                ("OMP_NUM_THREADS", "1"),
            ]);
        }
        let of_tool = self.interpreter.iter().flat_map(|tool| &tool.environment);
        let configured = of_tool.chain(&self.language.environment);
        variables.extend(configured.map(|(name, value)| (name.as_str(), value.as_str())));
        variables.into_iter().map(|(name, value)| (name.into(), value.into())).collect()
    }

    /// What it may read besides the system's folders.
    pub fn readable(&self) -> Vec<OsString> {
        let mut paths = vec![self.entry.folder.clone().into()];
        paths.extend(self.interpreter.iter().flat_map(|tool| tool.installation.clone()));
        paths.extend(self.language.read.iter().map(OsString::from));
        // Sanitizers read their options and the memory map there.
        if self.sanitized {
            paths.push("/proc/self".into());
        }
        paths
    }

    /// Whether its resident size says more about its runtime than about the program.
    pub fn has_heavy_runtime(&self) -> bool {
        self.language.out_of_memory.is_some()
            || (self.sanitized && self.language.family == Family::C)
    }
}
