//! A case's files. Its inputs are parts of the request, and its outputs are buffers.

use super::batch::Batch;
use super::linux::error;
use super::list::List;
use super::protocol::{
    self, Ending, MAX_OUTPUT_BYTES, MAX_OUTPUTS, Report, STREAMS, Settings, WORD, part,
};
use super::system::Allocator;

const MAX_DESCRIPTORS: usize = 12;
pub const STDERR: usize = 1;

/// What a descriptor stands for.
#[derive(Clone, Copy, PartialEq)]
pub enum Open {
    Closed,
    Input {
        index: usize,
        position: usize,
    },
    Output {
        index: usize,
    },
    /// Another descriptor has taken its place. It can be closed, which is all that `freopen` does.
    Moved,
    /// One that a fresh process may have, and this one has not.
    Unknown,
}

/// All that a case can change, but for the bytes of its outputs. Those are only ever added to.
#[derive(Clone, Copy)]
struct State {
    descriptors: [Open; MAX_DESCRIPTORS],
    /// A bit for each output that has been opened.
    opened: u64,
}

pub struct Files {
    pub batch: Batch,
    outputs: [List<u8>; MAX_OUTPUTS],
    state: State,
    at_snapshot: State,
    lengths_at_snapshot: [usize; MAX_OUTPUTS],
}

impl Files {
    /// Waits for the first case.
    pub fn new(allocator: &mut Allocator) -> Files {
        let mut descriptors = [Open::Unknown; MAX_DESCRIPTORS];
        descriptors[0] = Open::Input { index: 0, position: 0 };
        descriptors[1] = Open::Output { index: 0 };
        descriptors[2] = Open::Output { index: STDERR };
        let state = State { descriptors, opened: 0 };
        Files {
            batch: Batch::new(allocator),
            outputs: core::array::from_fn(|_| List::new(allocator.zeroed(MAX_OUTPUT_BYTES))),
            state,
            at_snapshot: state,
            lengths_at_snapshot: [0; MAX_OUTPUTS],
        }
    }

    pub fn snapshot(&mut self) {
        self.at_snapshot = self.state;
        self.lengths_at_snapshot = self.outputs.each_ref().map(|output| output.len());
    }

    pub fn restore(&mut self) {
        self.state = self.at_snapshot;
        for (output, length) in self.outputs.iter_mut().zip(self.lengths_at_snapshot) {
            output.truncate(length);
        }
    }

    pub fn settings(&self) -> Settings {
        Settings::from_words(protocol::words(self.part(part::SETTINGS)).unwrap())
    }

    pub fn make_reply(&mut self, ending: Ending, nanos: u64, memory: u64) {
        let report = Report { ending, nanos, memory, opened: self.state.opened };
        let report: [[u8; WORD]; _] = report.to_words().map(u64::to_ne_bytes);
        let outputs = self.outputs.iter().map(|output| &**output);
        self.batch.reply([report.as_flattened()].into_iter().chain(outputs));
    }

    pub fn arguments(&self) -> &[u8] {
        self.part(part::ARGUMENTS)
    }

    pub fn input(&self, index: usize) -> &[u8] {
        self.part(part::INPUTS + 2 * index + 1)
    }

    pub fn output(&self, index: usize) -> &[u8] {
        &self.outputs[index]
    }

    fn part(&self, index: usize) -> &[u8] {
        protocol::parts(self.batch.request()).nth(index).unwrap()
    }

    pub fn get(&self, descriptor: usize) -> Open {
        *self.state.descriptors.get(descriptor).unwrap_or(&Open::Unknown)
    }

    /// Returns whether there is such a descriptor.
    pub fn set(&mut self, descriptor: usize, open: Open) -> bool {
        self.state.descriptors.get_mut(descriptor).map(|place| *place = open).is_some()
    }

    pub fn append(&mut self, index: usize, bytes: &[u8]) -> Result<(), Ending> {
        if bytes.len() > self.outputs[index].room_left() {
            return Err(Ending::TooLarge);
        }
        self.outputs[index].extend(bytes);
        Ok(())
    }

    /// The input with this path, or the error that a fresh process would get. `None` if neither
    /// is known.
    pub fn find_input(&self, path: &[u8]) -> Option<Result<usize, isize>> {
        let path = in_working_folder(path);
        let mut names = protocol::parts(self.batch.request()).skip(part::INPUTS).step_by(2);
        if let Some(index) = names.position(|name| name == path && !name.is_empty()) {
            return Some(Ok(index));
        }
        // The C library looks here for the stack's bounds, and is refused in a contained process.
        if path == b"/proc/self/maps" {
            return Some(Err(error::NO_ACCESS));
        }
        let is_plain_name = !path.contains(&b'/') && !matches!(path, b"." | b"..");
        let folder_is_empty = self.state.opened == 0;
        (is_plain_name && folder_is_empty).then_some(Err(error::NO_ENTRY))
    }

    /// Makes one of the files that are handed back. `None` for any other, and for a second time.
    pub fn create_output(&mut self, path: &[u8]) -> Option<Open> {
        let path = in_working_folder(path);
        let mut names =
            self.part(part::OUTPUT_NAMES).split(|&byte| byte == 0).filter(|name| !name.is_empty());
        let index = STREAMS + names.position(|name| name == path)?;
        drop(names);
        if self.state.opened & 1 << index != 0 {
            return None;
        }
        self.state.opened |= 1 << index;
        Some(Open::Output { index })
    }

    /// Gives an open file the lowest free descriptor.
    pub fn add(&mut self, open: Open) -> Option<usize> {
        let is_free = |open: &Open| matches!(open, Open::Closed | Open::Unknown);
        let descriptor = self.state.descriptors.iter().position(is_free)?;
        self.set(descriptor, open).then_some(descriptor)
    }
}

/// A checker joins the folder `./` and a name in any way.
fn in_working_folder(path: &[u8]) -> &[u8] {
    path.strip_prefix(b".//").or(path.strip_prefix(b"./")).unwrap_or(path)
}
