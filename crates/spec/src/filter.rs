//! Subsets of the valid inputs.

use std::sync::{Arc, OnceLock};

use crate::column::Column;
use crate::generate::{Plan, Shape};
use crate::model::{BlockId, Model, Rule, VarId};
use crate::replay::{Visitor, replay};
use crate::state::State;

/// A subset of the valid inputs, with ways to draw from it. The default is all of them.
///
/// Any other filter belongs to the [`Spec`](crate::Spec) that made it.
#[derive(Clone, Debug, Default)]
pub struct Filter {
    pub(crate) demands: Demands,
    plan: Arc<OnceLock<Plan>>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Demands {
    /// Each must hold at the end of every turn of its block.
    pub rules: Vec<(BlockId, Rule)>,
    pub shapes: Vec<(VarId, Shape)>,
}

impl Filter {
    pub(crate) fn new(demands: Demands) -> Self {
        Self { demands, plan: Arc::default() }
    }

    /// The inputs that are in both. Where both give a variable a shape, `other` wins.
    #[must_use]
    pub fn and(&self, other: &Self) -> Self {
        let a = &self.demands;
        let b = &other.demands;
        Self::new(Demands {
            rules: [&a.rules[..], &b.rules].concat(),
            shapes: [&a.shapes[..], &b.shapes].concat(),
        })
    }

    /// Whether it asks for nothing.
    pub fn is_empty(&self) -> bool {
        self.demands.rules.is_empty() && self.demands.shapes.is_empty()
    }

    pub(crate) fn plan(&self, model: &Model) -> &Plan {
        self.plan.get_or_init(|| Plan::new(model, &self.demands))
    }
}

/// Whether the rules, each placed at the end of a block, hold for an input.
pub(crate) fn admits(model: &Model, rules: &[(BlockId, Rule)], columns: &[Column]) -> bool {
    struct Check<'a>(&'a [(BlockId, Rule)], bool);

    impl Visitor for Check<'_> {
        fn end_of_turn(&mut self, state: &mut State, block: BlockId) {
            self.1 = self.1 && first_broken(self.0, state, block).is_none();
        }
    }

    let mut check = Check(rules, true);
    if !rules.is_empty() {
        replay(model, columns, &mut check);
    }
    check.1
}

#[inline]
pub(crate) fn first_broken<'r>(
    rules: &'r [(BlockId, Rule)],
    state: &mut State,
    block: BlockId,
) -> Option<&'r Rule> {
    let due = rules.iter().filter(|(home, _)| *home == block).map(|(_, rule)| rule);
    due.into_iter().find(|rule| state.eval(&rule.test).unwrap_or(0) == 0)
}
