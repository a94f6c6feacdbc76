//! Conditions on whole lists, such as `distinct(a)` and `tree(n, u, v)`.
//!
//! To add one, write a file with a [`Syntax`] and an implementation of `Construct`, and list it in
//! [`ALL`]. Those two hold all that the parser, the validator, the generator, the shrinker and the
//! C++ emitter ask of it, so the compiler names whatever is missing.

mod construct;
mod disjoint;
mod distinct;
mod graph;
mod joined;
mod points;
mod sorted;
mod structure;
mod syntax;

pub(crate) use self::construct::{Check, GraphFacts, ListSite};
pub(crate) use self::structure::Structure;
pub(crate) use self::syntax::{Arguments, Syntax};

pub(crate) const ALL: [Syntax; 6] = [
    distinct::SYNTAX,
    sorted::SYNTAX,
    graph::SYNTAX,
    disjoint::SYNTAX,
    joined::SYNTAX,
    points::SYNTAX,
];

pub(crate) fn named(name: &str) -> Option<Syntax> {
    ALL.into_iter().find(|syntax| syntax.names.contains(&name))
}
