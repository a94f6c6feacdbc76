//! Collecting holes, suspicions and notices from all workers, without repeats.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Mutex;

use jurykit_engine::{Case, Data, Judged, Judgement, Jury, Result, lock};
use jurykit_problem::files;
use jurykit_results::difference::Excerpt;
use jurykit_results::{AuditResult, Change, Hole, Notice, NoticeKind, Rule};

/// How much a finding shows.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Certainty {
    /// It is a hole.
    Proven,
    /// It may have an innocent reason.
    Suspected,
}

/// One breach of a rule.
pub struct Finding<'a> {
    pub rule: Rule,
    pub certainty: Certainty,
    /// Tells it from other breaches of the rule, here and in `allow`. May be empty.
    pub subject: String,
    pub message: String,
    pub source: &'a Path,
    pub case: &'a Case,
    /// An output, and what became of it.
    pub judged: Option<(&'a Data, &'a Judgement)>,
    pub change: Option<Change>,
    /// Tells it from other breaches with the same subject: a group, or an end of a range.
    pub aspect: &'a str,
    pub closed_by: Option<String>,
}

impl<'a> Finding<'a> {
    pub fn new(rule: Rule, source: &'a Path, case: &'a Case, message: String) -> Finding<'a> {
        let certainty = match rule {
            Rule::ACCEPTS_REPEATS | Rule::NEVER_REJECTS | Rule::UNBOUNDED => Certainty::Suspected,
            _ => Certainty::Proven,
        };
        Finding {
            rule,
            certainty,
            subject: String::new(),
            message,
            source,
            case,
            judged: None,
            change: None,
            aspect: "",
            closed_by: None,
        }
    }

    pub fn showing(self, output: &'a Data, judgement: &'a Judgement) -> Finding<'a> {
        Finding { judged: Some((output, judgement)), ..self }
    }
}

/// Findings with the same key are one hole. Holes are listed in the order of their keys.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    certainty: Certainty,
    rule: Rule,
    source: String,
    change: Option<Change>,
    subject: String,
    aspect: String,
}

pub struct Findings<'a> {
    jury: &'a Jury<'a>,
    holes: Mutex<BTreeMap<Key, Hole>>,
    notices: Mutex<Vec<Notice>>,
}

impl<'a> Findings<'a> {
    pub fn new(jury: &'a Jury<'a>) -> Findings<'a> {
        Findings { jury, holes: Mutex::default(), notices: Mutex::default() }
    }

    pub fn is_waived(&self, finding: &Finding) -> bool {
        self.jury.problem.allows(finding.rule.name, &finding.subject)
    }

    /// Whether nothing is gained by looking for a further breach of a rule that has no subjects.
    pub fn is_settled(&self, rule: Rule) -> bool {
        self.jury.problem.allows(rule.name, "")
            || lock(&self.holes).keys().any(|key| key.rule == rule)
    }

    /// Puts an input in the cache for the user to look at, and returns its path.
    pub fn saved(&self, input: &Data) -> Result<String> {
        let store = &self.jury.session.store;
        Ok(files::shown(&store.file_of(store.put(&input.bytes()?)?)))
    }

    /// Of the breaches of one rule with one subject, keeps the one with the smallest input.
    pub fn add(&self, finding: Finding) -> Result<()> {
        if self.is_waived(&finding) {
            return Ok(());
        }
        let Finding {
            rule,
            certainty,
            subject,
            message,
            source,
            case,
            judged,
            change,
            aspect,
            closed_by,
        } = finding;
        let excerpt = |data: &Data| data.bytes().map(|bytes| Excerpt::of(&bytes));
        let (output, judgement) = judged.unzip();
        let hole = Hole {
            kind: rule.kind,
            problem: self.jury.problem.id.clone(),
            rule: rule.name.to_owned(),
            message,
            source: files::shown(source),
            change: change.clone(),
            input: self.saved(&case.input)?,
            input_text: excerpt(&case.input)?,
            answer_text: case.known_answer().map(excerpt).transpose()?,
            output_text: output.map(excerpt).transpose()?,
            verdict: judgement.map(|judgement| judgement.verdict),
            reason: judgement.map(|judgement| judgement.message.clone()).unwrap_or_default(),
            closed_by,
        };
        let aspect = aspect.to_owned();
        let key = Key { certainty, rule, source: hole.source.clone(), change, subject, aspect };
        let mut holes = lock(&self.holes);
        if holes.get(&key).is_none_or(|known| known.input_text.bytes > hole.input_text.bytes) {
            holes.insert(key, hole);
        }
        Ok(())
    }

    /// Of the notices of one kind about one subject, keeps the first.
    pub fn say(&self, notice: Notice) {
        let mut notices = lock(&self.notices);
        if !notices.iter().any(|said| said.kind == notice.kind && said.subject == notice.subject) {
            self.jury.problem.notify(&mut notices, notice);
        }
    }

    /// Reports that a solution which is listed as right fails on a valid input.
    pub fn say_right_solution_fails(&self, name: &str, case: &Case, run: &Judged) -> Result<()> {
        let message = format!(
            "{name} is listed as right, but gets {} on the valid input {}: {}",
            run.verdict(),
            self.saved(&case.input)?,
            run.judgement.message
        );
        self.say(Notice::new(NoticeKind::RightFails, message).about(name));
        Ok(())
    }

    pub fn move_into(&self, result: &mut AuditResult) {
        for (key, hole) in std::mem::take(&mut *lock(&self.holes)) {
            match key.certainty {
                Certainty::Proven => result.holes.push(hole),
                Certainty::Suspected => result.suspicions.push(hole),
            }
        }
        result.notices.extend(self.take_notices());
    }

    pub fn take_notices(&self) -> Vec<Notice> {
        std::mem::take(&mut lock(&self.notices))
    }
}
