//! What the tests of all crates share. Internal to jurykit.

use std::env;
use std::io::{self, Write};

use proptest::test_runner::{Config, RngSeed};

/// Whether all these programs are on `PATH`. A missing one [skips](skip) the test.
pub fn has(tools: &[&str]) -> bool {
    let path = env::var_os("PATH").unwrap_or_default();
    for tool in tools {
        let is_installed = env::split_paths(&path).any(|folder| folder.join(tool).is_file());
        if !is_installed {
            skip(&format!("`{tool}` is not installed"));
            return false;
        }
    }
    true
}

/// Says why a test cannot run on this machine. In CI, it fails the test.
pub fn skip(reason: &str) {
    assert!(env::var_os("CI").is_none(), "{reason}");
    // This goes straight to the stream, since the test harness hides what a passing test prints.
    let _ = writeln!(io::stderr(), "skipped: {reason}");
}

/// Settings for a property test that tries the same `cases` in every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
