//! The seccomp filter. It is assembled here because no crate's rules can notify a listener.

use super::syscalls::{ARCHITECTURE, HARMLESS, LEGACY};
use crate::os::{Launch, Role, checked};
use libc::{BPF_JEQ, BPF_JGE, BPF_JGT, BPF_JSET, c_long, sock_filter};
use std::io;
use std::os::fd::{FromRawFd, OwnedFd};

const ALLOW: u32 = libc::SECCOMP_RET_ALLOW;
const ASK: u32 = libc::SECCOMP_RET_USER_NOTIF;
const REFUSE: u32 = fail(libc::EPERM);
/// With this, a process has its own system calls sent to a signal handler. It gains no right by it.
const PR_SET_SYSCALL_USER_DISPATCH: i32 = 59;

/// Offsets in `seccomp_data`. Both supported architectures are little-endian.
const NUMBER: u32 = 0;
const CONVENTION: u32 = 4;

const fn low_half(argument: u32) -> u32 {
    16 + 8 * argument
}

const fn fail(errno: i32) -> u32 {
    libc::SECCOMP_RET_ERRNO | errno as u32
}

pub(in crate::os) fn has_seccomp() -> bool {
    let action = libc::SECCOMP_RET_KILL_PROCESS;
    // SAFETY: the call reads one live `u32`.
    let answer =
        unsafe { libc::syscall(libc::SYS_seccomp, libc::SECCOMP_GET_ACTION_AVAIL, 0, &action) };
    ARCHITECTURE.is_some() && answer == 0
}

/// Filters this process's system calls. A listener needs Linux 5.5, and no other above us;
/// a program can do without, but a fork server cannot.
pub(super) fn install(launch: &Launch) -> io::Result<Option<OwnedFd>> {
    let listener = if launch.role != Role::RestoreServer && listener_can_allow() {
        load(&assemble(launch, Listener::Present), libc::SECCOMP_FILTER_FLAG_NEW_LISTENER)
    } else {
        Err(io::ErrorKind::Unsupported.into())
    };
    match listener {
        // SAFETY: the kernel has just made this descriptor for us.
        Ok(listener) => Ok(Some(unsafe { OwnedFd::from_raw_fd(listener as i32) })),
        Err(error) if launch.role == Role::ForkServer => Err(error),
        Err(_) => load(&assemble(launch, Listener::Absent), 0).map(|_| None),
    }
}

/// Whether a filter can have a listener. Only trying shows that another has taken the one place,
/// as WSL and container managers do. A filter holds for its own thread alone, and goes with it.
pub(in crate::os) fn can_have_gate() -> bool {
    let try_listener = || {
        rustix::thread::set_no_new_privs(true)?;
        let listener = load(&[give(ALLOW)], libc::SECCOMP_FILTER_FLAG_NEW_LISTENER)?;
        // SAFETY: the kernel has just made this descriptor for us.
        io::Result::Ok(unsafe { OwnedFd::from_raw_fd(listener as i32) })
    };
    has_seccomp()
        && listener_can_allow()
        && std::thread::spawn(try_listener).join().is_ok_and(|listener| listener.is_ok())
}

fn listener_can_allow() -> bool {
    // SAFETY: all zeros is a valid `utsname`, and its strings end in NUL after the call too.
    let release = unsafe {
        let mut names: libc::utsname = std::mem::zeroed();
        libc::uname(&mut names);
        std::ffi::CStr::from_ptr(names.release.as_ptr()).to_string_lossy().into_owned()
    };
    release.split('.').map_while(|number| number.parse::<u32>().ok()).ge([5, 5])
}

fn load(code: &[sock_filter], flags: libc::c_ulong) -> io::Result<c_long> {
    let program = libc::sock_fprog { len: code.len() as u16, filter: code.as_ptr().cast_mut() };
    // SAFETY: the kernel only reads the program, which is alive.
    checked(unsafe {
        libc::syscall(libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER, flags, &program)
    })
}

/// Whether the gate is there to be asked about a call.
#[derive(PartialEq)]
enum Listener {
    Present,
    Absent,
}

fn assemble(launch: &Launch, listener: Listener) -> Vec<sock_filter> {
    let native = jump(BPF_JEQ, ARCHITECTURE.unwrap_or(0), 1, 0);
    let mut code =
        vec![read(CONVENTION), native, give(libc::SECCOMP_RET_KILL_PROCESS), read(NUMBER)];
    for (number, rule) in rules(launch, listener) {
        code.push(jump(BPF_JEQ, number as u32, 0, rule.len()));
        code.extend(rule);
    }
    code.extend(allow_list());
    code
}

/// The calls that need a closer look, each with the code that decides it.
fn rules(launch: &Launch, listener: Listener) -> Vec<(c_long, Vec<sock_filter>)> {
    use libc::{F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_GETFL, F_SETFD, F_SETFL};
    use libc::{FIOCLEX, FIONBIO, FIONCLEX, FIONREAD, SOCK_CLOEXEC, SOCK_NONBLOCK, SOCK_STREAM};
    let gated = listener == Listener::Present;
    let large_request = if gated { launch.large_request } else { None };
    let ask_or = |otherwise| if gated { ASK } else { otherwise };
    // The gate sees every signal, so that one from outside can be told from the program's own.
    let signal =
        if gated { vec![give(ASK)] } else { one_of(0, &[std::process::id() as i32], REFUSE) };
    let is_thread = jump(BPF_JSET, libc::CLONE_THREAD as u32, 0, 1);
    let streams = [0, SOCK_CLOEXEC, SOCK_CLOEXEC | SOCK_NONBLOCK].map(|flags| SOCK_STREAM | flags);
    let requests = [FIONREAD, FIONBIO, FIOCLEX, FIONCLEX].map(|request| request as i32);
    let is_restored = launch.role == Role::RestoreServer;
    let new_thread = if is_restored { REFUSE } else { ask_or(ALLOW) };
    let mut settings = vec![libc::PR_SET_NAME, libc::PR_GET_NAME];
    if is_restored {
        settings.extend([PR_SET_SYSCALL_USER_DISPATCH, libc::PR_SET_TSC]);
    }
    vec![
        (libc::SYS_mmap, large_mapping(large_request)),
        (
            libc::SYS_clone,
            vec![read(low_half(0)), is_thread, give(new_thread), give(ask_or(REFUSE))],
        ),
        (libc::SYS_kill, signal.clone()),
        (libc::SYS_tkill, signal.clone()),
        (libc::SYS_tgkill, signal),
        (libc::SYS_prlimit64, one_of(0, &[0], REFUSE)),
        (libc::SYS_prctl, one_of(0, &settings, fail(libc::EINVAL))),
        // F_SETOWN, for one, would send signals to others.
        (
            libc::SYS_fcntl,
            one_of(1, &[F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL], REFUSE),
        ),
        (libc::SYS_ioctl, one_of(1, &requests, fail(libc::ENOTTY))),
        // The JVM needs a pair. One of datagrams could send to any named socket.
        (libc::SYS_socketpair, one_of(1, &streams, REFUSE)),
        (libc::SYS_socket, vec![give(REFUSE)]),
    ]
}

/// Allows the harmless calls. It tests whole runs of numbers, since a long filter is slow to load.
///
/// Any other call fails as if the kernel lacked it, so that libraries fall back to an older one,
/// such as `clone` for `clone3`.
fn allow_list() -> Vec<sock_filter> {
    let mut numbers = [HARMLESS, LEGACY].concat();
    numbers.sort_unstable();
    let runs: Vec<_> = numbers.chunk_by(|a, b| a + 1 == *b).collect();
    let mut code = Vec::new();
    for (index, run) in runs.iter().enumerate() {
        let later = 2 * (runs.len() - 1 - index);
        code.push(jump(BPF_JGE, run[0] as u32, 0, later + 1));
        code.push(jump(BPF_JGT, run[run.len() - 1] as u32, 0, later + 1));
    }
    code.extend([give(fail(libc::ENOSYS)), give(ALLOW)]);
    code
}

/// Allows a call whose `argument` is one of `values`.
fn one_of(argument: u32, values: &[i32], otherwise: u32) -> Vec<sock_filter> {
    let tests = values.iter().enumerate();
    let tests = tests.map(|(index, &value)| jump(BPF_JEQ, value as u32, values.len() - index, 0));
    [read(low_half(argument))]
        .into_iter()
        .chain(tests)
        .chain([give(otherwise), give(ALLOW)])
        .collect()
}

/// Shows the gate each writable mapping of more than `size` bytes.
fn large_mapping(size: Option<u64>) -> Vec<sock_filter> {
    let Some(size) = size else {
        return vec![give(ALLOW)];
    };
    let high = (size >> 32) as u32;
    let low = size as u32;
    vec![
        read(low_half(2)),
        jump(BPF_JSET, libc::PROT_WRITE as u32, 0, 6),
        read(low_half(1) + 4),
        jump(BPF_JGT, high, 3, 0),
        jump(BPF_JEQ, high, 0, 3),
        read(low_half(1)),
        jump(BPF_JGT, low, 0, 1),
        give(ASK),
        give(ALLOW),
    ]
}

fn read(offset: u32) -> sock_filter {
    sock_filter {
        code: (libc::BPF_LD | libc::BPF_W | libc::BPF_ABS) as u16,
        jt: 0,
        jf: 0,
        k: offset,
    }
}

fn give(action: u32) -> sock_filter {
    sock_filter { code: libc::BPF_RET as u16, jt: 0, jf: 0, k: action }
}

/// Skips `if_so` instructions if the test holds, and `if_not` otherwise.
fn jump(test: u32, value: u32, if_so: usize, if_not: usize) -> sock_filter {
    let [jt, jf] = [if_so, if_not].map(|skip| u8::try_from(skip).expect("the filter is short"));
    sock_filter { code: (libc::BPF_JMP | test) as u16, jt, jf, k: value }
}
