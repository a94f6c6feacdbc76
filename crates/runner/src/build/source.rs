//! A source as people save it, made fit for its compiler.

use super::BuildError;
use super::error::about;
use crate::language::Family;
use std::path::{self, Path, PathBuf};
use std::{fs, io};

const MAX_BYTES: u64 = 64 << 20;

/// Windows-1251 from 0x80 to 0xBF. The rest is the Russian alphabet in order.
const WINDOWS_1251: &str =
    "ЂЃ‚ѓ„…†‡€‰Љ‹ЊЌЋЏђ‘’“”•–—\u{98}™љ›њќћџ\u{a0}ЎўЈ¤Ґ¦§Ё©Є«¬\u{ad}®Ї°±Ііґµ¶·ё№є»јЅѕї";

pub(super) struct Source {
    pub path: PathBuf,
    /// The file's name, in characters that no tool takes for anything else.
    pub name: String,
    pub text: Vec<u8>,
    saved: Vec<u8>,
}

impl Source {
    pub fn read(path: &Path, family: Family) -> Result<Source, BuildError> {
        let metadata = fs::metadata(path).map_err(about("read", path))?;
        if !metadata.is_file() {
            return Err(about("read", path)(io::Error::other("it is not a file")).into());
        }
        if metadata.len() > MAX_BYTES {
            return Err(BuildError::Compile(format!("the source is over {} MiB", MAX_BYTES >> 20)));
        }
        let saved = fs::read(path).map_err(about("read", path))?;
        Ok(Source {
            path: path::absolute(path)?,
            name: plain_name(path),
            text: decode(&saved, family),
            saved,
        })
    }

    /// Whether it was saved as UTF-8, with or without a byte-order mark.
    pub fn is_utf8(&self) -> bool {
        str::from_utf8(&self.saved).is_ok()
    }

    pub fn is_current(&self) -> bool {
        fs::read(&self.path).is_ok_and(|now| now == self.saved)
    }
}

fn plain_name(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let plain = |(index, c): (usize, char)| {
        if c.is_ascii_alphanumeric() || (c == '-' && index > 0) { c } else { '_' }
    };
    let stem: String = stem.chars().take(100).enumerate().map(plain).collect();
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    // Compilers know `.C` as C++, but not `.CPP`.
    format!(
        "{stem}.{}",
        if extension.len() > 1 { extension.to_lowercase() } else { extension.into() }
    )
}

/// Drops a byte-order mark, and turns UTF-16 into UTF-8. Other text that is not UTF-8 is
/// taken for Windows-1251, where the compiler would refuse it.
fn decode(saved: &[u8], family: Family) -> Vec<u8> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<_> = bytes.as_chunks().0.iter().copied().map(unit).collect();
        String::from_utf16_lossy(&units).into_bytes()
    };
    let text = match saved {
        [0xFF, 0xFE, rest @ ..] => return utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => return utf16(rest, u16::from_be_bytes),
        [0xEF, 0xBB, 0xBF, rest @ ..] | rest => rest,
    };
    let needs_unicode = match family {
        Family::Rust | Family::Java => true,
        Family::Python => !declares_encoding(text),
        Family::C | Family::Plain => false,
    };
    if !needs_unicode || str::from_utf8(text).is_ok() {
        return text.to_vec();
    }
    let upper_half: Vec<char> = WINDOWS_1251.chars().chain('А'..='я').collect();
    let letter = |&byte: &u8| {
        if byte < 0x80 { byte.into() } else { upper_half[usize::from(byte - 0x80)] }
    };
    text.iter().map(letter).collect::<String>().into_bytes()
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
        assert_eq!(decode(saved, Family::Java), "ЂЁё№їАя".as_bytes());
        assert_eq!(decode(saved, Family::C), saved);
        let declared = b"# coding: latin-1\n'\xe9'";
        assert_eq!(decode(declared, Family::Python), declared);
    }

    #[test]
    fn a_name_cannot_pass_for_an_option() {
        assert_eq!(plain_name("x/-o a-я.b.CPP".as_ref()), "_o_a-__b.cpp");
        assert_eq!(plain_name("@list.C".as_ref()), "_list.C");
    }
}
