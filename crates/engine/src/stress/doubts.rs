//! A search that compared little must not pass for one that found nothing.

use std::collections::HashSet;

use jurykit_problem::files;
use jurykit_runner::Digest;

use super::Hunt;
use crate::results::{Level, Notice, Search};
use crate::session::lock;
use crate::{Error, Result};

/// How many of a generator's inputs are looked at, to see whether it heeds its seed.
const SEEDS_TRIED: u64 = 8;

pub(super) fn too_slow() -> Error {
    Error::Jury("the reference is too slow for even the smallest cases".to_owned())
        .with("help: make sure that it ends, narrow the cases with --set, or raise --time-limit")
}

impl Hunt<'_> {
    /// The error for a search that compared nothing at all.
    pub(super) fn emptiness(&self, search: &Search) -> Option<Error> {
        if search.cases > 0 || search.dropped == 0 {
            return (search.cases > 0 && search.unanswered == search.cases).then(too_slow);
        }
        let message = format!("none of {} cases could be used", search.dropped);
        Some(match lock(&self.refusal).take() {
            Some(refusal) => Error::Jury(format!("{message}; of the last, {refusal}")),
            None => Error::Request(message).with(
                "help: they must meet the spec's conditions and --set; try `jury gen --seed 1`",
            ),
        })
    }

    /// Warnings that a finished search has shown less than it seems to.
    pub(super) fn doubts(&self, search: &Search, survivors: bool) -> Result<Vec<Notice>> {
        let (Search { cases, unanswered, dropped, .. }, mut doubts) = (search, Vec::new());
        if survivors && unanswered * 2 > *cases {
            let help = "help: narrow them to what it can solve, as in --set 'n=1..8 a=1..9'";
            doubts.push((
                "few-answers",
                format!("the reference was too slow for {unanswered} of {cases} cases\n{help}"),
            ));
        }
        if let Some(refusal) = lock(&self.refusal).take().filter(|_| survivors && dropped > cases) {
            doubts.push(("few-cases", format!("most cases were dropped; of the last, {refusal}")));
        }
        if let Some(command) = &self.oracle.options.generator {
            let (jury, name) = (self.oracle.jury, files::shown(&command.source));
            let lane = &mut jury.session.lane();
            let mut made = |case| {
                self.oracle.tune(lane, b"");
                jury.generate(lane, command, self.plan.seed(case)).map(|input| Digest::of(&input))
            };
            let inputs: Vec<Digest> =
                (0..SEEDS_TRIED.min(*cases)).map(&mut made).collect::<Result<_>>()?;
            let help = "help: seed it from its last argument, or from the one where you put {seed}";
            if inputs.len() as u64 == SEEDS_TRIED
                && inputs.iter().collect::<HashSet<_>>().len() == 1
            {
                doubts.push((
                    "seed-ignored",
                    format!("{name} gives the same input for every seed\n{help}"),
                ));
            } else if !inputs.is_empty() && made(0)? != inputs[0] {
                doubts.push(("not-deterministic", format!("{name} gives other inputs for the same seed, so no run can be repeated\n{help}")));
            }
        }
        Ok(doubts
            .into_iter()
            .map(|(kind, message)| self.oracle.jury.notice(Level::Warning, kind, message))
            .collect())
    }
}
