//! Inputs that go just past one bound, to show whether a validator enforces it.

use crate::generate::{self, Style};
use crate::model::{End, Kind, Model, VarId};
use crate::{bounds, parse};

/// Small, so that a person sees at once what is wrong with the input.
const SIZE: u64 = 8;

/// An input that would be valid if one bound were wider by 1.
#[derive(Clone, Debug)]
pub struct PastBound {
    /// The variable.
    pub name: String,
    /// Which of its bounds.
    pub end: End,
    /// The input.
    pub input: Vec<u8>,
}

pub(crate) fn past_bounds(model: &Model, seed: u64) -> Vec<PastBound> {
    let mut found = Vec::new();
    for (id, var) in model.vars.iter().enumerate() {
        if !matches!(var.kind, Kind::Number(_) | Kind::Let) {
            continue;
        }
        for end in End::BOTH {
            if let Some(input) = past_bound(model, id, end, seed) {
                found.push(PastBound { name: var.name.clone(), end, input });
            }
        }
    }
    found
}

/// Widens the bound, and draws an input that is pinned to it.
fn past_bound(model: &Model, id: VarId, end: End, seed: u64) -> Option<Vec<u8>> {
    let var = &model.vars[id];
    let mut wider = model.clone();
    match end {
        End::Low => wider.vars[id].low = var.low.clone().plus(-var.unit()),
        End::High => wider.vars[id].high = var.high.clone().plus(var.unit()),
    }
    let pin = parse::pins(&wider, &format!("{}={}", var.name, end.pick("min", "max"))).ok()?;
    generate::stress_case(&wider, &bounds::plan(&wider, &pin), Style::VARIED, SIZE, seed).ok()
}
