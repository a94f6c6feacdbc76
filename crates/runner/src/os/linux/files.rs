//! Which files a contained process can reach, by Landlock.

use crate::os::Role;
use landlock::{ABI, Access, AccessFs, AccessNet, Ruleset, RulesetError, Scope};
use landlock::{RulesetAttr, RulesetCreatedAttr, path_beneath_rules};
use std::ffi::OsString;
use std::io;

/// Not the whole of `/usr`: containers often keep a project in `/usr/src`.
#[rustfmt::skip]
const SYSTEM: &[&str] = &[
    "/bin", "/lib", "/lib64", "/nix/store",
    "/usr/bin", "/usr/lib", "/usr/lib64", "/usr/libexec", "/usr/include", "/usr/share",
    "/usr/local/bin", "/usr/local/lib", "/usr/local/lib64", "/usr/local/libexec", "/usr/local/include",
    "/etc/ld.so.cache", "/etc/localtime", "/etc/ssl/openssl.cnf",
    "/proc/cpuinfo", "/sys/devices/system/cpu",
    "/dev/zero", "/dev/random", "/dev/urandom",
];

pub(in crate::os) fn has_landlock() -> bool {
    const ASK_VERSION: usize = 1;
    // SAFETY: with this flag the call reads no memory.
    unsafe { libc::syscall(libc::SYS_landlock_create_ruleset, 0usize, 0usize, ASK_VERSION) > 0 }
}

/// Leaves the system and `readable` to read, and the working folder to write in. An older
/// kernel enforces as much of that as it knows.
pub(super) fn restrict(readable: &[OsString], role: Role) -> io::Result<()> {
    let abi = ABI::V6;
    let read = AccessFs::from_read(abi);
    let write = match role {
        Role::Tool => AccessFs::from_all(abi),
        Role::RestoreServer => read,
        // With plain files only, a scratch folder is always easy to measure and to empty.
        Role::Program | Role::ForkServer => {
            read | AccessFs::WriteFile
                | AccessFs::Truncate
                | AccessFs::MakeReg
                | AccessFs::RemoveFile
        }
    };
    let apply = || -> Result<_, RulesetError> {
        Ruleset::default()
            .handle_access(AccessFs::from_all(abi))?
            .handle_access(AccessNet::from_all(abi))?
            .scope(Scope::from_all(abi))?
            .create()?
            .add_rules(path_beneath_rules(SYSTEM, read))?
            .add_rules(path_beneath_rules(readable, read))?
            .add_rules(path_beneath_rules([".", "/dev/null"], write))?
            .restrict_self()
    };
    apply().map(drop).map_err(io::Error::other)
}
