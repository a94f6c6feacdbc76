//! Why a run or the cache failed. Whatever a program itself does is never an error.

use std::path::Path;
use std::{error, fmt, io};

/// Why a run or the cache failed.
#[derive(Debug)]
pub enum Error {
    /// The [`Stop`](crate::Stop) flag was raised.
    Stopped,
    /// A build or some bytes vanished from the cache while in use. Trying again makes them anew.
    CacheLost,
    /// The cache cannot be written.
    CacheUnwritable(io::Error),
    /// This machine could not start or follow a program.
    Machine(io::Error),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Error::Stopped => f.write_str("stopped"),
            Error::CacheLost => {
                f.write_str("the cache was emptied or damaged while in use; run the command again")
            }
            Error::CacheUnwritable(error) | Error::Machine(error) => error.fmt(f),
        }
    }
}

impl error::Error for Error {}

/// Says what an error of the system was about.
pub(crate) fn about(action: &str, path: &Path) -> impl Fn(io::Error) -> io::Error {
    move |error| {
        io::Error::new(error.kind(), format!("cannot {action} {}: {error}", path.display()))
    }
}
