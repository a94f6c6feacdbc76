//! Words for what is wrong with an input.

use crate::error::InputError;
use crate::expr::{Expr, Op};
use crate::model::{Rule, Var, VarId};
use crate::number::{Misspelt, show};
use crate::pattern::Pattern;
use crate::state::State;

/// Where and why the validator gave up.
pub(crate) struct Stop {
    pub at: usize,
    pub message: String,
    pub rule: Option<usize>,
    /// The value to point at in place of `at`.
    pub culprit: Option<(VarId, usize)>,
}

impl Stop {
    pub fn explain(mut self, bytes: &[u8]) -> InputError {
        // A byte that no input may hold is the real cause of whatever went wrong in its token.
        let mut token =
            (self.at..bytes.len()).take_while(|&at| at == self.at || !b" \n".contains(&bytes[at]));
        let foreign = token.find(|&at| !matches!(bytes[at], b' '..=b'~' | b'\n'));
        if is_utf16(bytes) {
            (self.at, self.rule) = (0, None);
            self.message = "the file is in UTF-16; save it as ASCII or UTF-8".to_owned();
        } else if let Some(at) = foreign.filter(|_| self.culprit.is_none()) {
            (self.at, self.rule, self.message) = (at, None, foreign_text(&bytes[at..]));
        }
        let before = &bytes[..self.at];
        InputError {
            line: 1 + before.iter().filter(|&&byte| byte == b'\n').count(),
            column: 1 + before.iter().rev().take_while(|&&byte| byte != b'\n').count(),
            message: self.message,
            rule: self.rule,
        }
    }
}

fn is_utf16(bytes: &[u8]) -> bool {
    matches!(
        bytes,
        [0xff, 0xfe, ..]
            | [0xfe, 0xff, ..]
            | [1..=127, 0, 1..=127, 0, ..]
            | [0, 1..=127, 0, 1..=127, ..]
    )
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

fn excerpt(token: &[u8]) -> String {
    let more = if token.len() > 40 { "…" } else { "" };
    format!("`{}{more}`", token[..token.len().min(40)].escape_ascii())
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
pub(crate) fn broken(rule: &Rule, state: &mut State) -> (String, Option<(VarId, usize)>) {
    let model = state.model;
    let mut message = format!("`{}` does not hold", rule.written);
    let whole_list =
        matches!(rule.test, Expr::Structure(_)) || rule.test.as_fold(Op::And).is_some();
    let mut lists = Vec::new();
    rule.test.visit(&mut |expr| lists.extend(expr.lists()));
    let culprit = state.culprit.filter(|_| whole_list);
    let mut values = Vec::new();
    if let Some((list, at)) = culprit {
        let step = at - state.cells[list].start;
        for list in rule.test.lists() {
            state.select(list, state.cells[list].start + step);
            lists.retain(|&other| other != list);
        }
    }
    let mut last = None;
    for var in rule.test.mentions() {
        let field = &model.vars[var];
        let cell = state.cells[var];
        let single = culprit.is_some() && rule.test.lists().contains(&var)
            || lists.is_empty() && !whole_list;
        if single {
            let value = match field.pattern() {
                Some(_) => excerpt(state.columns[var].text(cell.at)),
                None => show(cell.value, field.decimals().most),
            };
            values.push(format!("{} = {value}", field.name));
            last = field.is_field().then_some((var, cell.at)).or(last);
        }
    }
    for (side, ..) in rule.test.limits() {
        if let (Some((_, _, term)), Ok(total)) = (side.as_fold(Op::Add), state.eval(side)) {
            let real = term.mentions().iter().any(|&var| model.vars[var].decimals().most > 0);
            values.extend((!real).then(|| format!("a total of {total}")));
        }
    }
    if !values.is_empty() {
        message += &format!(" for {}", values.join(", "));
    }
    (message, culprit.filter(|culprit| model.vars[culprit.0].is_field()).or(last))
}
