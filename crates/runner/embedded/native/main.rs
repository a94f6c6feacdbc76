//! What is linked into C, C++ and Rust programs, so that one process can serve many cases.
//!
//! It runs before the program's constructors, and does nothing unless the program is started under
//! the name of a server. It calls the kernel directly, because programs do define their own `read`,
//! `write` and `close`.

#![no_std]

mod arguments;
mod fork_server;
mod kernel;
#[cfg(target_arch = "x86_64")]
mod restore;
#[cfg(traced)]
mod tracer;

use arguments::Arguments;

#[used]
#[unsafe(link_section = ".init_array.00001")]
static START: unsafe extern "C" fn(i32, *mut *const u8) = start;

unsafe extern "C" fn start(count: i32, pointers: *mut *const u8) {
    // SAFETY: glibc passes constructors the real `argc` and `argv`.
    let arguments = unsafe { Arguments::new(count as usize, pointers) };
    if arguments.is_named(c"fork-server") {
        fork_server::serve(arguments);
    }
    #[cfg(target_arch = "x86_64")]
    if arguments.is_named(c"restore-server") {
        restore::serve(arguments);
    }
}

/// The worker notices that its server has gone, and starts the program in a slower way.
#[panic_handler]
fn exit_on_panic(_: &core::panic::PanicInfo) -> ! {
    kernel::exit()
}
