//! The restore server: one process runs case after case, and its memory is put back between them.
//!
//! The program runs as it is, but each of its system calls traps into the server. When a
//! case ends, that undoes its writes, waits for the next case, and returns into the snapshot.
//!
//! The first snapshot is taken before the program's constructors. Most programs do the same until
//! they first look at their input, and some do much there. So the server *rehearses* that stretch a
//! few times. If it asked for no clock and no random bytes, and left the same memory each time, the
//! snapshot moves to its end.

mod batch;
mod calls;
mod files;
mod layout;
mod linux;
mod list;
mod memory;
mod pages;
// Half of it is for the worker.
#[allow(dead_code)]
mod protocol;
mod server;
mod system;
mod traps;

pub use server::serve;
