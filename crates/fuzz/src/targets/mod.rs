//! The targets, each followed by its seeds.

pub mod libraries;
pub mod packages;
pub mod problems;
pub mod results;
pub mod runs;
pub mod sources;
pub mod specs;
pub mod statements;
pub mod text;
