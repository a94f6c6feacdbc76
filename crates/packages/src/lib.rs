//! Export to and import from judges' package formats.
//!
//! Internal to jurykit: this API may change in any release.

mod import;

pub use import::{Imported, import};
