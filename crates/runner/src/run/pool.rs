//! A worker's waiting servers of one kind.

use super::Request;
use crate::Digest;
use crate::os::{Child, Launcher};
use std::io;

/// Enough for a problem's jury and a dozen candidates to take turns.
const MAX_SERVERS: usize = 16;

/// All that is fixed when a server starts.
#[derive(PartialEq)]
pub(super) struct Purpose {
    program: Digest,
    /// A C `main` gets the count that its process started with.
    arguments: usize,
    memory: u64,
    output: u64,
    input_file: Option<String>,
    /// The arguments themselves, if the program may have read them before its server waits.
    pub fixed_words: Option<Vec<String>>,
}

impl Purpose {
    pub fn of(request: &Request) -> Purpose {
        Purpose {
            program: request.program.key(),
            arguments: request.args.len(),
            memory: request.limits.memory,
            output: request.limits.output,
            input_file: request.input_file.map(String::from),
            fixed_words: None,
        }
    }
}

/// A process that waits for cases, with what its kind of server needs.
pub(super) struct Server<T> {
    pub purpose: Purpose,
    pub child: Child,
    pub state: T,
}

/// The most recently used is last.
pub(super) struct Pool<T>(Vec<Server<T>>);

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Pool(Vec::new())
    }
}

impl<T> Pool<T> {
    pub fn take(&mut self, purpose: &Purpose) -> Option<Server<T>> {
        let index = self.0.iter().position(|server| server.purpose == *purpose)?;
        Some(self.0.remove(index))
    }

    pub fn put_back(&mut self, server: Server<T>, launcher: &Launcher) -> io::Result<()> {
        self.0.push(server);
        if self.0.len() > MAX_SERVERS {
            launcher.kill(&self.0.remove(0).child)?;
        }
        Ok(())
    }
}
