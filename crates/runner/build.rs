//! Compiles the servers that are linked into users' native programs.
//!
//! Doing it now means that a machine needs no compiler but the one for the user's language.

use std::{env, fs, path::Path, process::Command};

const FOLDER: &str = "embedded/native";

fn main() {
    println!("cargo::rerun-if-changed={FOLDER}");
    compile("servers", &[]);
    compile("servers_with_tracer", &["--cfg=traced"]);
}

fn compile(name: &str, flags: &[&str]) {
    let variable = |name| env::var(name).expect("cargo sets this for build scripts");
    let object = Path::new(&variable("OUT_DIR")).join(format!("{name}.o"));
    let supported = variable("CARGO_CFG_TARGET_OS") == "linux"
        && ["x86_64", "aarch64"].contains(&&*variable("CARGO_CFG_TARGET_ARCH"));
    if !supported {
        return fs::write(object, []).expect("OUT_DIR is writable");
    }
    // Optimised as a whole, the object holds all that it needs of `core`. Rustc does that only on
    // its way to a library, so one is asked for too.
    let status = Command::new(variable("RUSTC"))
        .args(["--edition=2024", "--crate-name", name, "--crate-type=staticlib"])
        .args(["--emit=obj,link", "-O", "-Clto", "-Cpanic=abort", "-Ccodegen-units=1"])
        .args(["-Crelocation-model=pic", "--target", &variable("TARGET")])
        .args(flags)
        .args(["--out-dir", &variable("OUT_DIR"), &format!("{FOLDER}/main.rs")])
        .status();
    assert!(status.is_ok_and(|status| status.success()), "cannot compile {FOLDER}");
}
