//! Bytes as people save them, text made safe for other languages, and the small pieces of text
//! handling that several crates need.
//!
//! Internal to jurykit: this API may change in any release. What setters' own checkers may use is
//! in `jurykit_checkers::text`.

pub mod code;
mod data;
mod decode;
mod escape;
pub mod inner_path;
mod lines;
mod litter;
mod message;

pub use data::{
    SavingFlaw, is_marked_utf16, looks_like_utf16, replaced, saving_flaw, to_lf, token_ranges,
    without_mark,
};
pub use decode::{Editable, NotUtf8, decode, decode_lossy, source_as_utf8};
pub use escape::{cpp_literal, escape_html, escape_invalid, is_barred_from_markup};
pub use jurykit_checkers::text::tokens;
pub use lines::{count_newlines, line_at, line_start};
pub use litter::is_litter;
pub use message::{first_of, shell_line, some_of};
