//! Bounds and kinds of answer that no test reaches. A solution may be wrong there in ways that no
//! mutant is.

use std::collections::BTreeSet;
use std::path::PathBuf;

use jurykit_engine::{Case, Result};
use jurykit_results::{Audited, Rule};

use crate::aims::{answer_kinds, bounds_hit};
use crate::context::AuditContext;
use crate::findings::Finding;
use crate::listing;

/// Something that a test should reach, as the hole that it is if none does.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Target {
    rule: Rule,
    source: PathBuf,
    subject: String,
    aspect: &'static str,
    message: String,
    /// For the comment on a test that reaches it.
    reason: String,
}

/// Reports each with the smallest case of the pool that reaches it.
pub fn examine(context: &AuditContext, summary: &mut Audited) -> Result<()> {
    let cases: Vec<&Case> = context.cases().collect();
    let targets = targets_of(context, &cases)?;
    let (of_tests, of_pool) = targets.split_at(context.tests.len());
    let mut open: BTreeSet<&Target> = of_pool.iter().flatten().collect();
    open.retain(|target| !of_tests.iter().any(|targets| targets.contains(target)));
    open.retain(|target| !context.jury.problem.allows(target.rule.name, &target.subject));

    let mut added: Vec<(String, &BTreeSet<Target>)> = Vec::new();
    for target in open {
        let reaching =
            context.pool.iter().zip(of_pool).filter(|(_, targets)| targets.contains(target));
        let Some((case, targets)) = reaching.min_by_key(|(case, _)| case.input.size()) else {
            continue;
        };
        if context.options.strengthen && !added.iter().any(|(_, targets)| targets.contains(target))
        {
            let test = listing::add_test(context, "audit", &target.reason, &case.input)?;
            if !summary.added_tests.contains(&test) {
                summary.added_tests.push(test.clone());
            }
            added.push((test, targets));
        }
        let closing_test = added.iter().find(|(_, targets)| targets.contains(target));
        context.findings.add(Finding {
            subject: target.subject.clone(),
            aspect: target.aspect,
            closed_by: closing_test.map(|(test, _)| test.clone()),
            ..Finding::new(target.rule, &target.source, case, target.message.clone())
        })?;
    }
    Ok(())
}

/// What each case reaches.
fn targets_of(context: &AuditContext, cases: &[&Case]) -> Result<Vec<BTreeSet<Target>>> {
    let jury = context.jury;
    let mut targets =
        jury.session.map("measuring inputs", cases, |_, case| bounds(context, case))?;
    let Some(reference) = &jury.problem.reference else { return Ok(targets) };
    if !jury.task.compares_outputs() {
        return Ok(targets);
    }
    for (targets, kinds) in targets.iter_mut().zip(answer_kinds(cases)?) {
        targets.extend(kinds.into_iter().map(|kind| Target {
            rule: Rule::UNREACHED_ANSWER,
            source: reference.clone(),
            subject: kind.subject().to_owned(),
            aspect: "",
            message: format!("in no test does a line of the answer start with {kind}"),
            reason: format!("The answer has {kind}."),
        }));
    }
    Ok(targets)
}

fn bounds(context: &AuditContext, case: &Case) -> Result<BTreeSet<Target>> {
    let problem = context.jury.problem;
    let Some(spec) = &problem.spec else { return Ok(BTreeSet::new()) };
    let Ok(parsed) = spec.validate(&case.input.bytes()?) else { return Ok(BTreeSet::new()) };
    let targets = bounds_hit(spec.reach(&parsed)).into_iter().map(|bound| Target {
        rule: Rule::UNREACHED_BOUND,
        source: problem.folder.join("input.spec"),
        aspect: bound.end,
        message: format!(
            "in no test does `{}` reach its {} bound ({})",
            bound.name, bound.end, bound.range
        ),
        reason: format!("`{}` is on its {} bound.", bound.name, bound.end),
        subject: bound.name,
    });
    Ok(targets.collect())
}
