//! The parser's place in its text, and the smallest things that it reads.

use jurykit_text::line_at;

use crate::error::Error;
use crate::model::MOST_DECIMALS;

#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    text: &'a str,
    pub at: usize,
}

fn is_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text: text.strip_prefix('\u{feff}').unwrap_or(text), at: 0 }
    }

    /// The text from here on, blanks included.
    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    pub fn since(&self, start: usize) -> &'a str {
        self.text[start..self.at].trim()
    }

    pub fn take_while(&mut self, keep: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let taken = &rest[..rest.find(|c| !keep(c)).unwrap_or(rest.len())];
        self.at += taken.len();
        taken
    }

    /// This cursor, moved past blanks and a comment but not past the end of the line.
    pub fn ahead(mut self) -> Self {
        self.take_while(|c| c.is_whitespace() && c != '\n');
        if self.rest().starts_with('#') {
            self.take_while(|c| c != '\n');
        }
        self
    }

    /// Moves to the next token, and says where that is.
    pub fn start(&mut self) -> usize {
        *self = self.ahead();
        self.at
    }

    pub fn peek(&self) -> Option<char> {
        self.ahead().rest().chars().next()
    }

    /// Takes a symbol, or a whole word, if it comes next.
    pub fn eat(&mut self, token: &str) -> bool {
        let ahead = self.ahead();
        let after = ahead.rest().strip_prefix(token);
        let found =
            after.is_some_and(|after| !(token.ends_with(is_word) && after.starts_with(is_word)));
        if found {
            self.at = ahead.at + token.len();
        }
        found
    }

    pub fn sees(mut self, token: &str) -> bool {
        self.eat(token)
    }

    pub fn expect(&mut self, token: &str) -> Result<(), Error> {
        if self.eat(token) { Ok(()) } else { Err(self.expected(&format!("`{token}`"))) }
    }

    pub fn is_at_end_of_statement(&self) -> bool {
        matches!(self.peek(), None | Some('\n' | ';' | '}'))
    }

    pub fn skip_lines(&mut self) {
        while self.eat("\n") || self.eat(";") {}
    }

    pub fn word(&mut self) -> Option<&'a str> {
        self.peek().filter(|&c| is_word(c) && !c.is_ascii_digit())?;
        self.start();
        Some(self.take_while(is_word))
    }

    /// Takes the `i in` of `i in 1..n`, if that comes next.
    pub fn index_name(&mut self) -> Option<&'a str> {
        let mut ahead = *self;
        let name = ahead.word()?;
        if !ahead.eat("in") {
            return None;
        }
        *self = ahead;
        Some(name)
    }

    /// Reads `12`, `100_000`, `2e5`, `0.25` or `1e-6` as a value scaled by a power of ten.
    pub fn number(&mut self) -> Result<(i128, u32), Error> {
        let start = self.start();
        let mut digits = self.take_while(|c| c.is_ascii_digit() || c == '_').replace('_', "");
        let mut exponent = 0_i64;
        if self.digits_follow(".") {
            let fraction = self.take_while(|c| c.is_ascii_digit());
            digits += fraction;
            exponent -= fraction.len() as i64;
        }
        if self.digits_follow("e") {
            exponent += self.exponent();
        } else if self.digits_follow("e-") {
            exponent -= self.exponent();
        }
        let power = 10_i128.checked_pow(exponent.max(0) as u32);
        let value = digits.parse::<i128>().ok().zip(power).and_then(|(a, b)| a.checked_mul(b));
        match value {
            Some(value) if exponent >= -i64::from(MOST_DECIMALS) => {
                Ok((value, (-exponent).max(0) as u32))
            }
            Some(_) => {
                Err(self.error(start, format!("a number has at most {MOST_DECIMALS} decimals")))
            }
            None => Err(self.error(start, "this number does not fit in 128 bits")),
        }
    }

    /// One that is too long to read is refused like any other that is too large.
    fn exponent(&mut self) -> i64 {
        self.take_while(|c| c.is_ascii_digit()).parse().unwrap_or(u16::MAX).into()
    }

    /// Takes `mark` if a digit comes straight after it.
    fn digits_follow(&mut self, mark: &str) -> bool {
        let after = self.rest().strip_prefix(mark);
        let found = after.is_some_and(|after| after.starts_with(|c: char| c.is_ascii_digit()));
        if found {
            self.at += mark.len();
        }
        found
    }

    /// Takes the very next character, which must be printable ASCII, inside a pair of `mark`.
    pub fn character(&mut self, mark: char) -> Result<u8, Error> {
        match self.rest().chars().next() {
            Some(c @ ' '..='~') => {
                self.at += 1;
                Ok(c as u8)
            }
            None | Some('\n' | '\r') => {
                Err(self.error(self.at, format!("a closing `{mark}` is missing")))
            }
            Some(c) => {
                Err(self.error(self.at, format!("an input holds only printable ASCII, not {c:?}")))
            }
        }
    }

    /// Reads text in quotes, if that comes next.
    pub fn quoted(&mut self) -> Result<Option<String>, Error> {
        let Some(mark @ ('"' | '\'')) = self.peek() else {
            return Ok(None);
        };
        self.at = self.start() + 1;
        let mut text = String::new();
        loop {
            match char::from(self.character(mark)?) {
                '\\' => text.push(self.character(mark)?.into()),
                c if c == mark => return Ok(Some(text)),
                c => text.push(c),
            }
        }
    }

    pub fn line(&self, at: usize) -> usize {
        line_at(self.text, at)
    }

    pub fn error(&self, at: usize, message: impl Into<String>) -> Error {
        let column = 1 + self.text[..at].chars().rev().take_while(|&c| c != '\n').count();
        Error { column, ..Error::on_line(self.line(at), message) }
    }

    pub fn expected(&self, what: &str) -> Error {
        let mut ahead = self.ahead();
        let at = ahead.at;
        let found = match ahead.peek() {
            None => "the end".to_owned(),
            Some('\n') => "the end of the line".to_owned(),
            Some('\0') => "a NUL byte, as in a file saved as UTF-16".to_owned(),
            Some(c) if is_word(c) => format!("`{:.40}`", ahead.take_while(is_word)),
            Some(c) if c.is_ascii_graphic() => format!("`{c}`"),
            Some(c) => format!("{c:?}"),
        };
        self.error(at, format!("expected {what}, found {found}"))
    }
}
