//! The launcher process itself: this same executable, caught before its `main`.
//!
//! It has one thread, so its children may allocate between `fork` and `exec`.

use super::channel::{Channel, Exit, Order, Report};
use super::{Interest, Launch, Ready, checked, child, platform, poll};
use std::collections::HashMap;
use std::io::{self, Read};
use std::os::fd::{AsFd, FromRawFd, IntoRawFd, OwnedFd};
use std::os::unix::{fs::PermissionsExt, net::UnixStream, process::ExitStatusExt};
use std::process::ExitStatus;
use std::sync::atomic::{AtomicI32, Ordering};
use std::time::Duration;
use std::{env, fs};

/// The environment variable that makes this executable a launcher.
pub(super) const MARKER: &str = "JURYKIT_LAUNCHER";

/// Signals that a terminal or a service manager sends to all. The launcher sits them out,
/// and goes when its worker has.
const IGNORED: [i32; 5] = [libc::SIGINT, libc::SIGTERM, libc::SIGHUP, libc::SIGQUIT, libc::SIGPIPE];

static SIGCHLD_WRITE: AtomicI32 = AtomicI32::new(-1);

#[used]
#[cfg_attr(target_vendor = "apple", unsafe(link_section = "__DATA,__mod_init_func"))]
#[cfg_attr(not(target_vendor = "apple"), unsafe(link_section = ".init_array"))]
static BEFORE_MAIN: extern "C" fn() = before_main;

extern "C" fn before_main() {
    if env::var_os(MARKER).is_some() {
        let status = serve().is_err().into();
        // SAFETY: nothing of the host program has begun, so nothing of it needs to end.
        unsafe { libc::_exit(status) }
    }
}

extern "C" fn on_sigchld(_signal: i32) {
    // SAFETY: `write` is safe in a signal handler, and `sigchld_read` is never closed.
    unsafe { libc::write(SIGCHLD_WRITE.load(Ordering::Relaxed), b"!".as_ptr().cast(), 1) };
}

fn serve() -> io::Result<()> {
    close_inherited_files();
    let mut sigchld_read = take_over_signals()?;
    // SAFETY: the worker made standard input our channel, and nothing else here uses it.
    let orders = Channel(unsafe { UnixStream::from_raw_fd(0) });
    platform::prepare_launcher();

    let mut folder = tempfile::Builder::new();
    let folder =
        match folder.prefix("jurykit-").permissions(PermissionsExt::from_mode(0o700)).tempdir() {
            Ok(folder) => folder,
            Err(error) => {
                let message = format!("cannot make a scratch folder (check TMPDIR): {error}");
                return orders.send_value(&Err::<(), _>(message), &[]);
            }
        };
    orders.send_value(&Ok::<_, ()>(folder.path().canonicalize()?.as_os_str()), &[])?;

    // Dropped before the folder, so that nobody still writes there when it is removed.
    let mut children = Children::default();
    loop {
        let [child_ended, ordered] =
            poll([Interest::Read(sigchld_read.as_fd()), Interest::Read(orders.as_fd())], None)?;
        if child_ended == Ready::Yes && sigchld_read.read(&mut [0; 64])? > 0 {
            children.reap();
        }
        if ordered != Ready::No {
            match orders.receive_value() {
                Ok((Order::Start(launch), files)) => children.start(&launch, files)?,
                Ok((Order::Kill(pid), _)) => children.kill(pid as i32),
                Err(_) => return Ok(()),
            }
        }
    }
}

/// Leaves the terminal's session, and undoes what the worker had set for signals. Returns a socket
/// that becomes readable when a child ends.
fn take_over_signals() -> io::Result<UnixStream> {
    let (sigchld_read, sigchld_write) = UnixStream::pair()?;
    sigchld_write.set_nonblocking(true)?;
    SIGCHLD_WRITE.store(sigchld_write.into_raw_fd(), Ordering::Relaxed);
    // SAFETY: the handler only writes, and the signal set is initialised before it is read.
    unsafe {
        libc::setsid();
        for signal in 1..32 {
            let action = if IGNORED.contains(&signal) { libc::SIG_IGN } else { libc::SIG_DFL };
            libc::signal(signal, action);
        }
        libc::signal(libc::SIGCHLD, on_sigchld as extern "C" fn(i32) as usize);
        let mut none = std::mem::zeroed();
        libc::sigemptyset(&mut none);
        libc::sigprocmask(libc::SIG_SETMASK, &none, std::ptr::null_mut());
    }
    Ok(sigchld_read)
}

/// Whatever the user's shell left open must not reach a contained program.
fn close_inherited_files() {
    let entries = fs::read_dir("/dev/fd").into_iter().flatten().flatten();
    let open: Vec<i32> = entries.filter_map(|it| it.file_name().to_str()?.parse().ok()).collect();
    for descriptor in open.into_iter().filter(|&descriptor| descriptor > 2) {
        // SAFETY: nothing in this process owns a file yet.
        unsafe { libc::close(descriptor) };
    }
}

/// The live children by pid, each the leader of a process group, and their channels.
#[derive(Default)]
struct Children(HashMap<i32, Channel>);

impl Children {
    fn start(&mut self, launch: &Launch, mut files: Vec<OwnedFd>) -> io::Result<()> {
        if files.is_empty() {
            return Err(io::ErrorKind::InvalidData.into());
        }
        let channel = Channel(files.remove(0).into());
        // SAFETY: this process has one thread.
        match checked(unsafe { libc::fork() }) {
            Ok(0) => child::become_program(launch, channel, files, &IGNORED),
            Ok(pid) => drop(self.0.insert(pid, channel)),
            Err(error) => {
                drop(channel.send_report(Report::Failed(error.raw_os_error().unwrap_or(0)), &[]))
            }
        }
        Ok(())
    }

    /// A pid in the table has not been reaped, so it cannot be anyone else's by now.
    fn kill(&self, pid: i32) {
        if self.0.contains_key(&pid) {
            kill(pid);
            kill(-pid);
        }
    }

    fn reap(&mut self) {
        while let Some((pid, exit)) = wait(-1, libc::WNOHANG) {
            self.bury(pid, exit);
        }
    }

    /// Reports an end, once nothing that the process started is left.
    fn bury(&mut self, pid: i32, exit: Exit) {
        let Some(channel) = self.0.remove(&pid) else {
            return;
        };
        kill(-pid);
        loop {
            let mut orphans = platform::own_children();
            orphans.retain(|orphan| !self.0.contains_key(orphan));
            if orphans.is_empty() {
                break;
            }
            orphans.iter().copied().for_each(kill);
            orphans.iter().for_each(|&orphan| _ = wait(orphan, 0));
        }
        // The worker may have lost interest.
        let _ = channel.send_report(Report::Ended(exit), &[]);
    }
}

impl Drop for Children {
    fn drop(&mut self) {
        while let Some(&pid) = self.0.keys().next() {
            self.kill(pid);
            match wait(pid, 0) {
                Some((_, exit)) => self.bury(pid, exit),
                None => drop(self.0.remove(&pid)),
            }
        }
    }
}

/// Errors mean that the process or group is already gone.
fn kill(pid: i32) {
    // SAFETY: touches no memory.
    unsafe { libc::kill(pid, libc::SIGKILL) };
}

fn wait(pid: i32, flags: i32) -> Option<(i32, Exit)> {
    let mut status = 0;
    // SAFETY: all zeros is a valid `rusage`, and both pointers are to live values.
    let (pid, usage) = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        (libc::wait4(pid, &mut status, flags, &mut usage), usage)
    };
    let time = |it: libc::timeval| Duration::new(it.tv_sec as u64, it.tv_usec as u32 * 1000);
    let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
    let exit = Exit {
        status: ExitStatus::from_raw(status),
        cpu: time(usage.ru_utime) + time(usage.ru_stime),
        peak_memory: usage.ru_maxrss as u64 * unit,
    };
    (pid > 0).then_some((pid, exit))
}
