//! What a worker and a restore server say to each other. Both are compiled from this file.
//!
//! A message is a list of parts. The message and each part start with their length, as a word.
//!
//! The worker sends a *batch*: a message whose parts are requests, which are messages themselves. The
//! server sends back a batch of replies: to the first request, and to any number of the next.
//!
//! | A request's parts | A reply's parts |
//! | --- | --- |
//! | [`Settings`] | [`Report`] |
//! | `argv`, each string ending in NUL | Standard output |
//! | The names of the files to hand back, each ending in NUL | Standard error |
//! | Each input's name, then its bytes. The first is standard input. | Each file to hand back |

pub const WORD: usize = size_of::<u64>();
pub const MAX_BATCH_BYTES: usize = 1 << 20;
/// The two streams, and four files.
pub const MAX_OUTPUTS: usize = 6;
/// The most bytes in each output.
pub const MAX_OUTPUT_BYTES: usize = 1 << 20;
/// Room for the longest reply, and for many short ones before it.
pub const MAX_REPLY_BYTES: usize = (MAX_OUTPUTS + 1) * MAX_OUTPUT_BYTES;

/// Where the named files start among the outputs.
pub const STREAMS: usize = 2;

/// Places among a request's parts.
pub mod part {
    pub const SETTINGS: usize = 0;
    pub const ARGUMENTS: usize = 1;
    pub const OUTPUT_NAMES: usize = 2;
    pub const INPUTS: usize = 3;
}

/// How to run a case.
#[derive(Clone, Copy)]
pub struct Settings {
    /// The bytes of memory at which a case is given up.
    pub most_memory: u64,
    /// The CPU time at which a case is given up.
    pub most_nanos: u64,
    /// The same for the work before the input, which is done only a few times.
    pub most_nanos_before_input: u64,
    /// Whether all cases have the same arguments, so that they act alike until they read.
    pub has_fixed_arguments: bool,
}

impl Settings {
    pub fn to_words(self) -> [u64; 4] {
        let fixed = self.has_fixed_arguments.into();
        [self.most_memory, self.most_nanos, self.most_nanos_before_input, fixed]
    }

    pub fn from_words(words: [u64; 4]) -> Settings {
        let [most_memory, most_nanos, most_nanos_before_input, fixed] = words;
        Settings {
            most_memory,
            most_nanos,
            most_nanos_before_input,
            has_fixed_arguments: fixed != 0,
        }
    }
}

/// How a case ended.
#[derive(Clone, Copy)]
pub enum Ending {
    Exited(u8),
    Signaled(u8),
    /// It needs more time, memory or room for its output than a restored run has.
    TooLarge,
    /// It made the system call with this number, in a way that is not emulated.
    NotEmulated(u16),
}

/// What came of a case.
#[derive(Clone, Copy)]
pub struct Report {
    pub ending: Ending,
    /// CPU time, with that of the work before the snapshot.
    pub nanos: u64,
    /// An upper bound on the resident bytes.
    pub memory: u64,
    /// A bit for each output that was opened.
    pub opened: u64,
}

impl Report {
    pub fn to_words(self) -> [u64; 5] {
        let (kind, value) = match self.ending {
            Ending::Exited(status) => (0, status.into()),
            Ending::Signaled(signal) => (1, signal.into()),
            Ending::TooLarge => (2, 0),
            Ending::NotEmulated(call) => (3, call.into()),
        };
        [kind, value, self.nanos, self.memory, self.opened]
    }

    pub fn from_words([kind, value, nanos, memory, opened]: [u64; 5]) -> Report {
        let ending = match kind {
            0 => Ending::Exited(value as u8),
            1 => Ending::Signaled(value as u8),
            2 => Ending::TooLarge,
            _ => Ending::NotEmulated(value as u16),
        };
        Report { ending, nanos, memory, opened }
    }
}

/// The words at the start of some bytes.
pub fn words<const N: usize>(bytes: &[u8]) -> Option<[u64; N]> {
    let words: &[[u8; WORD]; N] = bytes.as_chunks().0.first_chunk()?;
    Some(words.map(u64::from_ne_bytes))
}

/// How many bytes the message that starts with these has in all.
pub fn message_length(start: &[u8]) -> Option<usize> {
    let [length] = words(start)?;
    Some((length as usize).saturating_add(WORD))
}

/// The messages in a whole batch, as far as they are well formed.
pub fn messages(batch: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut rest = batch.get(WORD..).unwrap_or_default();
    core::iter::from_fn(move || {
        let (message, later) = rest.split_at_checked(message_length(rest)?)?;
        rest = later;
        Some(message)
    })
}

/// The parts of a whole message, as far as they are well formed.
pub fn parts(message: &[u8]) -> impl Iterator<Item = &[u8]> {
    messages(message).map(|part| &part[WORD..])
}

/// Fills in the first word of a message, once all else is there.
pub fn write_length(message: &mut [u8]) {
    let length = message.len() - WORD;
    message[..WORD].copy_from_slice(&length.to_ne_bytes());
}

/// Hands a message to `write`, piece by piece.
pub fn write_message<'a>(
    parts: impl Iterator<Item = &'a [u8]> + Clone,
    mut write: impl FnMut(&[u8]),
) {
    let length: usize = parts.clone().map(|part| WORD + part.len()).sum();
    write(&length.to_ne_bytes());
    for part in parts {
        write(&part.len().to_ne_bytes());
        write(part);
    }
}
