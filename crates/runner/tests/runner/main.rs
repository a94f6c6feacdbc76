//! The runner, tested through real compilers.

mod bench;
mod cache;
mod containment;
mod interactive;
mod languages;
mod limits;
mod sources;
mod survivors;
mod warm;
