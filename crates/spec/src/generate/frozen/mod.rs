//! **Frozen.** Any change to what this folder draws from the random stream, or in which order,
//! alters the tests behind every published seed. That holds for its constants too.
//!
//! New code may serve where a release gave an error, and under new names of pins.
//! `tests/spec/frozen-digests.txt` guards this, with a digest for each spec.

mod budget;
mod course;
mod dead_end;
mod digits;
mod generator;
mod graph;
mod groups;
mod list;
mod list_shapes;
mod maze;
mod mend;
mod network;
mod number;
mod shapes;
mod speller;
mod spread;
mod strategy;
mod text;
mod variant;
mod walk;
mod weights;
mod whole_lists;

pub(super) use self::generator::Generator;
pub(super) use self::spread::{near_zero, of_any_magnitude};
pub(super) use self::strategy::{CountRequest, Listed, Strategy};
