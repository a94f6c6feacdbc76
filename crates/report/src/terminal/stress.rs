//! `stress` and `shrink`: a line or two for what was expected, and all else in full.

use std::path::Path;

use jurykit_engine::results::{Failure, Search, Stress, Tried};
use jurykit_problem::Verdict;

use super::screen::{Align, Screen};
use super::text::{Text, plain, styled};
use super::theme::{self, BOLD, DIM};
use crate::wording::{self, counted, headline, size};

/// The largest input that is shown on one line.
const INLINE_BYTES: u64 = 120;

impl Screen {
    pub(super) fn stress(&mut self, stress: &Stress) {
        for search in &stress.searches {
            self.search(stress, search);
        }
        for failure in stress.failures.iter().filter(|failure| !failure.expected) {
            self.counterexample(failure);
        }
        self.notices(&stress.notices);
        if let Some(folder) =
            shared_folder(stress.failures.iter().filter(|failure| failure.expected))
        {
            self.verbatim(styled(
                DIM,
                format!("Counterexamples are saved in {}", folder.display()),
            ));
        }
        if stress.seed.is_some() {
            self.conclusion(stress.level(), &wording::stress_summary(stress));
        }
    }

    fn search(&mut self, stress: &Stress, search: &Search) {
        self.gap();
        if stress.seed.is_some() {
            let name = if search.problem.is_empty() {
                String::new()
            } else {
                format!("{}  ", search.problem)
            };
            self.paragraph(styled(BOLD, name) + plain(wording::search_summary(search)));
        }
        let mut rows = Vec::new();
        for tried in &search.candidates {
            let name = theme::solution(
                &tried.name,
                tried.verdict,
                tried.as_expected,
                self.room() * 2 / 5,
            );
            let failure = wording::failure_of(stress, search, tried);
            // `shrink` ran no search, so its failure has nothing to add to the full account.
            if stress.seed.is_some() || failure.is_none() {
                rows.push(vec![
                    name,
                    theme::verdict(tried.verdict),
                    fate(tried, failure),
                ]);
            }
            if let Some(failure) =
                failure.filter(|failure| failure.expected && !failure.run.message.is_empty())
            {
                rows.push(vec![
                    plain(""),
                    plain(""),
                    styled(DIM, headline(&failure.run.message)),
                ]);
            }
        }
        self.indented(|screen| screen.table(&[Align::Left; 2], rows));
        for tried in &search.candidates {
            if tried.verdict == Some(Verdict::CE) && !tried.as_expected {
                self.compile_error(&tried.candidate, &tried.message);
            }
        }
    }

    fn counterexample(&mut self, failure: &Failure) {
        self.failure(&failure.candidate, failure.into(), |screen| {
            screen.paragraph(styled(DIM, wording::provenance(failure)));
            screen.verbatim(styled(DIM, "Saved:  ") + plain(&failure.input));
            screen.verbatim(styled(DIM, "Repeat: ") + plain(&failure.repeat));
        });
    }
}

fn fate(tried: &Tried, failure: Option<&Failure>) -> Text {
    let Some(failure) = failure else {
        return plain(wording::survival(tried));
    };
    let input = &failure.input_text;
    if !failure.expected {
        let expected = if tried.expected.must_pass() {
            String::new()
        } else {
            format!("expected {}; ", tried.expected)
        };
        let flaky = if failure.flaky {
            ", but not when repeated"
        } else {
            ""
        };
        plain(format!(
            "{expected}failed on case {}{flaky}",
            failure.case.saturating_add(1)
        ))
    } else if input.complete && input.bytes <= INLINE_BYTES {
        let separator = |index| styled(DIM, if index == 0 { "" } else { " / " });
        let lines = input
            .text
            .lines()
            .enumerate()
            .map(|(index, line)| separator(index) + styled(BOLD, line));
        plain("caught by ") + lines.collect()
    } else {
        let first = styled(BOLD, input.text.lines().next().unwrap_or_default()).cropped(20);
        plain("caught by ")
            + first
            + styled(DIM, " / …")
            + plain(format!(
                " ({}, {})",
                counted(input.lines, "line"),
                size(input.bytes)
            ))
    }
}

/// The deepest folder that holds all these finds.
fn shared_folder<'a>(failures: impl Iterator<Item = &'a Failure>) -> Option<&'a Path> {
    let folders = failures.filter_map(|failure| Path::new(&failure.input).parent());
    let shared = folders.reduce(|a, b| {
        a.ancestors()
            .find(|folder| b.starts_with(folder))
            .unwrap_or(a)
    });
    shared.map(|folder| {
        if folder.as_os_str().is_empty() {
            Path::new(".")
        } else {
            folder
        }
    })
}
