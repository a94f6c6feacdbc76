//! Builds a source, and runs it contained and measured. Internal to jurykit: no stable API.
//!
//! A [`Builder`] turns a source into a [`Program`], through a cache. A [`Worker`] runs it
//! under [`Limits`], and tells how the [`Run`] ended. Nothing here knows of problems or
//! verdicts, and all `unsafe` code is in the module `os`.
//!
//! ```
//! use jurykit_runner::{BuildOptions, Builder, End, Languages, Limits, Request, Worker};
//! use std::time::Duration;
//!
//! let folder = tempfile::tempdir()?;
//! let source = folder.path().join("hello.rs");
//! std::fs::write(&source, r#"fn main() { println!("hello") }"#)?;
//! let builder = Builder::new(&folder.path().join("cache"), Languages::builtin(), true);
//! let program = builder.build(&source, &BuildOptions::default())?;
//!
//! let (cpu, wall) = (Duration::from_secs(1), Duration::from_secs(3));
//! let limits = Limits { cpu, wall, memory: 256 << 20, output: 1 << 20 };
//! let run = Worker::new(true).run(&Request::new(&program, limits))?;
//! assert_eq!((run.end, &run.stdout[..]), (End::Exited(0), &b"hello\n"[..]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod build;
mod digest;
mod language;
#[allow(unsafe_code)]
mod os;
mod program;
mod run;

pub use build::{BuildError, BuildOptions, Builder, Toolchain};
pub use digest::Digest;
pub use language::{Language, Languages};
pub use os::{Protection, protections};
pub use program::Program;
pub use run::{Arg, Dialogue, End, Limits, Request, Run, Stop, Worker};
