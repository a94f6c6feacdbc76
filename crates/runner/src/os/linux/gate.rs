//! Decides the system calls that the filter cannot decide alone.
//!
//! Only registers are judged, never memory, so a program cannot change them after the check.

use super::proc;
use crate::os::Noted;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};

const MAX_THREADS: u64 = 256;

/// The worker's end of a program's seccomp filter.
pub(crate) struct Gate {
    listener: OwnedFd,
    /// The one process that may fork.
    server: Option<u32>,
}

impl Gate {
    pub(in crate::os) fn new(listener: OwnedFd, server: Option<u32>) -> Gate {
        const SET_FLAGS: u32 = 0x4008_2104;
        const SYNC_WAKE_UP: usize = 1;
        // SAFETY: touches no memory. It keeps a hand-over on one core; older kernels refuse.
        unsafe { libc::ioctl(listener.as_raw_fd(), SET_FLAGS as _, SYNC_WAKE_UP) };
        Gate { listener, server }
    }

    /// Answers the waiting call.
    pub fn answer(&self) -> Option<Noted> {
        let listener = self.listener.as_raw_fd();
        // SAFETY: the kernel wants a zeroed `seccomp_notif`, and fills it.
        let call = unsafe {
            let mut call: libc::seccomp_notif = std::mem::zeroed();
            if libc::ioctl(listener, libc::SECCOMP_IOCTL_NOTIF_RECV, &mut call) != 0 {
                return None;
            }
            call
        };
        let number = libc::c_long::from(call.data.nr);
        let first = call.data.args[0] as i32;
        let allowed = match number {
            libc::SYS_mmap => true,
            libc::SYS_clone if first & libc::CLONE_THREAD == 0 => self.server == Some(call.pid),
            libc::SYS_clone => proc::thread_count(call.pid).is_none_or(|count| count < MAX_THREADS),
            _ => first > 0 && proc::same_process(first as u32, call.pid),
        };
        let mut reply = libc::seccomp_notif_resp {
            id: call.id,
            val: 0,
            error: if allowed { 0 } else { -libc::EPERM },
            flags: if allowed { libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32 } else { 0 },
        };
        // SAFETY: the reply is alive. The call fails only if the caller no longer waits.
        unsafe { libc::ioctl(listener, libc::SECCOMP_IOCTL_NOTIF_SEND, &mut reply) };
        match number {
            libc::SYS_mmap => Some(Noted::LargeRequest),
            libc::SYS_kill | libc::SYS_tkill if allowed => {
                Some(Noted::Signal(call.data.args[1] as i32))
            }
            libc::SYS_tgkill if allowed => Some(Noted::Signal(call.data.args[2] as i32)),
            _ => None,
        }
    }
}

impl AsFd for Gate {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.listener.as_fd()
    }
}
