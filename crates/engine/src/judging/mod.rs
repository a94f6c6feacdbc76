//! One solution on one case. Each file here builds on those before it:
//!
//! 1. `execution` says how a run went, and holds the rules of time and memory.
//! 2. `process` starts the solution once: on an input, or in a `dialogue` with the interactor.
//! 3. `passes` starts it several times, as long as the jury's `ruling` asks for another pass.
//! 4. `records` takes the run from the cache if it can, and repeats a run that is too close to call.
//! 5. `trial` has the output checked, which gives the verdict.
//!
//! `reference` runs the reference in the same way, to get the jury's answer. `transcript` and
//! `traced` run a solution to learn something about it, and give no verdict.

mod dialogue;
pub(crate) mod execution;
mod passes;
pub(crate) mod process;
pub(crate) mod records;
pub(crate) mod reference;
pub(crate) mod ruling;
pub(crate) mod traced;
pub(crate) mod transcript;
pub(crate) mod trial;
