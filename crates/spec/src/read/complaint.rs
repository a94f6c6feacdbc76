//! Words for what is wrong with an input.

use jurykit_text::{line_at, line_start, looks_like_utf16};

use crate::error::{InputError, InputErrorKind};
use crate::model::{Expr, Op, Pattern, Rule, Var, VarId};
use crate::values::number::{Misspelt, show};
use crate::values::{Place, State};

/// A message quotes no more of a token than this.
const LONGEST_EXCERPT: usize = 40;

/// Where and why the validator gave up.
pub(crate) struct Stop {
    /// A place in the text.
    pub at: usize,
    pub message: String,
    /// The line of the spec.
    pub rule: Option<usize>,
    pub kind: InputErrorKind,
    /// The value to point at in place of `at`.
    pub culprit: Option<Place>,
    /// Whether the text at `at` is at fault, and not a rule on all that has been read.
    pub is_about_a_token: bool,
}

impl Stop {
    pub fn explain(mut self, bytes: &[u8]) -> InputError {
        // A byte that no input may hold is the real cause of whatever went wrong in its token.
        if looks_like_utf16(bytes) {
            self.at = 0;
            self.rule = None;
            self.message = "the file is in UTF-16; save it as ASCII or UTF-8".to_owned();
        } else if self.culprit.is_none()
            && let Some(at) = foreign_byte_in_token(bytes, self.at)
        {
            self.at = at;
            self.rule = None;
            self.message = foreign_text(&bytes[at..]);
        }
        InputError {
            line: line_at(bytes, self.at),
            column: 1 + self.at - line_start(bytes, self.at),
            message: self.message,
            rule: self.rule,
            kind: self.kind,
        }
    }
}

/// The first byte that is not printable ASCII, in the token at or just after `start`.
fn foreign_byte_in_token(bytes: &[u8], start: usize) -> Option<usize> {
    (start..bytes.len())
        .take_while(|&at| at == start || !b" \n".contains(&bytes[at]))
        .find(|&at| !matches!(bytes[at], b' '..=b'~' | b'\n'))
}

fn foreign_text(bytes: &[u8]) -> String {
    let start = bytes[..bytes.len().min(4)].utf8_chunks().next();
    match start.and_then(|chunk| chunk.valid().chars().next()) {
        Some('\r') if bytes.starts_with(b"\r\n") => {
            "the line ends in CRLF; save the file with LF line ends".to_owned()
        }
        Some('\r') => "found a carriage return (CR); lines end in LF".to_owned(),
        Some('\t') => "found a tab; fields are parted by single spaces".to_owned(),
        Some('\u{feff}') => "found a byte-order mark (BOM); save the file without one".to_owned(),
        Some('\u{a0}' | '\u{202f}') => {
            "found a no-break space; replace it with a plain space".to_owned()
        }
        Some(other) => format!(
            "found the character U+{:04X}; an input holds only printable ASCII",
            u32::from(other)
        ),
        None if bytes[0] == 0xa0 => {
            "found a no-break space; replace it with a plain space".to_owned()
        }
        None => format!("found the byte 0x{:02X}; an input holds only printable ASCII", bytes[0]),
    }
}

pub(crate) fn excerpt(token: &[u8]) -> String {
    let more = if token.len() > LONGEST_EXCERPT { "…" } else { "" };
    format!("`{}{more}`", token[..token.len().min(LONGEST_EXCERPT)].escape_ascii())
}

/// Describes what comes at `at`.
pub(crate) fn found(bytes: &[u8], at: usize) -> String {
    let line_start = at == 0 || bytes[at - 1] == b'\n';
    let token =
        |rest: &[u8]| excerpt(rest.split(|byte| b" \n".contains(byte)).next().unwrap_or(rest));
    match &bytes[at..] {
        [] if line_start => "the end of the input".to_owned(),
        [] => "the end of the input, with no final newline".to_owned(),
        [b'\n', ..] if line_start => "an empty line".to_owned(),
        [b'\n', ..] => "the end of the line".to_owned(),
        [b' ', ..] if line_start => "a leading space".to_owned(),
        [b' ', ..] if bytes[at - 1] == b' ' => "a second space".to_owned(),
        [b' '] | [b' ', b'\n' | b'\r' | b' ', ..] => "a trailing space".to_owned(),
        [b' ', rest @ ..] => format!("more: {}", token(rest)),
        rest => token(rest),
    }
}

/// Describes the number that should have come.
pub(crate) fn wanted(name: &str, var: &Var, why: &Misspelt) -> String {
    let decimals = var.decimals();
    let kind = if decimals.most == 0 { "an integer" } else { "a number" };
    match why {
        Misspelt::NotANumber | Misspelt::TooLarge => format!("{name}, {kind} in {}", var.written),
        Misspelt::NotCanonical => format!("{name} with no plus sign, leading zero or minus zero"),
        Misspelt::Decimals if decimals.least == decimals.most => {
            format!("{name} with {} decimals", decimals.most)
        }
        Misspelt::Decimals => {
            format!("{name} with {} to {} decimals", decimals.least, decimals.most)
        }
    }
}

/// Where in a token, and how, it fails its pattern.
pub(crate) fn mismatch(token: &[u8], pattern: &Pattern, [low, high]: [i128; 2]) -> (usize, String) {
    let alphabet = pattern.alphabet();
    let length = token.len() as i128;
    match token.iter().position(|byte| !alphabet.contains(byte)) {
        Some(at) => (at, format!("it holds {}", excerpt(&token[at..=at]))),
        None if low == high && length != low => (0, format!("its length is {length}, not {low}")),
        None if length < low || high < length => {
            (0, format!("its length is {length}, outside {low}..{high}"))
        }
        None => (0, format!("it is {}", excerpt(token))),
    }
}

/// Says that a rule has just failed, with the values that it saw, and which one to point at.
pub(crate) fn broken(rule: &Rule, state: &mut State) -> (String, Option<Place>) {
    let model = state.model;
    let test = &rule.test;
    let bad_item = if test.is_about_each_item() { state.culprit } else { None };
    if let Some(Place { var, at }) = bad_item {
        state.select_row(test.lists(), at - state.cells[var].start);
    }

    // A list has one value to show only if an item of it is to blame.
    let mut shown = test.mentions();
    if !test.all_lists().is_empty() {
        shown.retain(|var| bad_item.is_some() && test.lists().contains(var));
    }
    let mut values: Vec<_> = shown.iter().map(|&var| name_and_value(state, var)).collect();
    values.extend(totals(test, state));
    let mut message = format!("`{}` does not hold", rule.written);
    if !values.is_empty() {
        message += &format!(" for {}", values.join(", "));
    }

    let current = shown.iter().rev().map(|&var| Place { var, at: state.cells[var].at });
    let mut candidates = bad_item.into_iter().chain(current);
    (message, candidates.find(|place| model.vars[place.var].is_field()))
}

fn name_and_value(state: &State, var: VarId) -> String {
    let field = &state.model.vars[var];
    let cell = state.cells[var];
    let value = if field.is_text() {
        excerpt(state.columns[var].text(cell.at))
    } else {
        show(cell.value, field.decimals().most)
    };
    format!("{} = {value}", field.name)
}

/// What each side of a comparison that is a sum of integers came to.
fn totals(test: &Expr, state: &mut State) -> Vec<String> {
    let mut totals = Vec::new();
    for side in test.limits() {
        let Some(sum) = side.subject.as_fold(Op::Add) else { continue };
        let is_real = |&var: &VarId| state.model.vars[var].decimals().most > 0;
        if !sum.term.mentions().iter().any(is_real)
            && let Ok(total) = state.eval(side.subject)
        {
            totals.push(format!("a total of {total}"));
        }
    }
    totals
}
