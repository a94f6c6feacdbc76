//! The state of the parser, and its limits.

use std::borrow::Cow;

use super::cursor::Cursor;
use super::form::Spellings;
use crate::error::Error;
use crate::model::{BlockId, Model, OutputStart, PlacedRule, TOP, VarId};

// These keep every recursion over a spec shallow.
const MOST_BYTES: usize = 64 * 1024;
const MOST_DEPTH: usize = 24;
pub(super) const MOST_STATEMENTS: usize = 300;
pub(super) const MOST_VARS: usize = 200;
pub(super) const MOST_PARTS: usize = 200;

pub(super) struct Parser<'a> {
    pub cursor: Cursor<'a>,
    pub reading: Reading,
    pub model: Cow<'a, Model>,
    /// The block that the cursor is in.
    pub block: BlockId,
    pub statements: usize,
    /// Operands and pieces of patterns so far in this statement.
    pub parts: usize,
    /// The indices of the folds that the cursor is in.
    pub locals: Vec<&'a str>,
    /// Lists named in the current expression that no fold has taken yet.
    pub unfolded_lists: Vec<VarId>,
    /// The indices of the array, or of the table, that the cursor is in.
    pub open_indices: Vec<VarId>,
    /// The table that the cursor is in.
    pub open_table: Option<VarId>,
    /// Whether a derivation may be put before the current statement.
    pub may_derive: bool,
    /// Whether `/` gives a real, as it does in a score.
    pub divides_reals: bool,
    /// Whether the cursor is after an `and`, an `or`, a `then` or an `else`.
    pub is_guarded: bool,
    /// For a filter: the arm that a name which several arms share stands for, and all those arms.
    pub arm: Option<BlockId>,
    pub sharing_arms: Vec<BlockId>,
    pub let_bindings: Vec<LetBinding>,
    /// Rules such as `distinct` after a field, which wait for the end of their list.
    pub field_rules: Vec<PlacedRule>,
    pub spellings: Spellings<'a>,
    /// The variable being pinned, whose bounds `min` and `max` stand for.
    pub pinned: Option<VarId>,
    /// For a filter: the deepest block in which the current clause has a whole list.
    pub deepest_list_block: BlockId,
    depth: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reading {
    Spec,
    Output,
    /// Pins or a condition. These declare nothing, and apply once all values are known.
    Filter,
}

/// A use of a `let` as a bare count or length, which tells its value.
pub(super) struct LetBinding {
    pub var: VarId,
    /// The block in which it is bound from here on, unless the use may be skipped.
    pub sure_in: Option<BlockId>,
}

/// A place in a statement from which it can be read again.
#[derive(Clone, Copy)]
pub(super) struct Checkpoint<'a> {
    cursor: Cursor<'a>,
    vars: usize,
    statements: usize,
}

impl<'a> Parser<'a> {
    pub fn checkpoint(&self) -> Checkpoint<'a> {
        let statements = self.model.blocks[self.block].statements.len();
        Checkpoint { cursor: self.cursor, vars: self.model.vars.len(), statements }
    }

    /// Also drops what has been declared and added since.
    pub fn go_back(&mut self, checkpoint: Checkpoint<'a>) {
        self.cursor = checkpoint.cursor;
        self.unfolded_lists.clear();
        self.locals.clear();
        if self.reading != Reading::Filter {
            let model = self.model.to_mut();
            model.vars.truncate(checkpoint.vars);
            model.blocks[self.block].statements.truncate(checkpoint.statements);
        }
    }

    pub fn of_spec(text: &'a str) -> Result<Self, Error> {
        Self::new(text, Reading::Spec, Cow::Owned(Model::default()))
    }

    pub fn of_output(text: &'a str, input: &Model) -> Result<Self, Error> {
        let start =
            OutputStart { statement: input.blocks[TOP].statements.len(), var: input.vars.len() };
        Self::new(text, Reading::Output, Cow::Owned(Model { output: Some(start), ..input.clone() }))
    }

    pub fn of_filter(text: &'a str, model: &'a Model) -> Result<Self, Error> {
        Self::new(text, Reading::Filter, Cow::Borrowed(model))
    }

    fn new(text: &'a str, reading: Reading, model: Cow<'a, Model>) -> Result<Self, Error> {
        if text.len() > MOST_BYTES {
            let message = "this is longer than 64 KiB, the most that a spec may be";
            return Err(Error::on_line(1, message));
        }
        Ok(Self {
            cursor: Cursor::new(text),
            reading,
            model,
            block: TOP,
            statements: 0,
            parts: 0,
            locals: Vec::new(),
            unfolded_lists: Vec::new(),
            open_indices: Vec::new(),
            open_table: None,
            may_derive: false,
            divides_reals: false,
            is_guarded: false,
            arm: None,
            sharing_arms: Vec::new(),
            let_bindings: Vec::new(),
            field_rules: Vec::new(),
            spellings: Spellings::default(),
            pinned: None,
            deepest_list_block: TOP,
            depth: 0,
        })
    }

    /// `at` is a place in the text.
    pub fn error(&self, at: usize, message: impl Into<String>) -> Error {
        self.cursor.error(at, message)
    }

    pub fn nested<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.limit(self.depth + 1, MOST_DEPTH, "levels of nesting")?;
        self.depth += 1;
        let result = read(self);
        self.depth -= 1;
        result
    }

    pub fn count_part(&mut self) -> Result<(), Error> {
        self.parts += 1;
        self.limit(self.parts, MOST_PARTS, "parts in a statement")
    }

    pub fn limit(&self, count: usize, most: usize, what: &str) -> Result<(), Error> {
        if count <= most {
            return Ok(());
        }
        Err(self.error(self.cursor.at, format!("a spec may have at most {most} {what}")))
    }
}
