//! One turn of the guided search: running what [`Feedback`] or the [`Climb`] asks for.

use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use jurykit_engine::{Answer, Case, Data, ErrorKind, Mode, Observed, Result, check, lock, observe};
use jurykit_generators::Random;
use jurykit_results::{Guidance, Verdict};
use jurykit_runner::{Program, Worker};
use jurykit_spec::{Filter, Spec};

use super::climb::{self, Climb, FULL_SIZE, SMALL_SIZE};
use super::feedback::{Descendant, Feedback, Parent, Source, border};
use super::inputs::input_from;
use crate::Cases;
use crate::candidates::candidate::Candidate;
use crate::run::examiner::{Attempt, Examiner};
use crate::run::shares::Method;

/// Counts reward slow inputs, which would soon take all the time. So feedback builds only on an
/// input whose runs take at most this much longer than twice the quickest.
const SLOWEST_PARENT: Duration = Duration::from_millis(3);
/// A border costs some dozens of runs of the reference, so few changes of the answer are followed.
const CHANGED_ANSWERS_FOR_EACH_BORDER: u64 = 16;

const MOST_WORK_FOR_A_BORDER: Duration = Duration::from_millis(500);

/// The guided search for one candidate.
pub(super) struct CandidateSearch<'a> {
    pub index: usize,
    pub candidate: &'a Candidate,
    /// Each holds some of the inputs that it claims to solve.
    pub filters: Vec<Filter>,
    /// Its traced build, once that is made.
    pub traced: OnceLock<Program>,
    pub state: Mutex<SearchState>,
}

pub(super) struct SearchState {
    pub random: Random,
    feedback: Feedback,
    quickest: Duration,
    pub climb: Climb,
    pub work: Guidance,
    /// By method.
    pub spent: [Duration; Method::COUNT],
}

impl SearchState {
    pub fn new(random: Random) -> SearchState {
        SearchState {
            random,
            feedback: Feedback::default(),
            quickest: Duration::MAX,
            climb: Climb::default(),
            work: Guidance::default(),
            spent: Default::default(),
        }
    }
}

pub(super) struct Step<'a> {
    pub examiner: &'a Examiner<'a>,
    pub cases: &'a Cases<'a>,
    pub spec: &'a Spec,
    pub search: &'a CandidateSearch<'a>,
    pub worker: &'a mut Worker,
    /// That of the next seeded case.
    pub number: u64,
    pub random: Random,
}

impl Step<'_> {
    /// Both programs are the traced builds.
    pub fn feedback(&mut self, candidate: &Program, reference: &Program) -> Result<()> {
        let source = lock(&self.search.state).feedback.next(&mut self.random);
        let filter = self.random.pick(&self.search.filters);
        let input = input_from(&source, self.cases, filter, self.worker, &mut self.random)?;
        let Some(input) = input else { return Ok(()) };
        let answer = self.try_small(&input, candidate, reference)?;
        if let (Source::Changed(parent), Some(answer)) = (source, answer)
            && *answer.bytes()? != parent.answer
            && self.random.chance(1, CHANGED_ANSWERS_FOR_EACH_BORDER)
        {
            for side in self.border_between(&parent, input, reference)? {
                self.try_small(&side, candidate, reference)?;
            }
        }
        Ok(())
    }

    /// Learns from both traced builds' runs, and gives the reference's output.
    fn try_small(
        &mut self,
        input: &Descendant,
        candidate: &Program,
        reference: &Program,
    ) -> Result<Option<Data>> {
        let examiner = self.examiner;
        if !examiner.oracle.is_worth_asking(&input.text, examiner.occasion(self.number)) {
            return Ok(None);
        }
        let expected = self.observe(reference, &input.text)?;
        let seen = self.observe(candidate, &input.text)?;

        let mut state = lock(&self.search.state);
        state.work.changed_inputs += u64::from(input.changes > 0);
        state.work.traced |= !seen.trace.branches.is_empty() || !seen.trace.comparisons.is_empty();
        let mut is_record = false;
        if let (Some(answer), Some(_)) = (&expected.output, &seen.output) {
            let time = expected.cpu + seen.cpu;
            state.quickest = state.quickest.min(time);
            is_record = time <= 2 * state.quickest + SLOWEST_PARENT
                && state.feedback.learn(input, &[&expected.trace, &seen.trace], &answer.bytes()?);
        }
        drop(state);

        // Only an ordinary build has sanitizers, so with those each record is tried on it.
        let needs_sanitizers = is_record && examiner.oracle.jury.session.settings.sanitize;
        let data = Data::from(input.text.clone());
        if needs_sanitizers || !self.agree(&data, &expected, &seen)? {
            self.examine(&data, &|| input.origin(), examiner.options.cases.mode)?;
        }
        Ok(expected.output)
    }

    /// Whether the checker accepts the output. If the checker fails, the examiner will report that.
    fn agree(&mut self, input: &Data, expected: &Observed, seen: &Observed) -> Result<bool> {
        let (Some(answer), Some(output)) = (&expected.output, &seen.output) else {
            return Ok(false);
        };
        if answer == output {
            return Ok(true);
        }
        let case = Case { answer: Answer::Unchecked(answer.clone()), ..Case::unanswered(input) };
        let mode = self.examiner.options.cases.mode;
        match check(self.examiner.oracle.jury, self.worker, &case, output, mode) {
            Err(error) if error.kind == ErrorKind::Jury => Ok(false),
            judgement => Ok(judgement?.verdict == Verdict::AC),
        }
    }

    /// The two neighbours between a parent and its child at which the answer changes. An input
    /// that is invalid, or that there is no time to run, counts as having another answer.
    fn border_between(
        &mut self,
        parent: &Parent,
        child: Descendant,
        reference: &Program,
    ) -> Result<Vec<Descendant>> {
        let Step { spec, search, .. } = *self;
        let admits_child = |filter: &&Filter| spec.admits(filter, &child.parsed);
        let Some(filter) = search.filters.iter().find(admits_child) else { return Ok(Vec::new()) };
        let answer = Some(Data::from(parent.answer.clone()));
        let most_work = self.worker.work() + MOST_WORK_FOR_A_BORDER;
        let sides = border(spec, filter, [parent.input.clone(), child], |input| {
            let is_worth_a_run = self.worker.work() < most_work
                && self.cases.if_valid(self.worker, Some(input.text.clone()))?.is_some();
            Result::Ok(is_worth_a_run && self.observe(reference, &input.text)?.output == answer)
        })?;
        let mut valid = Vec::new();
        for side in sides.into_iter().flatten() {
            if self.cases.if_valid(self.worker, Some(side.text.clone()))?.is_some() {
                valid.push(side);
            }
        }
        Ok(valid)
    }

    pub fn small_climb(&mut self, traced: &Program) -> Result<()> {
        let spec = self.spec;
        let sketch = lock(&self.search.state).climb.next_small(spec, &mut self.random);
        let drawn = spec.draw(sketch.pick(&self.search.filters), &sketch, SMALL_SIZE).ok();
        let Some(input) = self.cases.if_valid(self.worker, drawn)? else { return Ok(()) };
        let seen = self.observe(traced, &input.bytes()?)?;
        let mut state = lock(&self.search.state);
        state.work.small_climbs += 1;
        state.work.traced |= !seen.trace.branches.is_empty();
        state.climb.learn_small(sketch, seen.output.is_some().then_some(&seen.trace));
        Ok(())
    }

    pub fn full_climb(&mut self) -> Result<()> {
        let spec = self.spec;
        let sketch = lock(&self.search.state).climb.next_full(spec, &mut self.random);
        let filter = sketch.pick(&self.search.filters);
        let drawn = spec.draw(filter, &sketch, FULL_SIZE).ok();
        let Some(input) = self.cases.if_valid(self.worker, drawn)? else { return Ok(()) };
        // Only a fresh process has a time that means something.
        let time =
            self.examine(&input, &|| climb::origin(spec, filter, &sketch, &input), Mode::Fresh)?;
        let mut state = lock(&self.search.state);
        state.work.full_climbs += 1;
        if let Some(time) = time {
            state.climb.learn_full(sketch, time);
        }
        Ok(())
    }

    fn observe(&mut self, program: &Program, input: &[u8]) -> Result<Observed> {
        let examiner = self.examiner;
        let limit = examiner.oracle.patience(self.search.candidate);
        observe(
            examiner.oracle.jury,
            self.worker,
            program,
            input,
            limit,
            examiner.options.cases.mode,
        )
    }

    fn examine(
        &mut self,
        input: &Data,
        origin: &dyn Fn() -> String,
        mode: Mode,
    ) -> Result<Option<Duration>> {
        let examiner = self.examiner;
        let attempt = Attempt {
            case: Case::unanswered(input),
            number: self.number,
            seed: examiner.options.cases.seed,
            origin,
            needs_input: true,
            size_wanted: 0,
            is_trivial: false,
            mode,
        };
        examiner.examine(self.worker, &attempt, &[self.search.index])
    }
}
