//! The kernel's limits on a process: those that we set, and those that we inherit.

use super::{Rlimits, Role, platform};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use std::io;

const PROGRAM_OPEN_FILES: u64 = 256;
const TOOL_OPEN_FILES: u64 = 4096;
/// What compilers are written to expect.
const USUAL_STACK: u64 = 8 << 20;
/// Larger values overflow inside the kernel.
const LARGEST: u64 = 1 << 46;

/// The hard limits of the user's shell, which no program that we start can pass. `None` is no limit.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Ceilings {
    pub stack: Option<u64>,
    /// On all memory that is reserved.
    pub address_space: Option<u64>,
    /// On the writable part of it.
    pub data: Option<u64>,
    pub file_size: Option<u64>,
    pub cpu_seconds: Option<u64>,
    pub open_files: Option<u64>,
    pub processes: Option<u64>,
}

impl Ceilings {
    pub fn inherited() -> Ceilings {
        let hard = |resource| getrlimit(resource).maximum;
        Ceilings {
            stack: hard(Resource::Stack),
            address_space: hard(Resource::As),
            data: hard(Resource::Data),
            file_size: hard(Resource::Fsize),
            cpu_seconds: hard(Resource::Cpu),
            open_files: hard(Resource::Nofile),
            processes: hard(Resource::Nproc),
        }
    }
}

/// Lifts the soft limits that would keep this process from holding its programs' files.
pub fn lift_own_limits() {
    for (resource, wanted) in [(Resource::Fsize, LARGEST), (Resource::Nofile, TOOL_OPEN_FILES)] {
        let inherited = getrlimit(resource);
        if inherited.current.is_some_and(|current| current < wanted) {
            let current = Some(wanted.min(inherited.maximum.unwrap_or(wanted)));
            // If this fails, so will whatever meets the limit, and that error names it.
            let _ = setrlimit(resource, Rlimit { current, ..inherited });
        }
    }
    // SAFETY: touches no memory. A write past the hard limit is then an error, and no silent death.
    unsafe { libc::signal(libc::SIGXFSZ, libc::SIG_IGN) };
}

/// Sets every limit of this process, so that none of the shell's soft limits remains.
pub(super) fn set(limits: &Rlimits, role: Role) -> io::Result<()> {
    let open_files = if role == Role::Tool { TOOL_OPEN_FILES } else { PROGRAM_OPEN_FILES };
    let data = if platform::CAN_LIMIT_DATA { limits.data } else { None };
    let wanted = [
        (Resource::Core, Some(0)),
        (Resource::Cpu, limits.cpu_seconds),
        (Resource::Fsize, limits.file_size),
        (Resource::Stack, limits.stack.or(Some(USUAL_STACK))),
        (Resource::Data, data),
        (Resource::Nofile, Some(open_files)),
        (Resource::As, None),
        (Resource::Nproc, None),
    ];
    for (resource, value) in wanted {
        let inherited = getrlimit(resource);
        let current =
            value.map(|value| value.min(LARGEST)).into_iter().chain(inherited.maximum).min();
        // Contestants do raise their own stack limit, and the memory limit covers it.
        let maximum = if resource == Resource::Stack { inherited.maximum } else { current };
        let limit = Rlimit { current, maximum };
        if limit != inherited {
            setrlimit(resource, limit)?;
        }
    }
    Ok(())
}
