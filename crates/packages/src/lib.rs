//! Export to and import from judges' package formats.
//!
//! Internal to jurykit: this API may change in any release.

mod export;
mod import;

pub use export::{Exported, Format, Test, archive_name, export, export_samples};
pub use import::{Imported, import};
