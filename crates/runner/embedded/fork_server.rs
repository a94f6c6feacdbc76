//! The fork server of C, C++ and Rust programs; `src/run/warm.rs` describes the protocol.
//!
//! It runs before the program's constructors, and returns only in a child. System calls are
//! made directly, because programs do define their own `read`, `write` and `close`.

#![no_std]

use core::arch::asm;

const SERVER_NAME: &[u8] = b"fork-server\0";
const CHANNEL: usize = 32;
const PID_FILE: usize = 33;
const CASE_ENDED: i64 = 4;
const REQUEST_BYTES: usize = 2048;

#[cfg(target_arch = "x86_64")]
mod call {
    pub const WRITE: usize = 1;
    pub const CLOSE: usize = 3;
    pub const PWRITE: usize = 18;
    pub const RECVMSG: usize = 47;
    pub const WAIT4: usize = 61;
    pub const EXIT: usize = 231;
}

#[cfg(target_arch = "aarch64")]
mod call {
    pub const WRITE: usize = 64;
    pub const CLOSE: usize = 57;
    pub const PWRITE: usize = 68;
    pub const RECVMSG: usize = 212;
    pub const WAIT4: usize = 260;
    pub const EXIT: usize = 94;
}

unsafe extern "C" {
    /// The C library's own fork, which keeps its record of the thread's id true.
    fn __fork() -> i32;
}

#[used]
#[unsafe(link_section = ".init_array.00001")]
static START: unsafe extern "C" fn(i32, *mut *const u8) = start;

unsafe extern "C" fn start(argc: i32, argv: *mut *const u8) {
    // SAFETY: glibc passes constructors the real `argv`, whose strings end in NUL, where the
    // comparison stops at the latest.
    unsafe {
        if argc > 0
            && SERVER_NAME
                .iter()
                .enumerate()
                .all(|(i, &b)| *(*argv).add(i) == b)
        {
            serve(argc as usize, argv);
        }
    }
}

unsafe fn serve(argc: usize, argv: *mut *const u8) {
    // SAFETY: each call is given buffers of the sizes that the kernel expects.
    unsafe {
        // With these free, a child receives its files under the right numbers.
        for descriptor in 0..3 {
            syscall(call::CLOSE, [descriptor, 0, 0, 0]);
        }
        loop {
            let pid = __fork();
            if pid == 0 {
                return become_case(argc, argv);
            }
            let mut status = 0i32;
            let mut usage = core::mem::MaybeUninit::<[i64; 18]>::uninit();
            syscall(call::PWRITE, [PID_FILE, &raw const pid as usize, 4, 0]);
            let wait = [
                pid as usize,
                &raw mut status as usize,
                0,
                usage.as_mut_ptr() as usize,
            ];
            insist(pid > 0 && syscall(call::WAIT4, wait) > 0);
            let [user, user_micros, system, system_micros, peak_kib, ..] = *usage.as_ptr();
            let micros = (user + system) * 1_000_000 + user_micros + system_micros;
            let report = [CASE_ENDED, status.into(), micros, peak_kib * 1024];
            insist(syscall(call::WRITE, [CHANNEL, report.as_ptr() as usize, 32, 0]) == 32);
        }
    }
}

/// Receives a case's files and arguments.
unsafe fn become_case(argc: usize, argv: *mut *const u8) {
    static mut REQUEST: [u8; REQUEST_BYTES] = [0; REQUEST_BYTES];
    let mut text = (&raw mut REQUEST).cast::<u8>();
    let mut control = core::mem::MaybeUninit::<[usize; 20]>::uninit();
    let part = [text as usize, REQUEST_BYTES];
    let mut header = [
        0,
        0,
        part.as_ptr() as usize,
        1,
        control.as_mut_ptr() as usize,
        160,
        0,
    ];
    // SAFETY: `header` is laid out as a `msghdr`. The request holds `argc` strings, each
    // ending in NUL.
    unsafe {
        insist(syscall(call::RECVMSG, [CHANNEL, header.as_mut_ptr() as usize, 0, 0]) > 0);
        syscall(call::CLOSE, [CHANNEL, 0, 0, 0]);
        syscall(call::CLOSE, [PID_FILE, 0, 0, 0]);
        for index in 0..argc {
            *argv.add(index) = text;
            // Volatile, or the loop would become a call of `strlen`.
            while text.read_volatile() != 0 {
                text = text.add(1);
            }
            text = text.add(1);
        }
    }
}

/// Exits unless all is well; the worker then starts the program the ordinary way.
fn insist(well: bool) {
    if !well {
        // SAFETY: exiting touches no memory.
        unsafe { syscall(call::EXIT, [1, 0, 0, 0]) };
    }
}

unsafe fn syscall(number: usize, [a, b, c, d]: [usize; 4]) -> isize {
    let result;
    // SAFETY: the kernel's calling convention; the caller vouches for the arguments.
    unsafe {
        #[cfg(target_arch = "x86_64")]
        asm!("syscall", inlateout("rax") number => result, in("rdi") a, in("rsi") b,
            in("rdx") c, in("r10") d, lateout("rcx") _, lateout("r11") _, options(nostack));
        #[cfg(target_arch = "aarch64")]
        asm!("svc 0", in("x8") number, inlateout("x0") a => result, in("x1") b,
            in("x2") c, in("x3") d, options(nostack));
    }
    result
}
