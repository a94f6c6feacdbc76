//! From text to a model, or to the demands of a filter.
//!
//! There is no syntax tree: one pass resolves names, checks types and builds the model. What a
//! later pass needs to know of the spelling is kept as the `Form` of a rule.

mod call;
mod cursor;
mod expression;
mod field;
mod filter;
mod form;
mod names;
mod parser;
mod pattern;
mod rule;
mod statement;
mod typed;

pub(crate) use self::filter::{condition, pins};
pub(crate) use self::statement::spec;
