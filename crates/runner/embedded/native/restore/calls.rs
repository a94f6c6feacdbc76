//! The system calls of a case, served with no help from the kernel where they have an effect.
//!
//! A call is either emulated so that the program cannot tell, or it ends the case.

use super::files::{Files, Open, STDERR};
use super::linux::{self, call_number as number, error, signal};
use super::memory::Memory;
use super::protocol::Ending;
use super::system::{self, Access, Span};
use crate::kernel::call;

const AT_FDCWD: i32 = -100;
const ASK_TERMINAL: usize = 0x5401;
const FUTEX_COMMAND: usize = 0x7F;
const FUTEX_WAKE: usize = 1;
const MAX_PATH_BYTES: usize = 64;

// The modes of files.
const PLAIN_FILE: u64 = 0o100_777;
const PIPE: u64 = 0o010_600;
const FOLDER: u64 = 0o040_700;

/// Why a call does not return.
enum Stop {
    NotEmulated,
    Ended(Ending),
}

impl From<Ending> for Stop {
    fn from(ending: Ending) -> Stop {
        Stop::Ended(ending)
    }
}

type Served<T = isize> = Result<T, Stop>;

fn emulated<T>(value: Option<T>) -> Served<T> {
    value.ok_or(Stop::NotEmulated)
}

#[derive(Clone, Copy)]
pub struct Call {
    pub number: usize,
    pub arguments: [usize; 6],
}

impl Call {
    /// Whether it tells the program anything of an input.
    pub fn looks_at_input(&self, files: &Files) -> bool {
        let descriptor = match self.number {
            number::READ | number::READV | number::LSEEK => self.arguments[0],
            number::FSTAT | number::FSTATAT => self.arguments[0],
            number::MMAP if self.arguments[3] & linux::MAP_ANONYMOUS == 0 => self.arguments[4],
            _ => return false,
        };
        matches!(files.get(as_int(descriptor)), Open::Input { .. })
    }

    /// Whether its result is new each time, as a seed is.
    pub fn may_give_seed(&self) -> bool {
        matches!(self.number, number::TIME | number::GETTIMEOFDAY | number::CLOCK_GETTIME)
            || matches!(self.number, number::GETPID | number::GETRANDOM)
    }
}

/// An `int` fills only the low half of its register.
fn as_int(argument: usize) -> usize {
    argument as u32 as usize
}

/// What a case takes for its own process.
pub struct Process {
    pub memory: Memory,
    pub files: Files,
    /// Another in each case, since programs draw seeds from it.
    pub id: usize,
    /// The real CPU time at which its own was zero.
    pub born: u64,
}

impl Process {
    /// Returns the call's result.
    pub fn serve(&mut self, call: Call) -> Result<isize, Ending> {
        self.dispatch(call).map_err(|stop| match stop {
            Stop::NotEmulated => Ending::NotEmulated(call.number as u16),
            Stop::Ended(ending) => ending,
        })
    }

    fn dispatch(&mut self, call: Call) -> Served {
        let [a, b, c, d, e, f] = call.arguments;
        let descriptor = as_int(a);
        match call.number {
            number::READ => self.read(descriptor, Span::new(b, c)),
            number::WRITE => self.write(descriptor, Span::new(b, c)),
            number::READV => self.on_each_part(b, as_int(c), |it, part| it.read(descriptor, part)),
            number::WRITEV => {
                self.on_each_part(b, as_int(c), |it, part| it.write(descriptor, part))
            }
            number::LSEEK => self.seek(descriptor, b as isize, as_int(c)),
            number::FSTAT => self.describe(descriptor, b),
            number::FSTATAT if self.path(b)?.is_empty() => self.describe(descriptor, c),
            // A Kattis checker makes sure of the folder that it is given.
            number::FSTATAT if a as i32 == AT_FDCWD && matches!(self.path(b)?, b"." | b"./") => {
                self.put(c, &status(FOLDER, 0))
            }
            // Callers then fall back on the calls above.
            number::STATX => Ok(error::NO_SUCH_CALL),
            number::OPEN => self.open(a, as_int(b)),
            number::OPENAT if a as i32 == AT_FDCWD => self.open(b, as_int(c)),
            number::ACCESS => self.test_access(a, as_int(b)),
            number::CLOSE => self.close(descriptor),
            number::DUP2 | number::DUP3 => self.take_place(descriptor, as_int(b)),
            number::FCNTL => self.control(descriptor, as_int(b)),
            number::IOCTL if as_int(b) == ASK_TERMINAL => Ok(error::NOT_A_TERMINAL),
            number::POLL => self.poll_for_nothing(a, b, as_int(c)),

            number::BRK => Ok(self.memory.set_break(a)? as isize),
            number::MMAP if a == 0 && b > 0 && f == 0 => self.map(b, c, as_int(d), as_int(e)),
            number::MUNMAP if self.memory.unmap(Span::new(a, b).in_pages()) => Ok(0),
            // The C library then copies the block.
            number::MREMAP => Ok(error::NO_MEMORY),

            number::EXIT_GROUP => Err(Ending::Exited(a as u8).into()),
            number::TGKILL if as_int(c) == signal::ABRT => Err(Ending::Signaled(c as u8).into()),
            number::GETPID | number::GETTID => Ok(self.id as isize),
            number::SIGACTION => self.set_action(as_int(a), b, c),
            // No signal is ever delivered to the program, so its mask is of no account.
            number::SIGPROCMASK => self.put(c, &[0]),
            number::FUTEX if b & FUTEX_COMMAND == FUTEX_WAKE => Ok(0),

            number::CLOCK_GETTIME if is_cpu_clock(as_int(a)) => {
                let nanos = system::cpu_nanos() - self.born;
                self.put(b, &[nanos / 1_000_000_000, nanos % 1_000_000_000])
            }
            number::CLOCK_GETTIME => self.ask_kernel(call, Span::new(b, 16)),
            number::GETTIMEOFDAY if b == 0 => self.ask_kernel(call, Span::new(a, 16)),
            number::TIME => self.ask_kernel(call, Span::new(a, if a == 0 { 0 } else { 8 })),
            number::GETRANDOM => self.ask_kernel(call, Span::new(a, b)),
            number::SYSINFO => self.ask_kernel(call, Span::new(a, 112)),
            number::PRLIMIT if c == 0 => self.ask_kernel(call, Span::new(d, 16)),
            _ => Err(Stop::NotEmulated),
        }
    }

    /// Makes a call for real. It must change nothing but `answer`.
    fn ask_kernel(&mut self, asked: Call, answer: Span) -> Served {
        emulated(self.memory.room(answer)?)?;
        // SAFETY: the call writes only to `answer`, which is the program's and is writable.
        Ok(unsafe { call(asked.number, asked.arguments) })
    }

    /// Writes an answer where the program has asked for it, if it has.
    fn put(&mut self, address: usize, words: &[u64]) -> Served {
        if address != 0 {
            let room = emulated(self.memory.room(Span::new(address, size_of_val(words)))?)?;
            for (place, word) in room.as_chunks_mut().0.iter_mut().zip(words) {
                *place = word.to_ne_bytes();
            }
        }
        Ok(0)
    }

    fn words_at<const N: usize>(&self, address: usize) -> Served<[u64; N]> {
        let bytes = emulated(self.memory.bytes(Span::new(address, size_of::<[u64; N]>())))?;
        emulated(super::protocol::words(bytes))
    }

    fn path(&self, address: usize) -> Served<&[u8]> {
        let starts = (1..MAX_PATH_BYTES).map_while(|it| self.memory.bytes(Span::new(address, it)));
        emulated(starts.filter_map(|start| start.strip_suffix(b"\0")).next())
    }

    fn read(&mut self, descriptor: usize, room: Span) -> Served {
        let (index, position) = match self.files.get(descriptor) {
            Open::Input { index, position } => (index, position),
            Open::Closed => return Ok(error::BAD_DESCRIPTOR),
            _ => return Err(Stop::NotEmulated),
        };
        let rest = self.files.input(index).get(position..).unwrap_or_default();
        let count = rest.len().min(room.length());
        emulated(self.memory.room(Span::new(room.start, count))?)?.copy_from_slice(&rest[..count]);
        self.files.set(descriptor, Open::Input { index, position: position + count });
        Ok(count as isize)
    }

    fn write(&mut self, descriptor: usize, bytes: Span) -> Served {
        match self.files.get(descriptor) {
            Open::Output { index } => {
                self.files.append(index, emulated(self.memory.bytes(bytes))?)?
            }
            Open::Closed => return Ok(error::BAD_DESCRIPTOR),
            _ => return Err(Stop::NotEmulated),
        }
        Ok(bytes.length() as isize)
    }

    fn on_each_part(
        &mut self,
        parts: usize,
        count: usize,
        serve: impl Fn(&mut Self, Span) -> Served,
    ) -> Served {
        let mut total = 0;
        for index in 0..count {
            let [start, length] = self.words_at(parts + index * size_of::<[u64; 2]>())?;
            match serve(self, Span::new(start as usize, length as usize))? {
                error @ ..0 => return Ok(error),
                done => total += done,
            }
        }
        Ok(total)
    }

    fn seek(&mut self, descriptor: usize, offset: isize, whence: usize) -> Served {
        const FROM_HERE: usize = 1;
        match self.files.get(descriptor) {
            Open::Input { index, position } => {
                let bases = [0, position, self.files.input(index).len()];
                let Some(position) = emulated(bases.get(whence))?.checked_add_signed(offset) else {
                    return Ok(error::INVALID);
                };
                self.files.set(descriptor, Open::Input { index, position });
                Ok(position as isize)
            }
            Open::Output { index: STDERR } => Ok(error::NOT_SEEKABLE),
            Open::Output { index } if offset == 0 && whence >= FROM_HERE => {
                Ok(self.files.output(index).len() as isize)
            }
            Open::Closed => Ok(error::BAD_DESCRIPTOR),
            _ => Err(Stop::NotEmulated),
        }
    }

    fn describe(&mut self, descriptor: usize, answer: usize) -> Served {
        let (mode, size) = match self.files.get(descriptor) {
            Open::Input { index, .. } => (PLAIN_FILE, self.files.input(index).len()),
            Open::Output { index: STDERR } => (PIPE, 0),
            Open::Output { index } => (PLAIN_FILE, self.files.output(index).len()),
            Open::Closed => return Ok(error::BAD_DESCRIPTOR),
            _ => return Err(Stop::NotEmulated),
        };
        self.put(answer, &status(mode, size))
    }

    fn open(&mut self, path: usize, flags: usize) -> Served {
        const WRITE_ONLY: usize = 0o1;
        const CREATE: usize = 0o100;
        /// `O_TRUNC`, `O_APPEND` and `O_CLOEXEC`, which mean nothing for a new file.
        const IDLE: usize = 0o1000 | 0o2000 | 0o2_000_000;
        const CLOSE_ON_EXEC: usize = 0o2_000_000;
        let path = Span::new(path, self.path(path)?.len());
        let path = emulated(self.memory.bytes(path))?;
        let open = if flags & !CLOSE_ON_EXEC == 0 {
            match emulated(self.files.find_input(path))? {
                Ok(index) => Open::Input { index, position: 0 },
                Err(error) => return Ok(error),
            }
        } else if flags & !IDLE == WRITE_ONLY | CREATE {
            emulated(self.files.create_output(path))?
        } else {
            return Err(Stop::NotEmulated);
        };
        Ok(emulated(self.files.add(open))? as isize)
    }

    fn test_access(&self, path: usize, mode: usize) -> Served {
        const MAY_READ: usize = 4;
        if mode & !MAY_READ != 0 {
            return Err(Stop::NotEmulated);
        }
        Ok(emulated(self.files.find_input(self.path(path)?))?.err().unwrap_or(0))
    }

    fn close(&mut self, descriptor: usize) -> Served {
        match self.files.get(descriptor) {
            Open::Unknown => Err(Stop::NotEmulated),
            Open::Closed => Ok(error::BAD_DESCRIPTOR),
            _ => {
                self.files.set(descriptor, Open::Closed);
                Ok(0)
            }
        }
    }

    fn take_place(&mut self, old: usize, new: usize) -> Served {
        let open = self.files.get(old);
        let is_open = matches!(open, Open::Input { .. } | Open::Output { .. });
        if !is_open || old == new || !self.files.set(new, open) {
            return Err(Stop::NotEmulated);
        }
        self.files.set(old, Open::Moved);
        Ok(new as isize)
    }

    fn control(&self, descriptor: usize, command: usize) -> Served {
        const GET_CLOSE_ON_EXEC: usize = 1;
        match self.files.get(descriptor) {
            Open::Input { .. } | Open::Output { .. } if command == GET_CLOSE_ON_EXEC => Ok(0),
            _ => Err(Stop::NotEmulated),
        }
    }

    /// Rust's runtime polls the three streams for no event, to see that they are open.
    fn poll_for_nothing(&self, entries: usize, count: usize, timeout: usize) -> Served {
        let streams_are_open = (0..3).all(|descriptor| self.files.get(descriptor) != Open::Closed);
        if count == 3 && timeout == 0 && self.words_at(entries)? == [0, 1, 2] && streams_are_open {
            Ok(0)
        } else {
            Err(Stop::NotEmulated)
        }
    }

    /// Maps new pages, or a copy of an input, as fast readers do.
    fn map(&mut self, length: usize, access: usize, flags: usize, descriptor: usize) -> Served {
        let flags = flags & !(linux::MAP_NORESERVE | linux::MAP_POPULATE);
        let is_writable = access == Access::ReadAndWrite as usize;
        if flags == linux::MAP_PRIVATE | linux::MAP_ANONYMOUS && is_writable {
            return Ok(self.memory.map(length)?.start as isize);
        }
        let Open::Input { index, .. } = self.files.get(descriptor) else {
            return Err(Stop::NotEmulated);
        };
        let input = self.files.input(index);
        // Past the file's last page, a real mapping would crash.
        let is_within = length <= input.len().next_multiple_of(linux::PAGE);
        if flags != linux::MAP_PRIVATE
            || !is_within
            || !(is_writable || access == Access::Read as usize)
        {
            return Err(Stop::NotEmulated);
        }
        let pages = self.memory.map(length)?.in_pages();
        let input = &input[..input.len().min(pages.length())];
        emulated(self.memory.room(Span::new(pages.start, input.len()))?)?.copy_from_slice(input);
        if !is_writable && !self.memory.make_read_only(pages) {
            return Err(Stop::NotEmulated);
        }
        Ok(pages.start as isize)
    }

    /// Only `SIGPIPE`, which never comes, may be set. Any other signal seems to be taken already, so
    /// that Rust's runtime sets no handler of its own for a stack overflow.
    fn set_action(&mut self, which: usize, action: usize, old_action: usize) -> Served {
        const IGNORED: u64 = 1;
        match which {
            signal::PIPE => self.put(old_action, &[0; 4]),
            signal::SEGV | signal::BUS if action == 0 => self.put(old_action, &[IGNORED, 0, 0, 0]),
            _ => Err(Stop::NotEmulated),
        }
    }
}

/// A `struct stat` with a mode, a size and the size of a block.
fn status(mode: u64, size: usize) -> [u64; 18] {
    let mut status = [0; _];
    status[3] = mode;
    status[6] = size as u64;
    status[7] = linux::PAGE as u64;
    status
}

fn is_cpu_clock(clock: usize) -> bool {
    matches!(clock, linux::CLOCK_PROCESS_CPUTIME | linux::CLOCK_THREAD_CPUTIME)
}
