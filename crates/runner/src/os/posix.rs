//! Any other Unix, such as macOS: limits and measurements, but no containment.

use super::{Launch, Noted, Sample};
use rustix::net::SendFlags;
use std::fs::File;
use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::fs::FileExt;
use std::path::PathBuf;

pub(super) const SEND_FLAGS: SendFlags = SendFlags::empty();
pub(crate) const REOPENS_DESCRIPTORS: bool = false;
pub(crate) const HAS_MEMORY_FILES: bool = false;
/// macOS refuses a limit below the present size of the address space, which is hundreds of GiB.
pub(super) const CAN_LIMIT_DATA: bool = false;
pub(super) const MEASURED_BY: &str = "libproc";

/// Never made here, since [`confine`] yields no listener.
pub(crate) struct Gate(OwnedFd);

impl Gate {
    pub(super) fn new(listener: OwnedFd, _server: Option<u32>) -> Gate {
        Gate(listener)
    }

    pub fn answer(&self) -> Option<Noted> {
        None
    }
}

impl AsFd for Gate {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}

pub(crate) fn input_file(bytes: &[u8]) -> io::Result<File> {
    let file = tempfile::tempfile()?;
    file.write_all_at(bytes, 0).map(|()| file)
}

pub(crate) fn output_file() -> io::Result<File> {
    tempfile::tempfile()
}

pub(crate) fn share_core(_pid: u32) {}

#[cfg(target_os = "macos")]
pub(crate) fn sample(pid: u32) -> Sample {
    use super::Activity;

    const SIZE: i32 = size_of::<libc::proc_taskinfo>() as i32;
    let mut clock = mach2::mach_time::mach_timebase_info::default();
    // SAFETY: all zeros is a valid `proc_taskinfo`, and each call is given a live value of the
    // size that it fills.
    let task = unsafe {
        let mut task: libc::proc_taskinfo = std::mem::zeroed();
        mach2::mach_time::mach_timebase_info(&mut clock);
        let filled =
            libc::proc_pidinfo(pid as i32, libc::PROC_PIDTASKINFO, 0, (&raw mut task).cast(), SIZE);
        (filled == SIZE).then_some(task)
    };
    let Some(task) = task else {
        // It has ended, and the report is on its way: that is no waiting of its own.
        return Sample { activity: Activity::Running, ..Sample::default() };
    };
    // These are ticks of the Mach clock, which are nanoseconds only on Intel processors.
    let ticks = task.pti_total_user + task.pti_total_system;
    Sample {
        cpu: std::time::Duration::from_nanos(ticks) * clock.numer / clock.denom.max(1),
        resident: task.pti_resident_size,
        activity: if task.pti_numrunning > 0 { Activity::Running } else { Activity::Blocked },
    }
}

#[cfg(not(target_os = "macos"))]
pub(crate) fn sample(_pid: u32) -> Sample {
    Sample::default()
}

pub(super) fn own_executable() -> io::Result<PathBuf> {
    std::env::current_exe()
}

pub(super) fn own_children() -> Vec<i32> {
    Vec::new()
}

pub(super) fn prepare_launcher() {}

pub(super) fn confine(_launch: &Launch) -> io::Result<Option<OwnedFd>> {
    Ok(None)
}

pub(super) fn has_landlock() -> bool {
    false
}

pub(super) fn can_have_gate() -> bool {
    false
}

pub(super) fn has_seccomp() -> bool {
    false
}
