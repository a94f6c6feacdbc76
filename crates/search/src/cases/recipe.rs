//! The ways to make a case, and the words that tell a user which was taken.

use jurykit_engine::{Case, Data, call_text, suite};
use jurykit_problem::{Command, Test};

/// How to make one case.
#[derive(Clone, Copy)]
pub(crate) enum Recipe<'a> {
    Edge {
        index: usize,
        size: u64,
    },
    /// Inside one of the plan's subsets, if `subset` names one.
    Random {
        size: u64,
        subset: Option<usize>,
    },
    /// From a random sketch.
    Sketch {
        size: u64,
    },
    /// From a random sketch that may use the constants in the programs' sources.
    NearConstants {
        size: u64,
    },
    /// A listed test, byte for byte.
    Listed(&'a Test),
    /// A listed test's description, with the case's seed.
    Reseeded(&'a Test),
    Generator(&'a Command),
}

impl<'a> Recipe<'a> {
    /// The generator program that it runs, if any.
    pub fn generator(self) -> Option<&'a Command> {
        match self {
            Recipe::Generator(command) => Some(command),
            Recipe::Listed(test) | Recipe::Reseeded(test) => test.origin.command(),
            _ => None,
        }
    }

    /// What makes the case, in a few words.
    pub fn describe(self, seed: u64) -> String {
        match self {
            Recipe::Edge { .. } => "an edge case of the spec".to_owned(),
            Recipe::Random { .. } => "a random case of the spec".to_owned(),
            Recipe::Sketch { .. } => "a patterned case of the spec".to_owned(),
            Recipe::NearConstants { .. } => {
                "a case of the spec with constants from the sources".to_owned()
            }
            Recipe::Listed(test) => format!("test {}", test.name),
            Recipe::Reseeded(test) => suite::origin(test, seed),
            Recipe::Generator(command) => call_text(command, seed),
        }
    }
}

/// Where an input came from.
#[derive(Clone, Copy)]
pub(crate) struct Origin<'a> {
    pub recipe: Recipe<'a>,
    pub seed: u64,
}

impl Origin<'_> {
    pub fn describe(self) -> String {
        self.recipe.describe(self.seed)
    }

    /// Its input as a case with no answer yet, to be judged as the test that it comes from is.
    pub fn case(self, input: &Data) -> Case {
        let case = Case::unanswered(input);
        match self.recipe {
            Recipe::Listed(test) | Recipe::Reseeded(test) => {
                Case { overrides: test.overrides.clone(), ..case }
            }
            _ => case,
        }
    }
}

/// Adds to what made an input the pins that describe it, if there are any.
pub(crate) fn with_pins(origin: &str, pins: &str) -> String {
    if pins.is_empty() { origin.to_owned() } else { format!("{origin}, with {pins}") }
}
