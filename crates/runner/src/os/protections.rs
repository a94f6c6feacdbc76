//! What this machine can enforce.

use super::limits::Ceilings;
use super::platform::{self, sample};

/// One of the means by which programs are contained.
#[derive(Clone, Debug)]
pub struct Protection {
    /// What the system calls it.
    pub name: &'static str,
    /// Whether this machine has it.
    pub available: bool,
    /// What it is for.
    pub guards: &'static str,
}

/// What this machine can enforce. Starts no program.
pub fn protections() -> Vec<Protection> {
    let protection = |name, available, guards| Protection { name, available, guards };
    let has_large_stack = Ceilings::inherited().stack.is_none_or(|bytes| bytes >= 1 << 30);
    vec![
        protection("Landlock", platform::has_landlock(), "reading and writing other files"),
        protection("seccomp", platform::has_seccomp(), "the network, signals and new processes"),
        protection(
            platform::MEASURED_BY,
            sample(std::process::id()).resident > 0,
            "memory use while a program runs",
        ),
        protection("stack limit", has_large_stack, "a stack as large as the memory limit"),
        protection(
            "seccomp listener",
            platform::can_have_gate(),
            "warm runs, which make `stress` many times faster, and the limit on threads",
        ),
    ]
}
