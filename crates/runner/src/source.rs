//! A source as people save it, made fit for its compiler.

use crate::error::about;
use crate::language::Family;
use crate::{BuildError, Languages, Syntax};
use jurykit_text::{is_marked_utf16, source_as_utf8, without_mark};
use std::path::{self, Path, PathBuf};
use std::{fs, io};

/// Judges take sources of some hundred kilobytes; this leaves room for a jury's generated tables.
pub(crate) const MAX_BYTES: u64 = 64 << 20;

/// A source as its compiler gets it. Whatever builds, mutates or exports one reads it this way.
pub struct Source {
    /// Where it is, as an absolute path.
    pub path: PathBuf,
    /// What it is written in.
    pub syntax: Syntax,
    /// Without a byte-order mark. It is UTF-8, unless its compiler takes other bytes as they are.
    pub text: Vec<u8>,
    saved: Vec<u8>,
}

impl Source {
    /// Reads a source, or a header that is in no language of its own.
    pub fn read(path: &Path, languages: &Languages) -> Result<Source, BuildError> {
        let metadata = fs::metadata(path).map_err(about("read", path))?;
        if !metadata.is_file() {
            return Err(about("read", path)(io::Error::other("it is not a file")).into());
        }
        if metadata.len() > MAX_BYTES {
            return Err(BuildError::Compile(format!("the source is over {} MiB", MAX_BYTES >> 20)));
        }
        let saved = fs::read(path).map_err(about("read", path))?;
        let family = languages.of(path).map_or(Family::Plain, |language| language.family);
        Ok(Source {
            path: path::absolute(path)?,
            syntax: languages.syntax_of(path),
            text: for_compiler(&saved, family),
            saved,
        })
    }

    /// Whether it was saved as UTF-8, with or without a byte-order mark.
    pub(crate) fn is_utf8(&self) -> bool {
        str::from_utf8(&self.saved).is_ok()
    }

    /// Whether the file has not been saved again since it was read.
    pub(crate) fn is_current(&self) -> bool {
        fs::read(&self.path).is_ok_and(|now| now == self.saved)
    }
}

/// A source is converted only if its compiler would refuse it. A C program, for one, must print
/// the very bytes that are in its string literals.
fn for_compiler(saved: &[u8], family: Family) -> Vec<u8> {
    let needs_utf8 = match family {
        Family::Rust | Family::Java => true,
        Family::Python => !declares_encoding(&without_mark(saved.to_vec())),
        Family::C | Family::Plain => false,
    };
    if needs_utf8 || is_marked_utf16(saved) {
        source_as_utf8(saved).into_bytes()
    } else {
        without_mark(saved.to_vec())
    }
}

/// Whether Python is told to read the text as something other than UTF-8.
fn declares_encoding(text: &[u8]) -> bool {
    text.split(|&byte| byte == b'\n').take(2).any(|line| {
        let line = String::from_utf8_lossy(line).to_lowercase();
        let declares = line.contains("coding:") || line.contains("coding=");
        line.trim_start().starts_with('#') && declares && !line.contains("utf")
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_1251_is_decoded_only_where_the_compiler_needs_it() {
        let saved = b"\x80\xa8\xb8\xb9\xbf\xc0\xff";
        assert_eq!(for_compiler(saved, Family::Java), "ЂЁё№їАя".as_bytes());
        assert_eq!(for_compiler(saved, Family::C), saved);
        let declared = b"# coding: latin-1\n'\xe9'";
        assert_eq!(for_compiler(declared, Family::Python), declared);
    }
}
