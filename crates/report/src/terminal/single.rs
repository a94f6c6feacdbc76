//! `diff`, `validate` and `run`.

use jurykit_results::{DiffResult, RunResult, ValidateResult, Verdict};

use super::screen::Screen;
use super::text::{plain, styled};
use super::theme::{self, DIM};
use crate::wording::{self, Sign};

impl Screen {
    pub(super) fn diff(&mut self, diff: &DiffResult) {
        self.paragraph(
            theme::verdict(diff.verdict) + plain(format!("  {}", wording::diff_summary(diff))),
        );
        self.indented(|screen| {
            screen.message(&diff.message);
            if let Some(difference) = &diff.difference {
                screen.gap();
                if diff.verdict == Verdict::AC && diff.score >= 1.0 {
                    screen.paragraph(styled(DIM, wording::harmless_difference(difference)));
                } else {
                    screen.difference(difference);
                }
            }
        });
    }

    pub(super) fn validate(&mut self, validate: &ValidateResult) {
        for input in &validate.inputs {
            self.verbatim(theme::tick(Sign::of_input(input)) + plain(&input.input));
            if let Some(error) = &input.error {
                self.indented(|screen| screen.message(&error.to_string()));
            }
        }
        self.conclusion(Sign::of_level(validate.level()), &wording::validate_summary(validate));
    }

    /// Its stderr and the closing line: the program's own output has been passed through.
    pub(super) fn ran(&mut self, ran: &RunResult) {
        if ran.verdict == Some(Verdict::CE) {
            return self.compile_error(&ran.source, &ran.message);
        }
        self.stderr(&ran.stderr);
        let cost = wording::run_cost(ran);
        match ran.verdict {
            None => self.paragraph(theme::tick(Sign::Good) + plain(cost)),
            Some(verdict) => {
                self.paragraph(
                    theme::tick(Sign::Bad) + theme::verdict(verdict) + plain(format!("  {cost}")),
                );
                self.indented(|screen| screen.message(&ran.message));
            }
        }
    }
}
