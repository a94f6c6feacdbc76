//! Colours. They only stress what words and marks already say.

use anstyle::{AnsiColor, Style};
use jurykit_results::{Level, Verdict};

use super::text::{Text, plain, styled};
use crate::wording::{Grade, Sign};

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();
pub const DOUBT: Style = AnsiColor::Yellow.on_default();

pub fn of_level(level: Level) -> Style {
    match level {
        Level::Note => BOLD,
        Level::Warning => DOUBT.bold(),
        Level::Finding | Level::Error | Level::Fault => BAD.bold(),
    }
}

pub fn of_grade(grade: Grade) -> Style {
    let Grade::Verdict(verdict) = grade else {
        return AnsiColor::Cyan.on_default();
    };
    match verdict {
        Verdict::AC => GOOD,
        Verdict::WA | Verdict::PE => BAD,
        Verdict::TLE | Verdict::MLE | Verdict::OLE => DOUBT,
        Verdict::RE | Verdict::CE | Verdict::JE => AnsiColor::Magenta.on_default(),
    }
}

pub fn verdict(verdict: impl Into<Option<Verdict>>) -> Text {
    grade(verdict.into().map(Grade::Verdict))
}

pub fn grade(grade: Option<Grade>) -> Text {
    grade.map(|grade| styled(of_grade(grade), grade.to_string())).unwrap_or_default()
}

/// The sign, and a space.
pub fn tick(sign: Sign) -> Text {
    match sign {
        Sign::Good => styled(GOOD, "✓ "),
        Sign::Bad => styled(BAD.bold(), "✗ "),
        Sign::Absent => styled(DIM, "- "),
    }
}

/// A solution's name, after a sign of whether it did as expected.
pub fn solution(name: &str, sign: Sign, width: usize) -> Text {
    // A long name loses its middle, since its start may name the student and its end the file.
    let name = plain(name);
    let room = width.max(4) - 2;
    let excess = name.width().saturating_sub(room);
    let start = name.clone().truncated(room / 2);
    let rest = name.without_start(start.width());
    tick(sign) + start + rest.scrolled(excess)
}
