//! Statements, one or more for each language.

mod document;
mod html;
mod quotes;
#[cfg(test)]
mod tests;
mod tex;

use std::path::{Path, PathBuf};

pub use document::{Document, Image, Section};
pub use html::escape_html;
pub use tex::escape_tex;

use crate::{Problem, Result, files};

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

impl Problem {
    /// The English Markdown statement, or else the first, as a fragment of [HTML](Document::html).
    ///
    /// Every Markdown statement is read, so that a mistake in any is an error.
    pub fn statement_html(&self) -> Result<Option<String>> {
        let mut documents = Vec::new();
        for statement in
            self.statements.iter().filter(|statement| statement.format == Format::Markdown)
        {
            documents.push((
                statement.language != "en",
                Document::read(&statement.path, self.spec.as_ref())?,
            ));
        }
        documents
            .iter()
            .min_by_key(|(foreign, _)| *foreign)
            .map(|(_, document)| document.html())
            .transpose()
    }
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
