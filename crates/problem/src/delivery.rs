//! How a contestant's outputs come about: by one run, by several, or ready made.

use crate::Result;
use crate::manifest::Manifest;
use crate::toml_file::TomlFile;

/// Every pass is a process of its own, and contests use two or three.
const MAX_PASSES: u32 = 100;

/// How a contestant's output for one test comes about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Delivery {
    /// The solution runs once.
    #[default]
    OneRun,
    /// The solution runs up to this many times. After each run, the jury makes the next input.
    Passes(u32),
    /// Contestants get the inputs, and send their outputs.
    OutputOnly,
}

pub(crate) fn read(file: &TomlFile, manifest: &Manifest) -> Result<Delivery> {
    match manifest.passes {
        None | Some(1) if manifest.output_only => Ok(Delivery::OutputOnly),
        None | Some(1) => Ok(Delivery::OneRun),
        Some(_) if manifest.output_only => {
            Err(file.error(&["passes"], "an output-only problem has no passes"))
        }
        Some(passes @ 2..=MAX_PASSES) => Ok(Delivery::Passes(passes)),
        Some(_) => Err(file.error(&["passes"], format!("give from 1 to {MAX_PASSES} passes"))),
    }
}
