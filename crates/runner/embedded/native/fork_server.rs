//! The fork server. `src/run/forked.rs` describes the protocol.

use crate::arguments::{self, Arguments};
use crate::kernel::{call, number};

const CHANNEL: usize = 32;
const PID_FILE: usize = 33;
const CASE_ENDED: i64 = 4;

unsafe extern "C" {
    /// The C library's own fork, which keeps its record of the thread's id true.
    safe fn __fork() -> i32;
}

/// Returns only in a child, which is then one case.
pub fn serve(arguments: Arguments) {
    // With these free, a child receives its files under the right numbers.
    (0..3).for_each(close);
    loop {
        match __fork() {
            0 => return become_case(arguments),
            pid => report_end(pid),
        }
    }
}

fn report_end(pid: i32) {
    assert!(pid > 0);
    let mut status = 0i32;
    let mut usage = [0i64; 18];
    let wait = [pid as usize, &raw mut status as usize, 0, &raw mut usage as usize];
    // SAFETY: each call is given live values, and `usage` is as large as an `rusage`.
    unsafe {
        call(number::PWRITE, [PID_FILE, &raw const pid as usize, size_of_val(&pid)]);
        assert!(call(number::WAIT4, wait) > 0);
    }
    let [user, user_micros, system, system_micros, peak_kib, ..] = usage;
    let micros = (user + system) * 1_000_000 + user_micros + system_micros;
    let report = [CASE_ENDED, status.into(), micros, peak_kib * 1024];
    let size = size_of_val(&report);
    // SAFETY: the call only reads the report.
    let written = unsafe { call(number::WRITE, [CHANNEL, &raw const report as usize, size]) };
    assert!(written == size as isize);
}

/// Receives a case's files and arguments.
fn become_case(arguments: Arguments) {
    let mut words = [0u8; arguments::MAX_BYTES];
    let mut control = [0usize; 20];
    let part = [&raw mut words as usize, words.len()];
    let mut header =
        [0, 0, &raw const part as usize, 1, &raw mut control as usize, size_of_val(&control), 0];
    // SAFETY: `header` is laid out as a `msghdr`, and what it points at is alive.
    let length = unsafe { call(number::RECVMSG, [CHANNEL, &raw mut header as usize]) };
    assert!(length > 0);
    close(CHANNEL);
    close(PID_FILE);
    arguments.replace(&words[..length as usize]);
}

fn close(descriptor: usize) {
    // SAFETY: touches no memory.
    unsafe { call(number::CLOSE, [descriptor]) };
}
