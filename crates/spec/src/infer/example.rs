//! One example input, as lines of tokens.

/// Empty arrays at the end of an input are empty lines, which an editor may have dropped.
const MOST_DROPPED_LINES: usize = 4;

/// An input to guess a spec from.
#[derive(Clone)]
pub struct Example {
    /// With single spaces, and LF after each line.
    text: String,
    lines: Vec<Line>,
}

#[derive(Clone, Copy)]
struct Line {
    start: usize,
    tokens: usize,
}

/// A spec has no minus zero, and one such number would make a whole field a string.
fn without_minus_zero(token: &str) -> &str {
    match token.strip_prefix('-') {
        Some(rest) if rest.starts_with("0.") && rest[2..].bytes().all(|digit| digit == b'0') => {
            rest
        }
        _ => token,
    }
}

impl Example {
    /// Takes a text with any spacing and line ends.
    ///
    /// # Errors
    /// The line, from 1, of a character that no input may have.
    pub fn new(saved: &str) -> Result<Self, usize> {
        let saved = saved.replace("\r\n", "\n").replace('\r', "\n");
        let mut text = String::with_capacity(saved.len());
        let mut lines = Vec::new();
        for line in saved.trim_ascii().lines() {
            let start = text.len();
            let mut tokens = 0;
            for token in line.split_ascii_whitespace() {
                if !token.bytes().all(|byte| byte.is_ascii_graphic()) {
                    let blank_start = &saved[..saved.len() - saved.trim_ascii_start().len()];
                    return Err(blank_start.matches('\n').count() + lines.len() + 1);
                }
                text += if tokens == 0 { "" } else { " " };
                text += without_minus_zero(token);
                tokens += 1;
            }
            text.push('\n');
            lines.push(Line { start, tokens });
        }
        Ok(Self { text, lines })
    }

    /// The input with strict spacing. That is what a guessed spec accepts.
    pub fn text(&self) -> &str {
        &self.text
    }

    pub(super) fn line_count(&self) -> usize {
        self.lines.len()
    }

    /// How many lines there may be from one on.
    pub(super) fn room_from(&self, line: usize) -> usize {
        (self.lines.len() + MOST_DROPPED_LINES).saturating_sub(line)
    }

    /// How many tokens a line has. `None` if it is too far past the end.
    pub(super) fn width(&self, line: usize) -> Option<usize> {
        (self.room_from(line) > 0).then(|| self.lines.get(line).map_or(0, |line| line.tokens))
    }

    pub(super) fn tokens(&self, line: usize) -> impl Iterator<Item = &str> {
        let Line { start, tokens } = *self.lines.get(line).unwrap_or(&Line { start: 0, tokens: 0 });
        self.text[start..].split_ascii_whitespace().take(tokens)
    }

    /// Puts back the empty lines at its end.
    pub(super) fn lengthen_to(&mut self, line_count: usize) {
        while self.lines.len() < line_count {
            self.lines.push(Line { start: self.text.len(), tokens: 0 });
            self.text.push('\n');
        }
    }
}
