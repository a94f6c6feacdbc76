//! Making the inputs that feedback asks for. `audit` and `suite` also get inputs from here, by
//! following a right solution alone.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use jurykit_engine::{Data, Provenance, Result, build_traced, observe};
use jurykit_generators::Random;
use jurykit_runner::{Program, Worker};
use jurykit_spec::{Filter, Sketch};

use super::climb::{Climb, SMALL_SIZE};
use super::feedback::{Descendant, Feedback, Source, border};
use crate::evidence::tally::hash;
use crate::{Cases, Made};

const WORDED_INPUTS: u64 = 300;
/// In values, before the strings are replaced.
const SIZES_OF_WORDED: RangeInclusive<u64> = 8..=500;

/// `None` if no small, valid input inside the filter comes of it.
pub(super) fn input_from(
    source: &Source,
    cases: &Cases,
    filter: &Filter,
    worker: &mut Worker,
    random: &mut Random,
) -> Result<Option<Descendant>> {
    let Some(spec) = &cases.jury.problem.spec else { return Ok(None) };
    match *source {
        Source::Changed(ref parent) => {
            let child = parent.child(spec, filter, &cases.constants, random);
            let text = child.as_ref().map(|child| child.text.clone());
            Ok(cases.if_valid(worker, text)?.and(child))
        }
        Source::Seeded(number) if cases.plan.is_large(number) => Ok(None),
        Source::Seeded(ancestor) => {
            let Made::Valid(input) = cases.numbered(worker, ancestor)? else { return Ok(None) };
            let text = input.bytes()?.to_vec();
            let parsed = spec.validate(&text).ok().filter(|it| spec.admits(filter, it));
            Ok(parsed.map(|parsed| Descendant { text, parsed, ancestor, changes: 0 }))
        }
    }
}

/// Small, valid inputs that together take the reference as far as feedback can: down each branch,
/// and to the edge of each comparison. `goes_on` is asked before each step, with its number.
pub fn far_reaching_inputs(cases: &Cases, goes_on: impl Fn(u64) -> bool) -> Result<Vec<Data>> {
    let jury = cases.jury;
    if jury.problem.spec.is_none() || !jury.task.compares_outputs() || !goes_on(0) {
        return Ok(Vec::new());
    }
    let Some(source) = &jury.problem.reference else { return Ok(Vec::new()) };
    let Some(reference) = build_traced(jury, source, Provenance::Listed) else {
        return Ok(Vec::new());
    };
    let worker = &mut jury.session.worker();
    let random = &mut Random::named("feedback", cases.options.seed);
    let limit = jury.limit_for(&reference);
    let mut feedback = Feedback::default();
    let mut tried = HashSet::new();
    for _ in (0..).take_while(|&step| goes_on(step)) {
        let source = feedback.next(random);
        if let Some(input) = input_from(&source, cases, &cases.plan.filter, worker, random)?
            && tried.insert(hash(&input.text))
        {
            let seen = observe(jury, worker, &reference, &input.text, limit, cases.options.mode)?;
            if let Some(answer) = seen.output {
                feedback.learn(&input, &[&seen.trace], &answer.bytes()?);
            }
        }
    }
    Ok(feedback.record_holders().map(|input| input.text.clone().into()).collect())
}

/// Small, valid inputs made of the strings in the reference's source, some with a letter changed.
/// A solution may look for a keyword, and a random string never holds one.
pub fn worded_inputs(
    cases: &Cases,
    worker: &mut Worker,
    goes_on: impl Fn(u64) -> bool,
) -> Result<Vec<Data>> {
    let Some(spec) = &cases.jury.problem.spec else { return Ok(Vec::new()) };
    // Single letters come up in any case.
    let mut words = cases.constants.words.clone();
    words.retain(|word| word.len() > 1);
    let filter = &cases.plan.filter;
    let random = &mut Random::named("words", cases.options.seed);
    let mut inputs = Vec::new();
    for seed in (0..WORDED_INPUTS).take_while(|&step| !words.is_empty() && goes_on(step)) {
        let form = spec.sample(filter, random.log_uniform(SIZES_OF_WORDED), seed).ok();
        let form = form.and_then(|text| spec.validate(&text).ok());
        let worded = form.and_then(|form| spec.reword(filter, &form, &words, random));
        inputs.extend(cases.if_valid(worker, worded.map(|it| spec.text(&it)))?);
    }
    Ok(inputs)
}

/// Two neighbours with different answers, which lie between two inputs and nearest to the first.
/// There are none unless the inputs differ only in the values of numbers. `answer` gives `None` for
/// an input that is not valid.
pub fn border_inputs(
    cases: &Cases,
    ends: [Vec<u8>; 2],
    mut answer: impl FnMut(&[u8]) -> Result<Option<Data>>,
) -> Result<Vec<Data>> {
    let Some(spec) = &cases.jury.problem.spec else { return Ok(Vec::new()) };
    let near_answer = answer(&ends[0])?;
    if near_answer.is_none() || near_answer == answer(&ends[1])? {
        return Ok(Vec::new());
    }
    let parsed = |text: Vec<u8>| {
        Some(Descendant { parsed: spec.validate(&text).ok()?, text, ancestor: 0, changes: 0 })
    };
    let [Some(near), Some(far)] = ends.map(parsed) else { return Ok(Vec::new()) };
    let has_near_answer = |input: &Descendant| Result::Ok(answer(&input.text)? == near_answer);
    let mut valid = Vec::new();
    for side in
        border(spec, &cases.plan.filter, [near, far], has_near_answer)?.into_iter().flatten()
    {
        if answer(&side.text)?.is_some() {
            valid.push(side.text.into());
        }
    }
    Ok(valid)
}

/// Sketches on which a traced build does the most work in all, gives the greatest answer, or does
/// the most work in one of its loops.
/// `goes_on` is asked before each step, with its number.
pub fn costly_sketches(
    cases: &Cases,
    worker: &mut Worker,
    traced: &Program,
    goes_on: impl Fn(u64) -> bool,
) -> Result<Vec<Sketch>> {
    let jury = cases.jury;
    let Some(spec) = &jury.problem.spec else { return Ok(Vec::new()) };
    let random = &mut Random::named("climb", cases.options.seed);
    let limit = jury.limit_for(traced);
    let mut climb = Climb::default();
    for _ in (0..).take_while(|&step| goes_on(step)) {
        let sketch = climb.next_small(spec, random);
        let drawn = spec.draw(&cases.plan.filter, &sketch, SMALL_SIZE).ok();
        if let Some(input) = cases.if_valid(worker, drawn)? {
            let seen = observe(jury, worker, traced, &input.bytes()?, limit, cases.options.mode)?;
            if let Some(answer) = &seen.output {
                climb.learn_answer(&sketch, &answer.bytes()?);
            }
            climb.learn_small(sketch, seen.output.is_some().then_some(&seen.trace));
        }
    }
    Ok(climb.leaders().cloned().collect())
}
