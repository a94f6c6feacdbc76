//! The jury's programs: building them, calling them, and reading what they say.
//!
//! `programs` builds them all. `generator`, `validators` and `checker` each call one kind, and
//! `protocol` knows the arguments and exit statuses that other judges have made customary.

pub(crate) mod checker;
mod cms;
pub mod crash;
pub(crate) mod draw;
pub(crate) mod generator;
pub(crate) mod graders;
pub(crate) mod programs;
pub(crate) mod protocol;
pub mod twin;
pub(crate) mod validators;
