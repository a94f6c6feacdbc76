//! Running a program. Fresh, forked and interactive runs differ only in how they start and in what
//! they are connected to: one `Watch` measures and ends them all. A restored run that comes near
//! any limit is given up, and made again as one of those.

mod blame;
mod context;
mod dialogue;
mod ending;
mod excerpt;
mod files;
mod forked;
mod letter;
mod pool;
// Half of it is for the server.
#[allow(dead_code)]
#[path = "../../embedded/native/restore/protocol.rs"]
mod protocol;
mod queue;
mod relay;
mod request;
mod restored;
mod scratch;
mod ticker;
mod watch;
mod worker;

pub use blame::check_memory_ceiling;
pub(crate) use ending::DISTURBED;
pub use request::{Arg, Containment, Dialogue, End, Folder, Limits, Request, Run, Stop};
pub(crate) use scratch::Scratch;
pub use worker::Worker;
