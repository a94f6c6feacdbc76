//! The listed tests: each input is generated, validated, put in its groups and answered.

mod facts;
pub mod groups;
mod inputs;
mod make;
pub(crate) mod reach;
mod ready;
pub mod samples;

pub(crate) use inputs::{Take, generated};
pub use inputs::{generate_input, input_of, origin};
pub use make::make;
pub(crate) use make::{answered, make_without_demanding_answers, pick};
pub use ready::{ReadyTest, Suite};
