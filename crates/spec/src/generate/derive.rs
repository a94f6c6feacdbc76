//! Turning rules into things that a draw can act on.
//!
//! A simple comparison narrows a bound. A limit on a sum becomes a budget, and a structure a
//! layout. All else, and all that these imply for earlier variables, becomes a guard.

use std::sync::Arc;

use super::plan::{Budget, Plan, no_value};
use super::span::Span;
use crate::Error;
use crate::expr::{Expr, Op, Over};
use crate::model::{BlockId, Kind, Model, Rule, Sequence, TOP, VarId};
use crate::structure::Structure;

/// Where a condition holds, and where it comes from.
#[derive(Clone)]
pub(super) struct Site<'a> {
    pub block: BlockId,
    /// If not empty, it holds at every place of these arrays.
    arrays: Vec<VarId>,
    /// If it uses a slot: the first variable that is drawn with the slot set.
    slotted: Option<VarId>,
    /// `None` for the condition that a variable's range is not empty.
    rule: Option<&'a Rule>,
}

pub(super) struct Derivation<'a> {
    pub model: &'a Model,
    pub plan: &'a mut Plan,
    /// Each with the variable, if any, that has it as a cap already.
    guards: Vec<(Expr, Site<'a>, Option<VarId>)>,
    /// The structures, each with its outermost sequence and the block of its rule.
    pub lists: Vec<(&'a Sequence, BlockId, Arc<Structure>)>,
}

impl<'a> Derivation<'a> {
    pub fn run(
        model: &'a Model,
        plan: &'a mut Plan,
        rules: impl Iterator<Item = (BlockId, &'a Rule)>,
    ) {
        let mut this = Self { model, plan, guards: Vec::new(), lists: Vec::new() };
        for (block, rule) in rules {
            this.add(
                &rule.test,
                &Site { block, arrays: Vec::new(), slotted: None, rule: Some(rule) },
            );
        }
        // Backwards, as each of these may narrow the variables before it.
        for (var, field) in model
            .vars
            .iter()
            .enumerate()
            .rev()
            .filter(|(_, field)| !matches!(field.kind, Kind::Index))
        {
            let draw = &this.plan.draws[var];
            let room = draw.low.clone().with(Op::AtMost, draw.high.clone());
            let arrays = field.array.iter().map(|_| var).collect();
            let was_possible = this.plan.impossible.is_none();
            this.add(&room, &Site { block: field.block, arrays, slotted: None, rule: None });
            if was_possible && this.plan.impossible.is_some() {
                this.plan.impossible = Some(no_value(model, var));
            }
        }
        for (test, site, capped) in std::mem::take(&mut this.guards) {
            this.post(&test, &site, capped);
        }
        // The terms were noted before all their bounds were narrowed.
        let mut courses = std::mem::take(&mut this.plan.courses);
        for budget in courses.iter_mut().flat_map(|course| &mut course.budgets) {
            budget.term = this.plan.forecast(budget.term.expr.clone());
        }
        this.plan.courses = courses;
        let mut lists = std::mem::take(&mut this.lists);
        lists.sort_by_key(|(_, _, structure)| matches!(**structure, Structure::Sorted { .. }));
        lists
            .iter()
            .for_each(|(outermost, block, structure)| this.lay_out(outermost, *block, structure));
    }

    pub fn span(&self, expr: &Expr) -> Span {
        self.plan.forecast(expr.clone()).at_start(self.model, None)
    }

    /// What a condition implies in the block `to`: it holds, or its site never comes.
    fn lift(&self, test: &Expr, site: &Site, to: BlockId, in_array: bool) -> Expr {
        let array = site
            .arrays
            .first()
            .filter(|_| !in_array)
            .and_then(|&var| self.model.vars[var].array.as_ref());
        let blocks = self.model.around(site.block).take_while(|&block| block != to);
        let sequences =
            array.into_iter().chain(blocks.map(|block| &self.model.blocks[block].turns));
        sequences.filter(|sequence| !self.span(&sequence.count).must_hold()).fold(
            test.clone(),
            |test, sequence| {
                sequence.count.clone().with(Op::AtMost, Expr::Const(0)).with(Op::Or, test)
            },
        )
    }

    /// Whether a condition can steer the draws of a variable.
    fn reaches(&self, site: &Site, var: VarId) -> bool {
        let field = &self.model.vars[var];
        let in_place = match site.arrays.first() {
            Some(&first) if var >= first => site.arrays.contains(&var),
            _ => field.array.is_none(),
        };
        in_place
            && !matches!(field.kind, Kind::Index)
            && self.model.encloses(field.block, site.block)
            && site.slotted.is_none_or(|first| var >= first)
    }

    pub fn add(&mut self, test: &Expr, site: &Site<'a>) {
        if let Expr::Binary(Op::And, a, b) = test {
            return [a, b].iter().for_each(|side| self.add(side, site));
        }
        if site.slotted.is_none() {
            if self.span(test).must_hold() {
                return;
            }
            if self.plan.impossible.is_none()
                && !self.span(&self.lift(test, site, TOP, false)).can_hold()
            {
                let (line, text) = site.rule.map_or((1, ""), |rule| (rule.line, &rule.written));
                self.plan.impossible = Some(Error::on_line(
                    line,
                    format!("`{text}` cannot hold with the other bounds, rules and pins"),
                ));
            }
        }
        if let Expr::Structure(structure) = test {
            return self.add_structure(structure, site);
        }
        if let Some((lists, _, body)) = test.as_fold(Op::And)
            && self.add_for_each(lists, body, site)
        {
            return;
        }
        let mut capped = None;
        for (subject, least, most) in test.limits() {
            if let (Some((lists, _, body)), Some(most)) = (subject.as_fold(Op::Max), &most) {
                self.add_for_each(lists, &body.clone().with(Op::AtMost, most.clone()), site);
            }
            if let (Some((lists, _, body)), Some(least)) = (subject.as_fold(Op::Min), &least) {
                self.add_for_each(lists, &least.clone().with(Op::AtMost, body.clone()), site);
            }
            if let Some((lists, _, body)) = subject.as_fold(Op::Add) {
                self.add_budget(lists, body, [least, most], site);
            } else if let Some(var) =
                subject.as_var().filter(|&var| self.narrow(var, [&least, &most], site))
            {
                self.note_rivals(test, site);
                if site.slotted.is_none() {
                    return;
                }
                capped = Some(var);
            }
        }
        self.note_rivals(test, site);
        self.guards.push((test.clone(), site.clone(), capped));
    }

    fn note_rivals(&mut self, test: &Expr, site: &Site) {
        let vars = if site.rule.is_some() { test.mentions() } else { Vec::new() };
        for (place, &var) in vars.iter().enumerate() {
            self.plan.draws[var].rivals.extend(&vars[place + 1..]);
        }
    }

    /// Makes limits into bounds of a variable, if they are known whenever it is drawn.
    fn narrow(&mut self, var: VarId, limits: [&Option<Expr>; 2], site: &Site) -> bool {
        let always = Expr::Const(0);
        let usable = self.reaches(site, var)
            && site.arrays.len() <= 1
            && limits.iter().copied().flatten().all(|limit| limit.precedes(var))
            && self.lift(&always, site, self.model.vars[var].block, site.arrays.contains(&var))
                == always;
        for (op, limit) in [Op::Max, Op::Min].into_iter().zip(limits).filter(|_| usable) {
            let (draw, Some(limit)) = (&mut self.plan.draws[var], limit.clone()) else {
                continue;
            };
            match (site.slotted, op) {
                (Some(_), _) => draw.caps.push((op, limit)),
                (None, Op::Max) => draw.low = draw.low.clone().with(op, limit),
                (None, _) => draw.high = draw.high.clone().with(op, limit),
            }
        }
        usable
    }

    /// The outermost sequence of lists that are drawn side by side, if all else that `term` needs
    /// is drawn before it.
    pub fn outermost(&self, lists: &[VarId], term: &Expr, site: &Site) -> Option<&'a Sequence> {
        let place =
            |&list: &VarId| (self.model.vars[list].block, self.model.vars[list].array.is_some());
        let outermost = self.model.nesting(lists[0], site.block).last()?;
        let mut others: Vec<_> =
            term.mentions().into_iter().filter(|var| !lists.contains(var)).collect();
        term.visit(&mut |inner| others.extend(inner.lists()));
        let together = lists.iter().all(|list| place(list) == place(&lists[0]));
        // A rule in a block that may not come says nothing for sure about a list outside it.
        let certain = self.model.encloses(site.block, self.model.vars[lists[0]].block);
        (together && certain && others.iter().all(|&other| other < outermost.vars.start))
            .then_some(outermost)
    }

    fn add_for_each(&mut self, lists: &[VarId], test: &Expr, site: &Site<'a>) -> bool {
        let usable = site.slotted.is_none() && self.outermost(lists, test, site).is_some();
        if usable {
            let first = &self.model.vars[lists[0]];
            let arrays = if first.array.is_some() { lists.to_vec() } else { Vec::new() };
            self.add(test, &Site { block: first.block, arrays, ..site.clone() });
        }
        usable
    }

    /// Shares a sum out among the turns of the outermost sequence, and so on inwards.
    fn add_budget(
        &mut self,
        lists: &[VarId],
        body: &Expr,
        [least, most]: [Option<Expr>; 2],
        site: &Site<'a>,
    ) {
        let Some(outermost) = self.outermost(lists, body, site) else {
            return;
        };
        let several_arrays = lists.len() > 1 && self.model.vars[lists[0]].array.is_some();
        if several_arrays
            || !least.iter().chain(&most).all(|limit| limit.precedes(outermost.vars.start))
        {
            return;
        }
        let inner = self.model.blocks.iter().position(|block| block.turns.id == outermost.id);
        let block = inner.unwrap_or(site.block);
        let term = if inner.is_some() && self.model.nesting(lists[0], block).next().is_some() {
            Expr::fold(
                Op::Add,
                Over::Lists { lists: lists.to_vec(), times: self.model.times(lists[0], block) },
                body.clone(),
            )
        } else {
            body.clone()
        };
        let slot = self.plan.slots;
        self.plan.slots += 1;
        let within = match (&least, &most) {
            (Some(_), Some(_)) => term.clone().with(Op::Equal, Expr::Slot(slot)),
            (Some(_), None) => Expr::Slot(slot).with(Op::AtMost, term.clone()),
            (None, _) => term.clone().with(Op::AtMost, Expr::Slot(slot)),
        };
        let term = self.plan.forecast(term);
        self.plan.courses[outermost.id].budgets.push(Budget { term, least, most, slot });
        let arrays = if inner.is_some() { Vec::new() } else { lists.to_vec() };
        self.add(
            &within,
            &Site { block, arrays, slotted: Some(outermost.vars.start), rule: site.rule },
        );
    }

    /// Sets a guard on every variable that has a say in a condition.
    fn post(&mut self, test: &Expr, site: &Site, capped: Option<VarId>) {
        let sources: Vec<_> =
            self.plan.forecast(self.lift(test, site, TOP, false)).sources().collect();
        for var in sources {
            if Some(var) != capped && self.reaches(site, var) {
                let in_array = site.arrays.contains(&var);
                let guard =
                    self.plan.forecast(self.lift(test, site, self.model.vars[var].block, in_array));
                let draw = &mut self.plan.draws[var];
                draw.guards.push(guard);
                draw.partners.extend(site.arrays.iter().filter(|&&array| in_array && array < var));
            }
        }
    }
}
