//! Drawing inputs that one line of the manifest can stand for, and listing inputs as tests.

use jurykit_engine::{
    Data, ErrorKind, Jury, Mode, Result, Scope, Validity, groups, lock, validate,
};
use jurykit_problem::{NewTest, SetLine};
use jurykit_runner::Worker;
use jurykit_spec::{Filter, Sketch, Spec};

use crate::context::AuditContext;

/// How many seeds a `set` is tried with, since a validator or a group may refuse some.
const SEEDS_TRIED: u32 = 4;

/// The kind of input to draw.
#[derive(Clone)]
pub enum Recipe {
    /// The spec's edge case with this index.
    Edge(usize),
    Sketch(Sketch),
    /// The counts of a stress case, with uniform values.
    Plain,
    /// A stress case. No pins can describe it.
    Varied,
}

/// One input to draw.
pub struct Order<'a> {
    pub recipe: Recipe,
    /// In values.
    pub size: u64,
    /// Other variants give other inputs.
    pub variant: u32,
    pub scope: Scope,
    /// As much of the scope as the spec can state.
    pub filter: &'a Filter,
}

/// A valid input, with the line that generates it if there is one.
pub struct Drawn {
    pub input: Data,
    pub set: Option<SetLine>,
}

/// A stress case's bytes may change between releases, but a listed test's may not. So the case is
/// only a pattern: it is described by pins, and then drawn from those as a listed test is.
pub fn draw(jury: &Jury, worker: &mut Worker, spec: &Spec, order: &Order) -> Result<Option<Drawn>> {
    let Order { ref recipe, size, variant, scope, filter } = *order;
    let pattern = match recipe {
        Recipe::Edge(index) => spec.edge(filter, *index, size, u64::from(variant) + *index as u64),
        Recipe::Sketch(sketch) => spec.draw(filter, sketch, size),
        Recipe::Plain | Recipe::Varied => spec.sample(filter, size, variant.into()),
    };
    let Ok(pattern) = pattern else { return Ok(None) };
    let pins = match recipe {
        Recipe::Edge(index) => Some(spec.describe_edge(filter, *index, &pattern)),
        Recipe::Sketch(sketch) => Some(spec.describe(filter, sketch, &pattern)),
        Recipe::Plain => Some(spec.describe_counts(filter, &pattern)),
        Recipe::Varied => None,
    };
    if let Some(pins) = pins
        && let Ok(pinned) = spec.pins(&pins)
    {
        for step in 0..SEEDS_TRIED {
            let set = SetLine { pins: pins.clone(), variant: variant.wrapping_add(step) };
            let Ok(input) = spec.generate(&pinned, set.seed()).map(Data::from) else { break };
            if is_valid(jury, worker, &input, scope)? {
                return Ok(Some(Drawn { input, set: Some(set) }));
            }
        }
    }
    let input = Data::from(pattern);
    Ok(is_valid(jury, worker, &input, scope)?.then_some(Drawn { input, set: None }))
}

pub fn is_valid(jury: &Jury, worker: &mut Worker, input: &Data, scope: Scope) -> Result<bool> {
    is_accepted(validate(jury, worker, input, scope, Mode::Warm))
}

/// A validator that breaks down on an odd input has not accepted it.
pub fn is_accepted(validity: Result<Validity>) -> Result<bool> {
    match validity {
        Err(error) if error.kind == ErrorKind::Jury => Ok(false),
        validity => Ok(validity?.is_valid()),
    }
}

/// Notes the `set` line that generates an input, in case the input becomes a test.
pub fn remember(context: &AuditContext, input: &Data, set: Option<SetLine>) {
    if let Some(set) = set {
        lock(&context.sets).entry(input.blob()).or_insert(set);
    }
}

pub fn set_of(context: &AuditContext, input: &Data) -> Option<SetLine> {
    lock(&context.sets).get(&input.blob()).cloned()
}

/// Lists a test named `STEM-N`: as a `set` where one is known, and otherwise as a file.
pub fn add_test(context: &AuditContext, stem: &str, reason: &str, input: &Data) -> Result<String> {
    if let Some(name) = lock(&context.added).get(&input.blob()) {
        return Ok(name.clone());
    }
    let set = set_of(context, input);
    let test = NewTest { stem, input: &input.bytes()?, set: set.as_ref(), reason };
    let name = groups::add_test(context.jury, &test)?;
    lock(&context.added).insert(input.blob(), name.clone());
    Ok(name)
}
