//! Inputs that are made by following the programs' runs.
//!
//! [`feedback`] and [`climb`] decide what to try, and know of no process. [`step`] runs what they
//! ask for. Traced builds only point to inputs: each verdict is the [`Examiner`]'s.

mod climb;
mod feedback;
mod inputs;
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

pub use self::climb::FULL_SIZE;
use self::climb::SMALL_SIZE;
pub(crate) use self::climb::origin as origin_of_climb;
pub use self::inputs::{border_inputs, costly_sketches, far_reaching_inputs, worded_inputs};
pub use self::scores::size_of_answer;
use self::step::{CandidateSearch, SearchState, Step};
use crate::candidates::candidate::Candidate;
use crate::run::examiner::Examiner;
use crate::run::outcome::Standing;
use crate::run::schedule::Turn;
use crate::run::shares::Method;
use crate::{Cases, Steering};

pub(crate) struct Guide<'a> {
    examiner: &'a Examiner<'a>,
    jury: &'a Jury<'a>,
    spec: &'a Spec,
    cases: &'a Cases<'a>,
    /// The traced build, once it is made.
    reference: OnceLock<Program>,
    /// One for each candidate.
    searches: Vec<CandidateSearch<'a>>,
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
        let search = |(index, &candidate): (usize, &&'a Candidate)| CandidateSearch {
            index,
            candidate,
            filters: candidate.claim.narrow(&cases.plan.filter, &jury.problem.groups),
            traced: OnceLock::new(),
            state: Mutex::new(SearchState::new(random.clone())),
        };
        let searches = examiner.candidates.iter().enumerate().map(search).collect();
        Some(Guide { examiner, jury, spec, cases, reference: OnceLock::new(), searches })
    }

    /// The methods that share the search. An interactive solution cannot be traced.
    pub fn methods(&self) -> Vec<Method> {
        let mut methods =
            vec![Method::Seeded, Method::Feedback, Method::SmallClimb, Method::FullClimb];
        if self.examiner.options.steering == Steering::Slowest {
            methods.retain(|method| matches!(method, Method::SmallClimb | Method::FullClimb));
        }
        // A change keeps an input inside a range, but not in a shape.
        if self.cases.plan.filter.has_shapes() {
            methods.retain(|&method| method != Method::Feedback);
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
        if let Some(source) = &problem.reference
            && methods.contains(&Method::Feedback)
        {
            build(source, Provenance::Listed, &self.reference);
        }
        for CandidateSearch { index, candidate, traced, .. } in &self.searches {
            let is_free = lock(&self.examiner.so_far).standings[*index].caught_at().is_none();
            if is_free && methods.contains(&Method::SmallClimb) {
                build(&candidate.source, Provenance::of(problem, &candidate.source), traced);
            }
        }
    }

    /// Takes one turn, for the candidate that has had the least of that method.
    pub fn step(&self, worker: &mut Worker, turn: &Turn, audience: &[usize]) -> Result<()> {
        let method = turn.method as usize;
        let searches = audience.iter().map(|&index| &self.searches[index]);
        let Some(search) = searches.min_by_key(|it| lock(&it.state).spent[method]) else {
            return Ok(());
        };
        let start = Instant::now();
        let seed = lock(&search.state).random.int(0..=u64::MAX);
        let Guide { examiner, cases, spec, .. } = *self;
        let random = Random::new(seed);
        let mut step = Step { examiner, cases, spec, search, worker, number: turn.case, random };
        let traced = search.traced.get();
        let both = traced.zip(self.reference.get());
        let is_full_when_small = spec.largest_size() <= SMALL_SIZE;
        let situation = Situation {
            can_give_feedback: both.is_some(),
            can_count: traced.is_some_and(Program::is_traced),
            may_be_slow: !search.candidate.claim.is_caught_by(Verdict::TLE),
            has_nothing_to_time: is_full_when_small && !lock(&search.state).climb.has_untimed(),
        };
        match (situation.nearest_of_use(turn.method), traced, both) {
            (Method::Feedback, _, Some((traced, reference))) => step.feedback(traced, reference)?,
            (Method::SmallClimb, Some(traced), _) => step.small_climb(traced)?,
            _ => step.full_climb()?,
        }
        lock(&search.state).spent[method] += if examiner.options.counts_cases() {
            turn.method.nominal_cost()
        } else {
            start.elapsed()
        };
        Ok(())
    }

    /// For the progress bar, once there is something to say.
    pub fn progress(&self) -> Option<String> {
        let mut steps = 0;
        let mut longest = Duration::ZERO;
        for search in &self.searches {
            let SearchState { work, climb, .. } = &*lock(&search.state);
            steps += work.changed_inputs + work.small_climbs + work.full_climbs;
            longest = longest.max(climb.slowest().map_or(Duration::ZERO, |slowest| slowest.time));
        }
        let millis = longest.as_millis();
        (steps > 0).then(|| format!("searching; the slowest run took {millis} ms"))
    }

    pub fn fill_in(&self, standings: &mut [Standing]) {
        for (search, standing) in self.searches.iter().zip(standings) {
            let SearchState { work, climb, .. } = &*lock(&search.state);
            standing.guidance = Some(*work).filter(|work| *work != Guidance::default());
            standing.slowest = climb.slowest().map(|slowest| slowest.sketch.clone());
        }
    }
}

/// What decides whether a method is of use for a candidate.
#[derive(Clone, Copy)]
struct Situation {
    can_give_feedback: bool,
    /// Whether its build leaves traces.
    can_count: bool,
    may_be_slow: bool,
    /// Whether the small climb is at the full size already, and has no new best.
    has_nothing_to_time: bool,
}

impl Situation {
    /// The method wanted, or the nearest one that is of use.
    fn nearest_of_use(self, wanted: Method) -> Method {
        let is_idle = wanted == Method::FullClimb && self.can_count && self.has_nothing_to_time;
        if self.can_give_feedback && (wanted == Method::Feedback || self.may_be_slow || is_idle) {
            Method::Feedback
        } else if self.can_count && wanted == Method::SmallClimb {
            Method::SmallClimb
        } else {
            Method::FullClimb
        }
    }
}

#[test]
fn a_method_that_is_of_no_use_gives_its_turn_to_another() {
    use Method::{Feedback, FullClimb, SmallClimb};
    let usual = Situation {
        can_give_feedback: true,
        can_count: true,
        may_be_slow: false,
        has_nothing_to_time: false,
    };
    for (situation, methods) in [
        (usual, [Feedback, SmallClimb, FullClimb]),
        (Situation { can_count: false, ..usual }, [Feedback, FullClimb, FullClimb]),
        (Situation { can_give_feedback: false, ..usual }, [FullClimb, SmallClimb, FullClimb]),
        (Situation { may_be_slow: true, ..usual }, [Feedback; 3]),
        (Situation { has_nothing_to_time: true, ..usual }, [Feedback, SmallClimb, Feedback]),
    ] {
        assert_eq!(
            [Feedback, SmallClimb, FullClimb].map(|it| situation.nearest_of_use(it)),
            methods
        );
    }
}
