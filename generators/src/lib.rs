//! Seeded test data for programming contests.

mod error;
mod integer;
mod random;
mod sequences;

pub use error::Error;
pub use integer::Integer;
pub use rand;
pub use random::Random;
