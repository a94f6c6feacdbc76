//! Views of results: JSON, terminal text, CSV and HTML. Internal to jurykit.
//!
//! Nothing here runs a program or opens a file. A result may have been saved on another machine,
//! and holds contestants' text, so every view escapes all strings and trusts no index or count.

mod document;
mod html;
mod spreadsheet;
mod terminal;
mod wording;

pub use document::Document;
pub use html::html;
pub use spreadsheet::csv;
pub use terminal::{harmless, notice};
