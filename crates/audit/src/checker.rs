//! Giving a checker program spoilt answers.
//!
//! Several answers may be right, so a well-formed output that is accepted proves nothing by itself.
//! It does when the checker then contradicts itself or its twin, or when a way of answering that
//! ignores the problem passes on every input.

use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use jurykit_engine::probes::{self, Claim, Example, JUNK, Probe, is_near};
use jurykit_engine::twin::{self, Disagreement, Twin};
use jurykit_engine::{Case, Data, Judgement, Mode, Result, check, crash};
use jurykit_problem::{Task, files};
use jurykit_results::{Notice, NoticeKind, Rule, Verdict, with_help};
use jurykit_runner::Worker;

use crate::context::AuditContext;
use crate::findings::Finding;

/// How many cases every probe is tried on.
const CASES: usize = 40;
/// On how many inputs a probe must pass before its passing on all of them means anything.
const ENOUGH_INPUTS: usize = 5;
/// The share of the audit's time after which no further output is tried.
const SHARE_OF_TIME: f64 = 0.5;
/// A probe that has passed so far may take the rest of the audit's time to get through the tests.
const ALL_THE_TIME: f64 = 1.0;
const SUBJECT: &str = "the checker";

pub struct CheckerAudit<'a> {
    context: &'a AuditContext<'a>,
    source: &'a Path,
    twin: Option<Twin<'a>>,
    outputs_tried: AtomicU64,
}

/// One output on one case.
#[derive(Clone, Copy)]
pub struct Attempt<'a> {
    pub case: &'a Case,
    pub output: &'a Data,
    /// Fits the sentence "the checker accepts …".
    pub what: &'a str,
}

/// A rule that the checker has broken on an attempt.
struct Breach {
    message: String,
    judgement: Judgement,
}

/// Returns how many outputs were tried.
pub fn probe(context: &AuditContext) -> Result<u64> {
    let Some(mut audit) = CheckerAudit::of(context) else { return Ok(0) };
    let session = context.jury.session;
    let mut notices = Vec::new();
    audit.twin = twin::of_checker(context.jury, &mut notices)?;
    notices.into_iter().for_each(|notice| context.findings.say(notice));

    let mut small: Vec<&Case> = context.small_cases().collect();
    small.sort_by_key(|case| case.input.size());
    let cases: Vec<&Case> =
        small.iter().step_by(small.len().div_ceil(CASES).max(1)).copied().collect();
    let examples: Vec<Example> =
        cases.iter().map(|case| Example::of(case)).collect::<Result<_>>()?;
    let mut probes = probes::all(&examples);
    probes.retain(|probe| probe.claim != Claim::ForTwin || audit.twin.is_some());

    let rejections = session.map("testing the checker", &cases, |worker, case| {
        let example = Example::of(case)?;
        probes
            .iter()
            .map(|probe| audit.rejects_some(worker, probe, case, &example))
            .collect::<Result<Vec<bool>>>()
    })?;
    let worker = &mut session.worker();
    for (index, probe) in probes.iter().enumerate() {
        let was_rejected = rejections.iter().any(|of_case| of_case[index]);
        if matches!(probe.claim, Claim::Lazy | Claim::Doubtful) && !was_rejected {
            audit.try_everywhere(worker, probe)?;
        }
    }
    if let Some(case) = cases.iter().find(|case| case.answer_or_empty().size() > 0) {
        audit.try_junk_answer(worker, case)?;
    }
    let outputs_tried = audit.outputs_tried.load(Relaxed);
    if outputs_tried == 0 {
        let message = "the checker was not tested: no input is small enough";
        context.findings.say(Notice::new(NoticeKind::NotProbed, message).about(SUBJECT));
    }
    Ok(outputs_tried)
}

impl<'a> CheckerAudit<'a> {
    /// `None` unless a program or a spec of the setter's judges the solutions' own output.
    pub fn of(context: &'a AuditContext<'a>) -> Option<CheckerAudit<'a>> {
        let Task::Batch { checker } = &context.jury.task else { return None };
        let source = checker.source()?;
        Some(CheckerAudit { context, source, twin: None, outputs_tried: AtomicU64::new(0) })
    }

    fn check(&self, worker: &mut Worker, attempt: Attempt, mode: Mode) -> Result<Judgement> {
        check(self.context.jury, worker, attempt.case, attempt.output, mode)
    }

    /// Reports a breach if `look` finds it in a warm run, and then again in a fresh process.
    fn report(
        &self,
        worker: &mut Worker,
        rule: Rule,
        attempt: Attempt,
        look: impl Fn(&mut Worker, Mode) -> Result<Option<Breach>>,
    ) -> Result<()> {
        let findings = &self.context.findings;
        if !findings.is_settled(rule)
            && look(worker, Mode::Warm)?.is_some()
            && let Some(Breach { message, judgement }) = look(worker, Mode::Fresh)?
        {
            let finding = Finding::new(rule, self.source, attempt.case, message);
            findings.add(finding.showing(attempt.output, &judgement))?;
        }
        Ok(())
    }

    /// Tries a probe on one case, and says whether the checker rejected any of its outputs.
    fn rejects_some(
        &self,
        worker: &mut Worker,
        probe: &Probe,
        case: &Case,
        example: &Example,
    ) -> Result<bool> {
        let mut has_rejected = false;
        for output in probe.outputs(example) {
            if self.context.must_stop_probing(SUBJECT, SHARE_OF_TIME) {
                break;
            }
            self.outputs_tried.fetch_add(1, Relaxed);
            let attempt = Attempt { case, output: &output.into(), what: &probe.what };
            if probe.claim != Claim::ForTwin {
                has_rejected |= self.hold_to_claim(worker, probe.claim, attempt)? != Verdict::AC;
            }
            self.ask_twin(worker, attempt)?;
        }
        Ok(has_rejected)
    }

    /// Reports what the checker's verdict on one output shows, and returns that verdict.
    fn hold_to_claim(
        &self,
        worker: &mut Worker,
        claim: Claim,
        attempt: Attempt,
    ) -> Result<Verdict> {
        let first = self.check(worker, attempt, Mode::Warm)?;
        if let Some(rule) = broken_rule(claim, attempt.case, &first) {
            self.report(worker, rule, attempt, |worker, mode| {
                let judgement = self.check(worker, attempt, mode)?;
                let stands = broken_rule(claim, attempt.case, &judgement) == Some(rule);
                let may_be_word = rule == Rule::ACCEPTS_JUNK && claim == Claim::NotANumber;
                if !stands || (may_be_word && self.takes_any_word(worker, attempt, mode)?) {
                    return Ok(None);
                }
                Ok(Some(Breach { message: describe(rule, attempt.what), judgement }))
            })?;
        } else if first.verdict == Verdict::AC && claim != Claim::Harmless {
            self.try_as_answer(worker, attempt)?;
        }
        Ok(first.verdict)
    }

    /// Whether any word will do where this output has `nan` or `inf`.
    fn takes_any_word(&self, worker: &mut Worker, attempt: Attempt, mode: Mode) -> Result<bool> {
        let worded = String::from_utf8_lossy(&attempt.output.bytes()?)
            .replace("nan", "abc")
            .replace("inf", "abc");
        let attempt = Attempt { output: &worded.into_bytes().into(), ..attempt };
        Ok(self.check(worker, attempt, mode)?.verdict == Verdict::AC)
    }

    /// Two right answers are equally good, so each must pass with the other as the jury's.
    pub fn try_as_answer(&self, worker: &mut Worker, attempt: Attempt) -> Result<()> {
        let answer = attempt.case.answer_or_empty();
        if is_near(&attempt.output.bytes()?, &answer.bytes()?) {
            return Ok(());
        }
        let reversed_case = attempt.case.with_answer(attempt.output.clone());
        let reversed_attempt = Attempt { case: &reversed_case, output: &answer, ..attempt };
        self.report(worker, Rule::CONTRADICTION, attempt, |worker, mode| {
            let reversed = self.check(worker, reversed_attempt, mode)?;
            if reversed.score > 0.0 {
                return Ok(None);
            }
            let judgement = self.check(worker, attempt, mode)?;
            let message = format!(
                "the checker accepts {}, but when that is given as the jury's answer, the real answer gets {}\n{}",
                attempt.what, reversed.verdict, reversed.message
            );
            Ok((judgement.verdict == Verdict::AC).then_some(Breach { message, judgement }))
        })
    }

    fn ask_twin(&self, worker: &mut Worker, attempt: Attempt) -> Result<()> {
        let Some(twin) = &self.twin else { return Ok(()) };
        self.report(worker, Rule::TWIN_DISAGREES, attempt, |worker, mode| {
            let compared =
                twin::compare(self.context.jury, twin, worker, attempt.case, attempt.output, mode)?;
            let Some(Disagreement { original, twin: theirs }) = compared else { return Ok(None) };
            let twin_gives = if theirs.verdict == original.verdict {
                "another score".to_owned()
            } else {
                theirs.verdict.to_string()
            };
            let message = format!(
                "the checker gives {} for {}, but its twin gives {twin_gives}\n{}: {}",
                original.verdict,
                attempt.what,
                files::name(&twin.source),
                theirs.message
            );
            Ok(Some(Breach { message, judgement: original }))
        })
    }

    /// Reports a probe that passes on every test, and on as much of the pool as time allows.
    fn try_everywhere(&self, worker: &mut Worker, probe: &Probe) -> Result<()> {
        let context = self.context;
        let (rule, conclusion) = match probe.claim {
            Claim::Lazy => (
                Rule::ACCEPTS_LAZY,
                "either the checker misses a rule, or this is always a right answer",
            ),
            _ => (Rule::NEVER_REJECTS, "if such an output can be wrong, the checker misses a rule"),
        };
        if context.findings.is_settled(rule) || context.findings.is_settled(Rule::ACCEPTS_LAZY) {
            return Ok(());
        }
        let mut inputs_passed = 0;
        let mut first_passed = None;
        for (index, case) in context.cases().enumerate() {
            let is_test = index < context.tests.len();
            if context.must_stop_probing(SUBJECT, ALL_THE_TIME) {
                return Ok(());
            }
            if !is_test && context.share_used() >= SHARE_OF_TIME {
                break;
            }
            let case = case.in_memory()?;
            let example = Example::of(&case)?;
            // An input that is too short to copy, say, would fail the lazy program.
            if probe.claim == Claim::Lazy && !probe.applies(&example) {
                return Ok(());
            }
            let outputs: Vec<Data> = probe.outputs(&example).into_iter().map(Data::from).collect();
            // The finding says that the tests were passed, so those are checked as on a judge.
            let mode = if is_test { Mode::Fresh } else { Mode::Warm };
            for output in &outputs {
                self.outputs_tried.fetch_add(1, Relaxed);
                if check(context.jury, worker, &case, output, mode)?.verdict != Verdict::AC {
                    return Ok(());
                }
            }
            if let Some(output) = outputs.into_iter().next() {
                inputs_passed += 1;
                first_passed.get_or_insert((case, output));
            }
        }
        if inputs_passed < ENOUGH_INPUTS {
            return Ok(());
        }
        let Some((case, output)) = &first_passed else { return Ok(()) };
        let attempt = Attempt { case, output, what: &probe.what };
        self.report(worker, rule, attempt, |worker, mode| {
            let judgement = self.check(worker, attempt, mode)?;
            let message = format!(
                "the checker accepts {} on every input\n{inputs_passed} inputs were tried: {conclusion}",
                probe.what
            );
            Ok((judgement.verdict == Verdict::AC).then_some(Breach { message, judgement }))
        })
    }

    /// A checker need not read the jury's answer, but its setter should know that it does not.
    fn try_junk_answer(&self, worker: &mut Worker, case: &Case) -> Result<()> {
        let attempt = Attempt {
            case: &case.with_answer(JUNK.to_vec().into()),
            output: &case.answer_or_empty(),
            what: "a right output when the jury's answer is junk",
        };
        if self.check(worker, attempt, Mode::Fresh)?.verdict == Verdict::AC {
            let message = "the checker does not notice junk in place of the jury's answer";
            self.context.findings.say(Notice::new(NoticeKind::AnswerUnchecked, message));
        }
        self.ask_twin(worker, attempt)
    }
}

/// The rule that one judgement of a probe's output breaks by itself.
fn broken_rule(claim: Claim, case: &Case, judgement: &Judgement) -> Option<Rule> {
    if judgement.verdict == Verdict::JE || crash::is_traceback(&judgement.message) {
        return Some(Rule::CHECKER_FAILS);
    }
    let is_full_marks = judgement.verdict == Verdict::AC;
    match claim {
        Claim::Harmless if !case.is_passed_by(judgement) => Some(Rule::STRICT_LAYOUT),
        Claim::Junk | Claim::NotANumber if is_full_marks => Some(Rule::ACCEPTS_JUNK),
        Claim::Repeat if is_full_marks => Some(Rule::ACCEPTS_REPEATS),
        _ => None,
    }
}

fn describe(rule: Rule, what: &str) -> String {
    match rule {
        Rule::CHECKER_FAILS => format!("the checker fails on {what}"),
        Rule::STRICT_LAYOUT => with_help(
            &format!("the checker rejects {what}"),
            "if the problem asks for exact output, add \"strict-layout\" to `allow`",
        ),
        Rule::ACCEPTS_REPEATS => {
            format!("the checker accepts {what}\nthe jury's answers are all permutations")
        }
        _ => format!("the checker accepts {what}"),
    }
}

#[cfg(test)]
mod tests {
    use jurykit_engine::Answer;

    use super::*;

    fn judgement(verdict: Verdict, score: f64) -> Judgement {
        let accepted_by_checker = score > 0.0 || verdict == Verdict::WA;
        Judgement {
            capped: None,
            verdict,
            message: String::new(),
            score,
            accepted_by_checker,
            difference: None,
        }
    }

    #[test]
    fn a_probe_is_held_to_what_the_jurys_own_answer_earns() {
        for (claim, own_score, verdict, score, rule) in [
            (Claim::Harmless, 1.0, Verdict::AC, 1.0, None),
            (Claim::Harmless, 0.9, Verdict::WA, 0.9, None),
            (Claim::Harmless, 1.0, Verdict::WA, 0.0, Some(Rule::STRICT_LAYOUT)),
            (Claim::Harmless, 1.0, Verdict::PE, 0.0, Some(Rule::STRICT_LAYOUT)),
            (Claim::Junk, 1.0, Verdict::AC, 1.0, Some(Rule::ACCEPTS_JUNK)),
            (Claim::Junk, 1.0, Verdict::PE, 0.0, None),
            (Claim::Repeat, 1.0, Verdict::AC, 1.0, Some(Rule::ACCEPTS_REPEATS)),
            (Claim::Lazy, 1.0, Verdict::AC, 1.0, None),
            (Claim::Lazy, 1.0, Verdict::JE, 0.0, Some(Rule::CHECKER_FAILS)),
        ] {
            let answer = Answer::Checked(Data::default(), judgement(Verdict::AC, own_score));
            let case = Case::new(Data::default(), answer);
            let found = broken_rule(claim, &case, &judgement(verdict, score));
            assert!(found == rule, "{verdict} for {score} where the jury has {own_score}");
        }
    }
}
