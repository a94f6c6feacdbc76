//! Reading tokens, with the blame for a bad one going to whoever wrote it.

use std::fmt::Display;
use std::ops::{Bound, RangeBounds};
use std::str::FromStr;

use crate::text::{count_tokens, decode, is_blank, quote, skip_blanks, without_line_end};
use crate::{Checked, Outcome, Verdict};

/// Calls a checking function on three texts, each [decoded](decode) first.
///
/// An output that `checker` accepts without reading to its end is a wrong answer.
///
/// ```
/// use jurykit_checkers::{Outcome, Verdict, check};
///
/// let outcome = check(b"10", b"3 4", b"1", |input, output, _answer| {
///     let n: u32 = input.integer("n", ..)?;
///     output.integer("a smaller number", ..n)?;
///     Ok(Outcome::accepted(""))
/// });
/// assert_eq!(outcome.verdict, Verdict::WrongAnswer);
/// assert_eq!(outcome.message, "line 1: expected the end of the file, found `4`");
/// ```
pub fn check(
    input: &[u8],
    output: &[u8],
    answer: &[u8],
    checker: impl FnOnce(&mut Reader, &mut Reader, &mut Reader) -> Checked,
) -> Outcome {
    let input = decode(input);
    let output = decode(output);
    let answer = decode(answer);
    let mut input = Reader::new(&input, Role::Input);
    let mut output = Reader::new(&output, Role::Output { malformed: Verdict::WrongAnswer });
    let mut answer = Reader::new(&answer, Role::Answer);
    let (Ok(outcome) | Err(outcome)) = checker(&mut input, &mut output, &mut answer);
    match outcome.verdict {
        Verdict::Accepted => output.end().err().unwrap_or(outcome),
        _ => outcome,
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Role {
    Input,
    Output { malformed: Verdict },
    Answer,
}

/// A cursor over a test's input, a contestant's output or the jury's answer. It never panics.
///
/// A failed read is a wrong answer in the output and a jury failure in the other two, so one
/// function can read both the output and the answer. Each read takes `what`, the name of the thing
/// expected, for its message; `format_args!` costs nothing unless the read fails.
#[derive(Clone, Debug)]
pub struct Reader<'a> {
    text: &'a [u8],
    rest: &'a [u8],
    role: Role,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(text: &'a [u8], role: Role) -> Self {
        Self { text, rest: text, role }
    }

    /// The next token, on whatever line it is.
    #[inline]
    pub fn token(&mut self, what: impl Display) -> Checked<&'a [u8]> {
        self.token_as(what, Some)
    }

    /// The next token as `convert` reads it. `None` rejects the token.
    #[inline]
    pub fn token_as<T>(
        &mut self,
        what: impl Display,
        convert: impl FnOnce(&'a [u8]) -> Option<T>,
    ) -> Checked<T> {
        let token = self.next_token();
        let value = if token.is_empty() { None } else { convert(token) };
        value.ok_or_else(|| self.unexpected(&what, token))
    }

    /// The next token as an integer within `range`. It must fit `T`, and have no plus sign, leading
    /// zero or minus before zero.
    pub fn integer<T>(&mut self, what: impl Display, range: impl RangeBounds<T>) -> Checked<T>
    where
        T: FromStr + Ord + Display,
    {
        let what = std::fmt::from_fn(|f| write!(f, "{what} (an integer{})", describe(&range)));
        self.token_as(what, |token| parse_integer(token).filter(|value| range.contains(value)))
    }

    /// The next token as a finite real within `range`. An exponent is allowed; `nan` and `inf` are not.
    pub fn real(&mut self, what: impl Display, range: impl RangeBounds<f64>) -> Checked<f64> {
        let what = std::fmt::from_fn(|f| write!(f, "{what} (a number{})", describe(&range)));
        self.token_as(what, |token| parse_real(token).filter(|value| range.contains(value)))
    }

    /// The rest of the current line, without its LF or CRLF. After a line's last token that is
    /// empty, as with C++'s `getline`.
    pub fn line(&mut self, what: impl Display) -> Checked<&'a [u8]> {
        let Some(line) = self.rest.split_inclusive(|&byte| byte == b'\n').next() else {
            return Err(self.unexpected(&what, b""));
        };
        self.rest = &self.rest[line.len()..];
        Ok(without_line_end(line))
    }

    /// Whether only blanks are left.
    pub fn at_end(&self) -> bool {
        skip_blanks(self.rest).is_empty()
    }

    /// Demands that only blanks are left.
    pub fn end(&mut self) -> Checked<()> {
        match self.next_token() {
            [] => Ok(()),
            token => Err(self.unexpected(&"the end of the file", token)),
        }
    }

    /// Blames this text's author: a wrong answer for the output, a jury failure otherwise.
    pub fn reject(&self, why: impl Display) -> Outcome {
        match self.role {
            Role::Input => Outcome::jury_failure(format!("in the input, {why}")),
            Role::Output { .. } => Outcome::wrong_answer(why.to_string()),
            Role::Answer => Outcome::jury_failure(format!("in the jury's answer, {why}")),
        }
    }

    pub(crate) fn skip(&mut self, bytes: usize) {
        self.rest = &self.rest[bytes..];
    }

    /// Empty at the end of the text.
    #[inline]
    fn next_token(&mut self) -> &'a [u8] {
        let rest = skip_blanks(self.rest);
        let length = rest.iter().position(|&byte| is_blank(byte)).unwrap_or(rest.len());
        self.rest = &rest[length..];
        &rest[..length]
    }

    /// The line of the token just read, and its number within that line. Takes linear time, so it
    /// is for messages only.
    pub(crate) fn place(&self) -> (usize, usize) {
        let read = &self.text[..self.text.len() - self.rest.len()];
        let newlines = read.iter().filter(|&&byte| byte == b'\n').count();
        let line = read.rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
        (newlines + 1, count_tokens(line))
    }

    #[cold]
    fn unexpected(&self, what: &dyn Display, token: &[u8]) -> Outcome {
        let outcome = self.reject(match token {
            [] => format!("expected {what}, found the end of the file"),
            _ => format!("line {}: expected {what}, found {}", self.place().0, quote(token)),
        });
        match self.role {
            Role::Output { malformed } => Outcome { verdict: malformed, ..outcome },
            Role::Input | Role::Answer => outcome,
        }
    }
}

fn describe<T: Display>(range: &impl RangeBounds<T>) -> String {
    let side = |bound: Bound<&T>, closed: &str, open: &str| match bound {
        Bound::Included(value) => format!(", {closed} {value}"),
        Bound::Excluded(value) => format!(", {open} {value}"),
        Bound::Unbounded => String::new(),
    };
    side(range.start_bound(), "at least", "above") + &side(range.end_bound(), "at most", "below")
}

/// Whether `token` is the one canonical spelling of an integer, of any size.
pub(crate) fn is_integer(token: &[u8]) -> bool {
    match token {
        [b'0'] => true,
        [b'1'..=b'9', rest @ ..] | [b'-', b'1'..=b'9', rest @ ..] => {
            rest.iter().all(u8::is_ascii_digit)
        }
        _ => false,
    }
}

pub(crate) fn parse_integer<T: FromStr>(token: &[u8]) -> Option<T> {
    if !is_integer(token) {
        return None;
    }
    str::from_utf8(token).ok()?.parse().ok()
}

pub(crate) fn parse_real(token: &[u8]) -> Option<f64> {
    str::from_utf8(token).ok()?.parse().ok().filter(|value: &f64| value.is_finite())
}
