//! System calls.

use core::arch::asm;

#[cfg(target_arch = "x86_64")]
pub mod number {
    pub const WRITE: usize = 1;
    pub const CLOSE: usize = 3;
    pub const PWRITE: usize = 18;
    pub const RECVMSG: usize = 47;
    pub const WAIT4: usize = 61;
    pub const EXIT_GROUP: usize = 231;
}

#[cfg(target_arch = "aarch64")]
pub mod number {
    pub const WRITE: usize = 64;
    pub const CLOSE: usize = 57;
    pub const PWRITE: usize = 68;
    pub const RECVMSG: usize = 212;
    pub const WAIT4: usize = 260;
    pub const EXIT_GROUP: usize = 94;
}

/// The one `syscall` instruction of all this code. In a restored program, every other one traps.
#[cfg(target_arch = "x86_64")]
#[unsafe(naked)]
pub unsafe extern "C" fn door() {
    core::arch::naked_asm!("syscall", "ret")
}

/// Returns the result, or an `errno` with its sign changed.
///
/// # Safety
/// The arguments must be what the kernel expects, and the call must break no rule of memory.
pub unsafe fn call<const N: usize>(number: usize, arguments: [usize; N]) -> isize {
    let [a, b, c, d, e, f] = core::array::from_fn(|index| *arguments.get(index).unwrap_or(&0));
    let result;
    // SAFETY: this is the kernel's calling convention, and the caller vouches for the rest.
    unsafe {
        #[cfg(target_arch = "x86_64")]
        asm!("call {}", sym door, inlateout("rax") number => result, in("rdi") a, in("rsi") b,
            in("rdx") c, in("r10") d, in("r8") e, in("r9") f, lateout("rcx") _, lateout("r11") _);
        #[cfg(target_arch = "aarch64")]
        asm!("svc 0", in("x8") number, inlateout("x0") a => result, in("x1") b, in("x2") c,
            in("x3") d, in("x4") e, in("x5") f, options(nostack));
    }
    result
}

pub fn exit() -> ! {
    loop {
        // SAFETY: exiting touches no memory.
        unsafe { call(number::EXIT_GROUP, [1]) };
    }
}
