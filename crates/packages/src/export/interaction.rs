//! An interactive sample as contestants see it: a dialogue, and never the interactor's input.

use std::fmt;
use std::path::Path;

use jurykit_problem::{Error, Result, files};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Speaker {
    Interactor,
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
pub(super) struct Line {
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

/// It is displayed in Kattis's syntax.
#[derive(Clone, Debug)]
pub(super) struct Interaction {
    pub lines: Vec<Line>,
    /// Whether it is only the start of a long dialogue.
    pub is_cut: bool,
}

impl Interaction {
    /// Reads a hand-written `.interaction`.
    pub fn read(path: &Path) -> Result<Interaction> {
        let mut lines = Vec::new();
        for (number, line) in (1..).zip(files::read_text(path)?.lines()) {
            if let Some(line) = Line::parse(line) {
                lines.push(line);
            } else if !line.trim().is_empty() {
                let help = "start the interactor's lines with `<`, and the solution's with `>`";
                let error = Error::new(path, format!("line {number} does not say who is speaking"));
                return Err(error.help(help.to_owned()));
            }
        }
        Ok(Interaction { lines, is_cut: false })
    }

    /// Reads the engine's transcript, which has a space after each mark.
    pub fn of_transcript(transcript: &[u8]) -> Interaction {
        let transcript = String::from_utf8_lossy(transcript);
        let mut lines: Vec<Line> = transcript.lines().map_while(Line::parse).collect();
        let is_cut = lines.len() < transcript.lines().count();
        if is_cut {
            // The cut may have fallen within this line.
            lines.pop();
        }
        for line in &mut lines {
            line.text.remove(0);
        }
        Interaction { lines, is_cut }
    }

    /// All that one side says.
    pub fn said_by(&self, speaker: Speaker) -> String {
        let own = self.lines.iter().filter(|line| line.speaker == speaker);
        own.map(|line| format!("{}\n", line.text)).collect()
    }

    /// One of two columns, which has an empty line wherever the other side speaks.
    pub fn column_of(&self, speaker: Speaker) -> String {
        let mut column = String::new();
        for line in &self.lines {
            if line.speaker == speaker {
                column += &line.text;
            }
            column.push('\n');
        }
        column.trim_end_matches('\n').to_owned() + "\n"
    }
}

impl fmt::Display for Interaction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.lines.iter().try_for_each(|line| writeln!(f, "{}{}", line.speaker.mark(), line.text))
    }
}

#[test]
fn a_transcript_loses_its_spaces_and_all_that_follows_a_cut() {
    for (transcript, shown, is_cut) in [
        ("< 10\n> ? 5\n<  no\n> 7", "<10\n>? 5\n< no\n>7\n", false),
        ("< 10\n> ? 5\n<\n[9 bytes left out]\n> 7\n", "<10\n>? 5\n", true),
    ] {
        let interaction = Interaction::of_transcript(transcript.as_bytes());
        assert_eq!((&*interaction.to_string(), interaction.is_cut), (shown, is_cut));
    }
}
