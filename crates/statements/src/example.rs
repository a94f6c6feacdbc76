//! A sample as a statement shows it.

use jurykit_text::escape_html;

use crate::interaction::{Interaction, Line, Speaker};
use crate::slot::Slot;
use crate::words::{Words, phrase};

/// How many bytes of an input, an output or a turn are shown.
const MAX_BYTES: usize = 16 << 10;
/// How many of its lines. They fill about four pages.
const MAX_LINES: usize = 200;
/// The characters that fit in half the width of a page.
const HALF_WIDTH: usize = 42;

/// What contestants see of one sample.
#[derive(Clone, Debug)]
pub enum Example {
    /// What a solution reads, and what it may write.
    Files {
        /// The test's input.
        input: Vec<u8>,
        /// The test's answer.
        output: Vec<u8>,
    },
    /// What a solution and the jury say to each other. The test's input stays private.
    Dialogue(Interaction),
}

impl Example {
    /// What is read and what is written, for a judge that shows only two texts.
    pub fn into_columns(self) -> (Vec<u8>, Vec<u8>) {
        match self {
            Example::Files { input, output } => (input, output),
            Example::Dialogue(dialogue) => (
                dialogue.column_of(Speaker::Interactor).into_bytes(),
                dialogue.column_of(Speaker::Solution).into_bytes(),
            ),
        }
    }

    /// Whether it is too long for a statement to show whole.
    pub fn is_cut(&self) -> bool {
        match self {
            Example::Files { input, output } => is_too_long(input) || is_too_long(output),
            Example::Dialogue(dialogue) => {
                let mut turns = dialogue.passes.iter().flat_map(|pass| turns(pass));
                turns.any(|turn| is_too_long(turn.text.as_bytes()))
            }
        }
    }
}

/// An example with its number, counted from 1.
pub(crate) type Numbered<'a> = (usize, &'a Example);

/// How one form of a statement shows the examples of one slot, under a heading if there is one.
type Writer = fn(&Words, Option<&str>, &[Numbered]) -> String;

/// Gives the text for each slot of a statement, when it is called for them in order.
pub(crate) fn slot_writer<'a>(
    examples: &'a [Example],
    language: &str,
    write: Writer,
) -> impl FnMut(Slot) -> String + use<'a> {
    let words = Words::of(language);
    let mut waiting = examples;
    move |slot| {
        let first_number = examples.len() - waiting.len() + 1;
        let taken: Vec<Numbered> = (first_number..).zip(slot.take(&mut waiting)).collect();
        let heading = if taken.len() == 1 { words.example } else { words.examples };
        if taken.is_empty() {
            return String::new();
        }
        write(words, (slot == Slot::Default).then_some(heading), &taken)
    }
}

pub(crate) fn html(words: &Words, heading: Option<&str>, examples: &[Numbered]) -> String {
    let mut html = heading.map(|heading| format!("<h2>{heading}</h2>\n")).unwrap_or_default();
    for &(number, example) in examples {
        html += &match example {
            Example::Files { input, output } => files_html(words, number, input, output),
            Example::Dialogue(dialogue) => dialogue_html(words, number, dialogue),
        };
    }
    html
}

/// Input and output go side by side, unless a line would have to be broken for that.
fn files_html(words: &Words, number: usize, input: &[u8], output: &[u8]) -> String {
    let input_heading = phrase(words.sample_input, number);
    let output_heading = phrase(words.sample_output, number);
    let input = shown(input);
    let output = shown(output);
    if input.lines().chain(output.lines()).all(|line| line.chars().count() <= HALF_WIDTH) {
        return table("example", &[&input_heading, &output_heading], &row(&[&input, &output]));
    }
    table("example", &[&input_heading], &row(&[&input]))
        + &table("example continued", &[&output_heading], &row(&[&output]))
}

fn dialogue_html(words: &Words, number: usize, dialogue: &Interaction) -> String {
    let mut rows = String::new();
    for (pass_number, pass) in (1..).zip(&dialogue.passes) {
        if dialogue.passes.len() > 1 {
            let heading = phrase(words.pass, pass_number);
            rows += &format!("<tr><th colspan=\"2\">{heading}</th></tr>\n");
        }
        match &turns(pass)[..] {
            // Such a pass is an input and an output, and needs no more room than they do.
            [read, written] if read.speaker == Speaker::Interactor => {
                rows += &row(&[&shown(read.text.as_bytes()), &shown(written.text.as_bytes())]);
            }
            turns => rows.extend(turns.iter().map(turn_row)),
        }
    }
    if dialogue.is_cut {
        rows += &row(&["…", "…"]);
    }
    table("example dialogue", &[&phrase(words.jury_says, number), words.solution_says], &rows)
}

/// Joins the lines that one side says in a row.
fn turns(pass: &[Line]) -> Vec<Line> {
    let joined = |lines: &[Line]| Line {
        speaker: lines[0].speaker,
        text: lines.iter().map(|line| format!("{}\n", line.text)).collect(),
    };
    pass.chunk_by(|one, next| one.speaker == next.speaker).map(joined).collect()
}

fn turn_row(turn: &Line) -> String {
    let text = shown(turn.text.as_bytes());
    match turn.speaker {
        Speaker::Interactor => row(&[&text, ""]),
        Speaker::Solution => row(&["", &text]),
    }
}

fn table(class: &str, headings: &[&str], rows: &str) -> String {
    let headings: String = headings.iter().map(|text| format!("<th>{text}</th>")).collect();
    let head = format!("<thead><tr>{headings}</tr></thead>");
    format!("<table class=\"{class}\">{head}<tbody>\n{rows}</tbody></table>\n")
}

fn row(texts: &[&str]) -> String {
    let cell = |text: &&str| format!("<td><pre><code>{}</code></pre></td>", escape_html(text));
    format!("<tr>{}</tr>\n", texts.iter().map(cell).collect::<String>())
}

pub(crate) fn markdown(words: &Words, heading: Option<&str>, examples: &[Numbered]) -> String {
    let mut markdown = heading.map(|heading| format!("\n## {heading}\n")).unwrap_or_default();
    for &(number, example) in examples {
        let (input, output) = example.clone().into_columns();
        markdown += &match example {
            Example::Files { .. } => {
                fenced(&phrase(words.sample_input, number), &input)
                    + &fenced(&phrase(words.sample_output, number), &output)
            }
            Example::Dialogue(_) => {
                fenced(&phrase(words.jury_says, number), &input)
                    + &fenced(words.solution_says, &output)
            }
        };
    }
    markdown + "\n"
}

/// A block of code, in a fence that nothing in it can close.
fn fenced(heading: &str, bytes: &[u8]) -> String {
    let text = shown(bytes);
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    format!("\n### {heading}\n\n{fence}\n{}\n{fence}\n", text.trim_end_matches('\n'))
}

fn is_too_long(bytes: &[u8]) -> bool {
    shown_length(bytes) < bytes.len()
}

fn shown_length(bytes: &[u8]) -> usize {
    let lines = bytes.split_inclusive(|&byte| byte == b'\n').take(MAX_LINES);
    lines.map(<[u8]>::len).sum::<usize>().min(MAX_BYTES)
}

/// The text, or its start and a mark that there is more.
fn shown(bytes: &[u8]) -> String {
    let text = String::from_utf8_lossy(&bytes[..shown_length(bytes)]).replace("\r\n", "\n");
    if !is_too_long(bytes) {
        return text;
    }
    // The cut may have fallen within a character.
    text.trim_end_matches(char::REPLACEMENT_CHARACTER).to_owned() + "…"
}
