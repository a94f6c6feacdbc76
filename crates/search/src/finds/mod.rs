//! What becomes of a failing input: it is shrunk, saved, and perhaps kept as a test.

pub(crate) mod find;
pub(crate) mod keep;
pub(crate) mod outvoted;
pub(crate) mod save;
pub(crate) mod shrink_find;
pub(crate) mod slowest;
