//! A difference, side by side or unified as the width allows.

use anstyle::Style;
use jurykit_results::difference::{Difference, Line, Row, Span};

use super::screen::{GAP, Screen};
use super::text::{Text, plain, spaces, styled};
use super::theme::{BAD, BOLD, DIM, GOOD};
use crate::wording;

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

    /// The text and its carets, each `gutter + 3 + room` wide at most.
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
        let draw = |row: &Row| {
            [(&row.answer, GOOD), (&row.output, BAD)]
                .map(|(line, style)| line.as_ref().map(|line| Drawn::new(line, style)))
        };
        let rows: Vec<_> = difference.rows.iter().map(|row| (row.differs(), draw(row))).collect();
        let lines = || rows.iter().flat_map(|(_, row)| row).flatten();
        let gutter = lines().map(|line| line.number.len()).max().unwrap_or(0);
        let widest = lines().map(|line| line.text.width()).max().unwrap_or(0).max("answer".len());
        if 2 * (gutter + 3 + widest + GAP) <= self.room() {
            self.side_by_side(&rows, gutter, widest);
        } else {
            self.unified(&rows, gutter);
        }
        if let Some(hidden) = wording::hidden(difference) {
            self.paragraph(styled(DIM, hidden));
        }
    }

    fn side_by_side(&mut self, rows: &[(bool, [Option<Drawn>; 2])], gutter: usize, widest: usize) {
        let column = gutter + 3 + widest + GAP;
        let title = |title| spaces(gutter + 3) + styled(BOLD, title);
        self.line(spaces(2) + title("answer").padded(column) + title("output"));
        for (differs, row) in rows {
            let [answer, output] = row
                .each_ref()
                .map(|line| line.as_ref().unwrap_or(&Drawn::default()).lines(gutter, 0, widest));
            let has_carets = row.iter().flatten().any(|line| line.focus.is_some());
            let signs = [if *differs { "> " } else { "  " }, "  "];
            for ((sign, answer), output) in
                signs.into_iter().zip(answer).zip(output).take(1 + usize::from(has_carets))
            {
                self.line(styled(BOLD, sign) + answer.padded(column) + output);
            }
        }
    }

    fn unified(&mut self, rows: &[(bool, [Option<Drawn>; 2])], gutter: usize) {
        self.line(styled(GOOD, "- answer  ") + styled(BAD, "+ output"));
        let room = self.room().saturating_sub(gutter + 5);
        for (differs, row) in rows {
            let signs = if *differs {
                [styled(GOOD, "- "), styled(BAD, "+ ")]
            } else {
                [spaces(2), spaces(2)]
            };
            let focus = row.iter().flatten().find_map(|line| line.focus).unwrap_or(0);
            for (sign, line) in signs.into_iter().zip(row).skip(usize::from(!differs)) {
                let Some(line) = line else { continue };
                let focus = line.focus.unwrap_or(focus);
                let scroll = if focus > room * 2 / 3 { focus - room / 3 } else { 0 };
                let [text, carets] = line.lines(gutter, scroll, room);
                self.line(sign + text);
                if line.focus.is_some() {
                    self.line(spaces(2) + carets);
                }
            }
        }
    }
}
