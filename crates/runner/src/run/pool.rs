//! A worker's waiting servers of one kind.

use super::Request;
use crate::Digest;
use crate::os::{Child, Launcher};
use std::collections::VecDeque;
use std::io;

/// Enough for a problem's jury and a dozen candidates to take turns. An idle server holds memory,
/// and an audit leaves hundreds behind.
const FIRST_ROOM: usize = 16;
/// The room grows up to this if servers that were ended are wanted again.
const MOST_ROOM: usize = 128;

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
    fixed_words: Option<Vec<String>>,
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

    pub fn with_words(self, fixed_words: Option<Vec<String>>) -> Purpose {
        Purpose { fixed_words, ..self }
    }
}

/// A process that waits for cases, with what its kind of server needs.
pub(super) struct Server<T> {
    pub purpose: Purpose,
    pub child: Child,
    pub state: T,
}

pub(super) struct Pool<T> {
    /// The most recently used is last.
    waiting: Vec<Server<T>>,
    room: usize,
    /// The purposes of the last servers that were ended for want of room.
    evicted: VecDeque<Purpose>,
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Pool { waiting: Vec::new(), room: FIRST_ROOM, evicted: VecDeque::new() }
    }
}

impl<T> Pool<T> {
    pub fn find(&mut self, purpose: &Purpose) -> Option<&mut Server<T>> {
        self.waiting.iter_mut().find(|server| server.purpose == *purpose)
    }

    pub fn take(&mut self, purpose: &Purpose) -> Option<Server<T>> {
        let index = self.waiting.iter().position(|server| server.purpose == *purpose);
        if index.is_none() && self.evicted.contains(purpose) {
            self.room = MOST_ROOM.min(self.room + 1);
        }
        Some(self.waiting.remove(index?))
    }

    pub fn put_back(&mut self, server: Server<T>, launcher: &Launcher) -> io::Result<()> {
        self.waiting.push(server);
        if self.waiting.len() > self.room {
            let oldest = self.waiting.remove(0);
            launcher.kill(&oldest.child)?;
            self.evicted.push_front(oldest.purpose);
            self.evicted.truncate(MOST_ROOM);
        }
        Ok(())
    }
}
