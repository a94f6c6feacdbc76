//! What pins and conditions ask of an input.

use super::ids::VarId;
use super::rule::PlacedRule;
use super::shape::{Shape, Weight};

#[derive(Clone, Debug, Default)]
pub(crate) struct Demands {
    pub rules: Vec<PlacedRule>,
    pub shapes: Vec<(VarId, Shape)>,
    pub weights: Vec<(VarId, Weight)>,
}
