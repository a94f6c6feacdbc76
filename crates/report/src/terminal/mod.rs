//! Results as text for a terminal.

mod audit;
mod difference;
mod failure;
mod grid;
mod screen;
mod single;
mod stress;
mod text;
mod theme;

use jurykit_results::{ContestEntry, Document, Level, Notice, Output};
use screen::{Align, Screen, lay_out};
pub use text::harmless;
use text::{plain, styled};

use crate::wording::{self, Sign};

/// All that a command shows on standard output. Its notices are shown apart, by [`notice`].
pub fn text(output: &Output, width: usize) -> String {
    let gravest = output.notices.iter().max_by_key(|notice| notice.level);
    let mut text = String::new();
    for document in &output.documents {
        match gravest {
            Some(error) if error.level > Level::Warning => {
                text += &cut_short(document, error, width)
            }
            _ => text += &document_text(document, width),
        }
    }
    // On a listed contest, `contest_lines` says what each problem has written.
    if output.has_letters() {
        return text;
    }
    for line in output.summary.iter().flat_map(wording::summary::lines) {
        text += &harmless(&line);
        text.push('\n');
    }
    text
}

/// The lines that end a command on a contest, one for each problem.
pub fn contest_lines(output: &Output, width: usize) -> String {
    // Without letters, a summary has its own line for each problem, which scripts may read.
    if output.contest.is_empty() || output.summary.is_some() && !output.has_letters() {
        return String::new();
    }
    let row = |ContestEntry { letter, problem }: &ContestEntry| {
        let outcome = wording::contest::problem_outcome(output, problem);
        let letter = letter.as_ref().map(|letter| format!("{letter}  ")).unwrap_or_default();
        let name = theme::tick(outcome.sign) + styled(theme::BOLD, letter) + plain(problem);
        vec![name, plain(outcome.words)]
    };
    let mut screen = Screen::new(width);
    for line in lay_out(&[Align::Left], output.contest.iter().map(row).collect()) {
        // A package's path must be whole to be copied.
        if output.summary.is_some() { screen.verbatim(line) } else { screen.line(line) }
    }
    let gap = if output.documents.is_empty() { "" } else { "\n" };
    format!("{gap}{}", screen.finish())
}

/// A result that an error has cut short must not look like a clean one.
fn cut_short(document: &Document, error: &Notice, width: usize) -> String {
    if document.is_empty() {
        return String::new();
    }
    let mut document = document.clone();
    if let Some(notices) = document.notices_mut() {
        let message = "this result is incomplete, because of the error below".to_owned();
        notices.push(Notice { message, ..error.clone() });
    }
    document_text(&document, width)
}

/// One result with ANSI styles, though it reads as well without. Only a line that must be copied
/// whole, or that is part of a notice's quotation, is ever wider than `width`.
pub fn document_text(document: &Document, width: usize) -> String {
    let mut screen = Screen::new(width);
    match document {
        Document::Stress(stress) | Document::Shrink(stress) => screen.stress(stress),
        Document::Verify(verify) => screen.verify(verify),
        Document::Judge(judge) => screen.judge(judge),
        Document::Audit(audit) => screen.audit(audit),
        Document::Diff(diff) => screen.diff(diff),
        Document::Validate(validate) => screen.validate(validate),
        Document::Run(run) => screen.ran(run),
    }
    screen.finish()
}

/// One notice with ANSI styles, not wrapped, and without a final newline.
pub fn notice(notice: &Notice) -> String {
    let mut screen = Screen::new(usize::MAX);
    screen.notices(std::slice::from_ref(notice));
    screen.finish().trim_end().to_owned()
}

impl Screen {
    /// A set-off block. Lines after a notice's first are quotations and commands, and stay whole.
    fn notices(&mut self, notices: &[Notice]) {
        self.gap();
        for Notice { level, problem, message, .. } in notices {
            let label = styled(theme::of_level(*level), format!("{}: ", wording::level(*level)));
            let about = if problem.is_empty() { String::new() } else { format!("{problem}: ") };
            // A message about the problem's folder starts with that name already.
            let message = message.strip_prefix(&about).unwrap_or(message);
            let mut lines = message.trim_end().lines();
            self.paragraph(label + plain(about) + plain(lines.next().unwrap_or_default()));
            self.indented(|screen| lines.for_each(|line| screen.verbatim(plain(line))));
        }
        self.gap();
    }

    /// The last line of a command.
    fn conclusion(&mut self, sign: Sign, summary: &str) {
        self.gap();
        self.paragraph(theme::tick(sign) + styled(theme::BOLD, summary));
    }
}
