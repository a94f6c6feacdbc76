//! What an import could not carry over as it was.

use std::fmt::Display;

use indexmap::IndexMap;

// The reasons that several readers give.
pub(super) const NOT_BUILT_IN: &str = "its language is not built into jurykit";
pub(super) const NO_VERDICT: &str =
    "the package declares no verdict for it, so any verdict is allowed";
pub(super) const OWN_ARGUMENTS: &str =
    "it needs its own arguments, and a group gives all validators the same ones";
pub(super) const SEED_IN_COMMAND: &str =
    "its command contains `{seed}`, which jurykit would replace with a number";

/// What to do about a loss: anything left behind that can change a test, a verdict or a score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnLoss {
    /// Fail, and name every loss.
    Stop,
    /// Import the rest, and report each loss.
    Allow,
}

#[derive(Default)]
pub(super) struct Report {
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

    /// Reports a checker or an interactor that jurykit cannot run.
    pub fn cannot_judge(&mut self, program: &str, why: impl Display) {
        self.lose(program, format!("solutions cannot be judged without this program, but {why}"));
    }

    /// Reports a solution or a validator that is in the new folder, but is never run.
    pub fn not_listed(&mut self, program: &str, why: impl Display) {
        self.warn(program, format!("copied, but not listed in problem.toml, because {why}"));
    }

    /// Reports a file that is named in the package's file `list`, but is not in the package.
    pub fn missing(&mut self, file: &str, list: &str) {
        self.warn(file, format!("{list} names this file, but the package lacks it"));
    }

    /// Reports the keys in a file of settings that no reader has used.
    pub fn unread_keys(&mut self, file: &str, keys: &[String]) {
        if !keys.is_empty() {
            let keys = keys.join("`, `");
            self.warn(file, format!("jurykit has no setting for `{keys}`, so that is ignored"));
        }
    }

    pub fn losses(&self) -> Vec<String> {
        self.losses.shown()
    }

    /// The losses, and then the warnings.
    pub fn lines(&self) -> Vec<String> {
        [self.losses.shown(), self.warnings.shown()].concat()
    }
}

/// The things that are reported, by their reason. Things that share a reason share a line.
#[derive(Default)]
struct Lines(IndexMap<String, Vec<String>>);

impl Lines {
    fn add(&mut self, what: &str, why: String) {
        let subjects = self.0.entry(why).or_default();
        if subjects.last().is_none_or(|last| last != what) {
            subjects.push(what.to_owned());
        }
    }

    fn shown(&self) -> Vec<String> {
        let lines = self.0.iter().map(|(why, subjects)| format!("{}: {why}", subjects.join(", ")));
        lines.map(|line| printable(&line)).collect()
    }
}

/// A stranger's file name must not send escape codes to the terminal.
fn printable(line: &str) -> String {
    let shown = |c: char| if c.is_control() { c.escape_default().collect() } else { vec![c] };
    line.chars().flat_map(shown).collect()
}
