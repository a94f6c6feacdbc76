//! Subsets of the valid inputs.

use std::sync::{Arc, OnceLock};

use crate::bounds::{self, Plan};
use crate::model::{Demands, Model, PlacedRule};

/// A subset of the valid inputs, with ways to draw from it. The default is all of them.
///
/// Any other filter belongs to the [`Spec`](crate::Spec) that made it.
#[derive(Clone, Debug, Default)]
pub struct Filter {
    demands: Demands,
    plan: Arc<OnceLock<Plan>>,
}

impl Filter {
    pub(crate) fn new(demands: Demands) -> Self {
        Self { demands, plan: Arc::default() }
    }

    /// The inputs that are in both. Where both give a variable a shape, `other` wins.
    #[must_use]
    pub fn and(&self, other: &Self) -> Self {
        let mut demands = self.demands.clone();
        demands.rules.extend_from_slice(&other.demands.rules);
        demands.shapes.extend_from_slice(&other.demands.shapes);
        demands.weights.extend_from_slice(&other.demands.weights);
        Self::new(demands)
    }

    /// Whether it asks for nothing.
    pub fn is_empty(&self) -> bool {
        self.demands.rules.is_empty() && !self.has_shapes()
    }

    /// Whether it gives some variable a shape, or a weight.
    pub fn has_shapes(&self) -> bool {
        !self.demands.shapes.is_empty() || !self.demands.weights.is_empty()
    }

    pub(crate) fn rules(&self) -> &[PlacedRule] {
        &self.demands.rules
    }

    pub(crate) fn plan(&self, model: &Model) -> &Plan {
        self.plan.get_or_init(|| bounds::plan(model, &self.demands))
    }
}
