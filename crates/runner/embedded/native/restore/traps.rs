//! Taking control of the program: each of its system calls and faults becomes a signal.

use super::calls::Call;
use super::linux::{call_number as number, signal};
use super::memory::mix;
use crate::kernel::{call, door};

/// How often a running case is interrupted, to see how much CPU time it has used.
const TICK_MICROS: usize = 10_000;
const SIGNALS: [usize; 7] =
    [signal::SYS, signal::SEGV, signal::PROF, signal::FPE, signal::ILL, signal::BUS, signal::TRAP];
/// Room for the floating-point and vector registers of any processor.
const MAX_VECTOR_WORDS: usize = 2048;

pub type Handler = extern "C" fn(i32, usize, &mut Context);

/// The program's state when a signal came, as the kernel lays out a `ucontext_t`. The program goes
/// on from whatever is here when the handler returns.
#[repr(C)]
pub struct Context {
    _flags_and_link: [usize; 2],
    /// Where the handler's stack starts.
    pub own_stack: usize,
    _own_stack_flags_and_size: [usize; 2],
    /// The general registers, the instruction pointer and the flags.
    registers: [u64; 18],
    _segments: u64,
    fault_code: u64,
    trap_number: u64,
    _old_mask: u64,
    fault_address: usize,
    vector_registers: *mut u64,
}

// Places among `registers`.
const R8: usize = 0;
const R9: usize = 1;
const R10: usize = 2;
const RDI: usize = 8;
const RSI: usize = 9;
const RDX: usize = 12;
const RAX: usize = 13;

impl Context {
    /// The system call that has trapped.
    pub fn call(&self) -> Call {
        let value = |register: usize| self.registers[register] as usize;
        Call { number: value(RAX), arguments: [RDI, RSI, RDX, R10, R8, R9].map(value) }
    }

    pub fn set_result(&mut self, result: isize) {
        self.registers[RAX] = result as u64;
    }

    /// The address of a page fault, and whether it was a write.
    pub fn page_fault(&self) -> Option<(usize, bool)> {
        const PAGE_FAULT: u64 = 14;
        const BY_WRITE: u64 = 2;
        let is_write = self.fault_code & BY_WRITE != 0;
        (self.trap_number == PAGE_FAULT).then_some((self.fault_address, is_write))
    }

    pub fn fingerprint(&self) -> u64 {
        mix(0, &self.registers)
    }

    /// With them are the rounding modes, which programs do leave changed.
    fn vector_registers(&mut self) -> &mut [u64] {
        const LEGACY_BYTES: usize = 512;
        const NOTE_AT: usize = 464;
        const IS_EXTENDED: u32 = 0x4650_5853;
        // SAFETY: the kernel has saved at least the legacy area. A note in it gives the whole size.
        unsafe {
            let [magic, _, _, _, size] =
                *self.vector_registers.byte_add(NOTE_AT).cast::<[u32; 5]>();
            let bytes = if magic == IS_EXTENDED { size as usize } else { LEGACY_BYTES };
            core::slice::from_raw_parts_mut(self.vector_registers, bytes / size_of::<u64>())
        }
    }
}

/// The registers at a snapshot.
pub struct Registers {
    general: [u64; 18],
    vector: &'static mut [u64],
}

impl Registers {
    pub fn new(allocator: &mut super::system::Allocator) -> Registers {
        Registers { general: [0; _], vector: allocator.zeroed(MAX_VECTOR_WORDS) }
    }

    pub fn snapshot(&mut self, context: &mut Context) {
        self.general = context.registers;
        let vector = context.vector_registers();
        self.vector[..vector.len()].copy_from_slice(vector);
    }

    pub fn restore(&self, context: &mut Context) {
        context.registers = self.general;
        let vector = context.vector_registers();
        vector.copy_from_slice(&self.vector[..vector.len()]);
    }
}

/// Where a handler returns to.
#[unsafe(naked)]
extern "C" fn return_from_signal() {
    core::arch::naked_asm!("mov eax, {}", "jmp {}", const number::SIGRETURN, sym door)
}

/// From here on, `handler` gets every signal and every system call, on a stack of its own. It is
/// never interrupted itself.
///
/// # Safety
/// Nothing else may use the end of `stack`, for as long as the process lives.
pub unsafe fn install(handler: Handler, stack: *mut [u64]) {
    const WITH_CONTEXT: usize = 0x4;
    const WITH_RETURN: usize = 0x0400_0000;
    const ON_OWN_STACK: usize = 0x0800_0000;
    const ALL_SIGNALS: usize = usize::MAX;
    const CPU_TIMER: usize = 2;
    const DISPATCH_CALLS: usize = 59;
    const DOOR_BYTES: usize = 3;
    let stack = [stack.addr(), 0, stack.len() * size_of::<u64>()];
    let flags = WITH_CONTEXT | WITH_RETURN | ON_OWN_STACK;
    let action = [handler as usize, flags, return_from_signal as *const () as usize, ALL_SIGNALS];
    let timer = [0, TICK_MICROS, 0, TICK_MICROS];
    // SAFETY: the arrays are laid out as the kernel's structures, and the calls only read them.
    unsafe {
        assert!(call(number::SIGALTSTACK, [&raw const stack as usize]) == 0);
        for signal in SIGNALS {
            let setting = [signal, &raw const action as usize, 0, size_of_val(&ALL_SIGNALS)];
            assert!(call(number::SIGACTION, setting) == 0);
        }
        assert!(call(number::SETITIMER, [CPU_TIMER, &raw const timer as usize]) == 0);
        assert!(
            call(number::PRCTL, [DISPATCH_CALLS, 1, door as *const () as usize, DOOR_BYTES]) == 0
        );
    }
}

/// Makes a system call that traps, as the program's own do.
pub fn trap(number: usize) {
    // SAFETY: the kernel does not make the call, and the handler keeps the usual registers.
    unsafe {
        core::arch::asm!("syscall", inlateout("rax") number => _, lateout("rcx") _, lateout("r11") _);
    }
}
