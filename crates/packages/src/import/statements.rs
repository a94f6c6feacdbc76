//! Adds statements to a draft, with the pictures that they mention.

use jurykit_problem::Result;

use super::content::Content;
use super::draft::Draft;
use super::package::{join, parent, stem_and_extension};

impl Draft<'_> {
    /// Adds the statement at `path` as it is.
    pub fn copy_statement(&mut self, path: &str, language: &str) -> Result<()> {
        let text = if path.ends_with(".pdf") { String::new() } else { self.package.skim(path) };
        self.copy_as(path, &new_name(path, language))?;
        self.copy_mentioned_files(parent(path), &text)
    }

    /// Adds `text`, which the reader has made of the statement at `path`.
    pub fn add_statement(&mut self, path: &str, language: &str, text: &str) -> Result<()> {
        self.package.take(path)?;
        self.add(&new_name(path, language), Content::Made(text.into()));
        self.copy_mentioned_files(parent(path), text)
    }

    fn copy_mentioned_files(&mut self, folder: &str, text: &str) -> Result<()> {
        // At the package's root, the files beside a statement are the whole package.
        if folder.is_empty() {
            return Ok(());
        }
        for path in self.package.below(folder) {
            let relative = &path[folder.len() + 1..];
            let (stem, extension) = stem_and_extension(relative);
            // TeX may leave the extension out.
            let as_in_tex = join(parent(relative), &format!("{stem}}}"));
            let is_mentioned = text.contains(relative) || text.contains(&as_in_tex);
            // These would become settings or tests of the problem.
            let is_reserved = ["toml", "spec", "in", "ans"].contains(&extension)
                || stem == "problem"
                || stem.starts_with("problem.");
            if is_mentioned && !is_reserved {
                self.copy_picture(path, relative)?;
            }
        }
        Ok(())
    }

    /// Each language's folder may have its own copy of a picture, and equal copies become one.
    fn copy_picture(&mut self, path: &str, wanted: &str) -> Result<()> {
        let bytes = self.package.bytes(path)?;
        if let Some(Content::Copy(other)) = self.content_at(wanted)
            && self.package.bytes(other)? == bytes
        {
            return Ok(());
        }
        let given = self.copy_as(path, wanted)?;
        if given != wanted {
            let why = format!("it is renamed to `{given}`; use the new name in the statement");
            self.report.warn(path, why);
        }
        Ok(())
    }
}

fn new_name(path: &str, language: &str) -> String {
    let language = language.replace(|c: char| !c.is_ascii_alphanumeric(), "-");
    format!("statement.{language}.{}", stem_and_extension(path).1)
}
