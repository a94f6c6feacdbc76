//! The values of one input, and all that is worked out from them.
//!
//! An input is held as one [`Column`] for each variable. A [`State`] is a position in those
//! columns, at which expressions have values. [`replay`] goes through the columns in the order of
//! the text, which is how an input is printed, measured and held against a filter.

mod admission;
mod column;
mod edges;
mod eval;
mod folds;
mod formulas;
mod matching;
pub(crate) mod number;
mod print;
mod replay;
mod state;

pub(crate) use self::admission::{admits, first_broken};
pub(crate) use self::column::{Column, Place};
pub(crate) use self::edges::{Components, Edge, StrayEdge, edges, undirected};
pub(crate) use self::print::{print, print_padded};
pub(crate) use self::replay::{Visitor, replay, skip_derivation, skip_turn};
pub(crate) use self::state::State;
