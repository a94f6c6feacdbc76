//! The runner, tested through real compilers.

mod cache;
mod containment;
mod folder;
mod interactive;
mod languages;
mod limits;
mod sources;
mod survivors;
mod warm;
