//! An interactive or multi-pass sample as contestants see it: a dialogue, and never the interactor's input.

use std::fmt;
use std::path::Path;

use jurykit_problem::{Error, Result, files};

/// The line between two passes.
const PASS_MARK: &str = "---";

/// One side of a dialogue.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Speaker {
    /// The jury's program.
    Interactor,
    /// The contestant's.
    Solution,
}

impl Speaker {
    /// What starts its lines in Kattis's syntax.
    fn mark(self) -> char {
        match self {
            Speaker::Interactor => '<',
            Speaker::Solution => '>',
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub speaker: Speaker,
    pub text: String,
}

impl Line {
    fn parse(line: &str) -> Option<Line> {
        [Speaker::Interactor, Speaker::Solution].into_iter().find_map(|speaker| {
            Some(Line { speaker, text: line.strip_prefix(speaker.mark())?.to_owned() })
        })
    }
}

/// A dialogue. It is displayed in Kattis's syntax.
#[derive(Clone, Debug)]
pub struct Interaction {
    /// What is said in each run of the solution.
    pub(crate) passes: Vec<Vec<Line>>,
    /// Whether it is only the start of a long dialogue.
    pub is_cut: bool,
}

impl Interaction {
    /// Reads a hand-written `.interaction`.
    pub fn read(path: &Path) -> Result<Interaction> {
        let mut interaction = Interaction::empty();
        for (number, line) in (1..).zip(files::read_text(path)?.lines()) {
            if !line.trim().is_empty() && !interaction.add(line) {
                let help = "start the interactor's lines with `<`, and the solution's with `>`; \
                            a line `---` parts two passes";
                let error = Error::new(path, format!("line {number} does not say who is speaking"));
                return Err(error.help(help.to_owned()));
            }
        }
        Ok(interaction)
    }

    /// Reads the engine's transcript, which has a space after each mark.
    pub fn of_transcript(transcript: &[u8]) -> Interaction {
        let mut interaction = Interaction::empty();
        let is_whole = String::from_utf8_lossy(transcript).lines().all(|it| interaction.add(it));
        if !is_whole && let Some(pass) = interaction.passes.last_mut() {
            // The cut may have fallen within this line.
            pass.pop();
            interaction.is_cut = true;
        }
        for line in interaction.passes.iter_mut().flatten() {
            line.text = line.text.chars().skip(1).collect();
        }
        interaction
    }

    fn empty() -> Interaction {
        Interaction { passes: vec![Vec::new()], is_cut: false }
    }

    /// Takes in a line, and returns whether it was understood.
    fn add(&mut self, line: &str) -> bool {
        match (Line::parse(line), self.passes.last_mut()) {
            (Some(line), Some(pass)) => pass.push(line),
            _ if line.trim_end() == PASS_MARK => self.passes.push(Vec::new()),
            _ => return false,
        }
        true
    }

    /// All that one side says.
    pub fn said_by(&self, speaker: Speaker) -> String {
        self.text(|line| (line.speaker == speaker).then(|| line.text.clone()))
    }

    /// One of two columns, which has an empty line wherever the other side speaks.
    pub fn column_of(&self, speaker: Speaker) -> String {
        let column = self.text(|line| {
            Some(if line.speaker == speaker { line.text.clone() } else { String::new() })
        });
        column.trim_end_matches('\n').to_owned() + "\n"
    }

    /// The lines that `show` gives a text for, with the mark between passes.
    fn text(&self, show: impl Fn(&Line) -> Option<String>) -> String {
        let of_pass =
            |pass: &Vec<Line>| pass.iter().filter_map(&show).map(|it| it + "\n").collect();
        let passes: Vec<String> = self.passes.iter().map(of_pass).collect();
        passes.join(&format!("{PASS_MARK}\n"))
    }
}

impl fmt::Display for Interaction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text(|line| Some(format!("{}{}", line.speaker.mark(), line.text))))
    }
}

#[test]
fn a_transcript_loses_its_spaces_and_all_that_follows_a_cut() {
    for (transcript, shown, is_cut) in [
        ("< 10\n> ? 5\n<  no\n> 7", "<10\n>? 5\n< no\n>7\n", false),
        ("< 10\n> ? 5\n<\n[9 bytes left out]\n> 7\n", "<10\n>? 5\n", true),
        ("< 1\n> ---\n---\n<\n> 1\n", "<1\n>---\n---\n<\n>1\n", false),
    ] {
        let interaction = Interaction::of_transcript(transcript.as_bytes());
        assert_eq!((&*interaction.to_string(), interaction.is_cut), (shown, is_cut));
    }
}
