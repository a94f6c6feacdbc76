//! Drawing from the spec until the validator programs accept the input too.
//!
//! Frozen: the bytes of listed tests follow from the seeds that are tried here.

use jurykit_generators::Random;

use jurykit_runner::Worker;
use jurykit_spec::{Filter, Spec};

use crate::{Data, Jury, Mode, Result, Scope, Validity, ask_validators};

const MAX_DRAWS: usize = 200;

pub(crate) enum Drawn {
    Valid(Vec<u8>),
    /// The validators refused every input that was drawn. This says so, with their last reason.
    Refused(String),
}

/// The input for `seed` if it is valid, and otherwise the first valid one for a seed made from it.
pub(crate) fn draw_valid(
    jury: &Jury,
    worker: &mut Worker,
    spec: &Spec,
    filter: &Filter,
    mut seed: u64,
) -> Result<Drawn> {
    let mut random = Random::new(seed);
    let mut draws = 0;
    loop {
        let input = Data::from(spec.generate(filter, seed)?);
        draws += 1;
        match ask_validators(jury, worker, &input, Scope::Problem, Mode::Fresh)? {
            Validity::Valid => return Ok(Drawn::Valid(input.into_bytes()?)),
            Validity::Invalid(last) if draws == MAX_DRAWS => {
                let refusal = format!("none of {draws} inputs from the spec was valid");
                return Ok(Drawn::Refused(format!("{refusal}. The last one: {last}")));
            }
            Validity::Invalid(_) => seed = random.below(1 << 31),
        }
    }
}
