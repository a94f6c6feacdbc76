//! Inputs that are made by following the programs' runs.
//!
//! [`feedback`] and [`climb`] decide what to try, and know of no process. This file runs what they
//! ask for. Traced builds only point to inputs: each verdict is the [`Examiner`]'s.

mod climb;
mod feedback;
mod records;
mod scores;

use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use jurykit_engine::{
    Answer, Case, Data, ErrorKind, Jury, Mode, Observed, Provenance, Result, build_traced, check,
    lock, observe,
};
use jurykit_generators::Random;
use jurykit_results::{Guidance, Verdict};
use jurykit_runner::{Program, Worker};
use jurykit_spec::{Filter, Sketch, Spec};

use self::climb::{Climb, SMALL_SIZE};
use self::feedback::{Descendant, Feedback, Source};
use crate::candidate::Candidate;
use crate::examiner::{Attempt, Examiner};
use crate::outcome::Standing;
use crate::schedule::Turn;
use crate::shares::Method;
use crate::{Cases, Made, Steering};

/// Counts reward slow inputs, which would soon take all the time. So feedback builds only on an
/// input whose runs take at most this much longer than twice the quickest.
const SLOWEST_PARENT: Duration = Duration::from_millis(3);

pub(crate) struct Guide<'a> {
    examiner: &'a Examiner<'a>,
    jury: &'a Jury<'a>,
    spec: &'a Spec,
    cases: &'a Cases<'a>,
    /// The traced build, once it is made.
    reference: OnceLock<Program>,
    /// One for each candidate.
    pursuits: Vec<Pursuit<'a>>,
}

/// The guided search for one candidate.
struct Pursuit<'a> {
    index: usize,
    candidate: &'a Candidate,
    /// The inputs that it claims to solve.
    filter: Filter,
    traced: OnceLock<Program>,
    learnt: Mutex<Learnt>,
}

struct Learnt {
    random: Random,
    feedback: Feedback,
    quickest: Duration,
    climb: Climb,
    work: Guidance,
    /// By method.
    spent: [Duration; Method::COUNT],
}

impl<'a> Guide<'a> {
    /// `None` if the search is blind, or has no spec to change inputs through.
    pub fn new(examiner: &'a Examiner, cases: &'a Cases) -> Option<Guide<'a>> {
        let jury = examiner.oracle.jury;
        let options = examiner.options;
        let spec = jury.problem.spec.as_ref()?;
        if options.steering == Steering::Blind || options.cases.generator.is_some() {
            return None;
        }
        // Each shard must go its own way.
        let shard = options.shard.map_or(0, |shard| shard.position(0));
        let pursuit = |(index, &candidate): (usize, &&'a Candidate)| Pursuit {
            index,
            candidate,
            filter: candidate.claim.narrow(&cases.plan.filter, &jury.problem.groups),
            traced: OnceLock::new(),
            learnt: Mutex::new(Learnt {
                random: Random::named(&format!("guide {shard}"), options.cases.seed),
                feedback: Feedback::default(),
                quickest: Duration::MAX,
                climb: Climb::default(),
                work: Guidance::default(),
                spent: Default::default(),
            }),
        };
        let pursuits = examiner.candidates.iter().enumerate().map(pursuit).collect();
        Some(Guide { examiner, jury, spec, cases, reference: OnceLock::new(), pursuits })
    }

    /// Those that share the search. A dialogue cannot be traced.
    pub fn methods(&self) -> Vec<Method> {
        let mut methods =
            vec![Method::Seeded, Method::Feedback, Method::SmallClimb, Method::FullClimb];
        if self.examiner.options.steering == Steering::Slowest {
            methods.retain(|method| matches!(method, Method::SmallClimb | Method::FullClimb));
        }
        if !self.jury.task.compares_outputs() {
            methods.retain(|method| matches!(method, Method::Seeded | Method::FullClimb));
        }
        methods
    }

    /// Makes the traced builds of the reference and the uncaught candidates, as far as there is time.
    pub fn build(&self, has_time_left: impl Fn() -> bool) {
        let problem = self.jury.problem;
        let methods = self.methods();
        let build = |source, provenance, traced: &OnceLock<Program>| {
            if traced.get().is_none()
                && has_time_left()
                && let Some(program) = build_traced(self.jury, source, provenance)
            {
                traced.get_or_init(|| program);
            }
        };
        if let (Some(source), true) = (&problem.reference, methods.contains(&Method::Feedback)) {
            build(source, Provenance::Listed, &self.reference);
        }
        for Pursuit { index, candidate, traced, .. } in &self.pursuits {
            let is_free = lock(&self.examiner.so_far).standings[*index].caught_at().is_none();
            if is_free && methods.contains(&Method::SmallClimb) {
                build(&candidate.source, Provenance::of(problem, &candidate.source), traced);
            }
        }
    }

    /// Takes one turn, for the candidate that has had the least of that method.
    pub fn step(&self, worker: &mut Worker, turn: &Turn, audience: &[usize]) -> Result<()> {
        let method = turn.method as usize;
        let pursuits = audience.iter().map(|&index| &self.pursuits[index]);
        let Some(pursuit) = pursuits.min_by_key(|it| lock(&it.learnt).spent[method]) else {
            return Ok(());
        };
        let start = Instant::now();
        let seed = lock(&pursuit.learnt).random.int(0..=u64::MAX);
        let mut step =
            Step { guide: self, pursuit, worker, number: turn.case, random: Random::new(seed) };
        let may_be_slow = !pursuit.candidate.claim.is_caught_by(Verdict::TLE);
        let traced = pursuit.traced.get();
        // A method that is of no use for this candidate gives its turn to the nearest that is.
        match (turn.method, traced.zip(self.reference.get())) {
            (Method::Feedback, Some((traced, reference))) => step.feedback(traced, reference)?,
            (_, Some((traced, reference))) if may_be_slow => step.feedback(traced, reference)?,
            _ => match traced.filter(|traced| traced.is_traced()) {
                Some(traced) if turn.method == Method::SmallClimb => step.small_climb(traced)?,
                _ => step.full_climb()?,
            },
        }
        let is_counted = self.examiner.options.max_cases.is_some();
        lock(&pursuit.learnt).spent[method] +=
            if is_counted { turn.method.nominal_cost() } else { start.elapsed() };
        Ok(())
    }

    /// For the progress bar, once there is something to say.
    pub fn progress(&self) -> Option<String> {
        let mut steps = 0;
        let mut longest = Duration::ZERO;
        for pursuit in &self.pursuits {
            let Learnt { work, climb, .. } = &*lock(&pursuit.learnt);
            steps += work.changed_inputs + work.small_climbs + work.full_climbs;
            longest = longest.max(climb.slowest().map_or(Duration::ZERO, |(time, _)| *time));
        }
        let millis = longest.as_millis();
        (steps > 0).then(|| format!("searching ({steps} guided steps, slowest run {millis} ms)"))
    }

    pub fn fill_in(&self, standings: &mut [Standing]) {
        for (pursuit, standing) in self.pursuits.iter().zip(standings) {
            let Learnt { work, climb, .. } = &*lock(&pursuit.learnt);
            if *work != Guidance::default() {
                let traced = pursuit.traced.get().is_some_and(Program::is_traced);
                standing.guidance = Some(Guidance { traced, ..*work });
            }
            standing.slowest = climb.slowest().map(|(_, sketch)| sketch.clone());
        }
    }
}

/// What a full-size input was made by.
pub(crate) fn origin_of_climb(spec: &Spec, sketch: &Sketch) -> String {
    match spec.describe(sketch).as_str() {
        "" => "a climb for slow inputs, with uniform values".to_owned(),
        pins => format!("a climb for slow inputs, with {pins}"),
    }
}

/// One turn for one candidate.
struct Step<'a> {
    guide: &'a Guide<'a>,
    pursuit: &'a Pursuit<'a>,
    worker: &'a mut Worker,
    number: u64,
    random: Random,
}

impl Step<'_> {
    fn feedback(&mut self, traced: &Program, reference: &Program) -> Result<()> {
        let Guide { examiner, .. } = self.guide;
        let Some(input) = self.next_small_input()? else { return Ok(()) };
        if !examiner.oracle.is_worth_asking(&input.text, examiner.slow_runs()) {
            return Ok(());
        }
        let expected = self.observe(reference, &input.text)?;
        let seen = self.observe(traced, &input.text)?;
        let data = Data::from(input.text.clone());
        let Descendant { ancestor, changes, .. } = input;

        let mut learnt = lock(&self.pursuit.learnt);
        learnt.work.changed_inputs += u64::from(changes > 0);
        let mut is_record = false;
        if let (Some(answer), Some(_)) = (&expected.output, &seen.output) {
            let time = expected.cpu + seen.cpu;
            learnt.quickest = learnt.quickest.min(time);
            is_record = time <= 2 * learnt.quickest + SLOWEST_PARENT
                && learnt.feedback.learn(input, &[&expected.trace, &seen.trace], &answer.bytes()?);
        }
        drop(learnt);

        // A record is tried even if the outputs agree, since only an ordinary build has sanitizers.
        if is_record || !self.agree(&data, expected.output, seen.output)? {
            let origin = || match changes {
                0 => format!("case {}", ancestor + 1),
                1 => format!("case {}, changed once by feedback", ancestor + 1),
                _ => format!("case {}, changed {changes} times by feedback", ancestor + 1),
            };
            self.examine(&data, &origin, examiner.options.cases.mode)?;
        }
        Ok(())
    }

    fn next_small_input(&mut self) -> Result<Option<Descendant>> {
        let Guide { spec, cases, .. } = self.guide;
        let filter = &self.pursuit.filter;
        let source = lock(&self.pursuit.learnt).feedback.next(&mut self.random);
        match source {
            Source::Changed(parent) => {
                let child = parent.child(spec, filter, &cases.constants, &mut self.random);
                let text = child.as_ref().map(|child| child.text.clone());
                Ok(self.if_valid(text)?.and(child))
            }
            Source::Seeded(number) if cases.plan.is_large(number) => Ok(None),
            Source::Seeded(ancestor) => {
                let Made::Valid(input) = cases.numbered(self.worker, ancestor)? else {
                    return Ok(None);
                };
                let text = input.bytes()?.to_vec();
                let parsed = spec.validate(&text).ok().filter(|it| spec.admits(filter, it));
                Ok(parsed.map(|parsed| Descendant { text, parsed, ancestor, changes: 0 }))
            }
        }
    }

    /// Whether the checker is content. If it breaks down, the examiner is the one to say so.
    fn agree(&mut self, input: &Data, answer: Option<Data>, output: Option<Data>) -> Result<bool> {
        let (Some(answer), Some(output)) = (answer, output) else { return Ok(false) };
        if answer == output {
            return Ok(true);
        }
        let case = Case { answer: Answer::Unchecked(answer), ..Case::unanswered(input) };
        let mode = self.guide.examiner.options.cases.mode;
        match check(self.guide.jury, self.worker, &case, &output, mode) {
            Err(error) if error.kind == ErrorKind::Jury => Ok(false),
            judgement => Ok(judgement?.verdict == Verdict::AC),
        }
    }

    fn small_climb(&mut self, traced: &Program) -> Result<()> {
        let spec = self.guide.spec;
        let sketch = lock(&self.pursuit.learnt).climb.next_small(spec, &mut self.random);
        let drawn = spec.draw(&self.pursuit.filter, &sketch, SMALL_SIZE).ok();
        let Some(input) = self.if_valid(drawn)? else { return Ok(()) };
        let seen = self.observe(traced, &input.bytes()?)?;
        let mut learnt = lock(&self.pursuit.learnt);
        learnt.work.small_climbs += 1;
        learnt.climb.learn_small(sketch, seen.output.is_some().then_some(&seen.trace));
        Ok(())
    }

    fn full_climb(&mut self) -> Result<()> {
        let spec = self.guide.spec;
        let sketch = lock(&self.pursuit.learnt).climb.next_full(spec, &mut self.random);
        let drawn = spec.draw(&self.pursuit.filter, &sketch, u64::MAX).ok();
        let Some(input) = self.if_valid(drawn)? else { return Ok(()) };
        // Only a fresh process has a time that means something.
        let time = self.examine(&input, &|| origin_of_climb(spec, &sketch), Mode::Fresh)?;
        let mut learnt = lock(&self.pursuit.learnt);
        learnt.work.full_climbs += 1;
        if let Some(time) = time {
            learnt.climb.learn_full(sketch, time);
        }
        Ok(())
    }

    /// `None` if the validator programs refuse it.
    fn if_valid(&mut self, text: Option<Vec<u8>>) -> Result<Option<Data>> {
        Ok(match self.guide.cases.unless_refused(self.worker, text)? {
            Made::Valid(input) => Some(input),
            Made::Refused(_) | Made::Dropped => None,
        })
    }

    fn observe(&mut self, program: &Program, input: &[u8]) -> Result<Observed> {
        let Guide { jury, examiner, .. } = self.guide;
        let limit = examiner.oracle.patience(self.pursuit.candidate);
        observe(jury, self.worker, program, input, limit, examiner.options.cases.mode)
    }

    fn examine(
        &mut self,
        input: &Data,
        origin: &dyn Fn() -> String,
        mode: Mode,
    ) -> Result<Option<Duration>> {
        let examiner = self.guide.examiner;
        let attempt = Attempt {
            case: Case::unanswered(input),
            number: self.number,
            seed: examiner.options.cases.seed,
            origin,
            is_guided: true,
            size_wanted: 0,
            is_trivial: false,
            mode,
        };
        examiner.examine(self.worker, &attempt, &[self.pursuit.index])
    }
}
