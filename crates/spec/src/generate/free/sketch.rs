//! Descriptions of inputs that hold at any size, and small changes to them.

use jurykit_generators::Random;

use super::menu::Menu;
use crate::bounds::Plan;
use crate::model::{FreeShape, Kind, Model, Shape, VarId, Variant};

/// A shape for each variable and a portion for each count. An input that is slow when drawn small
/// from a sketch tends to be slow when drawn large.
#[derive(Clone, Debug, PartialEq)]
pub struct Sketch {
    /// By variable.
    pub(super) traits: Vec<Trait>,
    pub(super) seed: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Trait {
    pub shape: Shape,
    pub portion: Portion,
}

/// How much a count takes of what it could.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Portion {
    All,
    Half,
    /// Twice the square root: for the vertices of a dense graph, or the side of a square.
    Root,
    /// As much as lets the later counts be at their bounds.
    Corner,
    /// For edges, as many as make a tree.
    Tree,
    Any,
    Least,
    /// This very number, if there is room for it.
    Exactly(i128),
}

const PORTIONS: [(Portion, u32); 7] = [
    (Portion::All, 12),
    (Portion::Half, 2),
    (Portion::Root, 2),
    (Portion::Corner, 2),
    (Portion::Tree, 1),
    (Portion::Any, 1),
    (Portion::Least, 1),
];

/// One large test case is most often harder than many small ones.
const PORTIONS_OF_TEST_CASES: [(Portion, u32); 4] =
    [(Portion::Corner, 4), (Portion::Least, 2), (Portion::All, 2), (Portion::Root, 1)];

/// Makes and changes the sketches of one spec.
pub(crate) struct Sketcher<'a> {
    pub model: &'a Model,
    pub plan: &'a Plan,
    pub menus: &'a [Menu],
    /// Numbers that programs may treat as limits.
    pub constants: &'a [i128],
    pub random: &'a mut Random,
}

impl Sketcher<'_> {
    /// The largest counts, the largest lone numbers, and uniform lists.
    pub fn largest(&mut self) -> Sketch {
        let mut sketch = self.uniform();
        for (var, field) in self.model.vars.iter().enumerate() {
            let is_lone_number =
                matches!(field.kind, Kind::Number(_)) && self.model.list_of(var).is_none();
            if is_lone_number && !self.menus[var].shapes.is_empty() {
                sketch.traits[var].shape = Shape::Free(FreeShape::Greatest);
            }
        }
        sketch
    }

    fn uniform(&mut self) -> Sketch {
        let plain = Trait { shape: Shape::Uniform, portion: Portion::All };
        Sketch { traits: vec![plain; self.model.vars.len()], seed: self.random.int(0..=u64::MAX) }
    }

    pub fn any(&mut self) -> Sketch {
        let mut sketch = self.uniform();
        for var in self.variables() {
            sketch.traits[var].portion = self.portion(var);
            if !matches!(sketch.traits[var].shape, Shape::Network(..)) {
                self.reshape(&mut sketch, var);
            }
        }
        sketch
    }

    /// The same with one thing changed, or a few.
    pub fn changed(&mut self, sketch: &Sketch) -> Sketch {
        let mut sketch = sketch.clone();
        let variables = self.variables();
        if variables.is_empty() {
            return sketch;
        }
        for _ in 0..self.random.weighted(1..=3, -2) {
            let var = *self.random.pick(&variables);
            let shape = sketch.traits[var].shape;
            let is_count = self.plan.draws[var].sizing.is_some();
            let has_a_shape = !self.menus[var].shapes.is_empty();
            match self.random.below(8) {
                0 => sketch.seed = self.random.int(0..=u64::MAX),
                1..=3 if is_count => sketch.traits[var].portion = self.portion(var),
                _ if !has_a_shape => sketch.traits[var].portion = self.portion(var),
                1..=4 if shape.spans_a_list() => self.give(&mut sketch, var, shape),
                _ => self.reshape(&mut sketch, var),
            }
        }
        sketch
    }

    fn variables(&self) -> Vec<VarId> {
        let is_drawn = |&var: &VarId| self.model.vars[var].is_chosen();
        (0..self.model.vars.len()).filter(is_drawn).collect()
    }

    fn portion(&mut self, var: VarId) -> Portion {
        match &self.plan.draws[var].sizing {
            None => Portion::All,
            Some(sizing) if sizing.counts_test_cases => {
                *self.random.pick_weighted(&PORTIONS_OF_TEST_CASES)
            }
            Some(_) => match self.constant(var) {
                Some(constant) => Portion::Exactly(constant + self.random.int(-1..=1)),
                None => *self.random.pick_weighted(&PORTIONS),
            },
        }
    }

    /// Half of the time, one of the constants that the variable can be, if there is one.
    fn constant(&mut self, var: VarId) -> Option<i128> {
        if self.constants.is_empty() || self.random.chance(1, 2) {
            return None;
        }
        let range = self.menus[var].range.values();
        let unit = self.model.vars[var].unit();
        let scaled = self.constants.iter().map(|constant| constant.saturating_mul(unit));
        let fitting: Vec<_> = scaled.filter(|constant| range.contains(constant)).collect();
        (!fitting.is_empty()).then(|| *self.random.pick(&fitting))
    }

    fn reshape(&mut self, sketch: &mut Sketch, var: VarId) {
        let shapes = &self.menus[var].shapes;
        if shapes.is_empty() {
            return;
        }
        let is_number = matches!(self.model.vars[var].kind, Kind::Number(_));
        let shape = if is_number && let Some(constant) = self.constant(var) {
            Shape::Free(FreeShape::Around(constant))
        } else {
            *self.random.pick_weighted(shapes)
        };
        self.give(sketch, var, shape);
    }

    /// Gives a variable some variant of a shape.
    fn give(&mut self, sketch: &mut Sketch, var: VarId, mut shape: Shape) {
        if shape.spans_a_list() {
            let variant =
                if self.random.chance(1, 4) { 0 } else { self.random.int(1..=Variant::MAX) };
            shape = shape.in_variant(variant).unwrap_or(shape);
        }
        // Half of a network would be of no use.
        for end in sketch.traits[var].shape.holders(self.model, var) {
            sketch.traits[end].shape = Shape::Uniform;
        }
        for holder in shape.holders(self.model, var) {
            sketch.traits[holder].shape = shape;
        }
    }
}

impl Sketch {
    /// One of some options, the same at every size. A change to the sketch may pick another.
    pub fn pick<'a, T>(&self, options: &'a [T]) -> &'a T {
        Random::new(self.seed).pick(options)
    }

    pub(crate) fn shape_of(&self, var: VarId) -> Shape {
        self.traits[var].shape
    }
}
