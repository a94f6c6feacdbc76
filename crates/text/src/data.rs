//! Inputs, answers and outputs. These stay bytes, since a program may print anything.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use encoding_rs::{Encoding, UTF_8};
use jurykit_checkers::text::is_blank;

/// Drops a byte-order mark, and turns UTF-16 into UTF-8, exactly as the standard checkers do.
pub fn without_mark(bytes: Vec<u8>) -> Vec<u8> {
    match Encoding::for_bom(&bytes) {
        Some(_) => jurykit_checkers::decode(&bytes).into_owned(),
        None => bytes,
    }
}

/// Turns each CRLF into LF. A lone CR stays.
pub fn to_lf(bytes: &[u8]) -> Cow<'_, [u8]> {
    if !bytes.contains(&b'\r') {
        return Cow::Borrowed(bytes);
    }
    let mut plain = Vec::with_capacity(bytes.len());
    for line in bytes.split_inclusive(|&byte| byte == b'\n') {
        match line.strip_suffix(b"\r\n") {
            Some(content) => {
                plain.extend_from_slice(content);
                plain.push(b'\n');
            }
            None => plain.extend_from_slice(line),
        }
    }
    Cow::Owned(plain)
}

/// Where each token is.
pub fn token_ranges(bytes: &[u8]) -> Vec<Range<usize>> {
    let mut ranges = Vec::new();
    let mut start = 0;
    for run in bytes.chunk_by(|&a, &b| is_blank(a) == is_blank(b)) {
        let end = start + run.len();
        if !is_blank(run[0]) {
            ranges.push(start..end);
        }
        start = end;
    }
    ranges
}

/// A copy with one range replaced.
pub fn replaced(bytes: &[u8], range: Range<usize>, with: &[u8]) -> Vec<u8> {
    [&bytes[..range.start], with, &bytes[range.end..]].concat()
}

/// Something that an editor may do to a test's input, and that no strict validator accepts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SavingFlaw {
    /// The file is UTF-16.
    Utf16,
    /// The file starts with UTF-8's byte-order mark.
    ByteOrderMark,
    /// A line ends in CRLF.
    Crlf {
        /// Where the first CR is.
        offset: usize,
    },
}

impl fmt::Display for SavingFlaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            SavingFlaw::Utf16 => "UTF-16 text",
            SavingFlaw::ByteOrderMark => "a byte-order mark",
            SavingFlaw::Crlf { .. } => "a CRLF line end",
        })
    }
}

/// The first flaw in the way an input was saved.
pub fn saving_flaw(input: &[u8]) -> Option<SavingFlaw> {
    match Encoding::for_bom(input) {
        Some((encoding, _)) if encoding == UTF_8 => Some(SavingFlaw::ByteOrderMark),
        Some(_) => Some(SavingFlaw::Utf16),
        // Looking for one byte is far quicker than looking for two.
        None if !input.contains(&b'\r') => None,
        None => {
            let offset = input.windows(2).position(|pair| pair == b"\r\n")?;
            Some(SavingFlaw::Crlf { offset })
        }
    }
}

/// Whether bytes start with a byte-order mark of UTF-16.
pub fn is_marked_utf16(bytes: &[u8]) -> bool {
    Encoding::for_bom(bytes).is_some_and(|(encoding, _)| encoding != UTF_8)
}

/// Whether bytes that were refused as an input look like UTF-16, with or without its mark.
///
/// Without the mark this is a guess. It may explain a refusal, but must not cause one.
pub fn looks_like_utf16(input: &[u8]) -> bool {
    is_marked_utf16(input)
        || matches!(input, [1..=127, 0, 1..=127, 0, ..] | [0, 1..=127, 0, 1..=127, ..])
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn only_crlf_becomes_lf() {
        assert_eq!(*to_lf(b"a\r\nb\rc\r\r\n\r"), *b"a\nb\rc\r\n\r");
    }

    #[test]
    fn each_saving_flaw_is_named() {
        assert_eq!(saving_flaw(b"1 2\n\r3\n"), None);
        assert_eq!(saving_flaw(b"1\n2\r\n"), Some(SavingFlaw::Crlf { offset: 3 }));
        assert_eq!(saving_flaw(b"\xef\xbb\xbf1\r\n"), Some(SavingFlaw::ByteOrderMark));
        assert_eq!(saving_flaw(b"\xfe\xff\x001"), Some(SavingFlaw::Utf16));
    }

    proptest! {
        #![proptest_config(jurykit_testing::seeded(256))]

        #[test]
        fn tokens_are_those_that_checkers_see(text in "[ab \t\n\x0b\x0c\r]{0,12}") {
            let bytes = text.as_bytes();
            let ours = token_ranges(bytes).into_iter().map(|range| &bytes[range]);
            prop_assert!(ours.eq(jurykit_checkers::text::tokens(bytes)));
        }
    }
}
