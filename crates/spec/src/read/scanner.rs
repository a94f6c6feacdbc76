//! A place in a text, and the spaces, lines and words there.

use jurykit_checkers::text::is_blank;

use super::complaint;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Spacing {
    /// Single spaces, and LF after each line.
    Strict,
    /// Any blanks between tokens, and words in either case.
    Loose,
}

#[derive(Clone, Copy)]
pub(super) struct Scanner<'a> {
    pub bytes: &'a [u8],
    pub at: usize,
    pub spacing: Spacing,
    /// Whether the current line has had a value, so that the next one needs a space before it.
    pub needs_space: bool,
    /// Whether a `line` has been read loosely, and its end has not been passed.
    is_in_a_line: bool,
}

impl<'a> Scanner<'a> {
    pub fn new(bytes: &'a [u8], spacing: Spacing) -> Self {
        Self { bytes, at: 0, spacing, needs_space: false, is_in_a_line: false }
    }

    #[inline(always)]
    pub fn is_loose(&self) -> bool {
        self.spacing == Spacing::Loose
    }

    #[inline(always)]
    fn eat(&mut self, byte: u8) -> bool {
        let found = self.bytes.get(self.at) == Some(&byte);
        self.at += usize::from(found);
        found
    }

    #[inline]
    fn skip_while(&mut self, skips: impl Fn(u8) -> bool) {
        while self.is_loose() && self.bytes.get(self.at).is_some_and(|&byte| skips(byte)) {
            self.at += 1;
        }
    }

    /// Does nothing in a strict text.
    #[inline]
    pub fn skip_blanks(&mut self) {
        self.skip_while(is_blank);
    }

    fn skip_blanks_in_line(&mut self) {
        self.skip_while(|byte| is_blank(byte) && byte != b'\n');
    }

    /// A loose text goes on to its next line if this one is done, which may be an empty one.
    #[inline]
    pub fn begin_line(&mut self) {
        self.needs_space = false;
        if self.is_in_a_line {
            self.skip_blanks_in_line();
            self.eat(b'\n');
        }
    }

    /// False if the line goes on where it must not.
    #[inline]
    pub fn end_line(&mut self) -> bool {
        self.is_in_a_line = self.is_loose();
        self.is_loose() || self.eat(b'\n')
    }

    /// Takes the space before a value, unless it is the first of its line. False if it is missing.
    #[inline(always)]
    pub fn eat_separator(&mut self) -> bool {
        let is_first = !self.needs_space;
        self.needs_space = true;
        self.skip_blanks();
        self.is_loose() || is_first || self.eat(b' ')
    }

    pub fn is_at_end_of_line(mut self) -> bool {
        self.skip_blanks_in_line();
        matches!(self.bytes.get(self.at), None | Some(b'\n'))
    }

    pub fn is_at_end(mut self) -> bool {
        self.skip_blanks();
        self.at == self.bytes.len()
    }

    /// The place after some words, if they come next.
    pub fn after(mut self, words: &str) -> Option<Self> {
        if !self.is_loose() {
            let rest = self.bytes[self.at..].strip_prefix(words.as_bytes())?;
            self.at += words.len();
            return matches!(rest.first(), None | Some(b' ' | b'\n')).then_some(self);
        }
        for word in words.split_ascii_whitespace() {
            self.skip_blanks();
            if !self.token().eq_ignore_ascii_case(word.as_bytes()) {
                return None;
            }
            self.at += word.len();
        }
        Some(self)
    }

    /// The same, if nothing follows them in their line.
    pub fn after_line(self, words: &str) -> Option<Self> {
        self.after(words).filter(|after| after.is_at_end_of_line())
    }

    #[inline]
    pub fn token(&self) -> &'a [u8] {
        let ends = |&byte: &u8| matches!(byte, b' ' | b'\n') || (is_blank(byte) && self.is_loose());
        self.bytes[self.at..].split(ends).next().unwrap_or(&[])
    }

    pub fn rest_of_line(&self) -> &'a [u8] {
        let mut rest = self.bytes[self.at..].split(|&byte| byte == b'\n').next().unwrap_or(&[]);
        while let [before @ .., last] = rest
            && self.is_loose()
            && is_blank(*last)
        {
            rest = before;
        }
        rest
    }

    /// Describes what comes next.
    pub fn found(&self) -> String {
        match self.token() {
            _ if !self.is_loose() => complaint::found(self.bytes, self.at),
            [] => "the end of the output".to_owned(),
            token => complaint::excerpt(token),
        }
    }
}
