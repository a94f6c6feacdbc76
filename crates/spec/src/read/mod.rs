//! Following a spec over a text: strictly for an input, and loosely for an output.

mod checking;
mod complaint;
mod fields;
mod judging;
mod message;
mod pairing;
mod reader;
mod scanner;

pub(crate) use self::checking::check;
pub(crate) use self::reader::read;
