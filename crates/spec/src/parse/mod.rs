//! From text to a model, or to the demands of a filter.
//!
//! There is no syntax tree: one pass resolves names, checks types and builds the model. What a
//! later pass needs to know of the spelling is kept as the `Form` of a rule.

mod call;
mod cursor;
mod derive;
mod expression;
mod field;
mod filter;
mod form;
mod lists;
mod message;
mod names;
mod output;
mod parser;
mod pattern;
mod rule;
mod statement;
mod subscript;
mod typed;
mod weight;

pub(crate) use self::filter::{condition, pins};
pub(crate) use self::output::output_spec;
pub(crate) use self::statement::spec;
