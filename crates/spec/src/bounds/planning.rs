//! The steps from a spec and a filter to a plan.

use super::costs::add_costs;
use super::derive::derive;
use super::forecast::Probe;
use super::plan::{Draw, Drawn, Member, Plan, SequencePlan, no_value};
use super::span::first_fit;
use crate::model::{
    Demands, Expr, Extreme, Kind, Model, Op, PlacedRule, Sequence, TOP, Text, Var, VarId,
};

/// A proof that a variable has no value is given up after this many steps, and the generator is
/// left to try. Ruling out a 128-bit range by halves takes far fewer.
const MOST_PROOF_STEPS: usize = 1000;

pub(crate) fn plan(model: &Model, demands: &Demands) -> Plan {
    // Tests have been released for which `n=(max)` is an ordinary rule. So it is taken for `n=max`
    // only where that rule cannot hold.
    let mut plan = plan_with_extremes(model, demands, |extreme| !extreme.is_bracketed);
    if plan.impossible.is_some() {
        plan = plan_with_extremes(model, demands, |_| true);
    }
    for &(var, shape) in &demands.shapes {
        for var in shape.holders(model, var) {
            plan.draws[var].pinned_shape = Some(shape);
        }
    }
    for (var, weight) in &demands.weights {
        plan.draws[*var].weights.push(weight.clone());
    }
    plan
}

/// A pin such as `n=max` stays a rule where the other rules allow the declared bound. Otherwise,
/// if `may_lean` accepts it, its variable leans that way: it goes as far as they do allow.
fn plan_with_extremes(model: &Model, demands: &Demands, may_lean: fn(&Extreme) -> bool) -> Plan {
    let mut extremes = Vec::new();
    let mut other_rules = Vec::new();
    for placed in &demands.rules {
        match placed.rule.extreme().filter(may_lean) {
            Some(extreme) => extremes.push((extreme, placed)),
            None => other_rules.push(placed.clone()),
        }
    }
    let mut plan = plan_under(model, other_rules);
    let mut leaning = Vec::new();
    for (extreme, placed) in extremes {
        let mut rules = plan.rules.clone();
        rules.push(placed.clone());
        let on_the_bound = plan_under(model, rules);
        // A distinct list could have all its items on one bound only by having one item.
        let draw = &plan.draws[extreme.var];
        let must_differ = draw.drawn != Drawn::OneByOne || !draw.unique_tuples.is_empty();
        if on_the_bound.impossible.is_some() || must_differ {
            leaning.push(extreme);
        } else {
            plan = on_the_bound;
        }
    }
    for extreme in leaning {
        plan.draws[extreme.var].lean = Some(extreme.end);
    }
    plan
}

fn plan_under(model: &Model, filter_rules: Vec<PlacedRule>) -> Plan {
    let mut plan = Plan {
        rules: Vec::new(),
        draws: model.vars.iter().map(Draw::new).collect(),
        sequences: vec![SequencePlan::default(); model.sequences],
        shares: 0,
        impossible: None,
        needs_reading_back: model.vars.iter().any(may_read_back_differently),
        mends_at_once: model.vars.iter().any(Var::is_derived)
            || model.structures().any(|structure| structure.is_met_by_mending()),
    };
    derive(model, &mut plan, &filter_rules);
    plan.rules = filter_rules;
    for (var, draw) in plan.draws.iter_mut().enumerate() {
        note_what_guards_ask_of_text(draw, var);
    }
    for sequence in model.all_sequences() {
        plan.sequences[sequence.id].members = members(model, &plan, sequence);
    }
    add_costs(model, &mut plan);
    if plan.impossible.is_none() {
        let stuck = (0..model.vars.len()).find(|&var| has_no_value(model, &plan, var));
        plan.impossible = stuck.map(|var| no_value(model, var));
    }
    plan
}

/// A `let` is inferred from the text, and a pattern with groups is spelt to a rough length. A
/// derived value goes stale if those that it comes from are sorted afterwards.
fn may_read_back_differently(var: &Var) -> bool {
    matches!(var.kind, Kind::Let | Kind::Derived(_))
        || var.pattern().is_some_and(|pattern| !pattern.is_simple)
}

/// Finds `s == "text"` and `count(s, "abc")` among the guards of a string `s`.
fn note_what_guards_ask_of_text(draw: &mut Draw, var: VarId) {
    for guard in &draw.guards {
        if let Expr::Binary(Op::Equal, order, _) = &guard.expr
            && let Expr::Order(Text::Var(compared), Text::Literal(text))
            | Expr::Order(Text::Literal(text), Text::Var(compared)) = &**order
        {
            draw.literal = (*compared == var).then(|| text.clone());
        }
        guard.expr.visit(&mut |expr| {
            if let Expr::Tally(Text::Var(counted), class) = expr
                && *counted == var
                && !draw.counted_classes.contains(class)
            {
                draw.counted_classes.push(class.clone());
            }
        });
    }
}

/// The variables that take one value in each turn of a sequence.
fn members(model: &Model, plan: &Plan, sequence: &Sequence) -> Vec<Member> {
    if sequence.is_conditional {
        return Vec::new();
    }
    let is_own = |&var: &VarId| model.is_directly_in(var, sequence) && model.vars[var].is_chosen();
    let member = |var| Member {
        var,
        is_movable: plan.is_movable(model, var, sequence),
        is_parent: model.is_parent(var),
    };
    sequence.vars.clone().filter(is_own).map(member).collect()
}

/// Whether every input has this variable, and its guards rule out each value of it.
fn has_no_value(model: &Model, plan: &Plan, var: VarId) -> bool {
    let guards = &plan.draws[var].guards;
    if guards.is_empty() || model.vars[var].array.is_some() {
        return false;
    }
    let always_comes = plan.span(model, &model.times(var, TOP)).must_hold();
    if !always_comes {
        return false;
    }
    let guards: Vec<_> = guards.iter().filter(|guard| !guard.expr.uses_a_share()).collect();
    let range = plan.span(model, &Expr::Var(var));
    let mut steps = 0;
    let found = first_fit(range.low, range.high, |values| {
        steps += 1;
        let probe = Some(Probe::new(var, values));
        steps > MOST_PROOF_STEPS
            || guards.iter().all(|guard| guard.at_start(model, probe).can_hold())
    });
    found.is_none()
}
