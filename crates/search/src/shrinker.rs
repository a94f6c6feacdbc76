//! Making an input small, while it stays valid and a test still fails on it.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use jurykit_engine::{Data, Error, ErrorKind, Jury, Mode, Result, Scope, ask_validators};
use jurykit_results::Shrunk;
use jurykit_runner::Worker;
use jurykit_spec::Filter;

use crate::cases::recipe::Origin;
use crate::{Cases, Made};

/// With no spec, this many further cases are looked at.
const FURTHER_CASES: usize = 1000;
/// What it costs to make, check and pass on one byte of an input.
const WORK_FOR_A_BYTE: Duration = Duration::from_nanos(20);

/// How much work shrinking may take.
#[derive(Clone, Copy)]
pub struct Budget {
    /// Inputs tried.
    pub attempts: u64,
    /// The CPU time of the attempts. A busy machine gets as far with it as an idle one.
    pub work: Duration,
    /// For a caller that has promised to end by then.
    pub deadline: Option<Instant>,
}

impl Budget {
    /// That of `stress` and `shrink`.
    pub(crate) const USUAL: Budget =
        Budget { attempts: 6000, work: Duration::from_secs(20), deadline: None };
}

/// What to do when a validator program breaks down on a smaller input.
#[derive(Clone, Copy, PartialEq)]
enum OnValidatorFailure {
    Stop,
    SkipInput,
}

/// The shrinking of one input. `F` says whether the failure shows on a smaller, valid input.
///
/// Its runs may be warm, so the caller must confirm the result.
pub struct Shrinker<'a, F> {
    jury: &'a Jury<'a>,
    mode: Mode,
    budget: Budget,
    still_fails: F,
    on_validator_failure: OnValidatorFailure,
    work_done: Duration,
    /// The smallest input known to fail.
    pub smallest: Data,
    /// The work done.
    pub record: Shrunk,
    /// A failure of the jury that ended the work, with the input that it failed on if it had one.
    pub fault: Option<(Error, Option<Data>)>,
}

impl<'a, F: FnMut(&mut Worker, &Data) -> Result<bool>> Shrinker<'a, F> {
    /// Starts from a valid input that fails.
    pub fn new(jury: &'a Jury, input: &Data, mode: Mode, budget: Budget, still_fails: F) -> Self {
        let record = Shrunk { from_bytes: input.size(), attempts: 0, out_of_time: false };
        Shrinker {
            jury,
            mode,
            budget,
            still_fails,
            on_validator_failure: OnValidatorFailure::Stop,
            work_done: Duration::ZERO,
            smallest: input.clone(),
            record,
            fault: None,
        }
    }

    /// Goes on past an input on which a validator breaks down, as if it had been refused.
    pub fn ignoring_validator_failures(self) -> Self {
        Shrinker { on_validator_failure: OnValidatorFailure::SkipInput, ..self }
    }

    /// Shrinks by the spec, if there is one. An input inside the filter stays inside it.
    pub fn by_spec(&mut self, worker: &mut Worker, filter: Option<&Filter>) -> Result<()> {
        let Some(spec) = &self.jury.problem.spec else { return Ok(()) };
        let Ok(parsed) = spec.validate(&self.smallest.bytes()?) else { return Ok(()) };
        let filter =
            filter.filter(|filter| spec.admits(filter, &parsed)).cloned().unwrap_or_default();
        spec.shrink(&filter, parsed, &mut |input| {
            if self.is_over() {
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(self.attempt(worker, input.to_vec().into()))
        });
        self.unless_interrupted()
    }

    /// Takes the smallest failure among the cases from `first` on. Returns its origin, if any fails.
    pub(crate) fn by_further_cases<'c>(
        &mut self,
        worker: &mut Worker,
        cases: &Cases<'c>,
        first: u64,
    ) -> Result<Option<Origin<'c>>> {
        let mut origin_of_smallest = None;
        for case in (first..).take(FURTHER_CASES) {
            if self.is_over() {
                break;
            }
            match cases.with_origin(worker, case) {
                Ok(Some((Made::Valid(input), origin))) if input.size() < self.smallest.size() => {
                    if self.attempt(worker, input) {
                        origin_of_smallest = Some(origin);
                    }
                }
                Ok(_) => {}
                Err(error) => self.fault = Some((error, None)),
            }
        }
        self.unless_interrupted()?;
        Ok(origin_of_smallest)
    }

    fn is_over(&mut self) -> bool {
        let is_late = self.budget.deadline.is_some_and(|deadline| Instant::now() > deadline);
        self.record.out_of_time = is_late || self.work_done > self.budget.work;
        self.record.out_of_time
            || self.record.attempts >= self.budget.attempts
            || self.fault.is_some()
    }

    /// Tries a smaller input, and keeps it if it fails.
    fn attempt(&mut self, worker: &mut Worker, input: Data) -> bool {
        self.record.attempts += 1;
        let work_before = worker.work();
        let fails = self.is_valid_and_fails(worker, &input);
        self.work_done +=
            worker.work() - work_before + WORK_FOR_A_BYTE.mul_f64(input.size() as f64);
        match fails {
            Ok(true) => {
                self.smallest = input;
                true
            }
            Ok(false) => false,
            Err(error) => {
                self.fault = Some((error, Some(input)));
                false
            }
        }
    }

    fn is_valid_and_fails(&mut self, worker: &mut Worker, input: &Data) -> Result<bool> {
        let skips_failures = self.on_validator_failure == OnValidatorFailure::SkipInput;
        match ask_validators(self.jury, worker, input, Scope::Problem, self.mode) {
            Ok(validity) => Ok(validity.is_valid() && (self.still_fails)(worker, input)?),
            Err(error) if error.kind == ErrorKind::Jury && skips_failures => Ok(false),
            Err(error) => Err(error),
        }
    }

    /// Only a jury program's failure leaves a result worth keeping.
    fn unless_interrupted(&mut self) -> Result<()> {
        match self.fault.take_if(|(error, _)| error.kind != ErrorKind::Jury) {
            Some((error, _)) => Err(error),
            None => Ok(()),
        }
    }
}
