//! Views of results: JSON, terminal text, CSV and HTML. Internal to jurykit.
//!
//! Nothing here runs a program or opens a file. A result may have been saved on another machine,
//! and holds contestants' text, so every view escapes all strings and trusts no index or count.

mod html;
mod json;
mod spreadsheet;
mod terminal;
mod wording;

pub use html::html;
pub use json::json;
pub use spreadsheet::csv;
pub use terminal::{contest_lines, document_text, harmless, notice, text};
