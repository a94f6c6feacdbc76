//! The goals that follow only from comparing the inputs with each other.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::time::Duration;

use jurykit_engine::{Case, Result};
use jurykit_problem::Problem;
use jurykit_results::Rule;
use jurykit_search::size_of_answer;

use super::drafts::Draft;
use super::goal::{Aim, Category, Goal};
use super::measure::{Measure, Measurer};
use crate::aims::answer_kinds;
use crate::context::{AuditContext, is_small};

/// An input is large if it has at least this part of the bytes of the largest in its part.
const LARGE_DIVISOR: u64 = 16;
/// Times vary, so a listed test is slow enough if it takes this share of the longest, less the noise.
const SLOW_ENOUGH: f64 = 0.67;
const TIMING_NOISE: Duration = Duration::from_millis(20);
/// An answer counts as the greatest from this share of it on.
const GREAT_ENOUGH: f64 = 0.9;

pub struct Goals {
    /// By the listed tests.
    pub met: HashSet<Goal>,
    pub of_drafts: Vec<Vec<Goal>>,
}

/// A listed test or a draft, with all its goals so far.
struct Measured<'a> {
    case: &'a Case,
    measure: &'a Measure,
    is_listed: bool,
    goals: Vec<Goal>,
}

impl<'a> Measured<'a> {
    fn listed(case: &'a Case, measure: &'a Measure) -> Measured<'a> {
        Measured { case, measure, is_listed: true, goals: measure.goals.clone() }
    }

    fn of_draft(draft: &'a Draft) -> Measured<'a> {
        Measured { is_listed: false, ..Measured::listed(&draft.case, &draft.measure) }
    }
}

/// All the goals of the listed tests and of the drafts, bar those that `allow` waives.
pub fn goals(measurer: &Measurer, drafts: &[Draft]) -> Result<Goals> {
    let AuditContext { jury, tests, .. } = measurer.context;
    let of_tests = jury
        .session
        .map("measuring tests", tests, |worker, test| measurer.measure_listed(worker, test))?;
    let listed = tests.iter().zip(&of_tests).map(|(test, it)| Measured::listed(&test.case, it));
    let mut inputs: Vec<Measured> = listed.chain(drafts.iter().map(Measured::of_draft)).collect();

    if jury.task.compares_outputs() {
        add_kinds_of_answer(&mut inputs)?;
    }
    for part in 0..measurer.parts.len() {
        let inside = inputs.iter_mut().filter(|input| input.measure.parts.contains(&part));
        let mut inside: Vec<&mut Measured> = inside.collect();
        add_shapes(&mut inside, part);
        add_slowest(&mut inside, part, measurer);
        add_greatest_answer(&mut inside, part)?;
        add_rare_answers(&mut inside, part);
    }

    let mut goals = Goals { met: HashSet::new(), of_drafts: Vec::new() };
    for Measured { case, is_listed, goals: mut own, .. } in inputs {
        own.retain(|goal| !is_waived(jury.problem, &goal.aim));
        // An earlier run may have listed this very draft, for a goal that only drafts have.
        if is_listed || tests.iter().any(|test| test.case.input == case.input) {
            goals.met.extend(own.iter().cloned());
        }
        if !is_listed {
            goals.of_drafts.push(own);
        }
    }
    Ok(goals)
}

fn add_kinds_of_answer(inputs: &mut [Measured]) -> Result<()> {
    let cases: Vec<&Case> = inputs.iter().map(|input| input.case).collect();
    for (input, kinds) in inputs.iter_mut().zip(answer_kinds(&cases)?) {
        for &part in &input.measure.parts {
            let aims = kinds.iter().cloned().map(Aim::Answer);
            input.goals.extend(aims.map(|aim| Goal { part, aim }));
        }
    }
    Ok(())
}

fn add_shapes(inside: &mut [&mut Measured], part: usize) {
    let largest = inside.iter().map(|input| input.case.input.size()).max().unwrap_or(0);
    for input in inside.iter_mut().filter(|it| it.case.input.size() * LARGE_DIVISOR >= largest) {
        let shapes = input.measure.shapes.iter().cloned();
        input.goals.extend(shapes.map(|aim| Goal { part, aim }));
    }
}

fn add_slowest(inside: &mut [&mut Measured], part: usize, measurer: &Measurer) {
    for (index, right) in measurer.rights.iter().enumerate() {
        let time_of = |input: &Measured| input.measure.times.get(index).copied();
        let Some(longest) = inside.iter().filter_map(|it| time_of(it)).max() else { continue };
        for input in inside.iter_mut() {
            let Some(time) = time_of(input) else { continue };
            let is_slow_enough = time + TIMING_NOISE >= longest.mul_f64(SLOW_ENOUGH);
            if time == longest || (input.is_listed && is_slow_enough) {
                input.goals.push(Goal { part, aim: Aim::Slow(right.solution.name.clone()) });
            }
        }
    }
}

/// An answer that is too great for a narrow type is the commonest overflow.
fn add_greatest_answer(inside: &mut [&mut Measured], part: usize) -> Result<()> {
    let mut numbers = Vec::new();
    for input in inside.iter() {
        numbers.push(size_of_answer(&input.case.answer_or_empty().bytes()?));
    }
    let greatest = numbers.iter().copied().fold(0.0, f64::max);
    for (input, number) in inside.iter_mut().zip(numbers) {
        if greatest > 1.0 && number >= greatest * GREAT_ENOUGH {
            input.goals.push(Goal { part, aim: Aim::Greatest });
        }
    }
    Ok(())
}

/// If most inputs have the same answer, a wrong solution that prints it passes most. So each way of
/// coming to another answer is a goal.
fn add_rare_answers(inside: &mut [&mut Measured], part: usize) {
    let answer_of = |input: &Measured| input.case.answer_or_empty().blob();
    let mut counts = HashMap::new();
    // Only drafts are counted. Otherwise the tests of one run would change the goals of the next.
    for draft in inside.iter().filter(|input| !input.is_listed) {
        *counts.entry(answer_of(draft)).or_insert(0) += 1;
    }
    let drafts: usize = counts.values().sum();
    let Some((usual, _)) = counts.into_iter().find(|(_, count)| 2 * count > drafts) else {
        return;
    };
    for input in inside.iter_mut().filter(|it| answer_of(it) != usual && is_small(it.case)) {
        input.goals.push(Goal { part, aim: Aim::Rare(way_through_solutions(input)) });
    }
}

/// A hash that two inputs share if the solutions take the same branches on them. Without traces,
/// each input has its own.
fn way_through_solutions(input: &Measured) -> u64 {
    let aims = input.measure.goals.iter().map(|goal| &goal.aim);
    let paths: Vec<&Aim> = aims.filter(|aim| aim.category() == Category::Path).collect();
    let hasher = BuildHasherDefault::<DefaultHasher>::new();
    if paths.is_empty() { hasher.hash_one(input.case.input.blob()) } else { hasher.hash_one(paths) }
}

fn is_waived(problem: &Problem, aim: &Aim) -> bool {
    match aim {
        Aim::Bound(bound) => problem.allows(Rule::UNREACHED_BOUND.name, &bound.name),
        Aim::Answer(kind) => problem.allows(Rule::UNREACHED_ANSWER.name, kind.subject()),
        _ => false,
    }
}
