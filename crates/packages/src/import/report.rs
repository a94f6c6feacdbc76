//! What an import could not carry over as it was.

use std::collections::HashMap;
use std::fmt::Display;

/// What to do about a loss: anything left behind that can change a test, a verdict or a score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnLoss {
    /// Fail, and name every loss.
    Stop,
    /// Import the rest, and report each loss.
    Allow,
}

#[derive(Default)]
pub struct Report {
    losses: Lines,
    warnings: Lines,
}

impl Report {
    /// Reports something without which a test, a verdict or a score may differ.
    pub fn lose(&mut self, what: &str, why: impl Display) {
        self.losses.add(what, why.to_string());
    }

    /// Reports anything else that the new problem lacks, or has in another form.
    pub fn warn(&mut self, what: &str, why: impl Display) {
        self.warnings.add(what, why.to_string());
    }

    pub fn losses(&self) -> Vec<String> {
        self.losses.shown()
    }

    /// The losses, and then the warnings.
    pub fn lines(&self) -> Vec<String> {
        [self.losses.shown(), self.warnings.shown()].concat()
    }
}

/// Things that share a reason share a line.
#[derive(Default)]
struct Lines {
    reasons: Vec<String>,
    subjects: HashMap<String, Vec<String>>,
}

impl Lines {
    fn add(&mut self, what: &str, why: String) {
        if !self.subjects.contains_key(&why) {
            self.reasons.push(why.clone());
        }
        let subjects = self.subjects.entry(why).or_default();
        if subjects.last().is_none_or(|last| last != what) {
            subjects.push(what.to_owned());
        }
    }

    fn shown(&self) -> Vec<String> {
        let line = |why: &String| format!("{}: {why}", self.subjects[why].join(", "));
        self.reasons.iter().map(|why| printable(&line(why))).collect()
    }
}

/// A stranger's file name must not send escape codes to the terminal.
fn printable(line: &str) -> String {
    let shown = |c: char| if c.is_control() { c.escape_default().collect() } else { vec![c] };
    line.chars().flat_map(shown).collect()
}
