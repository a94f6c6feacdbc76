//! The ways to start a run, and the quickest that a program can take.

use crate::Language;
use crate::language::Family;
use crate::linking::{Linkage, Linking};
use crate::os;
use std::sync::OnceLock;

/// How a run is started, from the slowest way to the quickest. All but the first are *warm*.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Start {
    /// As a new process, as on a judge.
    Fresh,
    /// Forked from a waiting copy of the program. That leaves the cost of starting out of its time
    /// and memory.
    Forked,
    /// In the process that ran the last case, whose memory has been put back.
    Restored,
}

/// The quickest way in which a program starts.
#[derive(Clone, Copy, Debug)]
pub struct Way<'a> {
    /// That way.
    pub start: Start,
    /// Why it is not the next quicker one, if there is one.
    pub reason: Option<&'a str>,
}

/// What keeps a program from each warm way. All workers learn from what one finds out.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pace {
    not_forked: OnceLock<String>,
    not_restored: OnceLock<String>,
    /// Set once a case has been restored.
    has_restored: OnceLock<()>,
    /// Set once a case has been too large or too slow for that.
    has_passed_on: OnceLock<()>,
}

impl Pace {
    /// What is known before the first run.
    pub fn of(language: &Language, linking: Linking, source: &[u8]) -> Pace {
        let pace = Pace::default();
        // A server stands in for the plain command only: `{binary}`, or `python … {source}`.
        let command = &language.run.0;
        let is_native = *command == ["{binary}"] && linking.has_servers;
        let is_python =
            language.family == Family::Python && command.last().is_some_and(|it| it == "{source}");
        if !os::REOPENS_DESCRIPTORS {
            pace.slow_to(Start::Fresh, "warm runs need Linux");
        } else if is_python {
            pace.slow_to(Start::Forked, "an interpreter's memory is not restored");
        } else if language.family == Family::C && !linking.has_servers {
            pace.slow_to(Start::Fresh, "it has sanitizers, or could not be linked with a server");
        } else if !is_native {
            pace.slow_to(
                Start::Fresh,
                "only C, C++, Rust and Python run warm, by their usual commands",
            );
        } else if may_seed_by_address(source) {
            pace.slow_to(Start::Fresh, "it may take a seed from an address, which warm runs share");
        } else if !cfg!(target_arch = "x86_64") {
            pace.slow_to(Start::Forked, "restoring needs x86-64");
        } else if linking.linkage != Linkage::Static {
            pace.slow_to(Start::Forked, "it could not be linked statically");
        }
        pace
    }

    /// Rules out every way that is quicker than `start`. The first reason stands.
    pub fn slow_to(&self, start: Start, reason: &str) {
        if start < Start::Forked {
            self.rule_out_forking(reason);
        }
        if start < Start::Restored {
            self.not_restored.get_or_init(|| reason.to_owned());
        }
    }

    /// Restoring does not need what forking does, and so may go on.
    pub fn rule_out_forking(&self, reason: &str) {
        self.not_forked.get_or_init(|| reason.to_owned());
    }

    pub fn can_be_forked(&self) -> bool {
        self.not_forked.get().is_none()
    }

    pub fn note_restored(&self) {
        self.has_restored.get_or_init(|| ());
    }

    pub fn note_passed_on(&self) {
        self.has_passed_on.get_or_init(|| ());
    }

    pub fn way_taken(&self) -> Way<'_> {
        let way = self.way();
        let all_passed_on = self.has_passed_on.get().is_some() && self.has_restored.get().is_none();
        if way.start == Start::Restored && all_passed_on {
            let start = if self.can_be_forked() { Start::Forked } else { Start::Fresh };
            return Way { start, reason: Some("its cases are too large or too slow to restore") };
        }
        way
    }

    pub fn way(&self) -> Way<'_> {
        match (self.not_restored.get(), self.not_forked.get()) {
            (None, _) => Way { start: Start::Restored, reason: None },
            (Some(reason), None) => Way { start: Start::Forked, reason: Some(reason) },
            (Some(_), Some(reason)) => Way { start: Start::Fresh, reason: Some(reason) },
        }
    }
}

/// Whether a source has one of the idioms for that. No run can show it, since every program uses
/// addresses.
fn may_seed_by_address(source: &[u8]) -> bool {
    let source: String = String::from_utf8_lossy(source).split_whitespace().collect();
    let idioms =
        [")newchar)", ")newchar;", ")(newchar)", ">(newchar)", "make_unique<char>().get()"];
    idioms.iter().any(|idiom| source.contains(idiom))
}

#[test]
fn the_idioms_for_a_seed_from_an_address_are_told_from_buffers() {
    for (source, is_seed) in [
        ("mt19937 rng((uint64_t) new char);", true),
        ("auto seed = reinterpret_cast<size_t>(new char);", true),
        ("(uint64_t)(make_unique<char>().get())", true),
        ("char* line = new char[n];", false),
        ("read((char*) new char[n]);", false),
    ] {
        assert_eq!(may_seed_by_address(source.as_bytes()), is_seed, "{source}");
    }
}
