//! Seeded test data for programming contests.
//!
//! A whole generator, run as `gen-tree 1000 caterpillar 7`:
//!
//! ```no_run
//! use jurykit_generators::{Args, Error, Output};
//!
//! fn main() -> Result<(), Error> {
//!     let mut args = Args::from_env();
//!     let (n, shape) = (args.take("n")?, args.take("shape")?);
//!     let mut random = args.into_random("gen-tree")?;
//!
//!     let mut out = Output::stdout();
//!     out.line(n);
//!     out.line(random.ints(n, -1000..=1000));
//!     out.edges(&random.tree(n, shape));
//!     out.finish()
//! }
//! ```
//!
//! Whatever is random is a method of [`Random`]; whatever is not is a free function.
//!
//! # Promises
//!
//! - The same calls with the same seed give the same values on every machine and in every
//!   release. A better algorithm gets a new name.
//! - Ranges include both ends. Vertices and permutations count from 0.
//! - A structure that cannot exist, such as 46 edges on 10 vertices, is an [`Error`] at once.
//!   Functions that return one also refuse to make more than 10^8 items. Drawing a single value
//!   from nothing, as from an empty range, panics.

mod adversaries;
mod args;
mod error;
mod geometry;
mod graphs;
mod integer;
mod output;
mod pattern;
mod primes;
mod random;
mod sequences;
mod trees;
mod words;

pub use adversaries::{Pivot, anti_python_dict, anti_quicksort, anti_sort, anti_unordered_map};
pub use args::Args;
pub use error::Error;
pub use geometry::Point;
pub use integer::Integer;
pub use output::{Fields, Output};
pub use pattern::Pattern;
pub use primes::{is_prime, next_prime, previous_prime};
/// The version of `rand` whose traits [`Random`] implements.
pub use rand;
pub use random::Random;
pub use trees::{Edge, TreeShape};
pub use words::{fibonacci_word, thue_morse_word};
