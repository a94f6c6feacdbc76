//! The pool: valid inputs that are not tests, with their answers. A mutant that passes the tests is
//! tried on these.

use std::collections::HashSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use jurykit_engine::{
    Case, Data, ErrorKind, LARGE_BYTES, Mode, Result, Scope, lock, solve_and_check,
};
use jurykit_generators::Random;
use jurykit_results::difference::Excerpt;
use jurykit_results::{Notice, NoticeKind};
use jurykit_runner::{Blob, Worker};
use jurykit_search::{CaseOptions, Cases, Made, far_reaching_inputs, worded_inputs};
use jurykit_spec::Filter;

use crate::context::{AuditContext, is_small};
use crate::listing::{self, Drawn, Order, Recipe};

/// How many of a stress run's cases are taken. They include one of each size up to the largest.
const STRESS_CASES: u64 = 1200;
/// How many changed tests are offered to the validator programs, when there is no spec.
const VARIANTS: u64 = 2000;
/// How many inputs the reference is followed on, for those that reach its rare branches.
const FEEDBACK_STEPS: u64 = 3000;
/// Edge cases are made at these sizes too, besides the small ones of a stress run.
const EDGE_SIZES: [u64; 3] = [1 << 12, 1 << 17, u64::MAX];
/// Each survivor reads all the large edge cases, so those of one size may hold only this much.
const BYTES_PER_SIZE: u64 = 16 << 20;
/// The share of the audit's time after which the pool is taken as it is.
const UNTIL: f64 = 0.2;

/// Which input to ask [`Cases`] for.
#[derive(Clone, Copy)]
enum Wanted {
    Numbered(u64),
    /// `tier` is an index into [`EDGE_SIZES`].
    Edge {
        index: usize,
        tier: usize,
    },
    Variant(u64),
}

struct Gathering<'a> {
    context: &'a AuditContext<'a>,
    cases: Cases<'a>,
    seen: Mutex<HashSet<Blob>>,
    edge_bytes: [AtomicU64; EDGE_SIZES.len()],
}

pub fn gather(context: &AuditContext) -> Result<Vec<Case>> {
    let jury = context.jury;
    let has_spec = jury.problem.spec.is_some();
    if jury.require_answers().is_err() {
        let message = "with no reference to answer new inputs, no hole in the tests can be proven";
        context.findings.say(Notice::new(NoticeKind::NoCases, message));
        return Ok(Vec::new());
    }
    let options =
        CaseOptions { seed: context.options.seed, filter: None, generator: None, mode: Mode::Warm };
    let gathering = Gathering {
        context,
        cases: Cases::new(jury, &options, &[])?,
        seen: Mutex::new(context.tests.iter().map(|test| test.case.input.blob()).collect()),
        edge_bytes: Default::default(),
    };
    let made = jury
        .session
        .map("making cases", &wanted(context), |worker, wanted| gathering.case(worker, *wanted))?;
    let mut pool: Vec<Case> = made.into_iter().flatten().collect();
    pool.extend(gathering.by_feedback()?);
    pool.sort_by_key(|case| {
        // With a spec, small cases keep their order. Without one nothing is shrunk, so the first
        // failure should be the smallest.
        let size = if has_spec && is_small(case) { 0 } else { case.input.size() };
        (!is_small(case), size)
    });

    let is_late = context.share_used() > UNTIL;
    if pool.is_empty() && (is_late || !has_spec) {
        let help = if is_late {
            "raise --time"
        } else {
            "add an input.spec, a validator, or a generator that takes {seed}"
        };
        let message = "no input was made besides the tests, so no hole in them can be proven";
        context.findings.say(Notice::new(NoticeKind::NoCases, message).help(help));
    } else if is_late {
        let message = "the time ran out before all the further inputs were made; raise --time";
        context.findings.say(Notice::new(NoticeKind::OutOfTime, message).about("inputs"));
    }
    Ok(pool)
}

fn wanted(context: &AuditContext) -> Vec<Wanted> {
    let problem = context.jury.problem;
    let mut numbered = (0..STRESS_CASES).map(Wanted::Numbered);
    let mut wanted = Vec::new();
    if let Some(spec) = &problem.spec {
        wanted.extend(numbered);
        // Not all fit into the bytes allowed, so the seed decides which go first.
        let mut indices: Vec<usize> = (0..spec.edge_count()).collect();
        Random::named("edges", context.options.seed).shuffle(&mut indices);
        let last_tier = EDGE_SIZES.iter().take_while(|&&size| size < spec.largest_size()).count();
        for tier in 0..=last_tier {
            wanted.extend(indices.iter().map(|&index| Wanted::Edge { index, tier }));
        }
    } else if problem.validators.is_empty() {
        wanted.extend(numbered);
    } else {
        // The two kinds take turns, since the time may run out.
        for number in 0..VARIANTS {
            wanted.extend(numbered.next());
            wanted.push(Wanted::Variant(number));
        }
    }
    wanted
}

impl Gathering<'_> {
    fn case(&self, worker: &mut Worker, wanted: Wanted) -> Result<Option<Case>> {
        let context = self.context;
        if context.share_used() > UNTIL {
            return Ok(None);
        }
        let input = match self.make(worker, wanted) {
            Ok(Made::Valid(input)) => input,
            Ok(Made::Refused(_) | Made::Dropped) => return Ok(None),
            // A validator that breaks down on an odd input has not accepted it.
            Err(error)
                if error.kind == ErrorKind::Jury && !matches!(wanted, Wanted::Numbered(_)) =>
            {
                return Ok(None);
            }
            Err(error) => return Err(error),
        };
        self.answered(worker, input)
    }

    fn by_feedback(&self) -> Result<Vec<Case>> {
        let context = self.context;
        let goes_on = |step| step < FEEDBACK_STEPS && context.share_used() < UNTIL;
        let inputs =
            inputs_from_the_reference(&self.cases, &mut context.jury.session.worker(), goes_on)?;
        let answered = |worker: &mut Worker, input: &Data| self.answered(worker, input.clone());
        let cases = context.jury.session.map("making cases", &inputs, answered)?;
        Ok(cases.into_iter().flatten().collect())
    }

    /// `None` if the input is known already.
    fn answered(&self, worker: &mut Worker, input: Data) -> Result<Option<Case>> {
        let is_new = lock(&self.seen).insert(input.blob());
        if is_new { answer(self.context, worker, input) } else { Ok(None) }
    }

    fn make(&self, worker: &mut Worker, wanted: Wanted) -> Result<Made> {
        match wanted {
            Wanted::Numbered(case) => self.cases.numbered(worker, case),
            Wanted::Edge { index, tier } => self.edge(worker, index, tier),
            Wanted::Variant(number) => {
                let inputs: Vec<&Data> =
                    self.context.small_cases().map(|case| &case.input).collect();
                self.cases.variant(worker, &inputs, number)
            }
        }
    }

    fn edge(&self, worker: &mut Worker, index: usize, tier: usize) -> Result<Made> {
        let jury = self.context.jury;
        let has_room = self.edge_bytes[tier].load(Relaxed) <= BYTES_PER_SIZE;
        if !has_room {
            return Ok(Made::Dropped);
        }
        let Some(spec) = &jury.problem.spec else { return Ok(Made::Dropped) };
        let order = Order {
            recipe: Recipe::Edge(index),
            size: EDGE_SIZES[tier],
            variant: self.context.options.seed as u32,
            scope: Scope::Problem,
            filter: &Filter::default(),
        };
        let Some(Drawn { input, set }) = listing::draw(jury, worker, spec, &order)? else {
            return Ok(Made::Dropped);
        };
        self.edge_bytes[tier].fetch_add(input.size(), Relaxed);
        listing::remember(self.context, &input, set);
        Ok(Made::Valid(input))
    }
}

/// Small inputs that follow the reference's branches and words. `goes_on` is asked before each step.
pub fn inputs_from_the_reference(
    cases: &Cases,
    worker: &mut Worker,
    goes_on: impl Fn(u64) -> bool,
) -> Result<Vec<Data>> {
    let worded = unless_a_validator_fails(worded_inputs(cases, worker, &goes_on))?;
    let far_reaching = unless_a_validator_fails(far_reaching_inputs(cases, goes_on))?;
    Ok([far_reaching, worded].concat())
}

/// A validator that breaks down on an odd input ends that search, but not the work.
pub fn unless_a_validator_fails<T>(found: Result<Vec<T>>) -> Result<Vec<T>> {
    match found {
        Err(error) if error.kind == ErrorKind::Jury => Ok(Vec::new()),
        found => found,
    }
}

/// As [`solve_or_report`], but a large case is kept in the cache.
pub fn answer(
    context: &AuditContext,
    worker: &mut Worker,
    mut input: Data,
) -> Result<Option<Case>> {
    let store = &context.jury.session.store;
    if input.size() > LARGE_BYTES {
        input = input.in_cache(store)?;
    }
    match solve_or_report(context, worker, &input, Mode::Warm)? {
        Some(case) if !is_small(&case) => Ok(Some(case.in_cache(store)?)),
        case => Ok(case),
    }
}

/// A valid input with its answer. If the jury's own programs fail on it, that becomes a notice,
/// and the audit goes on without the input.
pub fn solve_or_report(
    context: &AuditContext,
    worker: &mut Worker,
    input: &Data,
    mode: Mode,
) -> Result<Option<Case>> {
    let error = match solve_and_check(context.jury, worker, input, mode) {
        Err(error) if error.kind == ErrorKind::Jury => error,
        solved => return solved.map(Some),
    };
    let path = context.findings.saved(input)?;
    let start = Excerpt::of(&input.bytes()?).preview();
    let error = error.with(format!("on an input that counts as valid, {path}:\n{start}"));
    context.findings.say(error.notice(&context.jury.problem.id));
    Ok(None)
}
