//! A parsed spec.
//!
//! The language is larger than this model. An `if`, and each arm of a `choose`, is a block that
//! repeats zero times or once. A real is an integer scaled by a power of ten. A string is known to
//! arithmetic by its length. Words such as `distinct` after a field are rules.

use std::ops::Range;

use crate::constructs::{GraphFacts, Structure};
use crate::derived::{Derivation, Derived, Source, ValueType};
use crate::expr::Expr;
use crate::ids::{BlockId, TOP, VarId};
use crate::op::Op;
use crate::pattern::Pattern;
use crate::rule::{Judging, Rule};

pub(crate) const MOST_DECIMALS: u32 = 30;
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

#[derive(Clone, Debug)]
pub(crate) struct Var {
    pub name: String,
    pub line: usize,
    pub block: BlockId,
    pub kind: Kind,
    /// Bounds on the value or, for a string, on its length.
    pub low: Expr,
    pub high: Expr,
    /// The range or pattern as written.
    pub written: String,
    /// Set for an array, and for the index of one.
    pub array: Option<Sequence>,
}

#[derive(Clone, Debug)]
pub(crate) enum Kind {
    Number(Decimals),
    Text(Pattern),
    /// A count that the input does not state.
    Let,
    /// The `i` of `i in 1..n`.
    Index,
    /// Which arm of a `choose` comes, from 1. Holds the words that each arm starts with.
    Choice(Vec<String>),
    /// Worked out from other values. A lone number has its formula as both of its bounds, so that
    /// a forecast sees through it.
    Derived(Derived),
}

/// How many digits may follow the point. Values are stored times 10^`most`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Decimals {
    pub least: u32,
    pub most: u32,
}

/// Something that comes a number of times: the items of an array, or the turns of a block.
#[derive(Clone, Debug)]
pub(crate) struct Sequence {
    pub id: usize,
    pub count: Expr,
    pub index: Option<VarId>,
    /// All that is declared inside, at any depth.
    pub vars: Range<VarId>,
    /// Whether the count is a condition.
    pub is_conditional: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Block {
    pub parent: BlockId,
    pub line: usize,
    pub turns: Sequence,
    pub statements: Vec<Statement>,
    /// For an `each`: the input's block whose turns it follows.
    pub mirror: Option<BlockId>,
}

#[derive(Clone, Debug)]
pub(crate) enum Statement {
    Line {
        fields: Vec<Field>,
        line: usize,
    },
    /// A `let` or a choice: a variable with no place of its own in the text.
    Hidden(VarId),
    Block(BlockId),
    Require(Rule),
    Derive(Derivation),
    /// Only an output spec has these.
    Judge(Judging),
}

#[derive(Clone, Debug)]
pub(crate) enum Field {
    Literal(String),
    Var(VarId),
}

impl Var {
    pub fn pattern(&self) -> Option<&Pattern> {
        match &self.kind {
            Kind::Text(pattern) => Some(pattern),
            _ => None,
        }
    }

    pub fn decimals(&self) -> Decimals {
        match self.kind {
            Kind::Number(decimals) => decimals,
            Kind::Derived(Derived { value_type: ValueType::Number(scale), .. }) => {
                Decimals { least: scale, most: scale }
            }
            _ => Decimals::default(),
        }
    }

    pub fn value_type(&self) -> ValueType {
        match &self.kind {
            Kind::Derived(derived) => derived.value_type,
            Kind::Text(_) => ValueType::Text,
            _ => ValueType::Number(self.decimals().most),
        }
    }

    pub fn is_text(&self) -> bool {
        self.value_type() == ValueType::Text
    }

    pub fn is_derived(&self) -> bool {
        matches!(self.kind, Kind::Derived(_))
    }

    /// Whether its values are an input's own, and do not follow from the others.
    pub fn is_chosen(&self) -> bool {
        !matches!(self.kind, Kind::Index | Kind::Derived(_))
    }

    /// Whether a value may be written in more than one way, as `1.5` and `1.50`.
    pub fn has_other_spellings(&self) -> bool {
        self.decimals().least < self.decimals().most
    }

    /// Its name, for messages. A `choose` need not have one.
    pub fn shown_name(&self) -> &str {
        if self.name.is_empty() { "choose" } else { &self.name }
    }

    /// Whether it stands in the input.
    pub fn is_field(&self) -> bool {
        matches!(self.kind, Kind::Number(_) | Kind::Text(_))
    }
}

impl Sequence {
    /// Whether all the variables of `inner` are declared in this one.
    pub fn encloses(&self, inner: &Self) -> bool {
        self.vars.start <= inner.vars.start && inner.vars.end <= self.vars.end
    }
}

impl Statement {
    /// The fixed line, if one comes next, that ends a block whose count is not stated.
    pub fn sentinel(after: &[Self]) -> Option<String> {
        let next = after
            .iter()
            .find(|statement| !matches!(statement, Self::Require(_) | Self::Derive(_)))?;
        let Self::Line { fields, .. } = next else {
            return None;
        };
        let is_fixed = fields.iter().all(|field| matches!(field, Field::Literal(_)));
        if is_fixed { next.opening_words() } else { None }
    }

    /// The fixed words that a line starts with, if it has any.
    pub fn opening_words(&self) -> Option<String> {
        let Self::Line { fields, .. } = self else {
            return None;
        };
        let words = fields.iter().map_while(|field| match field {
            Field::Literal(word) => Some(word.as_str()),
            Field::Var(_) => None,
        });
        let words: Vec<_> = words.collect();
        (!words.is_empty()).then(|| words.join(" "))
    }
}

impl Model {
    pub fn constant(&self, name: &str) -> Option<&Constant> {
        self.constants.iter().find(|constant| constant.name == name)
    }

    /// A block and those around it, from the inside out.
    pub fn around(&self, block: BlockId) -> impl Iterator<Item = BlockId> {
        std::iter::successors(Some(block), |&b| (b != TOP).then(|| self.blocks[b].parent))
    }

    /// Whether `inner` is `outer` or lies inside it, or inside an `each` that follows it.
    pub fn encloses(&self, outer: BlockId, inner: BlockId) -> bool {
        self.around(inner).any(|block| block == outer || self.blocks[block].mirror == Some(outer))
    }

    /// The innermost block that is no branch, of a block and those around it.
    pub fn repeat_around(&self, block: BlockId) -> BlockId {
        self.around(block).find(|&it| !self.blocks[it].turns.is_conditional).unwrap_or(TOP)
    }

    pub fn is_of_output(&self, var: VarId) -> bool {
        self.output.is_some_and(|start| var >= start.var)
    }

    /// The latest source of some variables.
    pub fn source_of(&self, vars: &[VarId]) -> Source {
        let source = |&var: &VarId| match &self.vars[var].kind {
            Kind::Derived(derived) => derived.source,
            Kind::Index => self
                .source_of(&self.vars[var].low.mentions())
                .max(self.source_of(&self.vars[var].high.mentions())),
            _ if self.is_of_output(var) => Source::Output,
            _ => Source::Input,
        };
        vars.iter().map(source).max().unwrap_or(Source::Input)
    }

    /// Whether the input alone decides the turns of a block, so that they are the same in the
    /// jury's answer and in an output.
    pub fn is_paired(&self, block: BlockId) -> bool {
        let mut counts = self.around(block).map(|block| &self.blocks[block].turns.count);
        counts.all(|count| self.source_of(&count.mentions()) == Source::Input)
    }

    pub fn derivation_of(&self, var: VarId) -> Option<&Derivation> {
        self.blocks[self.vars[var].block].statements.iter().find_map(|statement| match statement {
            Statement::Derive(derivation) if derivation.var == var => Some(derivation),
            _ => None,
        })
    }

    /// Whether only reading can tell if some lists have one length.
    pub fn may_differ_in_length(&self, lists: &[VarId]) -> bool {
        let is_worked_out = |list: VarId| {
            let mut counts = self.nesting(list, TOP).map(|sequence| sequence.count.as_var());
            counts.any(|count| count.is_some_and(|count| self.vars[count].is_derived()))
        };
        lists.len() > 1 && lists.iter().any(|&list| self.is_of_output(list) || is_worked_out(list))
    }

    /// The sequences that make `var` a list as seen from the block `from`, from the inside out.
    pub fn nesting(&self, var: VarId, from: BlockId) -> impl Iterator<Item = &Sequence> {
        let var = &self.vars[var];
        let closed = self.around(var.block).take_while(move |&block| !self.encloses(block, from));
        var.array.iter().chain(closed.map(|block| &self.blocks[block].turns))
    }

    /// The innermost array or `repeat` that `var` is in. An `if` or an arm makes no list by itself.
    pub fn list_of(&self, var: VarId) -> Option<&Sequence> {
        self.nesting(var, TOP).find(|sequence| !sequence.is_conditional)
    }

    /// Whether `sequence` is the innermost one that `var` is in.
    pub fn is_directly_in(&self, var: VarId, sequence: &Sequence) -> bool {
        self.nesting(var, TOP).next().is_some_and(|own| own.id == sequence.id)
    }

    /// The block whose turns a sequence is; `None` for the items of an array.
    pub fn block_of(&self, sequence: &Sequence) -> Option<BlockId> {
        self.blocks.iter().position(|block| block.turns.id == sequence.id)
    }

    /// The innermost block in which `var` is a list: that of an array, or the one around the
    /// `repeat` of a field.
    pub fn block_of_whole_list(&self, var: VarId) -> Option<BlockId> {
        let var = &self.vars[var];
        if var.array.is_some() {
            return Some(var.block);
        }
        let is_repeat = |&block: &BlockId| block != TOP && !self.blocks[block].turns.is_conditional;
        let repeat = self.around(var.block).find(is_repeat)?;
        Some(self.blocks[repeat].parent)
    }

    /// How many values the list `var` has as seen from `from`. Where the count of an inner
    /// sequence varies, only the bounds of this product mean anything.
    pub fn times(&self, var: VarId, from: BlockId) -> Expr {
        let counts = self.nesting(var, from).map(|sequence| sequence.count.clone());
        counts.fold(Expr::Const(1), |product, count| product.with(Op::Mul, count))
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

    /// The number of the first vertex, or position, for values of these variables: 0 or 1.
    pub fn base(&self, vars: &[VarId]) -> i128 {
        let starts_at_zero = vars.iter().any(|&var| self.vars[var].low == Expr::Const(0));
        if starts_at_zero { 0 } else { 1 }
    }

    pub fn all_sequences(&self) -> impl Iterator<Item = &Sequence> {
        let arrays = self.vars.iter().filter(|var| var.is_field()).flat_map(|var| &var.array);
        self.blocks.iter().map(|block| &block.turns).chain(arrays)
    }

    pub fn rules(&self) -> impl Iterator<Item = (BlockId, &Rule)> {
        self.blocks.iter().enumerate().flat_map(|(id, block)| {
            block.statements.iter().filter_map(move |statement| match statement {
                Statement::Require(rule) => Some((id, rule)),
                _ => None,
            })
        })
    }

    /// The array that is all there is to a block, if its rows have one length and one range.
    pub fn table(&self, block: BlockId) -> Option<(VarId, &Sequence)> {
        let Block { statements, turns, .. } = &self.blocks[block];
        let [Statement::Line { fields, .. }] = &statements[..] else { return None };
        let [Field::Var(var)] = fields[..] else { return None };
        let row = self.vars[var].array.as_ref()?;
        let has_no_index = turns.vars.len() == 1;
        (has_no_index && self.vars[var].pattern().is_none()).then_some((var, row))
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

    pub fn graphs(&self) -> impl Iterator<Item = GraphFacts<'_>> {
        self.structures().filter_map(|structure| structure.graph())
    }

    /// The two lists, with `var` among them, that can be taken for the ends of edges: those of a
    /// graph's rule, or else any two that stand side by side and have one range.
    pub fn pair_of(&self, var: VarId) -> Option<[VarId; 2]> {
        if let Some(graph) = self.graphs().find(|graph| graph.ends.contains(&var)) {
            return graph.ends.iter().all(|&end| self.vars[end].is_field()).then_some(graph.ends);
        }
        // Of three such lists, the third is more likely a weight than an end.
        let mut first = 0;
        while first <= var {
            if !self.are_alike_lists(first, first + 1) {
                first += 1;
            } else if var <= first + 1 {
                return Some([first, first + 1]);
            } else {
                first += 2;
            }
        }
        None
    }

    fn are_alike_lists(&self, first: VarId, second: VarId) -> bool {
        let Some([u, v]) = self.vars.get(first..=second) else { return false };
        let is_integer = |var: &Var| matches!(var.kind, Kind::Number(Decimals { most: 0, .. }));
        let count = |var| self.list_of(var).map(|list| &list.count);
        let have_one_range = (u.low == v.low && u.high == v.high) || v.low.uses(first);
        is_integer(u)
            && is_integer(v)
            && u.block == v.block
            && count(first).is_some()
            && count(first) == count(second)
            && have_one_range
    }

    /// Whether a number has its own index in its upper bound, as in an array of parents.
    pub fn is_parent(&self, var: VarId) -> bool {
        let index = self.nesting(var, TOP).next().and_then(|sequence| sequence.index);
        matches!(self.vars[var].kind, Kind::Number(_) | Kind::Let | Kind::Index | Kind::Choice(_))
            && index.is_some_and(|it| self.vars[var].high.uses(it))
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
