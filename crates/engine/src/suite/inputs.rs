//! A listed test's input: read from its file, or generated once and kept in the cache.

use std::fmt::Display;
use std::time::SystemTime;

use jurykit_problem::{Origin, Test, files};
use jurykit_runner::{Blob, Worker};
use serde::{Deserialize, Serialize};

use crate::jury::draw::{Drawn, draw_valid};
use crate::jury::validators::validators_identity;
use crate::{Data, Error, Job, Jury, Mode, Result, Scope, call_text, generate};

/// A generator's runs for one test are remembered apart, so that `verify` can compare them.
#[derive(Clone, Copy, Serialize)]
pub(crate) enum Take {
    First,
    Second,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Generated {
    pub input: Blob,
    pub made: SystemTime,
}

/// A test's input, in the cache.
pub fn input_of(jury: &Jury, worker: &mut Worker, test: &Test) -> Result<Data> {
    let store = &jury.session.store;
    match &test.origin {
        Origin::File(path) => Data::cached(store, &files::read(path)?),
        Origin::Spec(_) | Origin::Run(_) => {
            Ok(Data::Cached(generated(jury, worker, test, Take::First)?.input, store.clone()))
        }
    }
}

pub(crate) fn generated(
    jury: &Jury,
    worker: &mut Worker,
    test: &Test,
    take: Take,
) -> Result<Generated> {
    let store = &jury.session.store;
    let key = match test.origin.command() {
        Some(command) => {
            let mut calls = Vec::new();
            for stage in command.stages() {
                let program = jury.program(Job::Generator, &stage.source)?;
                calls.push((program.key(), stage.args_for(test.seed)));
            }
            store.key(("input", calls, &command.from_file, take))
        }
        None => {
            let recipe = (&jury.problem.spec_text, origin(test, test.seed), test.seed);
            store.key(("input", recipe, validators_identity(jury, Scope::Problem)?, take))
        }
    };
    if let Some(known) = store.recall::<Generated>(key)
        && store.has(known.input)
    {
        return Ok(known);
    }
    let input = generate_input(jury, worker, test, test.seed, Mode::Fresh)?;
    let generated = Generated { input: store.put(&input)?, made: SystemTime::now() };
    store.keep(key, &generated)?;
    Ok(generated)
}

/// The input that a test's description gives with `seed`. If that is the test's own seed, an input
/// from the spec is drawn again until the validator programs accept it.
pub fn generate_input(
    jury: &Jury,
    worker: &mut Worker,
    test: &Test,
    seed: u64,
    mode: Mode,
) -> Result<Vec<u8>> {
    match (&test.origin, &jury.problem.spec) {
        (Origin::File(path), _) => Ok(files::read(path)?),
        (Origin::Run(command), _) => generate(jury, worker, command, seed, mode),
        (Origin::Spec(pins), Some(spec)) if seed == test.seed => {
            match draw_valid(jury, worker, spec, &pins.filter, seed)? {
                Drawn::Valid(input) => Ok(input),
                Drawn::Refused(refusal) => Err(invalid_draw(test, refusal)),
            }
        }
        (Origin::Spec(pins), Some(spec)) => Ok(spec.generate(&pins.filter, seed)?),
        (Origin::Spec(_), None) => Err(Error::request("the problem has no input.spec")),
    }
}

/// The error for a test that is drawn from the spec, and that a validator or a group refuses.
pub(super) fn invalid_draw(test: &Test, reason: impl Display) -> Error {
    Error::invalid_test(format!("test {} is not valid: {reason}", test.name))
        .help("narrow its `set`, or state the rule in input.spec")
}

/// What makes a test, in a few words.
pub fn origin(test: &Test, seed: u64) -> String {
    match &test.origin {
        Origin::File(path) => files::shown(path),
        Origin::Spec(pins) => format!("set {}", pins.text),
        Origin::Run(command) => call_text(command, seed),
    }
}
