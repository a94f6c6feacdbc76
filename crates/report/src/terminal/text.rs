//! A line of styled text that knows its width and cannot hold a control character.

use std::fmt;
use std::ops::Add;

use anstyle::Style;
use jurykit_checkers::text::escape;
use unicode_width::UnicodeWidthChar;

/// Escapes all that a terminal would obey or hide, but for line feeds and tabs.
pub fn harmless(text: &str) -> String {
    let text = text.replace("\r\n", "\n");
    let piece = |piece: &str| {
        let body = piece.trim_end_matches(['\n', '\t']);
        escape(body.as_bytes()) + &piece[body.len()..]
    };
    text.split_inclusive(['\n', '\t']).map(piece).collect()
}

#[derive(Clone, Default)]
pub struct Text(Vec<(char, Style)>);

pub fn styled(style: Style, text: impl AsRef<str>) -> Text {
    let text = escape(text.as_ref().replace('\t', "    ").as_bytes());
    Text(text.chars().map(|c| (c, style)).collect())
}

pub fn plain(text: impl AsRef<str>) -> Text {
    styled(Style::new(), text)
}

pub fn spaces(count: usize) -> Text {
    plain(" ".repeat(count))
}

impl Text {
    pub fn width(&self) -> usize {
        self.0.iter().map(|(c, _)| c.width().unwrap_or(0)).sum()
    }

    /// How many characters fit in `width` columns.
    fn fitting(&self, width: usize) -> usize {
        let ends = self.0.iter().scan(0, |end, (c, _)| {
            *end += c.width().unwrap_or(0);
            Some(*end)
        });
        ends.take_while(|&end| end <= width).count()
    }

    pub fn truncated(mut self, width: usize) -> Self {
        self.0.truncate(self.fitting(width));
        self
    }

    /// At most `width` wide, ending in `…` if it was wider.
    pub fn cropped(self, width: usize) -> Self {
        if self.width() <= width {
            return self;
        }
        (self.truncated(width.saturating_sub(1)) + plain("…")).truncated(width)
    }

    pub fn without_start(mut self, columns: usize) -> Self {
        Self(self.0.split_off(self.fitting(columns)))
    }

    /// Narrower by `columns`, with `…` for what has gone from its start.
    pub fn scrolled(self, columns: usize) -> Self {
        if columns == 0 { self } else { plain("…") + self.without_start(columns + 1) }
    }

    pub fn padded(self, width: usize) -> Self {
        let missing = width.saturating_sub(self.width());
        self + spaces(missing)
    }

    pub fn right_aligned(self, width: usize) -> Self {
        spaces(width.saturating_sub(self.width())) + self
    }

    /// Broken at spaces, or within a word that is wider than `width`.
    pub fn wrapped(mut self, width: usize) -> Vec<Self> {
        let mut lines = Vec::new();
        loop {
            let fitting = self.fitting(width).max(1);
            if fitting >= self.0.len() {
                lines.push(self);
                return lines;
            }
            let space =
                self.0[..=fitting].iter().rposition(|(c, _)| *c == ' ').filter(|&space| space > 0);
            lines.push(Self(self.0.drain(..space.unwrap_or(fitting)).collect()));
            self.0.drain(..self.0.iter().take_while(|(c, _)| *c == ' ').count());
        }
    }
}

impl Add for Text {
    type Output = Self;

    fn add(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self
    }
}

impl FromIterator<Text> for Text {
    fn from_iter<I: IntoIterator<Item = Text>>(parts: I) -> Self {
        parts.into_iter().fold(Self::default(), Add::add)
    }
}

/// With ANSI styles, and without trailing spaces.
impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let length = self.0.iter().rposition(|(c, _)| *c != ' ').map_or(0, |last| last + 1);
        self.0[..length].chunk_by(|a, b| a.1 == b.1).try_for_each(|run| {
            let text = run.iter().map(|(c, _)| c).collect::<String>();
            let style = run[0].1;
            write!(f, "{style}{text}{style:#}")
        })
    }
}
