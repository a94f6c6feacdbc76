//! Turning the bytes of a manifest, a statement or a source into text.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, WINDOWS_1251};

use crate::line_at;

const UTF8_MARK: &[u8] = b"\xEF\xBB\xBF";

/// A file that is not valid text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NotUtf8 {
    /// The first line that is damaged, counted from 1.
    pub line: usize,
}

/// Reads UTF-8, or UTF-16 that starts with a byte-order mark. The mark is dropped.
pub fn decode(saved: &[u8]) -> Result<Cow<'_, str>, NotUtf8> {
    let (text, _, is_damaged) = UTF_8.decode(saved);
    if is_damaged {
        let intact = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
        return Err(NotUtf8 { line: line_at(intact, intact.len()) });
    }
    Ok(text)
}

/// The same as [`decode`], but what is damaged becomes U+FFFD.
pub fn decode_lossy(saved: &[u8]) -> Cow<'_, str> {
    UTF_8.decode(saved).0
}

/// A program's source as UTF-8, without a byte-order mark.
///
/// A source that is neither UTF-8 nor marked as UTF-16 is read as Windows-1251, which editors on
/// Russian systems still save.
pub fn source_as_utf8(saved: &[u8]) -> String {
    let saved = saved.strip_prefix(UTF8_MARK).unwrap_or(saved);
    let (text, _, _) = unmarked_encoding(saved).decode(saved);
    // A tool that adds a one-byte newline to a UTF-16 file leaves half a character at its end.
    text.trim_end_matches(char::REPLACEMENT_CHARACTER).to_owned()
}

fn unmarked_encoding(bytes: &[u8]) -> &'static Encoding {
    if str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1251 }
}

/// Bytes in any 8-bit encoding, as text that can be changed and turned back into bytes.
///
/// Windows-1251 gives each of the 256 bytes a character of its own. So whatever the true encoding
/// is, the parts of the text that were not changed get their old bytes back.
pub struct Editable {
    /// The text.
    pub text: String,
    encoding: &'static Encoding,
}

impl Editable {
    /// Reads bytes that have no byte-order mark.
    pub fn new(bytes: &[u8]) -> Editable {
        let encoding = unmarked_encoding(bytes);
        let (text, _) = encoding.decode_without_bom_handling(bytes);
        Editable { text: text.into_owned(), encoding }
    }

    /// The bytes of a changed copy of the text, in the encoding of the original.
    pub fn encode(&self, changed: &str) -> Vec<u8> {
        self.encoding.encode(changed).0.into_owned()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn marks_are_obeyed_and_dropped() {
        for saved in [
            &b"\xd0\x941"[..],
            b"\xef\xbb\xbf\xd0\x941",
            b"\xff\xfe\x14\x041\0",
            b"\xfe\xff\x04\x14\x001",
        ] {
            assert_eq!(decode(saved).unwrap(), "Д1");
            assert_eq!(source_as_utf8(saved), "Д1");
        }
    }

    #[test]
    fn damage_is_reported_by_its_line() {
        assert_eq!(decode(b"a\nb\n\xc4\n"), Err(NotUtf8 { line: 3 }));
        assert_eq!(decode_lossy(b"a\xc4"), "a\u{fffd}");
    }

    #[test]
    fn a_source_may_be_windows_1251_or_end_in_half_a_character() {
        assert_eq!(source_as_utf8(b"\x80\x98\xa8\xb8\xb9\xbf\xc0\xff"), "Ђ\u{98}Ёё№їАя");
        assert_eq!(source_as_utf8(b"\xef\xbb\xbf\xc4"), "Д");
        assert_eq!(source_as_utf8(b"\xff\xfe1\0\n"), "1");
    }

    proptest! {
        #![proptest_config(jurykit_testing::seeded(256))]

        #[test]
        fn editable_text_keeps_every_byte(bytes: Vec<u8>) {
            let editable = Editable::new(&bytes);
            prop_assert_eq!(editable.encode(&editable.text), bytes);
        }
    }
}
