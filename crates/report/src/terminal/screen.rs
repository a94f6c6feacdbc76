//! Laying lines out within a width.

use std::fmt::Write;

use super::text::{Text, plain, spaces, styled};
use super::theme::DIM;

/// Columns between two of a table or two panels.
pub const GAP: usize = 2;
/// Lines shown of one message.
const MESSAGE_LINES: usize = 30;

pub struct Screen {
    printed: String,
    width: usize,
    indent: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Align {
    Left,
    Right,
}

impl Screen {
    pub fn new(width: usize) -> Self {
        Self { printed: String::new(), width: width.max(1), indent: 0 }
    }

    pub fn finish(mut self) -> String {
        if self.printed.ends_with("\n\n") {
            self.printed.pop();
        }
        self.printed
    }

    /// The columns left after the indent.
    pub fn room(&self) -> usize {
        self.width - self.indent
    }

    pub fn indented(&mut self, draw: impl FnOnce(&mut Self)) {
        let step = if self.room() > 20 { 2 } else { 0 };
        self.indent += step;
        draw(self);
        self.indent -= step;
    }

    /// One blank line, however often it is asked for.
    pub fn gap(&mut self) {
        if !self.printed.is_empty() && !self.printed.ends_with("\n\n") {
            self.printed.push('\n');
        }
    }

    /// A line left whole even if it is too wide, as a path or a command must be to be copied.
    pub fn verbatim(&mut self, text: Text) {
        _ = writeln!(self.printed, "{}", spaces(self.indent) + text);
    }

    /// A line, cut if it is too wide.
    pub fn line(&mut self, text: Text) {
        self.verbatim(text.cropped(self.room()));
    }

    pub fn lines(&mut self, lines: Vec<Text>) {
        lines.into_iter().for_each(|line| self.line(line));
    }

    pub fn paragraph(&mut self, text: Text) {
        text.wrapped(self.room()).into_iter().for_each(|line| self.verbatim(line));
    }

    /// `lead`, and then `text` wrapped in the columns to its right. If those are few, it is cut.
    pub fn hanging(&mut self, mut lead: Text, text: Text) {
        let indent = lead.width();
        let room = self.room().saturating_sub(indent);
        if room < 20 {
            return self.line(lead + text);
        }
        for line in text.wrapped(room) {
            self.verbatim(std::mem::replace(&mut lead, spaces(indent)) + line);
        }
    }

    /// What a checker or a compiler said.
    pub fn message(&mut self, message: &str) {
        let mut lines = message.trim_start_matches('\n').trim_end().lines();
        for line in lines.by_ref().take(MESSAGE_LINES) {
            self.paragraph(plain(line).cropped(1000));
        }
        if let hidden @ 1.. = lines.count() {
            self.line(styled(DIM, format!("… {}", crate::wording::counted(hidden, "more line"))));
        }
    }

    /// Columns that are empty in every row are left out. The last is cut to fit.
    pub fn table(&mut self, aligns: &[Align], rows: Vec<Vec<Text>>) {
        self.lines(lay_out(aligns, rows));
    }

    /// Blocks of lines, side by side if they fit, and otherwise one below another.
    pub fn panels(&mut self, panels: Vec<Vec<Text>>) {
        let height = panels.iter().map(Vec::len).max().unwrap_or(0);
        let cell =
            |panel: &Vec<Text>, index| panel.get(index).cloned().unwrap_or_default() + spaces(GAP);
        let rows = (0..height)
            .map(|index| panels.iter().map(|panel| cell(panel, index)).collect())
            .collect();
        let lines = lay_out(&vec![Align::Left; panels.len()], rows);
        if lines.iter().all(|line| line.width() <= self.room() + GAP) {
            lines.into_iter().for_each(|line| self.verbatim(line));
        } else {
            for (index, panel) in panels.into_iter().enumerate() {
                if index > 0 {
                    self.gap();
                }
                self.lines(panel);
            }
        }
    }
}

/// The lines of a table. Cells past the last of `aligns` are not padded.
pub fn lay_out(aligns: &[Align], rows: Vec<Vec<Text>>) -> Vec<Text> {
    let widest =
        |column| rows.iter().filter_map(|row| row.get(column)).map(Text::width).max().unwrap_or(0);
    let widths: Vec<_> = (0..aligns.len()).map(widest).collect();
    let line = |row: Vec<Text>| {
        let last = row.iter().rposition(|cell| cell.width() > 0).unwrap_or(0);
        let cells = row.into_iter().enumerate().take(last + 1).map(|(column, cell)| {
            let gap = spaces(if column < last { GAP } else { 0 });
            match aligns.get(column).zip(widths.get(column)) {
                Some((_, 0)) => cell,
                Some((Align::Right, &width)) => cell.right_aligned(width) + gap,
                Some((Align::Left, &width)) if column < last => cell.padded(width) + gap,
                _ => cell + gap,
            }
        });
        cells.collect()
    };
    rows.into_iter().map(line).collect()
}
