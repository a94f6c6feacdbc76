//! The files of statements and editorials, one or more for each language.

use std::path::{Path, PathBuf};

use crate::{Result, files};

/// One `statement.LANG.EXTENSION` or `editorial.LANG.EXTENSION` file.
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

/// The files named `STEM.LANG.EXTENSION`.
pub(crate) fn find(folder: &Path, stem: &str) -> Result<Vec<Statement>> {
    let statement = |path: PathBuf| {
        let name = files::name(&path);
        let (language, extension) = name.strip_prefix(stem)?.strip_prefix('.')?.split_once('.')?;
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
