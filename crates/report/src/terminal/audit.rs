//! `audit`: what became of the mutants, and each hole with its proof.

use std::iter::once;

use jurykit_results::{AuditResult, Audited, Hole, HoleKind};

use super::failure::panel;
use super::screen::{Align, Screen};
use super::text::{plain, styled};
use super::theme::{self, BAD, BOLD, DIM, DOUBT, GOOD};
use crate::wording::{self, Sign, counted, headline};

/// Holes shown of each kind in one problem, so that many in the tests hide none in the checker.
const SHOWN: usize = 6;
/// Lines shown of a mutant's change, before and after.
const CHANGED_LINES: usize = 4;

impl Screen {
    pub(super) fn audit(&mut self, audit: &AuditResult) {
        for problem in &audit.problems {
            self.gap();
            self.paragraph(
                styled(BOLD, &problem.problem)
                    + plain(format!("  {}", wording::audit_effort(problem))),
            );
            self.indented(|screen| {
                screen.mutants(problem);
                for kind in [HoleKind::Tests, HoleKind::Checker, HoleKind::Validator] {
                    screen.holes_in(kind, problem, audit);
                }
                screen.gap();
                wording::test_changes(problem).for_each(|tests| screen.paragraph(plain(tests)));
            });
        }
        self.notices(&audit.notices);
        if audit.problems.iter().any(|problem| !problem.solutions.is_empty()) {
            self.paragraph(styled(DIM, wording::MUTANT_LEGEND));
        }
        self.conclusion(Sign::of_audit(audit), &wording::audit_summary(audit));
    }

    fn mutants(&mut self, problem: &Audited) {
        if problem.solutions.is_empty() {
            return;
        }
        let header =
            once("").chain(wording::MUTANT_OUTCOMES).map(|outcome| styled(DIM, outcome)).collect();
        let rows = problem.solutions.iter().map(|solution| {
            let counts = wording::mutant_counts(solution).map(|count| plain(count.to_string()));
            once(plain(&solution.name).cropped(self.room() / 4)).chain(counts).collect()
        });
        let rows = once(header).chain(rows).collect();
        let mut aligns = [Align::Right; 1 + wording::MUTANT_OUTCOMES.len()];
        aligns[0] = Align::Left;
        self.table(&aligns, rows);
    }

    fn holes_in(&mut self, kind: HoleKind, problem: &Audited, audit: &AuditResult) {
        let is_here = |hole: &&Hole| hole.problem == problem.problem && hole.kind == kind;
        let holes = audit.holes.iter().filter(is_here);
        let (open, closed) = holes.partition(|hole| hole.closed_by.is_none());
        self.open_holes(kind, open);
        self.closed_holes(closed);
        self.suspicions(audit.suspicions.iter().filter(is_here).collect());
    }

    fn open_holes(&mut self, kind: HoleKind, holes: Vec<&Hole>) {
        let label = styled(BAD.bold(), format!("✗ hole in the {kind}: "));
        for hole in holes.iter().take(SHOWN) {
            let (first, rest) = wording::first_line_and_rest(&hole.message);
            self.gap();
            self.paragraph(label.clone() + plain(first));
            self.indented(|screen| {
                screen.message(rest);
                screen.proof(hole);
            });
        }
        self.more(holes.len());
    }

    /// One line for each rule. The page and the JSON have each one's input.
    fn suspicions(&mut self, suspicions: Vec<&Hole>) {
        self.gap();
        for alike in suspicions.chunk_by(|one, next| one.rule == next.rule) {
            let Hole { kind, rule, message, .. } = alike[0];
            let label = styled(DOUBT.bold(), format!("? suspicion about the {kind}: "));
            let mut text = headline(message).to_owned();
            if alike.len() > 1 {
                text += &format!(", and {} more of this kind", alike.len() - 1);
            }
            self.paragraph(label + plain(text) + styled(DIM, format!(" [{rule}]")));
        }
    }

    fn proof(&mut self, hole: &Hole) {
        self.paragraph(styled(DIM, format!("{} [{}]", wording::hole_place(hole), hole.rule)));
        if let Some(change) = &hole.change {
            for (sign, style, source) in [("-", GOOD, &change.before), ("+", BAD, &change.after)] {
                for line in source.lines().take(CHANGED_LINES) {
                    self.paragraph(styled(style, format!("{sign} {line}")));
                }
            }
        }
        self.panels(wording::proof(hole).map(|(title, text)| panel(title, text)).collect());
        if hole.verdict.is_some() || !hole.reason.is_empty() {
            let gap = if hole.verdict.is_some() { "  " } else { "" };
            self.paragraph(
                theme::verdict(hole.verdict) + plain(gap) + plain(headline(&hole.reason)),
            );
        }
        if !hole.input_text.complete {
            self.verbatim(styled(DIM, "Input: ") + plain(&hole.input));
        }
    }

    fn closed_holes(&mut self, holes: Vec<&Hole>) {
        self.gap();
        for hole in holes.iter().take(SHOWN) {
            let test = hole.closed_by.as_deref().unwrap_or_default();
            self.line(
                theme::tick(Sign::Good)
                    + plain(format!("closed by {test}: {}", headline(&hole.message))),
            );
        }
        self.more(holes.len());
    }

    fn more(&mut self, count: usize) {
        if count > SHOWN {
            let hidden = counted(count - SHOWN, "other");
            self.paragraph(styled(DIM, format!("… and {hidden}, which --html and --json show.")));
        }
    }
}
