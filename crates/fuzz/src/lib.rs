//! A fuzz target for each parser of jurykit. `scripts/fuzz` runs them. Internal to jurykit.
//!
//! A target takes any bytes, and panics if it finds a fault. It runs no program, and writes only in
//! a temporary folder of its own.

mod checkout;
mod parts;
mod targets;

use targets::{libraries, packages, problems, results, runs, sources, specs, statements, text};

/// One way to give bytes to a parser.
pub struct Target {
    /// What `scripts/fuzz` calls it.
    pub name: &'static str,
    /// Tries one input.
    pub run: fn(&[u8]),
    seeds: fn() -> Vec<Vec<u8>>,
}

/// Every target. One whose seeds are `Vec::new` has them all in its folder under `inputs`.
pub const TARGETS: &[Target] = &[
    Target { name: "spec", run: specs::spec, seeds: specs::spec_seeds },
    Target { name: "generate", run: specs::generate, seeds: specs::generate_seeds },
    Target { name: "filter", run: specs::filter, seeds: specs::filter_seeds },
    Target { name: "output-spec", run: specs::output, seeds: specs::output_seeds },
    Target { name: "infer", run: specs::infer, seeds: specs::infer_seeds },
    Target { name: "pattern", run: libraries::pattern, seeds: libraries::pattern_seeds },
    Target { name: "reader", run: libraries::reader, seeds: libraries::reader_seeds },
    Target { name: "standard", run: libraries::standard, seeds: libraries::standard_seeds },
    Target { name: "ruling", run: runs::ruling, seeds: runs::ruling_seeds },
    Target { name: "probes", run: runs::probes, seeds: runs::probes_seeds },
    Target { name: "trace", run: runs::trace, seeds: runs::trace_seeds },
    Target { name: "decode", run: text::decode, seeds: text::decode_seeds },
    Target { name: "setting", run: text::setting, seeds: text::setting_seeds },
    Target { name: "difference", run: results::difference, seeds: results::difference_seeds },
    Target { name: "results", run: results::saved, seeds: results::saved_seeds },
    Target { name: "problem", run: problems::problem, seeds: problems::problem_seeds },
    Target { name: "output-name", run: problems::output_name, seeds: problems::output_name_seeds },
    Target { name: "statement", run: statements::statement, seeds: statements::statement_seeds },
    Target { name: "dialogue", run: statements::dialogue, seeds: statements::dialogue_seeds },
    Target { name: "kattis", run: packages::folder, seeds: Vec::new },
    Target { name: "polygon", run: packages::folder, seeds: Vec::new },
    Target { name: "tps", run: packages::folder, seeds: Vec::new },
    Target { name: "cms", run: packages::folder, seeds: Vec::new },
    Target { name: "plain", run: packages::folder, seeds: Vec::new },
    Target { name: "zip", run: packages::zip, seeds: packages::zip_seeds },
    Target { name: "program", run: sources::program, seeds: Vec::new },
    Target { name: "source", run: sources::source, seeds: sources::source_seeds },
    Target { name: "mutation", run: sources::mutation, seeds: sources::source_seeds },
];

impl Target {
    /// The inputs that fuzzing starts from: the target's own, and the files in `inputs/NAME`.
    pub fn seeds(&self) -> Vec<Vec<u8>> {
        let kept = checkout::files(&format!("crates/fuzz/inputs/{}", self.name), &[""]);
        [(self.seeds)(), kept].concat()
    }
}
