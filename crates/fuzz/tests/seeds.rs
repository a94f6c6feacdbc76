//! Keeps the targets working, and mended faults mended.

use jurykit_fuzz::TARGETS;

#[test]
fn every_target_passes_its_seeds_and_the_inputs_that_once_broke_it() {
    for target in TARGETS {
        let seeds = target.seeds();
        assert!(!seeds.is_empty(), "{} has no seeds", target.name);
        for seed in seeds {
            let passed = std::panic::catch_unwind(|| (target.run)(&seed)).is_ok();
            assert!(passed, "{} fails on:\n{}", target.name, String::from_utf8_lossy(&seed));
        }
    }
}
