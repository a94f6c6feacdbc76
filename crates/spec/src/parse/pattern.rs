//! The text between two slashes.

use super::{MOST_OPERANDS, Parser};
use crate::Error;
use crate::expr::Expr;
use crate::pattern::{Class, Pattern, Piece, Run};

impl Parser<'_> {
    /// Reads on from the opening slash.
    pub(super) fn pattern(&mut self) -> Result<Pattern, Error> {
        let mut patterns = self.alternatives(b'/')?;
        if patterns.len() == 1 {
            return Ok(patterns.remove(0));
        }
        let least = Expr::Const(1);
        let most = Expr::Const(1);
        Ok(Pattern::new(vec![Run { piece: Piece::Either(patterns), least, most }]))
    }

    fn alternatives(&mut self, close: u8) -> Result<Vec<Pattern>, Error> {
        let mut patterns = Vec::new();
        let mut runs = Vec::new();
        loop {
            let start = self.cursor.at;
            self.operands += 1;
            self.limit(self.operands, MOST_OPERANDS, "parts in a statement")?;
            let class = match self.cursor.character(close.into())? {
                end if end == close || end == b'|' => {
                    patterns.push(Pattern::new(std::mem::take(&mut runs)));
                    if end == close {
                        return Ok(patterns);
                    }
                    continue;
                }
                b'(' => {
                    let group = self.nested(|parser| parser.alternatives(b')'))?;
                    runs.push(self.run(Piece::Either(group))?);
                    continue;
                }
                b'[' => self.class()?,
                b'.' => Class::new(|byte| byte != b' '),
                b'\\' => self.escape()?,
                b'/' => return Err(self.cursor.error(start, "a closing `)` is missing")),
                mark @ (b'*' | b'+') => {
                    let mark = char::from(mark);
                    return Err(self
                        .cursor
                        .error(start, format!("`{mark}` puts no limit on the length"))
                        .help(format!(
                            "write a count such as `{{1,100}}`, or `\\{mark}` for the character"
                        )));
                }
                mark @ (b')' | b']' | b'{' | b'}' | b'?' | b'^' | b'$') => {
                    let mark = char::from(mark);
                    return Err(self
                        .cursor
                        .error(start, format!("`{mark}` means nothing here"))
                        .help(format!(
                            "a pattern needs no anchors; write `\\{mark}` for the character"
                        )));
                }
                plain => Class::new(|byte| byte == plain),
            };
            if class.members.is_empty() {
                return Err(self.cursor.error(start, "this class holds no character"));
            }
            runs.push(self.run(Piece::Class(class.into()))?);
        }
    }

    /// Takes the very next character if it is `mark`: in a pattern, blanks count.
    fn take(&mut self, mark: char) -> bool {
        let found = self.cursor.rest().starts_with(mark);
        self.cursor.at += usize::from(found);
        found
    }

    fn run(&mut self, piece: Piece) -> Result<Run, Error> {
        let start = self.cursor.at;
        let (least, most) = if self.take('{') {
            let least = self.unchecked_integer()?;
            let ranged = self.cursor.eat(",") || self.cursor.eat("..");
            let most = if ranged { self.unchecked_integer()? } else { least.clone() };
            self.cursor.expect("}")?;
            (least, most)
        } else {
            (Expr::Const((!self.take('?')).into()), Expr::Const(1))
        };
        match (least.as_const(), most.as_const()) {
            (Some(..0), _) => Err(self.cursor.error(start, "this count is negative")),
            (Some(least), Some(most)) if least > most => {
                Err(self.cursor.error(start, format!("nothing lies in {least}..{most}")))
            }
            _ => Ok(Run { piece, least, most }),
        }
    }

    fn escape(&mut self) -> Result<Class, Error> {
        let start = self.cursor.at - 1;
        match self.cursor.character('/')? {
            b'd' => Ok(Class::new(|byte| byte.is_ascii_digit())),
            other if other.is_ascii_alphanumeric() => Err(self
                .cursor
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
                            .cursor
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
