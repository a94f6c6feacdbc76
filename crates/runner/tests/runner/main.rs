//! The runner, tested through real compilers.

mod cache;
mod containment;
mod folder;
mod folders;
mod forked;
mod interactive;
mod languages;
mod limits;
mod restored;
mod sources;
mod survivors;
