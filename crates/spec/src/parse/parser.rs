//! The state of the parser, and its limits.

use std::borrow::Cow;

use super::cursor::Cursor;
use super::form::Spellings;
use crate::error::Error;
use crate::ids::{BlockId, TOP, VarId};
use crate::model::Model;
use crate::rule::PlacedRule;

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
    /// The index of the array that the cursor is in.
    pub array_index: Option<VarId>,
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
    /// Pins or a condition. These declare nothing, and apply once all values are known.
    Filter,
}

/// A use of a `let` as a bare count or length, which tells its value.
pub(super) struct LetBinding {
    pub var: VarId,
    /// The block in which it is bound from here on, unless the use may be skipped.
    pub sure_in: Option<BlockId>,
}

impl<'a> Parser<'a> {
    pub fn of_spec(text: &'a str) -> Result<Self, Error> {
        Self::new(text, Reading::Spec, Cow::Owned(Model::default()))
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
            array_index: None,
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
        self.depth += 1;
        self.limit(self.depth, MOST_DEPTH, "levels of nesting")?;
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
