//! Flaws of layout and spelling that a strict validator refuses.

use std::ops::Range;

use jurykit_text::{line_start, replaced, token_ranges, tokens};

/// A flaw that can be put into an input.
pub struct Flaw {
    /// Names it in `allow`.
    pub subject: &'static str,
    /// Fits the sentence "an input with …".
    pub what: &'static str,
    /// Makes it, at the token given.
    pub make: fn(&[u8], Range<usize>) -> Option<Vec<u8>>,
    /// Whether an input has it, or the like.
    pub shows: fn(&[u8]) -> bool,
}

pub const HUGE_NUMBER: &str = "huge-number";
pub const FLAWS: [Flaw; 9] = [
    Flaw {
        subject: "doubled-space",
        what: "a doubled space",
        make: |input, token| {
            (input.get(token.end) == Some(&b' ')).then(|| insert(input, token.end, b" "))
        },
        shows: |input| has(input, b"  "),
    },
    Flaw {
        subject: "trailing-space",
        what: "a space at the end of a line",
        make: |input, token| {
            (input.get(token.end) == Some(&b'\n')).then(|| insert(input, token.end, b" "))
        },
        shows: |input| has(input, b" \n"),
    },
    Flaw {
        subject: "joined-lines",
        what: "two lines joined",
        make: |input, token| {
            let next = token_ranges(&input[token.end..])
                .into_iter()
                .next()
                .filter(|next| next.start == 1)?;
            let fits = input[token.end] == b'\n' && is_integer(&input[token.end..][next]);
            fits.then(|| replaced(input, token.end..token.end + 1, b" "))
        },
        // Only a spec can tell whether the breaks between numbers are fixed.
        shows: |_| true,
    },
    Flaw {
        subject: "blank-line",
        what: "a blank line at the end",
        make: |input, _| Some([input, b"\n"].concat()),
        shows: |input| has(input, b"\n\n"),
    },
    Flaw {
        subject: "no-final-newline",
        what: "no newline at the end",
        make: |input, _| Some(input.strip_suffix(b"\n")?.to_vec()),
        shows: |input| !input.ends_with(b"\n"),
    },
    Flaw {
        subject: "extra-text",
        what: "junk after its end",
        make: |input, _| Some([input, b"\x7fextra\n"].concat()),
        shows: |input| input.contains(&0x7f),
    },
    Flaw {
        subject: "leading-zero",
        what: "a leading zero",
        make: |input, token| {
            input[token.start].is_ascii_digit().then(|| insert(input, token.start, b"0"))
        },
        shows: |input| tokens(input).any(|word| matches!(word, [b'0', b'0'..=b'9', ..])),
    },
    Flaw {
        subject: "plus-sign",
        what: "a plus sign before a number",
        make: |input, token| {
            input[token.start].is_ascii_digit().then(|| insert(input, token.start, b"+"))
        },
        shows: |input| input.contains(&b'+'),
    },
    Flaw {
        subject: HUGE_NUMBER,
        what: "a number of 25 digits",
        make: |input, token| Some(replaced(input, token, &[b'1'; 25])),
        shows: |input| tokens(input).any(|word| word.len() > 20),
    },
];

fn insert(input: &[u8], at: usize, text: &[u8]) -> Vec<u8> {
    replaced(input, at..at, text)
}

fn has(input: &[u8], text: &[u8]) -> bool {
    input.windows(text.len()).any(|window| window == text)
}

fn is_integer(word: &[u8]) -> bool {
    let digits = word.strip_prefix(b"-").unwrap_or(word);
    !digits.is_empty() && digits.iter().all(u8::is_ascii_digit)
}

/// Whether the line that holds the byte at `offset` has nothing but integers.
pub fn is_among_integers(input: &[u8], offset: usize) -> bool {
    let start = line_start(input, offset);
    let line = input[start..].split(|&byte| byte == b'\n').next().unwrap_or_default();
    tokens(line).all(is_integer)
}
