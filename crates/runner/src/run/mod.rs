//! Running a program. Ordinary, warm and interactive runs differ only in how they start and
//! in what they are connected to: one `Watch` measures and ends them all.

mod blame;
mod context;
mod dialogue;
mod excerpt;
mod files;
mod relay;
mod request;
mod scratch;
mod warm;
mod watch;
mod worker;

pub use request::{Arg, Containment, Dialogue, End, Limits, Request, Run, Start, Stop};
pub(crate) use scratch::Scratch;
pub(crate) use watch::DISTURBED;
pub use worker::Worker;
