//! Making the inputs that feedback asks for, and feedback on the reference alone.

use jurykit_engine::{Data, Provenance, Result, build_traced, observe};
use jurykit_generators::Random;
use jurykit_runner::Worker;
use jurykit_spec::Filter;

use super::feedback::{Descendant, Feedback, Source};
use crate::{Cases, Made};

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
            let made =
                cases.unless_refused(worker, child.as_ref().map(|child| child.text.clone()))?;
            Ok(if matches!(made, Made::Valid(_)) { child } else { None })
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
    let can_follow = jury.problem.spec.is_some() && jury.task.compares_outputs() && goes_on(0);
    let (true, Some(source)) = (can_follow, &jury.problem.reference) else { return Ok(Vec::new()) };
    let Some(reference) = build_traced(jury, source, Provenance::Listed) else {
        return Ok(Vec::new());
    };
    let worker = &mut jury.session.worker();
    let random = &mut Random::named("feedback", cases.options.seed);
    let limit = jury.limit_for(&reference);
    let mut feedback = Feedback::default();
    for _ in (0..).take_while(|&step| goes_on(step)) {
        let source = feedback.next(random);
        if let Some(input) = input_from(&source, cases, &cases.plan.filter, worker, random)? {
            let seen = observe(jury, worker, &reference, &input.text, limit, cases.options.mode)?;
            if let Some(answer) = seen.output {
                feedback.learn(&input, &[&seen.trace], &answer.bytes()?);
            }
        }
    }
    Ok(feedback.record_holders().map(|input| input.text.clone().into()).collect())
}
