//! Collecting holes, suspicions and notices from all lanes, without repeats.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Mutex;

use jurykit_engine::difference::Excerpt;
use jurykit_engine::results::{Level, Notice};
use jurykit_engine::{Jury, Result, lock};
use jurykit_problem::{Verdict, files};

use crate::bench::Solved;
use crate::results::{Audit, Change, Hole, Kind};

/// A way in which a problem can be weak.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rule {
    /// Whether breaking it is proof of a hole, rather than ground for suspicion.
    proves: bool,
    kind: Kind,
    name: &'static str,
}

impl Rule {
    pub const MUTANT_PASSES: Rule = Rule::proof(Kind::Tests, "mutant-passes");
    pub const WRONG_PASSES: Rule = Rule::proof(Kind::Tests, "wrong-passes");
    pub const ACCEPTS_JUNK: Rule = Rule::proof(Kind::Checker, "accepts-junk");
    pub const ACCEPTS_LAZY: Rule = Rule::proof(Kind::Checker, "accepts-lazy");
    pub const CHECKER_FAILS: Rule = Rule::proof(Kind::Checker, "checker-fails");
    pub const CONTRADICTION: Rule = Rule::proof(Kind::Checker, "contradiction");
    pub const STRICT_LAYOUT: Rule = Rule::proof(Kind::Checker, "strict-layout");
    pub const TWIN_DISAGREES: Rule = Rule::proof(Kind::Checker, "twin-disagrees");
    pub const ACCEPTS_REPEATS: Rule = Rule::suspicion(Kind::Checker, "accepts-repeats");
    pub const NEVER_REJECTS: Rule = Rule::suspicion(Kind::Checker, "never-rejects");
    pub const LAX_VALIDATOR: Rule = Rule::proof(Kind::Validator, "lax-validator");
    /// The spec stands guard all the same, and the program may be meant only to add a rule.
    pub const LAXER_THAN_SPEC: Rule = Rule::suspicion(Kind::Validator, "lax-validator");
    pub const UNBOUNDED: Rule = Rule::suspicion(Kind::Validator, "unbounded");

    const fn proof(kind: Kind, name: &'static str) -> Rule {
        Rule { proves: true, kind, name }
    }

    const fn suspicion(kind: Kind, name: &'static str) -> Rule {
        Rule { proves: false, kind, name }
    }
}

/// One breach of a rule.
pub struct Breach<'a> {
    pub rule: Rule,
    /// Tells it from other breaches of the rule, here and in a waiver. May be empty.
    pub subject: String,
    pub message: String,
    pub source: &'a Path,
    pub input: &'a [u8],
    pub judged: Option<Shown<'a>>,
    pub change: Option<Change>,
    pub closed_by: Option<String>,
}

/// An output, and what became of it.
pub struct Shown<'a> {
    pub answer: &'a [u8],
    pub output: &'a [u8],
    pub verdict: Verdict,
    pub reason: &'a str,
}

impl<'a> Breach<'a> {
    pub fn new(rule: Rule, source: &'a Path, input: &'a [u8], message: String) -> Breach<'a> {
        Breach {
            rule,
            subject: String::new(),
            message,
            source,
            input,
            judged: None,
            change: None,
            closed_by: None,
        }
    }

    pub fn showing(
        self,
        solved: &'a Solved,
        output: &'a [u8],
        verdict: Verdict,
        reason: &'a str,
    ) -> Breach<'a> {
        Breach { judged: Some(Shown { answer: &solved.answer, output, verdict, reason }), ..self }
    }
}

type Key = (Rule, String, Option<Change>, String);

pub struct Findings<'a> {
    jury: &'a Jury<'a>,
    holes: Mutex<BTreeMap<Key, Hole>>,
    notices: Mutex<Vec<Notice>>,
}

impl<'a> Findings<'a> {
    pub fn new(jury: &'a Jury<'a>) -> Findings<'a> {
        Findings { jury, holes: Mutex::default(), notices: Mutex::default() }
    }

    pub fn is_waived(&self, rule: Rule, subject: &str) -> bool {
        self.jury.problem.allows(rule.name, subject)
    }

    /// Whether nothing is gained by looking for a further breach of a rule that has no subjects.
    pub fn has(&self, rule: Rule) -> bool {
        self.is_waived(rule, "") || lock(&self.holes).keys().any(|key| key.0 == rule)
    }

    /// Of the breaches of one rule with one subject, keeps the one with the smallest input.
    pub fn add(&self, breach: Breach) -> Result<()> {
        let Breach { rule, subject, message, source, input, judged, change, closed_by } = breach;
        if self.is_waived(rule, &subject) {
            return Ok(());
        }
        let cache = &self.jury.session.cache;
        let hole = Hole {
            kind: rule.kind,
            problem: self.jury.problem.id.clone(),
            rule: rule.name.to_owned(),
            message,
            source: files::shown(source),
            change,
            input: files::shown(&cache.path(cache.put(input)?)),
            input_text: Excerpt::of(input),
            answer_text: judged.as_ref().map(|shown| Excerpt::of(shown.answer)),
            output_text: judged.as_ref().map(|shown| Excerpt::of(shown.output)),
            verdict: judged.as_ref().map(|shown| shown.verdict),
            reason: judged.map(|shown| shown.reason.to_owned()).unwrap_or_default(),
            closed_by,
        };
        let mut holes = lock(&self.holes);
        let key = (rule, hole.source.clone(), hole.change.clone(), subject);
        if holes.get(&key).is_none_or(|known| known.input_text.bytes > hole.input_text.bytes) {
            holes.insert(key, hole);
        }
        Ok(())
    }

    /// Of the notices of one kind about one subject, with which their messages start, keeps the first.
    pub fn say(&self, level: Level, kind: &str, subject: &str, message: String) {
        let mut notices = lock(&self.notices);
        let is_said =
            notices.iter().any(|notice| notice.kind == kind && notice.message.starts_with(subject));
        if !is_said && (level > Level::Warning || !self.jury.problem.allows(kind, subject)) {
            notices.push(self.jury.notice(level, kind, message));
        }
    }

    pub fn hand_over(&self, result: &mut Audit) {
        for ((rule, ..), hole) in std::mem::take(&mut *lock(&self.holes)) {
            if rule.proves { &mut result.holes } else { &mut result.suspicions }.push(hole);
        }
        result.notices.append(&mut lock(&self.notices));
    }
}
