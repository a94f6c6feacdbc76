//! Inputs that are made by following the programs' runs.
//!
//! [`feedback`] and [`climb`] decide what to try, and know of no process. [`step`] runs what they
//! ask for. Traced builds only point to inputs: each verdict is the [`Examiner`]'s.

mod climb;
mod feedback;
mod records;
mod scores;
mod step;

use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use jurykit_engine::{Jury, Provenance, Result, build_traced, lock};
use jurykit_generators::Random;
use jurykit_results::{Guidance, Verdict};
use jurykit_runner::{Program, Worker};
use jurykit_spec::Spec;

pub(crate) use self::climb::origin as origin_of_climb;
use self::step::{Learnt, Pursuit, Step};
use crate::candidate::Candidate;
use crate::examiner::Examiner;
use crate::outcome::Standing;
use crate::schedule::Turn;
use crate::shares::Method;
use crate::{Cases, Steering};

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
        let random = Random::named(&format!("guide {shard}"), options.cases.seed);
        let pursuit = |(index, &candidate): (usize, &&'a Candidate)| Pursuit {
            index,
            candidate,
            filter: candidate.claim.narrow(&cases.plan.filter, &jury.problem.groups),
            traced: OnceLock::new(),
            learnt: Mutex::new(Learnt::nothing(random.clone())),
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
        let Guide { examiner, cases, spec, .. } = *self;
        let random = Random::new(seed);
        let mut step = Step { examiner, cases, spec, pursuit, worker, number: turn.case, random };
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
