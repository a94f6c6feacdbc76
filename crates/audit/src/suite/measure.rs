//! The goals that one input meets by itself, such as a bound or a branch.

use std::time::Duration;

use jurykit_engine::{
    Case, Mode, Provenance, Result, ask_validators, build_traced, judge, observe,
};
use jurykit_problem::{Origin, Solution};
use jurykit_runner::{Program, Worker};
use jurykit_spec::{Input, Reach, Spec};

use super::goal::{Aim, Goal, Level};
use super::part::Part;
use crate::aims::bounds_hit;
use crate::context::{AuditContext, ListedCase, is_small};
use crate::listing::is_accepted;

/// Each right solution runs on each large draft, so only the first few are followed.
const MOST_SOLUTIONS: usize = 3;
/// Counts of a branch are told apart by their doublings, up to this many.
const MOST_DOUBLINGS: u32 = 4;
/// The pairs grow as the square of this.
const MOST_PAIRED_VARIABLES: usize = 8;
/// In bytes, with its sign and the end of its line.
const LONGEST_NUMBER: u64 = 21;
const CLASSES_OF_SHORT_ANSWERS: u8 = 8;

/// What an input was made for. It decides what is worth measuring.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Listed,
    Edge,
    /// To be as large as its part allows.
    Large,
    /// To be as large, with a shape that a climb has led to.
    Climbed,
    Packed,
    Border,
    Other,
}

/// What one input shows by itself.
pub struct Measure {
    /// The indices of the parts that it is in.
    pub parts: Vec<usize>,
    pub goals: Vec<Goal>,
    /// The shapes in its pins. They count as goals only if the input is large.
    pub shapes: Vec<Aim>,
    /// For each right solution; empty if it was not timed.
    pub times: Vec<Duration>,
}

/// A solution that should pass every test.
pub struct RightSolution<'a> {
    pub solution: &'a Solution,
    program: Program,
    pub traced: Option<Program>,
}

pub struct Measurer<'a> {
    pub context: &'a AuditContext<'a>,
    pub spec: &'a Spec,
    pub parts: &'a [Part],
    pub rights: Vec<RightSolution<'a>>,
}

impl<'a> Measurer<'a> {
    pub fn new(context: &'a AuditContext<'a>, spec: &'a Spec, parts: &'a [Part]) -> Result<Self> {
        let jury = context.jury;
        let solutions: Vec<&Solution> = context.right_solutions().take(MOST_SOLUTIONS).collect();
        // `verify` is the one to report a solution that cannot be built.
        let rights = jury.session.map("building", &solutions, |_, &solution| {
            let Ok(program) = jury.build(&solution.source, Provenance::Listed) else {
                return Ok(None);
            };
            Ok(Some(RightSolution { solution, program, traced: traced(context, solution) }))
        })?;
        Ok(Measurer { context, spec, parts, rights: rights.into_iter().flatten().collect() })
    }

    /// `pins` are those of its `set`, if it has one.
    pub fn measure(
        &self,
        worker: &mut Worker,
        case: &Case,
        role: Role,
        pins: Option<&str>,
    ) -> Result<Measure> {
        let mut measure =
            Measure { parts: Vec::new(), goals: Vec::new(), shapes: Vec::new(), times: Vec::new() };
        let Ok(parsed) = self.spec.validate(&case.input.bytes()?) else { return Ok(measure) };
        let mut aims = self.paths(worker, case)?;
        let reaches = self.spec.reach(&parsed);
        // These aims are not worth a saved file, so only a test that is one `set` line gets them.
        if pins.is_some() || role == Role::Listed {
            aims.push(variety(case));
            aims.extend(pairs(&reaches));
        }
        aims.extend(bounds_hit(reaches).into_iter().map(Aim::Bound));
        for (index, part) in self.parts.iter().enumerate() {
            if self.is_in(worker, part, case, &parsed)? {
                let mut aims = aims.clone();
                if !part.filter.is_empty() {
                    let own_bounds = bounds_hit(self.spec.reach_within(&part.filter, &parsed));
                    aims.extend(own_bounds.into_iter().map(Aim::Bound));
                }
                measure.parts.push(index);
                measure.goals.extend(aims.into_iter().map(|aim| Goal { part: index, aim }));
            }
        }
        let Some(&narrowest) = measure.parts.first() else { return Ok(measure) };

        let digest = || case.input.blob().digest.to_string();
        // Only a group that no pins can describe is worth a large file for each edge case.
        let may_be_a_file = is_small(case) || self.parts[narrowest].group().is_some();
        let own_aim = match (role, pins) {
            (Role::Edge | Role::Listed, Some(pins)) => Some(Aim::Edge(pins.to_owned())),
            (Role::Edge | Role::Listed, None) if may_be_a_file => Some(Aim::Edge(digest())),
            (Role::Climbed, Some(pins)) => Some(Aim::Heavy(pins.to_owned())),
            (Role::Border, _) => Some(Aim::Border(digest())),
            (Role::Packed, _) => Some(Aim::Packed(digest())),
            _ => None,
        };
        measure.goals.extend(own_aim.map(|aim| Goal { part: narrowest, aim }));
        measure.shapes.extend(Aim::shapes_in(pins.unwrap_or_default()));
        if matches!(role, Role::Listed | Role::Edge | Role::Large | Role::Climbed) {
            for right in &self.rights {
                measure.times.push(self.time(worker, right, case)?);
            }
        }
        Ok(measure)
    }

    fn is_in(&self, worker: &mut Worker, part: &Part, case: &Case, parsed: &Input) -> Result<bool> {
        if part.group().is_none() {
            return Ok(true);
        }
        if !self.spec.admits(&part.filter, parsed) {
            return Ok(false);
        }
        is_accepted(ask_validators(self.context.jury, worker, &case.input, part.scope, Mode::Warm))
    }

    /// The branches that the right solutions take on a case, and the comparisons that are ties.
    fn paths(&self, worker: &mut Worker, case: &Case) -> Result<Vec<Aim>> {
        // A traced build is too slow for a large input.
        if !is_small(case) {
            return Ok(Vec::new());
        }
        let jury = self.context.jury;
        let mut aims = Vec::new();
        for (solution, right) in self.rights.iter().enumerate() {
            let Some(traced) = &right.traced else { continue };
            let limit = jury.limit_for(traced);
            let trace =
                observe(jury, worker, traced, &case.input.bytes()?, limit, Mode::Warm)?.trace;
            for branch in trace.branches {
                let class = Some(branch.count.ilog2().min(MOST_DOUBLINGS));
                aims.push(Aim::Path { solution, site: branch.site, class });
            }
            let ties = trace.comparisons.iter().filter(|comparison| comparison.closest == 0);
            aims.extend(ties.map(|tie| Aim::Path { solution, site: tie.site, class: None }));
        }
        Ok(aims)
    }

    fn time(&self, worker: &mut Worker, right: &RightSolution, case: &Case) -> Result<Duration> {
        let AuditContext { jury, findings, .. } = self.context;
        let run = judge(jury, worker, &right.program, case, jury.limit_for(&right.program))?;
        if !case.is_passed_by(&run.judgement) {
            findings.say_right_solution_fails(&right.solution.name, case, &run)?;
        }
        Ok(run.execution().cpu)
    }

    pub fn measure_listed(&self, worker: &mut Worker, test: &ListedCase) -> Result<Measure> {
        let listed = self.context.jury.problem.tests.iter().find(|it| it.name == test.name);
        let pins = match listed.map(|it| &it.origin) {
            Some(Origin::Spec(pins)) => Some(pins.text.as_str()),
            _ => None,
        };
        let mut measure = self.measure(worker, &test.case, Role::Listed, pins)?;
        // A test may fit a group that does not list it.
        let is_listed_in =
            |part: usize| self.parts[part].group().is_none_or(|it| test.groups.contains(&it));
        measure.parts.retain(|&part| is_listed_in(part));
        measure.goals.retain(|goal| is_listed_in(goal.part));
        Ok(measure)
    }
}

/// `None` if its language leaves no traces, or the task is a dialogue.
pub fn traced(context: &AuditContext, solution: &Solution) -> Option<Program> {
    let jury = context.jury;
    if !jury.task.compares_outputs() {
        return None;
    }
    build_traced(jury, &solution.source, Provenance::Listed).filter(Program::is_traced)
}

/// Inputs are told apart by factors of four in size. Short answers are by a few classes of their
/// value, and long ones by factors of two in size.
fn variety(case: &Case) -> Aim {
    let answer = case.answer_or_empty().blob();
    let class = u64::from(answer.digest.as_ref()[0] % CLASSES_OF_SHORT_ANSWERS);
    Aim::Variety {
        input: case.input.size().max(1).ilog(4),
        answer: if answer.bytes <= LONGEST_NUMBER {
            class
        } else {
            answer.bytes.next_power_of_two()
        },
    }
}

/// Many bugs need one variable to be high while another is low.
fn pairs(reaches: &[Reach]) -> Vec<Aim> {
    let levels =
        reaches.iter().take(MOST_PAIRED_VARIABLES).map(|it| (it.name.clone(), Level::of(it)));
    let levels: Vec<(String, Level)> = levels.collect();
    let mut pairs = Vec::new();
    for (at, first) in levels.iter().enumerate() {
        pairs.extend(
            levels[at + 1..].iter().map(|second| Aim::Pair([first.clone(), second.clone()])),
        );
    }
    pairs
}
