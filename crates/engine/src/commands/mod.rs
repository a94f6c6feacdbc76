//! The work of the commands that need no search, with a module for each.

pub(crate) mod diff;
pub(crate) mod generate;
pub(crate) mod infer;
pub(crate) mod judge;
pub(crate) mod run;
pub(crate) mod validate;
pub(crate) mod verify;
