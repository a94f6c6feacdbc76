//! `stress` and `shrink`: a line or two for what was expected, and all else in full.

use std::path::Path;

use jurykit_results::{CandidateResult, Failure, SearchResult, StressResult, Verdict};

use super::screen::{GAP, Screen};
use super::text::{plain, styled};
use super::theme::{self, BOLD, DIM};
use crate::wording::{self, Sign, headline};

impl Screen {
    pub(super) fn stress(&mut self, stress: &StressResult) {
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
            self.conclusion(Sign::of_stress(stress), &wording::stress_summary(stress));
        }
    }

    fn search(&mut self, stress: &StressResult, search: &SearchResult) {
        self.gap();
        if stress.seed.is_some() {
            let name = if search.problem.is_empty() {
                String::new()
            } else {
                format!("{}  ", search.problem)
            };
            self.paragraph(styled(BOLD, name) + plain(wording::search_summary(search)));
        }
        self.indented(|screen| {
            screen.candidates(stress, search);
            wording::search_basis(search)
                .into_iter()
                .for_each(|line| screen.paragraph(styled(DIM, line)));
        });
        for tried in &search.candidates {
            if tried.verdict == Some(Verdict::CE) && !tried.as_expected {
                self.compile_error(&tried.candidate, &tried.message);
            }
        }
    }

    fn candidates(&mut self, stress: &StressResult, search: &SearchResult) {
        let room = self.room();
        let name = |tried: &CandidateResult| {
            theme::solution(&tried.name, Sign::of_candidate(tried), room * 2 / 5)
        };
        let names = search.candidates.iter().map(|tried| name(tried).width()).max().unwrap_or(0);
        for tried in &search.candidates {
            let failure = wording::failure_of(stress, search, tried);
            // `shrink` ran no search, so its failure has nothing to add to the full account.
            if stress.seed.is_some() || failure.is_none() {
                let lead = name(tried).padded(names + GAP)
                    + theme::verdict(tried.verdict).padded("TLE".len() + GAP);
                self.hanging(lead, plain(wording::search_outcome(tried, failure)));
            }
            if let Some(failure) =
                failure.filter(|failure| failure.expected && !failure.run.message.is_empty())
            {
                self.line(styled(DIM, format!("    {}", headline(&failure.run.message))));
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

/// The deepest folder that holds all these finds.
fn shared_folder<'a>(failures: impl Iterator<Item = &'a Failure>) -> Option<&'a Path> {
    let folders = failures.filter_map(|failure| Path::new(&failure.input).parent());
    let shared =
        folders.reduce(|a, b| a.ancestors().find(|folder| b.starts_with(folder)).unwrap_or(a));
    shared.map(|folder| if folder.as_os_str().is_empty() { Path::new(".") } else { folder })
}
