//! Giving a checker program spoilt answers.
//!
//! Several answers may be right, so a well-formed output that is accepted proves nothing by itself.
//! It does when the checker then contradicts itself or its twin, or when a way of answering that
//! ignores the problem passes on every input.

mod answer;
mod probes;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use jurykit_engine::damage::tokens;
use jurykit_engine::results::Level;
use jurykit_engine::{Error, Lane, Marks, Result};
use jurykit_problem::{Checker, JuryProgram, Verdict, files};

use crate::bench::{Bench, Solved};
use crate::findings::{Breach, Rule};
use answer::number;
use probes::{Claim, JUNK, Probe};

/// How many cases every probe is tried on.
const CASES: usize = 40;
/// On how many inputs a probe must pass before its passing on all of them means anything.
const ENOUGH: usize = 5;
/// The share of the audit's time after which no further output is tried.
const UNTIL: f64 = 0.5;

pub struct Examiner<'a> {
    bench: &'a Bench<'a>,
    program: &'a JuryProgram,
    twin: Option<Checker>,
    tried: AtomicU64,
}

/// Returns how many outputs were tried.
pub fn probe(bench: &Bench) -> Result<u64> {
    let Some(mut examiner) = Examiner::of(bench) else {
        return Ok(0);
    };
    examiner.twin = examiner.build_twin()?;
    let mut small: Vec<&Solved> = bench.cases().filter_map(|case| case.small()).collect();
    small.sort_by_key(|solved| solved.input.len());
    let cases: Vec<&Solved> =
        small.iter().step_by(small.len().div_ceil(CASES).max(1)).copied().collect();
    let (probes, session) = (probes::all(&cases), bench.jury.session);

    let passes = session.map("probing the checker", &cases, |lane, solved| {
        lane.warm = true;
        probes
            .iter()
            .map(|probe| examiner.try_probe(lane, probe, solved))
            .collect::<Result<Vec<_>>>()
    })?;
    let unrefuted = probes.iter().enumerate().filter(|(index, probe)| {
        matches!(probe.claim, Claim::Lazy | Claim::Doubtful)
            && passes.iter().all(|row| row[*index] != Some(false))
    });
    let lane = &mut session.lane();
    for (_, probe) in unrefuted {
        examiner.try_everywhere(lane, probe)?;
    }
    if let Some(solved) = cases.iter().find(|solved| !solved.answer.is_empty()) {
        examiner.try_junk_answer(lane, solved)?;
    }
    if examiner.tried.load(Relaxed) == 0 {
        let message = "the checker was not probed: no input is small enough";
        bench.findings.say(Level::Warning, "not-probed", "the checker", message.to_owned());
    }
    Ok(examiner.tried.into_inner())
}

impl<'a> Examiner<'a> {
    /// `None` unless a program of the setter's judges the solutions' own output.
    pub fn of(bench: &'a Bench<'a>) -> Option<Examiner<'a>> {
        match (&bench.jury.problem.checker, &bench.jury.problem.interactor) {
            (Checker::Program(program), None) => {
                Some(Examiner { bench, program, twin: None, tried: AtomicU64::new(0) })
            }
            _ => None,
        }
    }

    fn build_twin(&self) -> Result<Option<Checker>> {
        let Some(source) = &self.program.twin else {
            return Ok(None);
        };
        match self.bench.jury.program("checker's twin", source) {
            Ok(_) => Ok(Some(Checker::Program(JuryProgram {
                source: source.clone(),
                ..self.program.clone()
            }))),
            Err(Error::Request(message)) => {
                self.bench.findings.say(Level::Note, "skipped-twin", "", message);
                Ok(None)
            }
            Err(error) => Err(error),
        }
    }

    fn check(&self, lane: &mut Lane, solved: &Solved, output: &[u8]) -> Result<Marks> {
        self.bench.jury.check(lane, &solved.input, output, &solved.answer)
    }

    /// Reports a breach if `look` finds one, and finds it again in ordinary processes.
    fn report(
        &self,
        lane: &mut Lane,
        rule: Rule,
        (solved, output): (&Solved, &[u8]),
        look: impl Fn(&mut Lane) -> Result<Option<(Marks, String)>>,
    ) -> Result<()> {
        if self.bench.findings.has(rule) || lane.warm && look(lane)?.is_none() {
            return Ok(());
        }
        let Some((marks, message)) = lane.fresh(look)? else {
            return Ok(());
        };
        let breach = Breach::new(rule, &self.program.source, &solved.input, message);
        self.bench.findings.add(breach.showing(solved, output, marks.verdict, &marks.message))
    }

    /// Whether the checker accepts all the probe's outputs; `None` if it was given none.
    fn try_probe(&self, lane: &mut Lane, probe: &Probe, solved: &Solved) -> Result<Option<bool>> {
        let mut passed = None;
        let in_time = |_: &_| !self.bench.cuts_short("the checker", UNTIL);
        for output in probe.outputs(solved).iter().take_while(in_time) {
            self.tried.fetch_add(1, Relaxed);
            let marks = self.check(lane, solved, output)?;
            passed = Some(passed.unwrap_or(true) && marks.verdict == Verdict::AC);
            if let Some((rule, message)) = objection(probe, &marks) {
                self.report(lane, rule, (solved, output), |lane| {
                    let marks = self.check(lane, solved, output)?;
                    let stands = objection(probe, &marks).is_some_and(|(again, _)| again == rule);
                    let excused = marks.verdict == Verdict::AC
                        && probe.claim == Claim::NotANumber
                        && self.takes_words(lane, solved, output)?;
                    Ok((stands && !excused).then(|| (marks, message.clone())))
                })?;
            } else if marks.verdict == Verdict::AC && probe.claim != Claim::Harmless {
                self.try_as_answer(lane, solved, output, &probe.what)?;
            }
            self.ask_twin(lane, solved, output, &probe.what)?;
        }
        Ok(passed)
    }

    /// Whether any word will do where this output has `nan` or `inf`.
    fn takes_words(&self, lane: &mut Lane, solved: &Solved, output: &[u8]) -> Result<bool> {
        let worded = String::from_utf8_lossy(output).replace("nan", "abc").replace("inf", "abc");
        Ok(self.check(lane, solved, worded.as_bytes())?.verdict == Verdict::AC)
    }

    /// Two right answers are equally good, so each must pass with the other as the jury's.
    pub fn try_as_answer(
        &self,
        lane: &mut Lane,
        solved: &Solved,
        output: &[u8],
        what: &str,
    ) -> Result<()> {
        if is_near(output, &solved.answer) {
            return Ok(());
        }
        self.report(lane, Rule::CONTRADICTION, (solved, output), |lane| {
            let reverse = self.bench.jury.check(lane, &solved.input, &solved.answer, output)?;
            if reverse.score > 0.0 {
                return Ok(None);
            }
            let marks = self.check(lane, solved, output)?;
            let message = format!(
                "the checker accepts {what}, yet with that as the jury's answer the true one gets {}\n{}",
                reverse.verdict, reverse.message
            );
            Ok((marks.verdict == Verdict::AC).then_some((marks, message)))
        })
    }

    fn ask_twin(&self, lane: &mut Lane, solved: &Solved, output: &[u8], what: &str) -> Result<()> {
        let Some(twin @ Checker::Program(program)) = &self.twin else {
            return Ok(());
        };
        self.report(lane, Rule::TWIN_DISAGREES, (solved, output), |lane| {
            let ours = self.check(lane, solved, output)?;
            let theirs =
                self.bench.jury.check_with(lane, twin, &solved.input, output, &solved.answer)?;
            let name = files::name(&program.source);
            let message = format!(
                "the checker gives {} for {what}, but its twin gives {}\n{name}: {}",
                ours.verdict, theirs.verdict, theirs.message
            );
            Ok((ours.verdict != theirs.verdict).then_some((ours, message)))
        })
    }

    /// Reports a probe that passes on every test, and on as much of the pool as time allows.
    fn try_everywhere(&self, lane: &mut Lane, probe: &Probe) -> Result<()> {
        let bench = self.bench;
        let rule =
            if probe.claim == Claim::Lazy { Rule::ACCEPTS_LAZY } else { Rule::NEVER_REJECTS };
        if bench.findings.has(rule) || bench.findings.has(Rule::ACCEPTS_LAZY) {
            return Ok(());
        }
        let (mut passed, mut example) = (0, None);
        for (index, case) in bench.cases().enumerate() {
            let is_test = index < bench.tests.len();
            if bench.cuts_short("the checker", 1.0) {
                return Ok(());
            } else if !is_test && bench.share() >= UNTIL {
                break;
            }
            lane.warm = !is_test;
            let solved = case.load(&bench.jury.session.cache)?;
            let outputs = probe.outputs(&solved);
            for output in &outputs {
                self.tried.fetch_add(1, Relaxed);
                if self.check(lane, &solved, output)?.verdict != Verdict::AC {
                    return Ok(());
                }
            }
            // An input that is too short to copy, say, would fail the lazy program.
            if outputs.is_empty() && probe.claim == Claim::Lazy && !probe.applies(&solved) {
                return Ok(());
            }
            passed += usize::from(!outputs.is_empty());
            example = example.or_else(|| Some((outputs.into_iter().next()?, solved)));
        }
        let Some((output, solved)) = example.filter(|_| passed >= ENOUGH) else {
            return Ok(());
        };
        let moral = match probe.claim {
            Claim::Lazy => "either it lacks a rule, or the problem needs no solving",
            _ => "if that can be wrong, it lacks a rule",
        };
        self.report(lane, rule, (&solved, &output), |lane| {
            let marks = self.check(lane, &solved, &output)?;
            let message = format!(
                "the checker accepts {} on every input\nit was tried on {passed}: {moral}",
                probe.what
            );
            Ok((marks.verdict == Verdict::AC).then_some((marks, message)))
        })
    }

    /// A checker need not read the jury's answer, but its setter should know that it does not.
    fn try_junk_answer(&self, lane: &mut Lane, solved: &Solved) -> Result<()> {
        let spoilt = Solved { input: solved.input.clone(), answer: JUNK.to_vec() };
        if self.check(lane, &spoilt, &solved.answer)?.verdict == Verdict::AC {
            let message = "the checker does not notice junk in place of the jury's answer";
            self.bench.findings.say(Level::Note, "answer-unchecked", "", message.to_owned());
        }
        self.ask_twin(
            lane,
            &spoilt,
            &solved.answer,
            "a right output when the jury's answer is junk",
        )
    }
}

/// The rule that one verdict on a probe's output breaks by itself.
fn objection(probe: &Probe, marks: &Marks) -> Option<(Rule, String)> {
    let what = &probe.what;
    // Python's status after an exception is testlib's for a wrong answer.
    if marks.verdict == Verdict::JE || marks.message.contains("Traceback (most recent call last)") {
        return Some((Rule::CHECKER_FAILS, format!("the checker fails on {what}")));
    }
    match (probe.claim, marks.verdict == Verdict::AC) {
        (Claim::Harmless, false) => {
            let help =
                "help: if the problem asks for exact output, add \"strict-layout\" to `allow`";
            Some((Rule::STRICT_LAYOUT, format!("the checker rejects {what}\n{help}")))
        }
        (Claim::Junk | Claim::NotANumber, true) => {
            Some((Rule::ACCEPTS_JUNK, format!("the checker accepts {what}")))
        }
        (Claim::Repeat, true) => Some((
            Rule::ACCEPTS_REPEATS,
            format!("the checker accepts {what}\nthe jury's answers are all permutations"),
        )),
        _ => None,
    }
}

/// Whether two texts differ only by a little in their real numbers. A tolerance is measured from
/// the jury's number, so at its edge one may pass against the other and not the other way round.
fn is_near(a: &[u8], b: &[u8]) -> bool {
    let (left, right) = (tokens(a), tokens(b));
    left.len() == right.len()
        && left.into_iter().zip(right).map(|(x, y)| (&a[x], &b[y])).all(|(x, y)| {
            let reals = number::<f64>(x)
                .zip(number::<f64>(y))
                .filter(|_| x.contains(&b'.') || y.contains(&b'.'));
            x == y || reals.is_some_and(|(x, y)| (x - y).abs() <= 0.1 * x.abs().max(1.0))
        })
}
