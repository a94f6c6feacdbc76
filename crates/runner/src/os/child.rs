//! What a child of the launcher does between `fork` and `exec`.

use super::channel::{Channel, Report};
use super::{Launch, Rlimits, Role, SERVER_DESCRIPTORS, checked, platform};
use std::convert::Infallible;
use std::ffi::{CString, OsStr};
use std::os::fd::{AsFd, AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::time::Duration;
use std::{collections::BTreeMap, env, io, process, ptr, thread};

/// Files wait from here up while the low numbers are given out.
const PARKING: i32 = SERVER_DESCRIPTORS[1] + 1;
const MAX_OPEN_FILES: u64 = 256;

pub(super) fn become_program(
    launch: &Launch,
    channel: Channel,
    files: Vec<OwnedFd>,
    ignored: &[i32],
) -> ! {
    // SAFETY: these calls touch no memory.
    unsafe {
        libc::setpgid(0, 0);
        ignored.iter().for_each(|&signal| _ = libc::signal(signal, libc::SIG_DFL));
    }
    let channel = park(&channel).map_or(channel, |parked| Channel(parked.into()));
    let Err(error) = execute(launch, &channel, files);
    let _ = channel.send_report(Report::Failed(error.raw_os_error().unwrap_or(libc::EINVAL)), &[]);
    // SAFETY: the launcher's destructors, which kill and delete, must not run here.
    unsafe { libc::_exit(127) }
}

fn execute(launch: &Launch, channel: &Channel, files: Vec<OwnedFd>) -> io::Result<Infallible> {
    let text = |text: &OsStr| CString::new(text.as_bytes());
    let mut words = launch.command.iter().map(|word| text(word)).collect::<Result<Vec<_>, _>>()?;
    let path = words.first().ok_or(io::ErrorKind::InvalidInput)?.clone();
    if let Some(name) = &launch.name {
        words[0] = text(name.as_ref())?;
    }
    // The last value of a name wins.
    let variables: BTreeMap<_, _> = launch.environment.iter().cloned().collect();
    let variables =
        variables.into_iter().map(|(name, value)| text(&[name, value].join("=".as_ref())));
    let variables = variables.collect::<Result<Vec<_>, _>>()?;
    let pointers = |texts: &[CString]| -> Vec<_> {
        texts.iter().map(|text| text.as_ptr()).chain([ptr::null()]).collect()
    };
    let argv = pointers(&words);
    let envp = pointers(&variables);

    env::set_current_dir(&launch.folder)?;
    number_files(launch.role, channel, files)?;
    set_limits(&launch.rlimits, launch.role)?;
    let listener = platform::confine(launch)?;
    let listener = listener.as_ref().map(AsFd::as_fd);
    channel.send_report(Report::Started(process::id()), listener.as_slice())?;

    // A thread that forks while another writes an executable holds it busy for a moment.
    for _ in 0..200 {
        // SAFETY: both arrays end in null, and the strings in them are alive.
        match checked(unsafe { libc::execve(path.as_ptr(), argv.as_ptr(), envp.as_ptr()) }) {
            Err(error) if error.kind() != io::ErrorKind::ExecutableFileBusy => return Err(error),
            _ => thread::sleep(Duration::from_millis(10)),
        }
    }
    Err(io::Error::from_raw_os_error(libc::ETXTBSY))
}

fn park(file: impl AsFd) -> io::Result<OwnedFd> {
    Ok(rustix::io::fcntl_dupfd_cloexec(file, PARKING)?)
}

/// Numbers the files from 0 up. All others close on `exec`.
fn number_files(role: Role, channel: &Channel, files: Vec<OwnedFd>) -> io::Result<()> {
    let parked = files.into_iter().map(park).collect::<io::Result<Vec<_>>>()?;
    let mut moves: Vec<_> = parked.iter().map(AsRawFd::as_raw_fd).zip(0..).collect();
    if role == Role::ForkServer {
        let (pid_file, _) = moves.pop().ok_or(io::ErrorKind::InvalidInput)?;
        moves.extend([channel.as_fd().as_raw_fd(), pid_file].into_iter().zip(SERVER_DESCRIPTORS));
    }
    for (from, to) in moves {
        // SAFETY: whatever had the number `to` is the launcher's, and is never used again.
        checked(unsafe { libc::dup2(from, to) })?;
    }
    Ok(())
}

fn set_limits(limits: &Rlimits, role: Role) -> io::Result<()> {
    let wanted = [
        (libc::RLIMIT_CORE, Some(0)),
        (libc::RLIMIT_CPU, limits.cpu_seconds),
        (libc::RLIMIT_FSIZE, limits.file_size),
        (libc::RLIMIT_STACK, limits.stack),
        (libc::RLIMIT_DATA, limits.data),
        (libc::RLIMIT_NOFILE, (role != Role::Tool).then_some(MAX_OPEN_FILES)),
    ];
    for (resource, value) in wanted {
        let Some(value) = value else { continue };
        let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
        // SAFETY: both calls are given a live `rlimit`.
        unsafe {
            checked(libc::getrlimit(resource, &mut limit))?;
            // Larger values overflow inside the kernel.
            limit.rlim_cur = limit.rlim_max.min(value.min(1 << 46) as _);
            // Contestants do raise their own stack limit, and the memory limit covers it.
            if resource != libc::RLIMIT_STACK {
                limit.rlim_max = limit.rlim_cur;
            }
            checked(libc::setrlimit(resource, &limit))?;
        }
    }
    Ok(())
}

/// Whether the stack may grow to any usual memory limit.
pub(super) fn has_large_stack() -> bool {
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: the call is given a live `rlimit`.
    unsafe { libc::getrlimit(libc::RLIMIT_STACK, &mut limit) == 0 && limit.rlim_max >= 1 << 30 }
}
