//! Builds a source, and runs it contained and measured. Internal to jurykit: no stable API.
//!
//! A [`Builder`] turns a source into a [`Program`], through the [`Store`]. A [`Worker`] runs it
//! under [`Limits`], and tells how the [`Run`] ended. Nothing here knows of problems or
//! verdicts, and all `unsafe` code is in the module `os` and in `embedded/native`.
//!
//! ```
//! use jurykit_runner::{BuildOptions, Builder, Containment, Languages, Store};
//! use jurykit_runner::{End, Limits, Request, Worker};
//! use std::time::Duration;
//!
//! let folder = tempfile::tempdir()?;
//! let source = folder.path().join("hello.rs");
//! std::fs::write(&source, r#"fn main() { println!("hello") }"#)?;
//! let store = Store::new(&folder.path().join("cache"));
//! let builder = Builder::new(store, Languages::builtin(), Containment::On);
//! let program = builder.build(&source, &BuildOptions::default())?;
//!
//! let cpu = Duration::from_secs(1);
//! let wall = Duration::from_secs(3);
//! let limits = Limits { cpu, wall, memory: 256 << 20, output: 1 << 20 };
//! let run = Worker::new(Containment::On).run(&Request::new(&program, limits))?;
//! assert_eq!((run.end, &run.stdout[..]), (End::Exited(0), &b"hello\n"[..]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod build;
mod build_error;
mod digest;
mod error;
mod files;
pub mod java;
mod language;
mod linking;
#[allow(unsafe_code)]
mod os;
mod pace;
mod program;
mod run;
mod source;
mod store;
mod template;
mod tool;
mod trace;

// Public for the fuzz targets.
pub use build::{BuildOptions, Builder, Toolchain};
#[doc(hidden)]
pub use build::{c::starts_by_including_everything, native::prerequisites};
pub use build_error::BuildError;
pub use digest::Digest;
pub use error::Error;
pub use files::{Grader, Links, ProgramFile, ProgramFiles};
pub use language::{Language, Languages, Syntax};
pub use os::{Protection, lift_own_limits, protections};
pub use pace::{Start, Way};
pub use program::Program;
pub use run::{
    Arg, Containment, Dialogue, End, Folder, Limits, Request, Run, Stop, Worker,
    check_memory_ceiling,
};
pub use source::Source;
pub use store::{Blob, Store};
pub use trace::{Branch, Comparison, Trace};
