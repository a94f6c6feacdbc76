//! The pictures that a statement shows.

use std::path::{Path, PathBuf};

use base64::Engine;
use jurykit_problem::{Result, files};

/// A picture that a statement shows.
#[derive(Clone, Debug)]
pub struct Image {
    /// Its path from the statement's folder, which it never leaves.
    pub name: String,
    /// The file.
    pub path: PathBuf,
    media_type: &'static str,
}

impl Image {
    /// The picture that `url` names, if it is a file in or below the statement's folder.
    pub(crate) fn find(statement: &Path, url: &str) -> Option<Image> {
        let name = url.trim_start_matches("./");
        let path = statement.with_file_name(name);
        let media_type = match path.extension()?.to_ascii_lowercase().to_str()? {
            "png" => "image/png",
            "jpg" | "jpeg" => "image/jpeg",
            "gif" => "image/gif",
            "svg" => "image/svg+xml",
            _ => return None,
        };
        // These characters mean the same in a URL, in TeX and in an archive.
        let is_plain = |c: char| c.is_alphanumeric() || "-_.".contains(c);
        let is_safe = |part: &str| !part.is_empty() && part != ".." && part.chars().all(is_plain);
        let is_found = name.split('/').all(is_safe) && path.is_file();
        is_found.then(|| Image { name: name.to_owned(), path, media_type })
    }

    /// The picture itself, for a page that loads nothing.
    pub(crate) fn data_url(&self) -> Result<String> {
        let data = base64::engine::general_purpose::STANDARD.encode(files::read(&self.path)?);
        Ok(format!("data:{};base64,{data}", self.media_type))
    }
}
