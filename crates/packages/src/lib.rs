//! Export to and import from judges' package formats.
//!
//! Internal to jurykit: this API may change in any release.

mod export;
mod import;
mod language_names;
mod xml;

#[doc(hidden)]
pub use export::fuzzing;
pub use export::{Audience, Exporter, Format, format_named};
pub use import::{Imported, OnLoss, import};
