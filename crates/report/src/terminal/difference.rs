//! A difference, side by side or unified as the width allows.

use anstyle::Style;
use jurykit_results::difference::{Difference, Line, Row, Span};

use super::screen::{GAP, Screen};
use super::text::{Text, plain, spaces, styled};
use super::theme::{BAD, BOLD, DIM, GOOD};
use crate::wording;

/// The columns of the ` │ ` between a line's number and its text.
const BAR: usize = 3;
/// The columns of the `- `, `+ ` or `> ` before a row.
const SIGN: usize = 2;

/// A row ready to print.
struct DrawnRow {
    differs: bool,
    /// The answer's line, and then the output's.
    lines: [Option<Drawn>; 2],
}

impl DrawnRow {
    fn new(row: &Row) -> Self {
        let answer = row.answer.as_ref().map(|line| Drawn::new(line, GOOD));
        let output = row.output.as_ref().map(|line| Drawn::new(line, BAD));
        Self { differs: row.differs(), lines: [answer, output] }
    }

    /// The column of the first change.
    fn focus(&self) -> Option<usize> {
        self.lines.iter().flatten().find_map(|line| line.focus)
    }
}

/// A line ready to print.
#[derive(Default)]
struct Drawn {
    number: String,
    text: Text,
    /// A caret under each changed character, for where there is no colour.
    carets: Text,
    /// The column of the first change.
    focus: Option<usize>,
}

impl Drawn {
    fn new(line: &Line, style: Style) -> Self {
        let paint = |span: &Span| {
            styled(if span.changed { style.bold() } else { Style::new() }, &span.text)
        };
        let under = |span: &Span| match paint(span).width() {
            width if span.changed => styled(style, "^".repeat(width)),
            width => spaces(width),
        };
        let first = line.spans.iter().position(|span| span.changed);
        let last = line.spans.iter().rposition(|span| span.changed).map_or(0, |last| last + 1);
        Self {
            number: line.number.to_string(),
            text: line.spans.iter().map(paint).collect(),
            carets: line.spans[..last].iter().map(under).collect(),
            focus: first
                .map(|first| line.spans[..first].iter().map(|span| paint(span).width()).sum()),
        }
    }

    /// The text and its carets, each `gutter + BAR + room` wide at most.
    fn lines(&self, gutter: usize, scroll: usize, room: usize) -> [Text; 2] {
        let margin = |number: &str| styled(DIM, format!("{number:>gutter$} │ "));
        let carets = if scroll > 0 {
            spaces(1) + self.carets.clone().without_start(scroll + 1)
        } else {
            self.carets.clone()
        };
        let text = self.text.clone().scrolled(scroll);
        let is_cut = text.width() > room;
        [
            margin(&self.number) + text.cropped(room),
            margin("") + carets.truncated(room.saturating_sub(usize::from(is_cut))),
        ]
    }
}

impl Screen {
    pub(super) fn difference(&mut self, difference: &Difference) {
        let explanation =
            wording::explain(difference.kind).map(|it| format!("{it} ")).unwrap_or_default();
        self.paragraph(plain(explanation + &wording::place(difference)));
        let rows: Vec<_> = difference.rows.iter().map(DrawnRow::new).collect();
        let lines = || rows.iter().flat_map(|row| &row.lines).flatten();
        let gutter = lines().map(|line| line.number.len()).max().unwrap_or(0);
        let widest = lines().map(|line| line.text.width()).max().unwrap_or(0).max("answer".len());
        if 2 * (gutter + BAR + widest + GAP) <= self.room() {
            self.side_by_side(&rows, gutter, widest);
        } else {
            self.unified(&rows, gutter);
        }
        if let Some(hidden) = wording::hidden(difference) {
            self.paragraph(styled(DIM, hidden));
        }
    }

    fn side_by_side(&mut self, rows: &[DrawnRow], gutter: usize, widest: usize) {
        let column = gutter + BAR + widest + GAP;
        let title = |title| spaces(gutter + BAR) + styled(BOLD, title);
        self.line(spaces(SIGN) + title("answer").padded(column) + title("output"));
        let missing = Drawn::default();
        let draw =
            |line: &Option<Drawn>| line.as_ref().unwrap_or(&missing).lines(gutter, 0, widest);
        for row in rows {
            let [answer, under_answer] = draw(&row.lines[0]);
            let [output, under_output] = draw(&row.lines[1]);
            let sign = if row.differs { "> " } else { "  " };
            self.line(styled(BOLD, sign) + answer.padded(column) + output);
            if row.focus().is_some() {
                self.line(styled(BOLD, "  ") + under_answer.padded(column) + under_output);
            }
        }
    }

    fn unified(&mut self, rows: &[DrawnRow], gutter: usize) {
        self.line(styled(GOOD, "- answer  ") + styled(BAD, "+ output"));
        let room = self.room().saturating_sub(SIGN + gutter + BAR);
        for row in rows {
            let [answer, output] = &row.lines;
            let signed = if row.differs {
                vec![(styled(GOOD, "- "), answer), (styled(BAD, "+ "), output)]
            } else {
                vec![(spaces(SIGN), output)]
            };
            for (sign, line) in signed {
                let Some(line) = line else { continue };
                // A change that would be in the last third of the room is moved to the first.
                let focus = line.focus.or(row.focus()).unwrap_or(0);
                let scroll = if focus > room * 2 / 3 { focus - room / 3 } else { 0 };
                let [text, carets] = line.lines(gutter, scroll, room);
                self.line(sign + text);
                if line.focus.is_some() {
                    self.line(spaces(SIGN) + carets);
                }
            }
        }
    }
}
