//! How bytes are decoded, split and shown. No input makes these functions panic.

use std::borrow::Cow;
use std::fmt::Write;

/// Drops a byte-order mark, and converts UTF-16 that starts with one to UTF-8.
///
/// Anything else, broken UTF-16 included, comes back unchanged.
///
/// ```
/// assert_eq!(*jurykit_checkers::decode(b"\xff\xfe4\x002\x00"), *b"42");
/// ```
pub fn decode(bytes: &[u8]) -> Cow<'_, [u8]> {
    let (rest, unit): (_, fn([u8; 2]) -> u16) = match bytes {
        [0xef, 0xbb, 0xbf, rest @ ..] => return Cow::Borrowed(rest),
        [0xff, 0xfe, rest @ ..] => (rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => (rest, u16::from_be_bytes),
        _ => return Cow::Borrowed(bytes),
    };
    let (pairs, odd) = rest.as_chunks();
    match char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<String, _>>() {
        Ok(text) if odd.is_empty() => Cow::Owned(text.into_bytes()),
        _ => Cow::Borrowed(bytes),
    }
}

/// Whether `byte` parts tokens: a space, tab, line feed, vertical tab, form feed or carriage return.
#[inline]
pub fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

/// The runs of bytes between blanks.
pub fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|&byte| is_blank(byte)).filter(|token| !token.is_empty())
}

/// How many [`tokens`] there are. Several times as fast as walking them.
pub fn count_tokens(text: &[u8]) -> usize {
    let Some((&last, _)) = text.split_last() else {
        return 0;
    };
    // Sums that fit a byte let the compiler count many ends of tokens at once.
    let ends = |(here, next): (&[u8], &[u8])| {
        let ends =
            here.iter().zip(next).map(|(&here, &next)| u8::from(!is_blank(here) & is_blank(next)));
        usize::from(ends.sum::<u8>())
    };
    text.chunks(128).zip(text[1..].chunks(128)).map(ends).sum::<usize>()
        + usize::from(!is_blank(last))
}

/// The lines, without their LF or CRLF. The last needs no line end.
pub fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split_inclusive(|&byte| byte == b'\n').map(without_line_end)
}

pub(crate) fn without_line_end(line: &[u8]) -> &[u8] {
    match line {
        [rest @ .., b'\r', b'\n'] | [rest @ .., b'\n'] => rest,
        _ => line,
    }
}

pub(crate) fn trim_end(text: &[u8]) -> &[u8] {
    let last = text.iter().rposition(|&byte| !is_blank(byte));
    &text[..last.map_or(0, |last| last + 1)]
}

/// Where the first tokens that differ start in `a` and in `b`, or `None` if all tokens agree.
///
/// A text that has run out of tokens gives its length. Takes linear time and no memory.
///
/// ```
/// use jurykit_checkers::text::first_different_tokens;
///
/// assert_eq!(first_different_tokens(b"1 23", b"1\n\n24"), Some((2, 3)));
/// assert_eq!(first_different_tokens(b"1 23", b" 1\t23\r\n"), None);
/// ```
pub fn first_different_tokens(a: &[u8], b: &[u8]) -> Option<(usize, usize)> {
    let ends_token = |rest: &[u8]| rest.first().is_none_or(|&byte| is_blank(byte));
    let mut left = a;
    let mut right = b;
    // Each lap starts between tokens, and passes all identical bytes without splitting them.
    let inside_token = loop {
        left = skip_blanks(left);
        right = skip_blanks(right);
        let shared = shared_prefix(left, right);
        if shared == 0 {
            if left.is_empty() && right.is_empty() {
                return None;
            }
            break 0;
        }
        let passed = &left[..shared];
        left = &left[shared..];
        right = &right[shared..];
        if !(ends_token(left) && ends_token(right) || is_blank(passed[shared - 1])) {
            break passed.iter().rev().take_while(|&&byte| !is_blank(byte)).count();
        }
    };
    Some((a.len() - left.len() - inside_token, b.len() - right.len() - inside_token))
}

#[inline]
pub(crate) fn skip_blanks(mut text: &[u8]) -> &[u8] {
    while let [first, rest @ ..] = text
        && is_blank(*first)
    {
        text = rest;
    }
    text
}

/// How many bytes `a` and `b` share at their start.
#[inline]
pub fn shared_prefix(a: &[u8], b: &[u8]) -> usize {
    let mut shared = 0;
    while let (Some(x), Some(y)) = (a[shared..].first_chunk(), b[shared..].first_chunk()) {
        let differing = u64::from_le_bytes(*x) ^ u64::from_le_bytes(*y);
        if differing != 0 {
            return shared + differing.trailing_zeros() as usize / 8;
        }
        shared += 8;
    }
    shared + a[shared..].iter().zip(&b[shared..]).take_while(|(x, y)| x == y).count()
}

/// Spells out all that a reader could not see, or that a terminal would obey: bytes that are not
/// UTF-8, control characters, and spaces other than the plain one.
///
/// ```
/// assert_eq!(jurykit_checkers::text::escape(b"1\xc2\xa02\t\xff"), r"1\u{a0}2\t\xff");
/// ```
pub fn escape(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        for c in chunk.valid().chars() {
            match c {
                c if is_visible(c) => text.push(c),
                c if c.is_ascii() => _ = write!(text, "{}", (c as u8).escape_ascii()),
                c => text.extend(c.escape_unicode()),
            }
        }
        _ = write!(text, "{}", chunk.invalid().escape_ascii());
    }
    text
}

fn is_visible(c: char) -> bool {
    let has_no_width = matches!(
        c,
        '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}'
    );
    c == ' ' || !(c.is_control() || c.is_whitespace() || has_no_width)
}

/// A token or line as a message should show it: [escaped](escape), in backquotes, and cut if long.
pub fn quote(bytes: &[u8]) -> String {
    quote_from(bytes, 0)
}

/// "expected `a`, found `b`", cut so that the place where they part stays in view.
pub(crate) fn contrast(expected: &[u8], found: &[u8]) -> String {
    let shared = shared_prefix(expected, found);
    let start = if shared < QUOTED_BYTES - 8 { 0 } else { shared - QUOTED_BYTES / 2 };
    format!("expected {}, found {}", quote_from(expected, start), quote_from(found, start))
}

const QUOTED_BYTES: usize = 48;

fn quote_from(bytes: &[u8], start: usize) -> String {
    let end = char_start(bytes, start + QUOTED_BYTES);
    let start = char_start(bytes, start);
    let dots = |cut: bool| if cut { "..." } else { "" };
    format!("`{}{}{}`", dots(start > 0), escape(&bytes[start..end]), dots(end < bytes.len()))
}

/// The nearest place at or before `offset` where `bytes` can be cut without splitting a character.
pub fn char_start(bytes: &[u8], offset: usize) -> usize {
    if offset >= bytes.len() {
        return bytes.len();
    }
    let continues = |at: &usize| bytes[*at] & 0xc0 == 0x80;
    (offset.saturating_sub(3)..=offset).rfind(|at| !continues(at)).unwrap_or(offset)
}

/// "1 token", "2 tokens".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
