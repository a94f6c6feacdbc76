//! Bounds of the spec that no test reaches. A solution may be wrong there in ways that no mutant is.

use jurykit_engine::{Case, Result, groups};
use jurykit_results::{Audited, Rule};
use jurykit_spec::{End, Reach, Spec};

use crate::context::AuditContext;
use crate::findings::Finding;

/// One end of the range of one variable, by its place among the spec's [`Reach`]es.
#[derive(Clone, Copy)]
struct Bound {
    index: usize,
    end: End,
}

impl Bound {
    fn is_reached_in(self, reaches: &[Reach]) -> bool {
        let reach = reaches.get(self.index);
        reach.is_some_and(|reach| self.end.pick(reach.hits_low, reach.hits_high))
    }
}

/// Reports each such bound with the smallest case of the pool that reaches it.
pub fn examine(context: &AuditContext, summary: &mut Audited) -> Result<()> {
    let problem = context.jury.problem;
    let Some(spec) = &problem.spec else { return Ok(()) };
    let of_tests = reaches(context, spec, context.tests.iter().map(|test| &test.case).collect())?;
    let Some(variables) = of_tests.first() else { return Ok(()) };
    let mut open = Vec::new();
    for (index, variable) in variables.iter().enumerate() {
        if !problem.allows(Rule::UNREACHED_BOUND.name, &variable.name) {
            open.extend([End::Low, End::High].map(|end| Bound { index, end }));
        }
    }
    open.retain(|bound| !of_tests.iter().any(|reaches| bound.is_reached_in(reaches)));
    if open.is_empty() {
        return Ok(());
    }

    let of_pool = reaches(context, spec, context.pool.iter().collect())?;
    let mut added: Vec<(String, &[Reach])> = Vec::new();
    for bound in open {
        let cases = context.pool.iter().zip(&of_pool);
        let reaching = cases.filter(|(_, reaches)| bound.is_reached_in(reaches));
        let Some((case, reaches)) = reaching.min_by_key(|(case, _)| case.input.size()) else {
            continue;
        };
        if context.options.strengthen && !added.iter().any(|(_, it)| bound.is_reached_in(it)) {
            let test = groups::add_test(context.jury, "audit", &case.input)?;
            if !summary.added_tests.contains(&test) {
                summary.added_tests.push(test.clone());
            }
            added.push((test, reaches));
        }
        let closing_test = added.iter().find(|(_, reaches)| bound.is_reached_in(reaches));
        let Reach { name, range, .. } = &variables[bound.index];
        let end = bound.end.pick("lower", "upper");
        let message = format!("in no test does `{name}` reach its {end} bound ({range})");
        let spec_file = problem.folder.join("input.spec");
        context.findings.add(Finding {
            subject: name.clone(),
            aspect: end,
            closed_by: closing_test.map(|(test, _)| test.clone()),
            ..Finding::new(Rule::UNREACHED_BOUND, &spec_file, case, message)
        })?;
    }
    Ok(())
}

fn reaches(context: &AuditContext, spec: &Spec, cases: Vec<&Case>) -> Result<Vec<Vec<Reach>>> {
    context.jury.session.map("measuring inputs", &cases, |_, case| {
        let parsed = spec.validate(&case.input.bytes()?);
        Ok(parsed.map(|parsed| spec.reach(&parsed)).unwrap_or_default())
    })
}
