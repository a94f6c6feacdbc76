//! Linux: memory files, `/proc`, Landlock and seccomp.

mod files;
mod filter;
mod gate;
mod proc;
mod syscalls;

pub(super) use files::has_landlock;
pub(super) use filter::{can_have_gate, has_seccomp};
pub(crate) use gate::Gate;
pub(super) use proc::own_children;
pub(crate) use proc::sample;

use super::{Launch, Role, checked};
use rustix::fs::{MemfdFlags, SealFlags, fcntl_add_seals, memfd_create};
use rustix::net::SendFlags;
use rustix::thread::CpuSet;
use std::fs::{self, File};
use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::fs::FileExt;
use std::path::PathBuf;

pub(super) const SEND_FLAGS: SendFlags = SendFlags::NOSIGNAL;
/// Whether opening `/dev/fd/N` reads from the start, whatever was read through `N`.
pub(crate) const REOPENS_DESCRIPTORS: bool = true;
/// Whether a program's standard streams take no room on a disk.
pub(crate) const HAS_MEMORY_FILES: bool = true;
pub(super) const CAN_LIMIT_DATA: bool = true;
/// What [`sample`] reads.
pub(super) const MEASURED_BY: &str = "/proc";

/// A nameless file with these bytes, which nobody can change.
pub(crate) fn input_file(bytes: &[u8]) -> io::Result<File> {
    let file = File::from(memfd_create(c"input", MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING)?);
    file.write_all_at(bytes, 0)?;
    fcntl_add_seals(&file, SealFlags::WRITE | SealFlags::GROW | SealFlags::SHRINK)?;
    Ok(file)
}

/// An empty nameless file.
pub(crate) fn output_file() -> io::Result<File> {
    Ok(memfd_create(c"output", MemfdFlags::CLOEXEC)?.into())
}

/// Binds a process to the core that this thread is on now. Two processes that take turns wake each
/// other several times faster on one core. It is only for speed, so a refusal is ignored.
pub(crate) fn share_core(pid: u32) {
    let core = rustix::thread::sched_getcpu();
    if core < CpuSet::MAX_CPU
        && let Some(pid) = rustix::process::Pid::from_raw(pid as i32)
    {
        let mut cores = CpuSet::new();
        cores.set(core);
        let _ = rustix::thread::sched_setaffinity(Some(pid), &cores);
    }
}

/// This name still works when the file has been replaced or deleted.
pub(super) fn own_executable() -> io::Result<PathBuf> {
    Ok("/proc/self/exe".into())
}

pub(super) fn prepare_launcher() {
    // SAFETY: touches no memory. Orphans become the launcher's children, so it can end them.
    unsafe { libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1usize) };
    // Children inherit this: if the machine runs out of memory, they are the ones to go.
    let _ = fs::write("/proc/self/oom_score_adj", "1000");
}

/// Contains this process as far as the kernel can. Returns the listener for its [`Gate`].
pub(super) fn confine(launch: &Launch) -> io::Result<Option<OwnedFd>> {
    let mut listener = None;
    if let Some(readable) = &launch.readable {
        // SAFETY: touches no memory.
        checked(unsafe { libc::prctl(libc::PR_SET_NO_NEW_PRIVS, 1usize, 0usize, 0usize, 0usize) })?;
        drop_capabilities()?;
        files::restrict(readable, launch.role)?;
    }
    // SAFETY: touches no memory. It covers the launcher itself being killed.
    checked(unsafe { libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as usize) })?;
    if launch.readable.is_some() && launch.role != Role::Tool && has_seccomp() {
        listener = filter::install(launch)?;
    }
    Ok(listener)
}

/// Root keeps only the right to look into others' folders, where the cache may be. Landlock
/// still decides what it can read, and `no_new_privs` stops `exec` from restoring the rest.
fn drop_capabilities() -> io::Result<()> {
    const VERSION_3: u32 = 0x2008_0522;
    const DAC_READ_SEARCH: u32 = 1 << 2;
    let mut header = [VERSION_3, 0];
    // Effective, permitted and inheritable: the low halves, then the high.
    let mut sets = [0u32; 6];
    // SAFETY: the arrays are laid out as version 3 of the kernel's two structures.
    unsafe {
        checked(libc::syscall(libc::SYS_capget, header.as_mut_ptr(), sets.as_mut_ptr()))?;
        let kept = if has_landlock() { sets[1] & DAC_READ_SEARCH } else { 0 };
        sets = [kept, kept, 0, 0, 0, 0];
        checked(libc::syscall(libc::SYS_capset, header.as_mut_ptr(), sets.as_ptr())).map(drop)
    }
}
