//! What contestants read: statements, their examples and subtasks, and the booklet.
//!
//! A [`Document`] is a Markdown statement with its quotes filled in. It converts to HTML, TeX and
//! plain Markdown. A [`Booklet`] sets documents under their titles and limits, as XHTML. That is
//! the body of its page, and also the data from which `typst` makes its PDF.
//!
//! Internal to jurykit: this API may change in any release.

mod booklet;
mod contents;
mod document;
mod example;
mod footnotes;
mod html;
mod image;
mod interaction;
mod markdown;
mod maths;
mod pdf;
mod quotes;
mod slot;
mod subtasks;
#[cfg(test)]
mod tests;
mod tex;
mod words;

pub use booklet::{Booklet, Chapter, Occasion};
pub use contents::Contents;
pub use document::{Document, preview};
pub use example::Example;
pub use image::Image;
pub use interaction::{Interaction, Speaker};
pub use pdf::{PdfError, pdf};
pub use slot::Slot;
pub use tex::{Section, escape_tex};
