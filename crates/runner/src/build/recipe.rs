//! All that is known of a build before it is made.

use super::cargo_binary::CargoBinary;
use crate::pace::Pace;
use crate::program::{BINARY, Built, Product};
use crate::store::Entry;
use crate::tool::Tool;
use crate::{BuildError, Containment, Digest, Language, Program, Source};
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
const RULES: u32 = 2;

/// A program's description, or the compiler's message.
pub(super) type Outcome = Result<Product, String>;

/// All that is known of a build before it is made.
pub(super) struct Recipe<'a> {
    pub source: Source,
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
        let settings = serde_json::to_vec(&(
            (env!("CARGO_PKG_VERSION"), RULES),
            (family, build, run, environment, read, out_of_memory),
            (self.sanitize.then_some(sanitize), self.trusted, self.is_contained(containment)),
            (tools, &self.source.name, self.package.as_ref().map(|binary| &binary.name)),
        ))?;
        let tracing = if self.traced { [ADD_TRACING, TRACER].concat() } else { String::new() };
        Ok(Digest::of_parts([&settings, &self.source.text, self.servers(), tracing.as_bytes()]))
    }

    pub fn program(
        &self,
        key: Digest,
        entry: Entry,
        outcome: Outcome,
    ) -> Result<Program, BuildError> {
        let product = outcome.map_err(BuildError::Compile)?;
        Ok(Program(Arc::new(Built {
            key,
            name: self.source.name.clone(),
            language: self.language.clone(),
            binary: entry.folder.join(BINARY),
            entry,
            pace: Pace::of(self.language, product.linking, &self.source.text),
            product,
            interpreter: self.interpreter.clone(),
            sanitized: self.sanitize,
            traced: self.traced,
        })))
    }
}
