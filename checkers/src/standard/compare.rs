//! The ways of walking two texts, from which the standard checkers are put together.

use std::collections::HashMap;

use crate::reader::{Reader, Role};
use crate::text::{self, contrast, count_tokens, counted, first_different_tokens, quote};
use crate::{Checked, Outcome, Verdict};

/// The two texts to compare.
#[derive(Clone, Copy)]
pub(super) struct Pair<'a> {
    pub output: &'a [u8],
    pub answer: &'a [u8],
    /// The verdict for an output that cannot be read.
    pub malformed: Verdict,
}

impl<'a> Pair<'a> {
    /// The output's reader and the answer's.
    pub fn readers(self) -> (Reader<'a>, Reader<'a>) {
        let role = Role::Output { malformed: self.malformed };
        (Reader::new(self.output, role), Reader::new(self.answer, Role::Answer))
    }

    /// Equal tokens. The same as a [`sequence`](Self::sequence) of any tokens, but faster.
    pub fn tokens(self) -> Checked {
        let Some((in_output, in_answer)) = first_different_tokens(self.output, self.answer) else {
            return Ok(Outcome::accepted("the tokens match"));
        };
        let (mut output, mut answer) = self.readers();
        output.skip(in_output);
        answer.skip(in_answer);
        Err(match (output.token(""), answer.token("")) {
            (Ok(found), Ok(expected)) => wrong_token(&output, expected, found),
            (found, expected) => self.wrong_length(found.ok(), expected.ok()),
        })
    }

    /// As many tokens in both, each `legal`, and `same(found, expected)` for each pair.
    pub fn sequence(
        self,
        what: &str,
        legal: impl Fn(&[u8]) -> bool,
        mut same: impl FnMut(&'a [u8], &'a [u8]) -> bool,
    ) -> Checked {
        let (mut output, mut answer) = self.readers();
        let read =
            |reader: &mut Reader<'a>| reader.token_as(what, |token| legal(token).then_some(token));
        let mut shared = 0;
        while !output.at_end() && !answer.at_end() {
            shared += 1;
            let expected = read(&mut answer)?;
            let found = read(&mut output)?;
            if !same(found, expected) {
                return Err(wrong_token(&output, expected, found));
            }
        }
        // A malformed token among the surplus has its own verdict, so all are read.
        let first_of_rest = |reader: &mut Reader<'a>| {
            let mut first = None;
            while !reader.at_end() {
                first.get_or_insert(read(reader)?);
            }
            Checked::Ok(first)
        };
        match (first_of_rest(&mut answer)?, first_of_rest(&mut output)?) {
            (None, None) => Ok(Outcome::accepted(counted(shared, "token"))),
            (missing, extra) => Err(self.wrong_length(extra, missing)),
        }
    }

    fn wrong_length(self, extra: Option<&[u8]>, missing: Option<&[u8]>) -> Outcome {
        Outcome::wrong_answer(format!(
            "expected {}, found {}; the first {} one is {}",
            counted(count_tokens(self.answer), "token"),
            count_tokens(self.output),
            if extra.is_some() { "extra" } else { "missing" },
            quote(extra.or(missing).unwrap_or_default()),
        ))
    }

    /// `same(found, expected)` for each pair of lines, a missing line counting as empty. Past the
    /// answer's end the output may have only blanks.
    pub fn lines(self, same: impl Fn(&[u8], &[u8]) -> bool) -> Checked {
        let mut found_lines = text::lines(self.output);
        let mut count = 0;
        for expected in text::lines(self.answer) {
            count += 1;
            let why = match found_lines.next() {
                Some(found) if !same(found, expected) => contrast(expected, found),
                None if !same(b"", expected) => {
                    format!("expected {}, found the end of the file", quote(expected))
                }
                _ => continue,
            };
            return Err(Outcome::wrong_answer(format!("line {count}: {why}")));
        }
        match (count + 1..).zip(found_lines).find(|(_, line)| !text::trim_end(line).is_empty()) {
            Some((number, line)) => Err(Outcome::new(
                self.malformed,
                format!("line {number}: expected the end of the file, found {}", quote(line)),
            )),
            None => Ok(Outcome::accepted(counted(count, "line"))),
        }
    }

    /// Equal bytes, but for the kind of line end.
    pub fn exact(self) -> Checked {
        let accepted = self.lines(<[u8]>::eq)?;
        let count = |text| text::lines(text).count();
        let found = count(self.output);
        let expected = count(self.answer);
        let why = match (self.output.ends_with(b"\n"), self.answer.ends_with(b"\n")) {
            _ if found != expected => {
                format!("expected {}, found {found}", counted(expected, "line"))
            }
            (false, true) => "the final newline is missing".to_owned(),
            (true, false) => "the answer has no final newline, but the output has".to_owned(),
            _ => return Ok(accepted),
        };
        Err(Outcome::wrong_answer(why))
    }

    /// The same pieces, each as many times, in any order.
    pub fn unordered<I>(self, noun: &str, split: impl Fn(&'a [u8]) -> I) -> Checked
    where
        I: Iterator<Item = &'a [u8]>,
    {
        let mut surplus = HashMap::<_, isize>::new();
        for (text, step) in [(self.answer, -1), (self.output, 1)] {
            split(text).for_each(|piece| *surplus.entry(piece).or_default() += step);
        }
        if surplus.values().all(|&count| count == 0) {
            return Ok(Outcome::accepted(format!("the {noun}s match, in some order")));
        }
        // Searching the texts, not the map, names the same piece on every run.
        let piece = split(self.output)
            .chain(split(self.answer))
            .find(|piece| surplus[piece] != 0)
            .unwrap_or_default();
        let times = |text| counted(split(text).filter(|other| *other == piece).count(), "time");
        let expected = times(self.answer);
        let found = times(self.output);
        Err(Outcome::wrong_answer(format!(
            "expected the {noun} {} {expected}, found it {found}",
            quote(piece)
        )))
    }
}

/// The rejection of the token that `output` has just read.
pub(super) fn wrong_token(output: &Reader, expected: &[u8], found: &[u8]) -> Outcome {
    let (line, token) = output.place();
    output.reject(format!("line {line}, token {token}: {}", contrast(expected, found)))
}

pub(super) fn is_yes_or_no(token: &[u8]) -> bool {
    token.eq_ignore_ascii_case(b"yes") || token.eq_ignore_ascii_case(b"no")
}
