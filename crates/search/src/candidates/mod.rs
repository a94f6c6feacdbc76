//! The programs under test: building them, and what each is expected to do.

pub(crate) mod build;
pub(crate) mod candidate;
