//! All that is known of a build before it is made.

use super::cargo_binary::CargoBinary;
use crate::pace::Pace;
use crate::program::{BINARY, Built, Product};
use crate::store::Entry;
use crate::tool::Tool;
use crate::{BuildError, Containment, Digest, Language, Program, Source};
use jurykit_text::inner_path;
use std::ffi::OsString;
use std::io;
use std::path::PathBuf;
use std::sync::Arc;

/// An object file; empty on systems that it was not written for.
pub(super) const SERVERS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/servers.o"));
const SERVERS_WITH_TRACER: &[u8] =
    include_bytes!(concat!(env!("OUT_DIR"), "/servers_with_tracer.o"));

/// For Python: the script that adds tracing to a program, and the module that the program then calls.
pub(super) const ADD_TRACING: &str = include_str!("../../embedded/add_tracing.py");
pub(super) const TRACER: &str = include_str!("../../embedded/tracer.py");

/// Raised when builds that are already in users' caches can no longer be trusted.
const RULES: u32 = 3;

/// A program's description, or the compiler's message.
pub(super) type Outcome = Result<Product, String>;

/// A file of the program, as it was read for this build.
pub(super) struct BuildFile {
    /// Its path in the build's folder.
    pub name: String,
    pub source: Source,
    /// Whether it is in the program's language, unlike a header or data.
    pub is_source: bool,
    pub is_graders: bool,
}

impl BuildFile {
    /// Its name without its folders.
    pub fn file_name(&self) -> &str {
        inner_path::name(&self.name)
    }
}

/// All that is known of a build before it is made.
pub(super) struct Recipe<'a> {
    /// The entry point comes first.
    pub files: Vec<BuildFile>,
    pub language: &'a Language,
    pub compiler: Option<Arc<Tool>>,
    pub interpreter: Option<Arc<Tool>>,
    pub package: Option<CargoBinary>,
    pub sanitize: bool,
    pub traced: bool,
    pub trusted: bool,
    /// Where it may find other files, in order. Empty unless it is trusted.
    pub search: Vec<PathBuf>,
}

impl Recipe<'_> {
    pub fn entry(&self) -> &BuildFile {
        &self.files[0]
    }

    pub fn sources(&self) -> impl Iterator<Item = &BuildFile> {
        self.files.iter().filter(|file| file.is_source)
    }

    pub fn has_grader(&self) -> bool {
        self.entry().is_graders
    }

    /// Whether it only checks a grader, with no solution.
    pub fn is_grader_alone(&self) -> bool {
        self.files.iter().all(|file| file.is_graders)
    }

    /// Only the compiler of a contestant's source is contained.
    pub fn is_contained(&self, containment: Containment) -> bool {
        containment == Containment::On && !self.trusted
    }

    /// What is linked into it, if it is native.
    pub fn servers(&self) -> &'static [u8] {
        if self.traced { SERVERS_WITH_TRACER } else { SERVERS }
    }

    pub fn sanitizer_flags(&self) -> Vec<OsString> {
        if !self.sanitize {
            return Vec::new();
        }
        self.language.sanitize.0.iter().map(OsString::from).collect()
    }

    /// Holds no folder's name, so equal sources in two places share a build.
    pub fn digest(&self, containment: Containment) -> io::Result<Digest> {
        let Language { family, build, run, sanitize, environment, read, out_of_memory, .. } =
            self.language;
        let tools =
            [&self.compiler, &self.interpreter].map(|tool| tool.as_ref().map(|it| it.identity));
        let names: Vec<_> = self.files.iter().map(|file| (&file.name, file.is_graders)).collect();
        let settings = serde_json::to_vec(&(
            (env!("CARGO_PKG_VERSION"), RULES),
            (family, build, run, environment, read, out_of_memory),
            (self.sanitize.then_some(sanitize), self.trusted, self.is_contained(containment)),
            (tools, names, self.package.as_ref().map(|binary| &binary.name)),
        ))?;
        let tracing = if self.traced { [ADD_TRACING, TRACER].concat() } else { String::new() };
        let texts = self.files.iter().map(|file| &file.source.text[..]);
        Ok(Digest::of_parts(
            [&settings, self.servers(), tracing.as_bytes()].into_iter().chain(texts),
        ))
    }

    pub fn program(
        &self,
        key: Digest,
        entry: Entry,
        outcome: Outcome,
    ) -> Result<Program, BuildError> {
        let product = outcome.map_err(BuildError::Compile)?;
        let texts: Vec<&[u8]> = self.files.iter().map(|file| &file.source.text[..]).collect();
        Ok(Program(Arc::new(Built {
            key,
            name: self.entry().name.clone(),
            language: self.language.clone(),
            binary: entry.folder.join(BINARY),
            entry,
            pace: Pace::of(self.language, product.linking, &texts.concat()),
            product,
            interpreter: self.interpreter.clone(),
            sanitized: self.sanitize,
            traced: self.traced,
        })))
    }
}
