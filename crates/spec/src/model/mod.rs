//! A parsed spec.
//!
//! The language is larger than this model. An `if`, and each arm of a `choose`, is a block that
//! repeats zero times or once. A real is an integer scaled by a power of ten. A string is known to
//! arithmetic by its length. Words such as `distinct` after a field are rules.

mod class;
mod condition;
mod demands;
mod derived;
mod direction;
mod expr;
mod graphs;
mod ids;
mod nesting;
mod op;
mod outputs;
mod pattern;
mod rule;
mod shape;
mod statement;
mod variable;

pub(crate) use self::class::Class;
pub(crate) use self::condition::Limits;
pub(crate) use self::demands::Demands;
pub(crate) use self::derived::{Derivation, Derived, Formula, Source, ValueType};
pub use self::direction::End;
pub(crate) use self::direction::Order;
pub(crate) use self::expr::{Expr, Find, Fold, ListFold, Over, Term, Text};
pub(crate) use self::ids::{BlockId, TOP, VarId};
pub(crate) use self::op::Op;
pub(crate) use self::pattern::{Pattern, Piece, Run};
pub(crate) use self::rule::{
    Extreme, Form, Judging, Message, Part, PlacedRule, Rule, SCORE_DECIMALS, Shown, SumLimit,
};
pub(crate) use self::shape::{FreeShape, ListShape, NAMED, NetworkShape, Shape, Variant, Weight};
pub(crate) use self::statement::{Block, Field, Sequence, Statement};
pub(crate) use self::variable::{Decimals, Kind, MOST_DECIMALS, Var};
use crate::constructs::Structure;

/// The most values, counting each character of a string, that we generate in one input.
pub(crate) const MOST_VALUES: u64 = 100_000_000;

#[derive(Clone, Debug, Default)]
pub(crate) struct Model {
    pub vars: Vec<Var>,
    pub blocks: Vec<Block>,
    pub constants: Vec<Constant>,
    /// How many sequences there are.
    pub sequences: usize,
    /// Set for an output spec, whose model is that of the input with more added.
    pub output: Option<OutputStart>,
}

/// The first of each thing that belongs to the output.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OutputStart {
    /// In the top block.
    pub statement: usize,
    pub var: VarId,
}

#[derive(Clone, Debug)]
pub(crate) struct Constant {
    pub name: String,
    pub value: i128,
    pub scale: u32,
}

impl Model {
    pub fn constant(&self, name: &str) -> Option<&Constant> {
        self.constants.iter().find(|constant| constant.name == name)
    }

    pub fn derivation_of(&self, var: VarId) -> Option<&Derivation> {
        self.blocks[self.vars[var].block].statements.iter().find_map(|statement| match statement {
            Statement::Derive(derivation) if derivation.var == var => Some(derivation),
            _ => None,
        })
    }

    /// The `let` that a count binds, if the count is nothing else.
    pub fn bare_let(&self, count: &Expr) -> Option<VarId> {
        count.as_var().filter(|&var| matches!(self.vars[var].kind, Kind::Let))
    }

    /// The `let` that a string's length binds.
    pub fn width_let(&self, pattern: &Pattern) -> Option<VarId> {
        if !pattern.is_rigid() {
            return None;
        }
        pattern.runs.iter().find_map(|run| self.bare_let(&run.least))
    }

    pub fn rules(&self) -> impl Iterator<Item = (BlockId, &Rule)> {
        self.blocks.iter().enumerate().flat_map(|(id, block)| {
            block.statements.iter().filter_map(move |statement| match statement {
                Statement::Require(rule) => Some((id, rule)),
                _ => None,
            })
        })
    }

    /// The constructs that are rules by themselves, and not parts of larger conditions, and that are
    /// not about derived lists.
    pub fn structures(&self) -> impl Iterator<Item = &Structure> {
        let structures = self.rules().filter_map(|(_, rule)| rule.test.as_structure());
        structures.filter(|structure| !self.any_is_derived(structure.lists()))
    }

    pub fn any_is_derived(&self, vars: &[VarId]) -> bool {
        vars.iter().any(|&var| self.vars[var].is_derived())
    }

    /// The variables in `expr`, those in their bounds, and so on; in order.
    pub fn sources(&self, expr: &Expr) -> Vec<VarId> {
        with_sources(expr.mentions(), |var| [&self.vars[var].low, &self.vars[var].high])
    }
}

/// `vars` with all that their bounds depend on, in order.
pub(crate) fn with_sources<'a>(
    mut vars: Vec<VarId>,
    bounds: impl Fn(VarId) -> [&'a Expr; 2],
) -> Vec<VarId> {
    let mut next = 0;
    while let Some(&var) = vars.get(next) {
        for source in bounds(var).into_iter().flat_map(Expr::mentions) {
            if !vars.contains(&source) {
                vars.push(source);
            }
        }
        next += 1;
    }
    vars.sort_unstable();
    vars
}
