//! The program's `argv`, which each case sets anew.

use core::ffi::CStr;

/// The most bytes of one case's arguments.
pub const MAX_BYTES: usize = 2048;

/// The arguments' text. It is part of the program's own memory, as the real text would be.
static mut TEXT: [u8; MAX_BYTES] = [0; MAX_BYTES];

#[derive(Clone, Copy)]
pub struct Arguments {
    count: usize,
    pointers: *mut *const u8,
}

impl Arguments {
    /// # Safety
    /// These must be the process's own `argc` and `argv`.
    pub unsafe fn new(count: usize, pointers: *mut *const u8) -> Arguments {
        Arguments { count, pointers }
    }

    pub fn is_named(self, name: &CStr) -> bool {
        // SAFETY: `argv[0]` exists, and ends in NUL, where the comparison stops at the latest.
        let byte_at = |index| unsafe { *(*self.pointers).add(index) };
        let mut wanted = name.to_bytes_with_nul().iter().enumerate();
        self.count > 0 && wanted.all(|(index, &byte)| byte_at(index) == byte)
    }

    #[cfg(target_arch = "x86_64")]
    pub fn pointers(self) -> *mut [*const u8] {
        core::ptr::slice_from_raw_parts_mut(self.pointers, self.count)
    }

    /// Where [`Arguments::replace`] puts the text.
    #[cfg(target_arch = "x86_64")]
    pub fn text_address() -> usize {
        &raw const TEXT as usize
    }

    /// Takes new arguments, each of which ends in NUL. A C `main` keeps the count that it had.
    pub fn replace(self, words: &[u8]) {
        // SAFETY: the process has one thread, and none of the program's code has run.
        let text = unsafe { &mut *(&raw mut TEXT) };
        text[..words.len()].copy_from_slice(words);
        let starts = text.split_inclusive(|&byte| byte == 0).map(<[u8]>::as_ptr);
        for (index, start) in starts.take(self.count).enumerate() {
            // SAFETY: `argv` has `count` places.
            unsafe { *self.pointers.add(index) = start };
        }
    }
}
