//! The real system calls that the server makes for itself.

use super::linux::{self, PAGE, call_number as number};
use crate::kernel::call;

/// A range of addresses.
#[derive(Clone, Copy, PartialEq)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn new(start: usize, length: usize) -> Span {
        Span { start, end: start.saturating_add(length) }
    }

    /// The whole pages that it touches.
    pub fn in_pages(self) -> Span {
        Span { start: self.start / PAGE * PAGE, end: self.end.next_multiple_of(PAGE) }
    }

    pub fn length(self) -> usize {
        self.end - self.start
    }

    pub fn holds(self, address: usize) -> bool {
        self.start <= address && address < self.end
    }
}

#[derive(Clone, Copy)]
pub enum Access {
    None = 0,
    Read = 1,
    ReadAndWrite = 3,
    ReadAndRun = 5,
}

/// Sets what may be done to some of the program's pages. Returns whether that worked.
pub fn protect(pages: Span, access: Access) -> bool {
    // SAFETY: no memory changes. A refused access by the program is a signal, which we handle. The
    // server itself touches the program's memory only through `Memory`, which knows its state.
    unsafe { call(number::MPROTECT, [pages.start, pages.length(), access as usize]) == 0 }
}

/// Makes it a fault to read the time with no system call: by `clock_code`, or by `rdtsc`. Returns
/// whether that worked. If not, nothing has changed.
pub fn hide_clocks(clock_code: Span) -> bool {
    if !protect(clock_code, Access::None) {
        return false;
    }
    let is_hidden = set_cycle_counter(linux::TSC_FAULTS);
    if !is_hidden {
        show_clocks(clock_code);
    }
    is_hidden
}

pub fn show_clocks(clock_code: Span) {
    assert!(protect(clock_code, Access::ReadAndRun));
    set_cycle_counter(linux::TSC_ALLOWED);
}

fn set_cycle_counter(mode: usize) -> bool {
    // SAFETY: touches no memory.
    unsafe { call(number::PRCTL, [linux::PR_SET_TSC, mode]) == 0 }
}

/// New zeroed pages, at `hint` if it is free.
pub fn map(hint: usize, length: usize) -> Option<usize> {
    let flags = linux::MAP_PRIVATE | linux::MAP_ANONYMOUS | linux::MAP_NORESERVE;
    let access = Access::ReadAndWrite as usize;
    // SAFETY: without `MAP_FIXED`, nothing that exists is replaced.
    let address = unsafe { call(number::MMAP, [hint, length, access, flags, usize::MAX]) };
    usize::try_from(address).ok()
}

/// Hands out the server's own memory. It lies far from the program's, and each piece far from the
/// next, so that no write that runs off an array of the program reaches it.
pub struct Allocator {
    next: usize,
}

impl Allocator {
    const FIRST: usize = 1 << 45;
    const SPACING: usize = 1 << 36;

    pub fn new() -> Allocator {
        Allocator { next: Self::FIRST }
    }

    /// Room for `count` items, which takes no memory until it is used.
    pub fn zeroed<T: Zeroable>(&mut self, count: usize) -> &'static mut [T] {
        self.next += Self::SPACING;
        let address = map(self.next, count * size_of::<T>()).unwrap();
        // SAFETY: the pages are new, are never unmapped, and hold valid items.
        unsafe { core::slice::from_raw_parts_mut(address as *mut T, count) }
    }
}

/// # Safety
/// All zeros must be a valid value.
pub unsafe trait Zeroable {}

// SAFETY: all of these are made of integers.
unsafe impl Zeroable for u8 {}
unsafe impl Zeroable for u64 {}
unsafe impl Zeroable for Span {}
unsafe impl<T: Zeroable, const N: usize> Zeroable for [T; N] {}

/// The CPU time of this process, over all its cases.
pub fn cpu_nanos() -> u64 {
    let mut time = [0u64; 2];
    // SAFETY: `time` is laid out as a `timespec`.
    unsafe { call(number::CLOCK_GETTIME, [linux::CLOCK_THREAD_CPUTIME, &raw mut time as usize]) };
    time[0] * 1_000_000_000 + time[1]
}

/// The most bytes that have been resident.
pub fn peak_memory() -> usize {
    let mut usage = [0usize; 18];
    // SAFETY: `usage` is as large as an `rusage`.
    unsafe { call(number::GETRUSAGE, [0, &raw mut usage as usize]) };
    usage[4] * 1024
}

/// Reads from the worker. The server ends if the worker has gone.
pub fn receive(room: &mut [u8]) -> usize {
    // SAFETY: the call writes at most `room.len()` bytes.
    let count = unsafe { call(number::READ, [0, room.as_mut_ptr() as usize, room.len()]) };
    assert!(count > 0);
    count as usize
}

/// Writes to the worker.
pub fn send(mut bytes: &[u8]) {
    while !bytes.is_empty() {
        // SAFETY: the call only reads.
        let count = unsafe { call(number::WRITE, [1, bytes.as_ptr() as usize, bytes.len()]) };
        assert!(count > 0);
        bytes = &bytes[count as usize..];
    }
}
