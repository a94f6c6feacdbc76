//! The numbers of Linux on x86-64.

pub const PAGE: usize = 4096;

pub mod call_number {
    pub const READ: usize = 0;
    pub const WRITE: usize = 1;
    pub const OPEN: usize = 2;
    pub const CLOSE: usize = 3;
    pub const FSTAT: usize = 5;
    pub const POLL: usize = 7;
    pub const LSEEK: usize = 8;
    pub const MMAP: usize = 9;
    pub const MPROTECT: usize = 10;
    pub const MUNMAP: usize = 11;
    pub const BRK: usize = 12;
    pub const SIGACTION: usize = 13;
    pub const SIGPROCMASK: usize = 14;
    pub const SIGRETURN: usize = 15;
    pub const IOCTL: usize = 16;
    pub const READV: usize = 19;
    pub const WRITEV: usize = 20;
    pub const ACCESS: usize = 21;
    pub const MREMAP: usize = 25;
    pub const MINCORE: usize = 27;
    pub const DUP2: usize = 33;
    pub const SETITIMER: usize = 38;
    pub const GETPID: usize = 39;
    pub const FCNTL: usize = 72;
    pub const GETTIMEOFDAY: usize = 96;
    pub const GETRUSAGE: usize = 98;
    pub const SYSINFO: usize = 99;
    pub const SIGALTSTACK: usize = 131;
    pub const PRCTL: usize = 157;
    pub const GETTID: usize = 186;
    pub const TIME: usize = 201;
    pub const FUTEX: usize = 202;
    pub const CLOCK_GETTIME: usize = 228;
    pub const EXIT_GROUP: usize = 231;
    pub const TGKILL: usize = 234;
    pub const OPENAT: usize = 257;
    pub const FSTATAT: usize = 262;
    pub const DUP3: usize = 292;
    pub const PRLIMIT: usize = 302;
    pub const GETRANDOM: usize = 318;
    pub const STATX: usize = 332;
}

pub mod signal {
    pub const ILL: usize = 4;
    pub const TRAP: usize = 5;
    pub const ABRT: usize = 6;
    pub const BUS: usize = 7;
    pub const FPE: usize = 8;
    pub const SEGV: usize = 11;
    pub const PIPE: usize = 13;
    pub const PROF: usize = 27;
    pub const SYS: usize = 31;
}

/// As calls return them.
pub mod error {
    pub const NO_ENTRY: isize = -2;
    pub const BAD_DESCRIPTOR: isize = -9;
    pub const NO_MEMORY: isize = -12;
    pub const NO_ACCESS: isize = -13;
    pub const INVALID: isize = -22;
    pub const NOT_A_TERMINAL: isize = -25;
    pub const NOT_SEEKABLE: isize = -29;
    pub const NO_SUCH_CALL: isize = -38;
}

pub const MAP_PRIVATE: usize = 0x2;
pub const MAP_FIXED: usize = 0x10;
pub const MAP_ANONYMOUS: usize = 0x20;
pub const MAP_NORESERVE: usize = 0x4000;
pub const MAP_POPULATE: usize = 0x8000;
pub const CLOCK_PROCESS_CPUTIME: usize = 2;
pub const CLOCK_THREAD_CPUTIME: usize = 3;
pub const RLIMIT_STACK: usize = 3;
pub const PR_SET_TSC: usize = 26;
pub const TSC_ALLOWED: usize = 1;
pub const TSC_FAULTS: usize = 2;
