//! Statements, one or more for each language.

mod document;
mod html;
mod markdown;
mod quotes;
#[cfg(test)]
mod tests;
mod tex;

use std::path::{Path, PathBuf};

use jurykit_spec::Spec;

pub use document::{Document, Image};
pub use tex::{Section, escape_tex};

use crate::{Result, files};

/// One `statement.LANG.EXTENSION` file.
#[derive(Clone, Debug)]
pub struct Statement {
    /// The language's code, such as `en`.
    pub language: String,
    /// What it is written in.
    pub format: Format,
    /// The file.
    pub path: PathBuf,
}

/// What a statement is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Markdown with `$…$` maths, which can be converted.
    Markdown,
    /// A TeX body, passed on as it is.
    Tex,
    /// A page, passed on as it is.
    Html,
    /// A document, passed on as it is.
    Pdf,
}

/// The English Markdown statement, or else the first, as a fragment of [HTML](Document::html).
///
/// Every Markdown statement is read, so that a mistake in any is an error.
pub(crate) fn main_html(statements: &[Statement], spec: Option<&Spec>) -> Result<Option<String>> {
    let mut main = None;
    for statement in statements.iter().filter(|statement| statement.format == Format::Markdown) {
        let document = Document::read(&statement.path, spec)?;
        if main.is_none() || statement.language == "en" {
            main = Some(document);
        }
    }
    main.map(|document| document.html()).transpose()
}

pub(crate) fn find(folder: &Path) -> Result<Vec<Statement>> {
    let statement = |path: PathBuf| {
        let name = files::name(&path);
        let (language, extension) = name.strip_prefix("statement.")?.split_once('.')?;
        let format = match extension {
            "md" => Format::Markdown,
            "tex" => Format::Tex,
            "html" => Format::Html,
            "pdf" => Format::Pdf,
            _ => return None,
        };
        Some(Statement { language: language.to_owned(), format, path })
    };
    Ok(files::list(folder)?.into_iter().filter_map(statement).collect())
}
