//! The C++ written so far, and the names in it.

use std::collections::BTreeSet;

use crate::model::{BlockId, Model, PlacedRule, TOP, VarId};

/// A group of tests, whose conditions `--group NAME` adds.
pub(crate) struct Group<'a> {
    pub name: &'a str,
    pub rules: &'a [PlacedRule],
}

pub(super) struct Emitter<'a> {
    pub model: &'a Model,
    pub groups: &'a [Group<'a>],
    pub code: String,
    /// The block being written.
    pub block: BlockId,
    /// The variables whose values are needed.
    pub used: BTreeSet<VarId>,
    pub vectors: BTreeSet<Vector>,
    /// The lists being folded over, with the C++ for their current item.
    pub current_items: Vec<(VarId, String)>,
    /// Declarations of memos, each waiting to go before the current statement of a block.
    pub memos: Vec<(BlockId, String)>,
    /// How many folds and arrays the code is in.
    pub loops: usize,
    /// How many folds have been written. Each has names of its own.
    pub folds: usize,
    /// Whether the code reads an output.
    pub is_in_output: bool,
    /// The table that is being filled.
    pub open_table: Option<VarId>,
    /// What `each` blocks need of each turn of the input's blocks.
    pub recorded: BTreeSet<(BlockId, Recorded)>,
    /// The blocks in whose turns objectives are ranked.
    pub rankings: BTreeSet<BlockId>,
    pub gives_scores: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Recorded {
    Value(VarId),
    List(Vector),
    /// The records of a block inside.
    Turns(BlockId),
}

/// The values that a variable takes in one turn of a block, kept because they are used as a list.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Vector {
    pub var: VarId,
    pub block: BlockId,
}

pub(super) fn literal(text: &str) -> String {
    jurykit_text::cpp_literal(text.as_bytes())
}

impl<'a> Emitter<'a> {
    pub fn new(model: &'a Model, groups: &'a [Group<'a>]) -> Self {
        Self {
            model,
            groups,
            code: String::new(),
            block: TOP,
            used: BTreeSet::new(),
            vectors: BTreeSet::new(),
            current_items: Vec::new(),
            memos: Vec::new(),
            loops: 0,
            folds: 0,
            is_in_output: false,
            open_table: None,
            recorded: BTreeSet::new(),
            rankings: BTreeSet::new(),
            gives_scores: false,
        }
    }

    /// The first pass finds out which values and lists the second has to keep.
    pub fn write(mut self, pass: impl Fn(&mut Self)) -> String {
        pass(&mut self);
        self.code.clear();
        self.folds = 0;
        pass(&mut self);
        self.code
    }

    pub fn type_of(&self, var: VarId) -> &'static str {
        if self.model.vars[var].is_text() { "string" } else { "Int" }
    }

    pub fn say(&mut self, line: impl AsRef<str>) {
        self.code += line.as_ref();
        self.code.push('\n');
    }

    /// Compilers warn of a variable that nothing uses.
    pub fn mark_if_unused(&mut self, var: VarId) {
        if !self.used.contains(&var) {
            self.say(format!("static_cast<void>({});", self.name(var)));
        }
    }

    /// Our own names never end in `_`, nor do those of C++, so no variable can clash with them.
    pub fn name(&self, var: VarId) -> String {
        let name = &self.model.vars[var].name;
        let is_unique = self.model.vars.iter().filter(|other| other.name == *name).count() == 1;
        let suffixed = format!("{name}_");
        let is_reserved = suffixed.starts_with('_') || suffixed.contains("__");
        if is_unique && !is_reserved { suffixed } else { format!("var{var}") }
    }

    pub fn vector_name(&self, Vector { var, block }: Vector) -> String {
        let name = self.name(var);
        let has_several = self.vectors.iter().filter(|vector| vector.var == var).count() > 1;
        if has_several { format!("{name}list{block}") } else { format!("{name}list") }
    }
}
