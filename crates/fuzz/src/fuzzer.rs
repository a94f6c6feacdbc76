//! libFuzzer, on the target that `FUZZ_TARGET` names.
//!
//! Without that variable it writes each target's seeds to `seeds/NAME` in the working folder.

#![no_main]

use std::path::Path;
use std::sync::LazyLock;
use std::{env, fs, process};

use jurykit_fuzz::{TARGETS, Target};

const VARIABLE: &str = "FUZZ_TARGET";

static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    let name = env::var(VARIABLE).unwrap();
    TARGETS.iter().find(|target| target.name == name).expect("no target has this name")
});

fn write_seeds() {
    for target in TARGETS {
        let folder = Path::new("seeds").join(target.name);
        fs::create_dir_all(&folder).unwrap();
        for (number, seed) in target.seeds().iter().enumerate() {
            fs::write(folder.join(number.to_string()), seed).unwrap();
        }
    }
}

fn start() {
    if env::var_os(VARIABLE).is_none() {
        write_seeds();
        process::exit(0);
    }
}

libfuzzer_sys::fuzz_target!(init: start(), |bytes: &[u8]| (TARGET.run)(bytes));
