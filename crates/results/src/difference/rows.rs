//! Choosing and pairing the lines to show.

use jurykit_checkers::text::{count_tokens, first_different_tokens};
use serde::{Deserialize, Serialize};

use super::cursor::{Cursor, at_first_byte, count_lines, whole_lines};
use super::line::{Line, Marked, Unit, align};
use super::{Kind, hash};

/// Equal rows shown before the first difference and after the last.
const CONTEXT: usize = 2;
/// Rows shown from the first difference on.
const SHOWN: usize = 8;
/// Lines aligned to choose them.
const ALIGNED: usize = 200;

/// A line of the answer beside its counterpart in the output. Either may be missing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Row {
    /// The answer's line.
    pub answer: Option<Line>,
    /// The output's line.
    pub output: Option<Line>,
}

impl Row {
    /// Whether this is a difference rather than context.
    pub fn differs(&self) -> bool {
        let is_changed = |line: &Line| line.spans.iter().any(|span| span.changed);
        [&self.answer, &self.output].into_iter().any(|line| line.as_ref().is_none_or(is_changed))
    }
}

/// The lines after those shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hidden {
    /// How many the answer has.
    pub answer_lines: u64,
    /// How many the output has.
    pub output_lines: u64,
    /// How many differ when taken in step. `None` if the texts break their lines differently.
    pub differing: Option<u64>,
}

/// The rows around the first difference, which is at `cursors`.
pub(super) fn around(cursors: [Cursor; 2], kind: Kind) -> (Vec<Row>, Hidden) {
    let unit = if kind.is_about_tokens() { Unit::Token } else { Unit::Character };
    let tails = cursors.map(|cursor| &cursor.text[cursor.line_start()..]);
    let lines = tails.map(|tail| whole_lines(tail).take(ALIGNED).collect::<Vec<_>>());
    let numbers = cursors.map(Cursor::line_number);
    let leads = cursors.map(Cursor::line_so_far);
    let same_layout = count_tokens(leads[0]) == count_tokens(leads[1]);

    let mut rows = context_before(cursors, unit);
    let pairs = if same_layout {
        pair_lines(&lines, tails.map(count_lines), unit)
    } else {
        // The lines are broken at different tokens, so only the first of each side is shown.
        vec![[0, 1].map(|side| (!lines[side].is_empty()).then_some(0))]
    };
    for pair in &pairs {
        let texts = [0, 1].map(|side| pair[side].map(|index| lines[side][index]));
        let marked = if same_layout {
            mark(texts, unit)
        } else {
            [0, 1].map(|side| {
                texts[side].map(|text| Marked::first_token(Cursor::new(text, leads[side].len())))
            })
        };
        rows.push(row(marked, [0, 1].map(|side| numbers[side] + pair[side].unwrap_or(0) as u64)));
    }

    // Each side shows its first lines, so what is hidden starts at the sum of their lengths.
    let rests = [0, 1].map(|side| {
        let shown =
            pairs.iter().filter_map(|pair| pair[side]).map(|index| lines[side][index].len());
        &tails[side][shown.sum::<usize>()..]
    });
    let [answer_lines, output_lines] = rests.map(count_lines);
    let differing = same_layout.then(|| count_differing(rests, unit));
    (rows, Hidden { answer_lines, output_lines, differing })
}

fn row([answer, output]: [Option<Marked>; 2], numbers: [u64; 2]) -> Row {
    Row {
        answer: answer.map(|line| line.into_line(numbers[0])),
        output: output.map(|line| line.into_line(numbers[1])),
    }
}

/// Where two lines first differ, if they do.
fn first_change<'a>(a: &'a [u8], b: &'a [u8], unit: Unit) -> Option<[Cursor<'a>; 2]> {
    match unit {
        _ if a == b => None,
        Unit::Token => {
            first_different_tokens(a, b).map(|(i, j)| [Cursor::new(a, i), Cursor::new(b, j)])
        }
        Unit::Character => Some(at_first_byte(a, b)),
    }
}

fn mark(lines: [Option<&[u8]>; 2], unit: Unit) -> [Option<Marked<'_>>; 2] {
    let [Some(a), Some(b)] = lines else {
        return lines.map(|line| line.map(|line| Marked::unmatched(line, unit)));
    };
    match first_change(a, b, unit) {
        Some(cursors) => Marked::pair(cursors, unit).map(Some),
        None => [a, b].map(|line| Some(Marked::unchanged(line))),
    }
}

fn context_before(cursors: [Cursor; 2], unit: Unit) -> Vec<Row> {
    let [answer, output] =
        cursors.map(|cursor| whole_lines(&cursor.text[..cursor.line_start()]).rev());
    let numbers = cursors.map(Cursor::line_number);
    let equal =
        answer.zip(output).take(CONTEXT).take_while(|(a, b)| first_change(a, b, unit).is_none());
    let mut rows: Vec<_> = (1..)
        .zip(equal)
        .map(|(back, (a, b))| {
            row(mark([Some(a), Some(b)], unit), numbers.map(|number| number - back))
        })
        .collect();
    rows.reverse();
    rows
}

/// The indices of the lines to show side by side.
fn pair_lines(lines: &[Vec<&[u8]>; 2], lengths: [u64; 2], unit: Unit) -> Vec<[Option<usize>; 2]> {
    let hash = if unit == Unit::Token { hash::tokens } else { hash::bytes };
    let [a, b] =
        lines.each_ref().map(|lines| lines.iter().map(|line| hash(line)).collect::<Vec<_>>());
    let mut pairs = align(&a, &b, lengths);
    pairs.truncate(SHOWN);
    let last_change =
        pairs.iter().rposition(|pair| !matches!(*pair, [Some(i), Some(j)] if a[i] == b[j]));
    pairs.truncate(last_change.unwrap_or(0) + 1 + CONTEXT);
    pairs
}

fn count_differing([answer, output]: [&[u8]; 2], unit: Unit) -> u64 {
    let [mut answer, mut output] = [answer, output].map(whole_lines);
    let pairs = std::iter::from_fn(|| match (answer.next(), output.next()) {
        (None, None) => None,
        (a, b) => Some((a.unwrap_or_default(), b.unwrap_or_default())),
    });
    pairs.filter(|(a, b)| first_change(a, b, unit).is_some()).count() as u64
}
