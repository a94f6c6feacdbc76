//! Turning rules into things that a draw can act on.
//!
//! - A comparison of a variable with earlier ones narrows its **bounds**.
//! - A limit on a sum becomes a **budget**, which is shared among the terms.
//! - A construct becomes a **layout**.
//! - All else, and all that these imply for earlier variables, becomes a **guard**.

use super::plan::{Budget, Plan, no_value};
use super::site::Site;
use crate::constructs::{ListSite, Structure};
use crate::error::Error;
use crate::model::{End, Expr, Limits, ListFold, Model, Op, Over, PlacedRule, VarId};

/// Takes the spec's rules, then the filter's, into a plan.
pub(super) fn derive(model: &Model, plan: &mut Plan, filter_rules: &[PlacedRule]) {
    let mut derivation = Derivation { model, plan, guards: Vec::new(), structures: Vec::new() };
    let filter_rules = filter_rules.iter().map(|placed| (placed.block, &placed.rule));
    for (block, rule) in model.rules().chain(filter_rules) {
        derivation.add(&rule.test, &Site::new(model, block, Some(rule)));
    }
    // Backwards, as each of these may narrow the variables before it.
    for var in (0..model.vars.len()).rev() {
        derivation.keep_range_from_being_empty(var);
    }
    // The remaining steps copy bounds, so they wait until all narrowing is done.
    for guard in std::mem::take(&mut derivation.guards) {
        derivation.set_guard(&guard);
    }
    derivation.refresh_budgets();
    derivation.lay_out_structures();
}

struct Derivation<'a> {
    model: &'a Model,
    plan: &'a mut Plan,
    guards: Vec<PendingGuard<'a>>,
    structures: Vec<(Structure, ListSite<'a>)>,
}

struct PendingGuard<'a> {
    test: Expr,
    site: Site<'a>,
    /// A variable that needs no guard, since its bounds say the same.
    bounded: Option<VarId>,
}

impl<'a> Derivation<'a> {
    /// In `n: 1..100, k: 5..n`, this finds that `n` is at least 5.
    fn keep_range_from_being_empty(&mut self, var: VarId) {
        let field = &self.model.vars[var];
        if !field.is_chosen() {
            return;
        }
        let draw = &self.plan.draws[var];
        let is_not_empty = draw.low.clone().at_most(draw.high.clone());
        let mut site = Site::new(self.model, field.block, None);
        if field.array.is_some() {
            site.arrays.push(var);
        }
        let was_possible = self.plan.impossible.is_none();
        self.add(&is_not_empty, &site);
        if was_possible && self.plan.impossible.is_some() {
            // No rule was written that the message could quote.
            self.plan.impossible = Some(no_value(self.model, var));
        }
    }

    /// Takes in a condition that must hold at a site.
    fn add(&mut self, test: &Expr, site: &Site<'a>) {
        for conjunct in test.conjuncts() {
            self.add_conjunct(conjunct, site);
        }
    }

    fn add_conjunct(&mut self, test: &Expr, site: &Site<'a>) {
        // A share has no value until its turn is drawn, so nothing can be told of it here.
        if !site.uses_a_share() {
            if self.plan.span(self.model, test).must_hold() {
                return;
            }
            self.note_if_impossible(test, site);
        }
        if let Some(structure) = test.as_structure() {
            self.add_structure(structure, site);
            return;
        }
        if let Some(all) = test.as_fold(Op::And)
            && self.can_steer_items(all.lists, all.term, site)
        {
            self.add_for_each_item(all.lists, all.term, site);
            return;
        }
        self.add_comparison_or_guard(test, site);
    }

    fn note_if_impossible(&mut self, test: &Expr, site: &Site) {
        if self.plan.impossible.is_some() {
            return;
        }
        let implied = site.seen_from_top(test, self.plan);
        if !self.plan.span(self.model, &implied).can_hold() {
            let line = site.rule.map_or(1, |rule| rule.line);
            let written = site.rule.map_or("", |rule| &rule.written);
            let message = format!("`{written}` cannot hold with the other bounds, rules and pins");
            self.plan.impossible = Some(Error::on_line(line, message));
        }
    }

    /// Uses each side of a comparison as far as it can be. Unless bounds then say all that the
    /// condition does, it also becomes a guard.
    fn add_comparison_or_guard(&mut self, test: &Expr, site: &Site<'a>) {
        if site.rule.is_some() {
            self.note_variables_of_rule(test);
        }
        let mut bounded = None;
        for limits in test.limits() {
            self.pass_limits_to_items(&limits, site);
            if let Some(sum) = limits.subject.as_fold(Op::Add) {
                self.add_budget(sum, &limits, site);
            } else if let Some(var) = limits.subject.as_var()
                && self.can_narrow(var, &limits, site)
            {
                self.narrow(var, &limits, site);
                if !site.uses_a_share() {
                    return;
                }
                // Earlier variables do not see a bound that uses a share, so they need the guard.
                bounded = Some(var);
            }
        }
        self.guards.push(PendingGuard { test: test.clone(), site: site.clone(), bounded });
    }

    fn note_variables_of_rule(&mut self, test: &Expr) {
        let vars = test.mentions();
        for (place, &var) in vars.iter().enumerate() {
            self.plan.draws[var].later_in_rules.extend(&vars[place + 1..]);
        }
    }

    /// `max(a) <= k` and `min(a) >= k` limit each item.
    fn pass_limits_to_items(&mut self, limits: &Limits, site: &Site<'a>) {
        let mut pass = |lists: &[VarId], test: Expr| {
            if self.can_steer_items(lists, &test, site) {
                self.add_for_each_item(lists, &test, site);
            }
        };
        if let Some(greatest) = limits.subject.as_fold(Op::Max)
            && let Some(most) = &limits.most
        {
            pass(greatest.lists, greatest.term.clone().at_most(most.clone()));
        }
        if let Some(smallest) = limits.subject.as_fold(Op::Min)
            && let Some(least) = &limits.least
        {
            pass(smallest.lists, least.clone().at_most(smallest.term.clone()));
        }
    }

    /// Whether limits are known when a variable is drawn, and apply to it whatever follows.
    fn can_narrow(&self, var: VarId, limits: &Limits, site: &Site) -> bool {
        // `FALSE` comes back unchanged only if nothing between the two places can be skipped.
        let always_applies = || site.seen_from(var, &Expr::FALSE, self.plan) == Expr::FALSE;
        site.steers(var) && site.arrays.len() <= 1 && limits.precede(var) && always_applies()
    }

    fn narrow(&mut self, var: VarId, limits: &Limits, site: &Site) {
        let draw = &mut self.plan.draws[var];
        for end in End::BOTH {
            let Some(limit) = end.pick(&limits.least, &limits.most).clone() else {
                continue;
            };
            match end {
                _ if site.uses_a_share() => draw.share_bounds.push((end, limit)),
                End::Low => draw.low = draw.low.clone().with(Op::Max, limit),
                End::High => draw.high = draw.high.clone().with(Op::Min, limit),
            }
        }
    }

    fn can_steer_items(&self, lists: &[VarId], test: &Expr, site: &Site) -> bool {
        !site.uses_a_share() && site.outermost(lists, test).is_some()
    }

    /// Moves a condition on every item to the place where the items are drawn.
    fn add_for_each_item(&mut self, lists: &[VarId], test: &Expr, site: &Site<'a>) {
        let first = &self.model.vars[lists[0]];
        let arrays = if first.array.is_some() { lists.to_vec() } else { Vec::new() };
        self.add(test, &Site { block: first.block, arrays, ..site.clone() });
    }

    /// Shares a sum out among the turns of its outermost sequence. "This turn keeps to its share"
    /// is then a condition like any other, so a sum over nested sequences is shared out again.
    fn add_budget(&mut self, sum: ListFold, limits: &Limits, site: &Site<'a>) {
        let model = self.model;
        let Some(outermost) = site.outermost(sum.lists, sum.term) else {
            return;
        };
        // Arrays are drawn one after another, so a term over several is never drawn in one go.
        let spans_arrays = sum.lists.len() > 1 && model.vars[sum.lists[0]].array.is_some();
        if spans_arrays || !limits.precede(outermost.vars.start) {
            return;
        }

        let mut turn_site = Site::new(model, site.block, site.rule);
        turn_site.share_starts_at = Some(outermost.vars.start);
        let mut term = sum.term.clone();
        match model.block_of(outermost) {
            None => turn_site.arrays = sum.lists.to_vec(),
            Some(block) => {
                turn_site.block = block;
                let is_list_in_one_turn = model.nesting(sum.lists[0], block).next().is_some();
                if is_list_in_one_turn {
                    let times = model.times(sum.lists[0], block);
                    let over = Over::Lists { lists: sum.lists.to_vec(), times };
                    term = Expr::fold(Op::Add, over, term);
                }
            }
        }

        let share = self.plan.shares;
        self.plan.shares += 1;
        let keeps_to_share = match (&limits.least, &limits.most) {
            (Some(_), Some(_)) => term.clone().with(Op::Equal, Expr::Share(share)),
            (Some(_), None) => Expr::Share(share).at_most(term.clone()),
            (None, _) => term.clone().at_most(Expr::Share(share)),
        };
        let budget = Budget {
            term: self.plan.forecast(term),
            least: limits.least.clone(),
            most: limits.most.clone(),
            share,
        };
        self.plan.sequences[outermost.id].budgets.push(budget);
        self.add(&keeps_to_share, &turn_site);
    }

    fn add_structure(&mut self, structure: &Structure, site: &Site<'a>) {
        if self.model.any_is_derived(structure.lists()) {
            return;
        }
        let first = structure.lists().iter().copied().min().unwrap_or(0);
        let Some(outermost) = site.outermost(&[first], &Expr::TRUE) else {
            return;
        };
        let count = self.model.times(first, site.block);
        let list_site = ListSite { model: self.model, block: site.block, outermost, count };
        if list_site.known_count().is_some() {
            let implied = structure.implies(&list_site, self.plan);
            self.add(&implied, site);
        }
        self.structures.push((structure.clone(), list_site));
    }

    /// Sets a guard on every variable that a condition depends on and can steer.
    fn set_guard(&mut self, PendingGuard { test, site, bounded }: &PendingGuard) {
        let whole = self.plan.forecast(site.seen_from_top(test, self.plan));
        for var in whole.sources() {
            if Some(var) == *bounded || !site.steers(var) {
                continue;
            }
            let guard = self.plan.forecast(site.seen_from(var, test, self.plan));
            let draw = &mut self.plan.draws[var];
            draw.guards.push(guard);
            if site.arrays.contains(&var) {
                draw.parallel_arrays.extend(site.arrays.iter().filter(|&&array| array < var));
            }
        }
    }

    /// The terms were noted before all their bounds were narrowed.
    fn refresh_budgets(&mut self) {
        let mut sequences = std::mem::take(&mut self.plan.sequences);
        for budget in sequences.iter_mut().flat_map(|sequence| &mut sequence.budgets) {
            budget.term = self.plan.forecast(budget.term.expr.clone());
        }
        self.plan.sequences = sequences;
    }

    fn lay_out_structures(&mut self) {
        self.structures.sort_by_key(|(structure, _)| structure.only_orders());
        for (structure, site) in &self.structures {
            if let Some(layout) = structure.lay_out(site, self.plan) {
                self.plan.sequences[site.outermost.id].layouts.push(layout);
            }
        }
    }
}
