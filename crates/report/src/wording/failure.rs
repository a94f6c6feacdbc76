//! Describing one run that went wrong.

use jurykit_results::difference::{Difference, Excerpt, Kind};
use jurykit_results::{Cell, Verdict};

use super::units::{decimal, grouped};
use super::{counted, kib, millis};

/// Outputs up to this long are shown whole, rather than as a difference.
const SHORT_LINES: u64 = 12;

/// The title of a dialogue.
pub const TRANSCRIPT: &str = "transcript (< interactor, > solution)";

/// A run with what it ran on: a test, or a counterexample.
#[derive(Clone, Copy)]
pub struct Case<'a> {
    pub run: &'a Cell,
    pub input: &'a Excerpt,
    pub answer: Option<&'a Excerpt>,
}

impl<'a> Case<'a> {
    /// The difference, if it is the reason for the verdict. The output of a program that crashed or
    /// was stopped differs too, but that tells nothing.
    pub fn difference(self) -> Option<&'a Difference> {
        let was_checked = matches!(self.run.verdict, Verdict::AC | Verdict::WA | Verdict::PE);
        if was_checked { self.run.evidence.as_ref()?.difference.as_ref() } else { None }
    }

    /// The title and the input of the pass that failed, unless that had the test's own input.
    pub fn later_input(self) -> Option<(String, &'a Excerpt)> {
        let pass = self.run.evidence.as_ref()?.pass.as_ref().filter(|pass| pass.number > 1)?;
        Some((format!("input of pass {}", pass.number), &pass.input))
    }

    /// Whether the eye can compare the two outputs unaided.
    pub fn is_plain_to_see(self) -> bool {
        let is_short = |text: &Excerpt| {
            text.complete
                && text.lines <= SHORT_LINES
                && text.text.lines().all(|line| line.len() <= 32)
        };
        let is_invisible = self
            .difference()
            .is_some_and(|it| matches!(it.kind, Kind::Whitespace | Kind::LineEnds));
        let output = self.run.evidence.as_ref().map(|evidence| &evidence.output);
        !is_invisible && self.answer.into_iter().chain(output).all(is_short)
    }

    /// Its partial score, time and memory, as far as it has them.
    pub fn figures(self) -> String {
        let mut figures = Vec::new();
        if self.run.is_partial() {
            figures.push(format!("{}% of the points", decimal(100.0 * self.run.score)));
        }
        if self.run.is_measured() {
            figures.push(self.cost());
        }
        figures.join(", ")
    }

    /// The clock's time is given only where it tells of a program that waited.
    fn cost(self) -> String {
        let Cell { time_ms, wall_ms, memory_kib, .. } = *self.run;
        let waited = wall_ms > time_ms.saturating_mul(2).saturating_add(200);
        let clock = if waited { format!(" of CPU in {}", millis(wall_ms)) } else { String::new() };
        format!("{}{clock}, {}", millis(time_ms), kib(memory_kib))
    }
}

pub fn explain(kind: Kind) -> Option<&'static str> {
    Some(match kind {
        Kind::LineEnds => "Only the line ends differ: CRLF against LF.",
        Kind::Whitespace => "Only whitespace differs.",
        Kind::Case => "The tokens differ only in letter case.",
        Kind::LineOrder => "The lines are the same, in another order.",
        Kind::TokenOrder => "The tokens are the same, in another order.",
        Kind::Empty => "The output is empty.",
        Kind::EndsEarly => "The output agrees with the answer, but ends early.",
        Kind::GoesOn => "The output is the whole answer, and then more.",
        Kind::Content => return None,
    })
}

pub fn place(difference: &Difference) -> String {
    let [answer, output] =
        [difference.answer, difference.output].map(|place| match difference.kind {
            Kind::LineEnds | Kind::Whitespace => format!("line {}", place.line),
            _ => format!("line {}, token {}", place.line, place.token),
        });
    if answer == output {
        format!("First difference at {output}.")
    } else {
        format!("First difference at {output} of the output ({answer} of the answer).")
    }
}

pub fn hidden(difference: &Difference) -> Option<String> {
    let hidden = difference.hidden;
    let lines = match (hidden.answer_lines, hidden.output_lines) {
        (0, 0) => return None,
        (answer, output) if answer == output => counted(answer, "more line"),
        (answer, output) => format!(
            "{} of the answer and {} of the output",
            counted(answer, "more line"),
            grouped(output)
        ),
    };
    Some(match hidden.differing {
        None => format!("Not shown: {lines}."),
        Some(0) => format!("Not shown: {lines}, all alike."),
        Some(1) => format!("Not shown: {lines}; 1 differs."),
        Some(differing) => format!("Not shown: {lines}; {} differ.", grouped(differing)),
    })
}
