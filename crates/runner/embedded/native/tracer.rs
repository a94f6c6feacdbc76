//! What a traced build calls at each branch and comparison. `src/trace.rs` describes the file that
//! it writes when the program ends.
//!
//! GCC, clang and rustc all know these names, from `-fsanitize-coverage`. Threads may lose each
//! other's counts, which only blurs a hint.

use core::arch::naked_asm;
use core::ffi::c_long;
use core::sync::atomic::Ordering::Relaxed;
use core::sync::atomic::{AtomicI64, AtomicU32, AtomicUsize};

const BRANCHES: usize = 4096;
const COMPARISONS: usize = 1024;
const RECORDS_IN_A_WRITE: usize = 256;

#[cfg(target_arch = "x86_64")]
const OPENAT: c_long = 257;
#[cfg(target_arch = "aarch64")]
const OPENAT: c_long = 56;
const WORKING_FOLDER: c_long = -100;
const CREATE_FOR_WRITING: c_long = 0o101;

struct Comparison {
    /// One more than the least distance, so that 0 can stand for a comparison never made.
    closest: AtomicI64,
    last_gap: AtomicI64,
}

static COUNTS: [AtomicU32; BRANCHES] = [const { AtomicU32::new(0) }; _];
static GAPS: [Comparison; COMPARISONS] =
    [const { Comparison { closest: AtomicI64::new(0), last_gap: AtomicI64::new(0) } }; _];
static PREVIOUS_BLOCK: AtomicUsize = AtomicUsize::new(0);

#[used]
#[unsafe(link_section = ".fini_array")]
static AT_EXIT: extern "C" fn() = write_trace;

unsafe extern "C" {
    /// A restore server must see these calls, so they do not go through `kernel`.
    fn syscall(number: c_long, ...) -> c_long;
}

/// A hash of a place in the code, wherever the program has been loaded.
fn site(address: usize) -> usize {
    const ODD: usize = 0x9E37_79B9_7F4A_7C15;
    address.wrapping_sub(&raw const COUNTS as usize).wrapping_mul(ODD) >> 40
}

extern "C" fn enter_block(_: u64, _: u64, address: usize) {
    let block = site(address);
    let count = &COUNTS[(block ^ PREVIOUS_BLOCK.load(Relaxed)) % BRANCHES];
    count.store(count.load(Relaxed).wrapping_add(1), Relaxed);
    // Halved, so that the way back is another branch, and a loop on one block is not branch 0.
    PREVIOUS_BLOCK.store(block / 2, Relaxed);
}

extern "C" fn compare<T: Into<i64>>(left: T, right: T, address: usize) {
    let gap = left.into().saturating_sub(right.into());
    let comparison = &GAPS[site(address) % COMPARISONS];
    let distance = gap.saturating_abs().saturating_add(1);
    let closest = comparison.closest.load(Relaxed);
    if closest == 0 || distance < closest {
        comparison.closest.store(distance, Relaxed);
    }
    comparison.last_gap.store(gap, Relaxed);
}

extern "C" fn ignore() {}

/// Each hook passes on its own arguments, and the address that it was called from as the third.
macro_rules! hooks {
    ($($name:ident => $handler:path,)*) => {$(
        #[unsafe(naked)]
        #[unsafe(no_mangle)]
        extern "C" fn $name() {
            #[cfg(target_arch = "x86_64")]
            naked_asm!("mov rdx, [rsp]", "jmp {}", sym $handler);
            #[cfg(target_arch = "aarch64")]
            naked_asm!("mov x2, x30", "b {}", sym $handler);
        }
    )*};
}

hooks! {
    __sanitizer_cov_trace_pc => enter_block,
    __sanitizer_cov_trace_cmp1 => compare::<u8>,
    __sanitizer_cov_trace_cmp2 => compare::<i16>,
    __sanitizer_cov_trace_cmp4 => compare::<i32>,
    __sanitizer_cov_trace_cmp8 => compare::<i64>,
    __sanitizer_cov_trace_const_cmp1 => compare::<u8>,
    __sanitizer_cov_trace_const_cmp2 => compare::<i16>,
    __sanitizer_cov_trace_const_cmp4 => compare::<i32>,
    __sanitizer_cov_trace_const_cmp8 => compare::<i64>,
    __sanitizer_cov_trace_cmpf => ignore,
    __sanitizer_cov_trace_cmpd => ignore,
    __sanitizer_cov_trace_switch => ignore,
}

extern "C" fn write_trace() {
    // SAFETY: the name ends with a zero.
    let file =
        unsafe { syscall(OPENAT, WORKING_FOLDER, c".trace".as_ptr(), CREATE_FOR_WRITING, 0o600) };
    let mut records = [[0_i64; 3]; RECORDS_IN_A_WRITE];
    let mut length = 0;
    let write = |records: &[[i64; 3]]| {
        let number = crate::kernel::number::WRITE as c_long;
        // SAFETY: the call only reads the records.
        unsafe { syscall(number, file, records.as_ptr(), size_of_val(records)) };
    };
    let mut add = |record: [i64; 3]| {
        records[length] = record;
        length += 1;
        if length == RECORDS_IN_A_WRITE {
            write(&records);
            length = 0;
        }
    };
    for (site, count) in (0..).zip(&COUNTS) {
        if let count @ 1.. = count.load(Relaxed) {
            add([site, count.into(), 0]);
        }
    }
    for (site, comparison) in (BRANCHES as i64..).zip(&GAPS) {
        if let closest @ 1.. = comparison.closest.load(Relaxed) {
            add([site, closest - 1, comparison.last_gap.load(Relaxed)]);
        }
    }
    write(&records[..length]);
}
