//! One failing run in full.

use jurykit_results::difference::Excerpt;

use super::screen::Screen;
use super::text::{Text, plain, styled};
use super::theme::{self, BOLD, DIM};
use crate::wording::{self, Case, Grade, counted, size};

/// A text of up to this many lines is shown whole.
const SHORT: u64 = 24;
/// Lines shown of a longer one.
const HEAD: usize = 6;

impl Screen {
    /// `title` names the solution, and `footnote` draws what the caller knows besides.
    pub(super) fn failure(&mut self, title: &str, case: Case, footnote: impl FnOnce(&mut Self)) {
        self.gap();
        let grade = theme::grade(Some(Grade::of_run(case.run)));
        let figures = case.figures();
        let figures = if figures.is_empty() { figures } else { format!("  ({figures})") };
        self.paragraph(grade + styled(BOLD, format!("  {title}")) + styled(DIM, figures));
        self.indented(|screen| {
            screen.message(&case.run.message);
            screen.gap();
            screen.evidence(case);
            screen.gap();
            footnote(screen);
        });
        self.gap();
    }

    fn evidence(&mut self, case: Case) {
        let evidence = case.run.evidence.as_deref();
        let mut panels = vec![panel("input", case.input)];
        panels.extend(case.later_input().map(|(title, input)| panel(&title, input)));
        let difference = case.difference();
        let as_difference = if case.is_plain_to_see() { None } else { difference };
        match evidence.and_then(|evidence| evidence.transcript.as_ref()) {
            Some(transcript) => {
                panels.push(whole_panel(wording::TRANSCRIPT, transcript, usize::MAX))
            }
            None if as_difference.is_some() => {}
            None => {
                panels.extend(case.answer.map(|answer| panel("answer", answer)));
                panels.extend(evidence.map(|evidence| panel("output", &evidence.output)));
            }
        }
        self.panels(panels);
        self.gap();
        if let Some(difference) = as_difference {
            self.difference(difference);
        } else if let Some(explanation) = difference.and_then(|it| wording::explain(it.kind)) {
            self.paragraph(plain(explanation));
        }
        if let Some(evidence) = evidence {
            self.stderr(&evidence.stderr);
        }
    }

    pub(super) fn stderr(&mut self, stderr: &Excerpt) {
        if stderr.bytes > 0 {
            self.gap();
            self.line(styled(BOLD, "stderr"));
            self.message(&stderr.text);
            if !stderr.complete {
                self.line(styled(DIM, format!("… of {}", size(stderr.bytes))));
            }
        }
    }
}

pub(super) fn panel(title: &str, excerpt: &Excerpt) -> Vec<Text> {
    whole_panel(title, excerpt, if excerpt.lines <= SHORT { usize::MAX } else { HEAD })
}

fn whole_panel(title: &str, excerpt: &Excerpt, most_lines: usize) -> Vec<Text> {
    let mut lines: Vec<_> = excerpt.text.lines().take(most_lines).map(plain).collect();
    if excerpt.bytes == 0 {
        lines.push(styled(DIM, "(empty)"));
    } else if !excerpt.complete || excerpt.lines > lines.len() as u64 {
        let note = styled(
            DIM,
            format!("… of {}, {}", counted(excerpt.lines, "line"), size(excerpt.bytes)),
        );
        lines.insert(if excerpt.is_tail { 0 } else { lines.len() }, note);
    }
    lines.insert(0, styled(BOLD, title));
    lines
}
