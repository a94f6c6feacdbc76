//! The text between two slashes.

use super::parser::Parser;
use crate::error::Error;
use crate::model::{Class, Expr, Pattern, Piece, Run};

impl Parser<'_> {
    /// Reads on from the opening slash.
    pub fn pattern(&mut self) -> Result<Pattern, Error> {
        let mut patterns = self.alternatives(b'/')?;
        if patterns.len() == 1 {
            return Ok(patterns.remove(0));
        }
        let least = Expr::Const(1);
        let most = Expr::Const(1);
        Ok(Pattern::new(vec![Run { piece: Piece::Either(patterns), least, most }]))
    }

    /// Reads patterns that are parted by `|`, and the character that closes them.
    fn alternatives(&mut self, close: u8) -> Result<Vec<Pattern>, Error> {
        let mut patterns = Vec::new();
        let mut runs = Vec::new();
        loop {
            let start = self.cursor.at;
            self.count_part()?;
            let character = self.cursor.character(close.into())?;
            if character == close || character == b'|' {
                patterns.push(Pattern::new(std::mem::take(&mut runs)));
            } else {
                let piece = self.piece(character, start)?;
                runs.push(self.run(piece)?);
            }
            if character == close {
                return Ok(patterns);
            }
        }
    }

    /// Reads on from the first character of a piece, which is at `start`.
    fn piece(&mut self, first: u8, start: usize) -> Result<Piece, Error> {
        let mark = char::from(first);
        let class = match first {
            b'(' => return self.nested(|parser| parser.alternatives(b')')).map(Piece::Either),
            b'[' => self.class()?,
            b'.' => Class::new(|byte| byte != b' '),
            b'\\' => self.escape()?,
            b'/' => return Err(self.error(start, "a closing `)` is missing")),
            b'*' | b'+' => {
                let help =
                    format!("write a count such as `{{1,100}}`, or `\\{mark}` for the character");
                let message = format!("`{mark}` puts no limit on the length");
                return Err(self.error(start, message).help(help));
            }
            b')' | b']' | b'{' | b'}' | b'?' | b'^' | b'$' => {
                let help =
                    format!("a pattern needs no anchors; write `\\{mark}` for the character");
                return Err(self.error(start, format!("`{mark}` means nothing here")).help(help));
            }
            plain => Class::new(|byte| byte == plain),
        };
        if class.members.is_empty() {
            return Err(self.error(start, "this class holds no character"));
        }
        Ok(Piece::Class(class.into()))
    }

    /// Takes the very next character if it is `mark`: in a pattern, blanks count.
    fn take(&mut self, mark: char) -> bool {
        let found = self.cursor.rest().starts_with(mark);
        self.cursor.at += usize::from(found);
        found
    }

    /// Reads the count after a piece, if it has one.
    fn run(&mut self, piece: Piece) -> Result<Run, Error> {
        let start = self.cursor.at;
        let mut least = Expr::Const(1);
        let mut most = Expr::Const(1);
        if self.take('{') {
            least = self.count_or_length()?;
            let is_range = self.cursor.eat(",") || self.cursor.eat("..");
            most = if is_range { self.count_or_length()? } else { least.clone() };
            self.cursor.expect("}")?;
        } else if self.take('?') {
            least = Expr::Const(0);
        }
        match (least.as_const(), most.as_const()) {
            (Some(..0), _) => Err(self.error(start, "this count is negative")),
            (Some(least), Some(most)) if least > most => {
                Err(self.error(start, format!("nothing lies in {least}..{most}")))
            }
            _ => Ok(Run { piece, least, most }),
        }
    }

    fn escape(&mut self) -> Result<Class, Error> {
        let start = self.cursor.at - 1;
        match self.cursor.character('/')? {
            b'd' => Ok(Class::new(|byte| byte.is_ascii_digit())),
            other if other.is_ascii_alphanumeric() => Err(self
                .error(start, format!("`\\{}` is not known", char::from(other)))
                .help("list the characters, as in `[a-z0-9]`")),
            mark => Ok(Class::new(|byte| byte == mark)),
        }
    }

    fn class(&mut self) -> Result<Class, Error> {
        let negated = self.take('^');
        let mut members = Vec::new();
        while !self.take(']') {
            let start = self.cursor.at;
            let first = self.class_member()?;
            if let [low] = first[..]
                && !self.cursor.rest().starts_with("-]")
                && self.take('-')
            {
                match self.class_member()?[..] {
                    [high] if low <= high => members.extend(low..=high),
                    _ => {
                        return Err(self
                            .error(start, "this range of characters is empty")
                            .help("put a plain `-` last"));
                    }
                }
            }
            members.extend(first);
        }
        Ok(Class::new(|byte| {
            if negated { byte != b' ' && !members.contains(&byte) } else { members.contains(&byte) }
        }))
    }

    fn class_member(&mut self) -> Result<Vec<u8>, Error> {
        Ok(if self.take('\\') { self.escape()?.members } else { vec![self.cursor.character(']')?] })
    }
}
