//! Compiles the fork server that is linked into users' native programs.
//!
//! Doing it now means that a machine needs no compiler but the one for the user's language.

use std::{env, fs, path::Path, process::Command};

const SOURCE: &str = "embedded/fork_server.rs";

fn main() {
    println!("cargo::rerun-if-changed={SOURCE}");
    let variable = |name| env::var(name).expect("cargo sets this for build scripts");
    let object = Path::new(&variable("OUT_DIR")).join("fork_server.o");
    let supported = variable("CARGO_CFG_TARGET_OS") == "linux"
        && ["x86_64", "aarch64"].contains(&&*variable("CARGO_CFG_TARGET_ARCH"));
    if !supported {
        return fs::write(object, []).expect("OUT_DIR is writable");
    }
    let status = Command::new(variable("RUSTC"))
        .args(["--edition=2024", "--crate-type=lib", "--emit=obj", "-O"])
        .args(["-Cpanic=abort", "-Ccodegen-units=1", "-Crelocation-model=pic"])
        .args(["--target", &variable("TARGET"), SOURCE, "-o"])
        .arg(object)
        .status();
    assert!(status.is_ok_and(|status| status.success()), "cannot compile {SOURCE}");
}
