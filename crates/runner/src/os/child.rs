//! What a child of the launcher does between `fork` and `exec`.

use super::channel::{Channel, Report};
use super::{Launch, Role, SERVER_DESCRIPTORS, checked, limits, platform};
use std::convert::Infallible;
use std::ffi::{CString, OsStr};
use std::os::fd::{AsFd, AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::time::Duration;
use std::{collections::BTreeMap, env, io, process, ptr, thread};

/// Files wait from here up while the low numbers are given out.
const PARKING: i32 = SERVER_DESCRIPTORS[1] + 1;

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
    limits::set(&launch.rlimits, launch.role)?;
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
    // This call's word for a number above the limit on open files names no cause.
    rustix::io::fcntl_dupfd_cloexec(file, PARKING).map_err(|error| match error {
        rustix::io::Errno::INVAL => rustix::io::Errno::MFILE.into(),
        other => other.into(),
    })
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
