//! Making one case of a search. No candidate sees an input that is not valid.

use super::Hunt;
use super::plan::Recipe;
use crate::session::lock;
use crate::suite::invalid_from;
use crate::{Error, Lane, Result};

impl<'a> Hunt<'a> {
    /// The input of one case, unless it is dropped.
    pub fn case(&self, lane: &mut Lane, case: u64) -> Result<Option<Vec<u8>>> {
        let recipe = self.plan.recipe(case);
        recipe.map_or(Ok(None), |mut recipe| self.make(lane, case, &mut recipe))
    }

    /// A valid input inside the filter, or `None`. The recipe changes if another has to stand in.
    pub(super) fn make(
        &self,
        lane: &mut Lane,
        case: u64,
        recipe: &mut Recipe<'a>,
    ) -> Result<Option<Vec<u8>>> {
        let (jury, plan, mut seed) = (self.oracle.jury, &self.plan, self.plan.seed(case));
        self.oracle.tune(lane, b"");
        let (input, maker) = match (*recipe, &jury.problem.spec) {
            (Recipe::Generator(command), _) => (jury.generate(lane, command, seed)?, Some(command)),
            (Recipe::Listed { test, reseeded }, _) => {
                seed = if reseeded { seed } else { test.seed };
                (jury.bytes_of(lane, test, seed)?, test.origin.command())
            }
            (_, None) => return Ok(None),
            (Recipe::Edge { index, size }, Some(spec)) => {
                match spec.edge(&plan.filter, index, size, seed) {
                    Ok(input) => return self.if_validators_accept(lane, input),
                    Err(_) => return self.stand_in(lane, case, recipe),
                }
            }
            (Recipe::Random { size, subset }, Some(spec)) => {
                match spec.sample(
                    subset.map_or(&plan.filter, |subset| &plan.subsets[subset]),
                    size,
                    seed,
                ) {
                    Ok(input) => return self.if_validators_accept(lane, input),
                    Err(_) if subset.is_some() => return self.stand_in(lane, case, recipe),
                    // A condition that is hard to meet by chance may still be met at another size.
                    Err(_) => return Ok(None),
                }
            }
        };

        let parsed = jury.problem.spec.as_ref().map(|spec| spec.validate(&input)).transpose();
        let invalid = match &parsed {
            Ok(_) => self.oracle.jury.run_validators(lane, &input, None)?,
            Err(error) => Some(error.clone().into()),
        };
        match (invalid, maker, *recipe) {
            (Some(invalid), Some(command), _) => return Err(invalid_from(command, seed, &invalid)),
            (Some(invalid), None, Recipe::Listed { test, reseeded: false }) => {
                return Err(Error::Jury(format!("test {} is not valid: {invalid}", test.name)));
            }
            (Some(_), ..) => return Ok(None),
            (None, ..) => {}
        }
        let inside = jury
            .problem
            .spec
            .as_ref()
            .zip(parsed.ok().flatten())
            .is_none_or(|(spec, parsed)| spec.admits(&plan.filter, &parsed));
        match (inside, *recipe) {
            (true, _) => Ok(Some(input)),
            (false, Recipe::Generator(_)) => Ok(None),
            (false, _) => self.stand_in(lane, case, recipe),
        }
    }

    fn stand_in(
        &self,
        lane: &mut Lane,
        case: u64,
        recipe: &mut Recipe<'a>,
    ) -> Result<Option<Vec<u8>>> {
        *recipe = Recipe::Random { size: 32, subset: None };
        self.make(lane, case, recipe)
    }

    fn if_validators_accept(&self, lane: &mut Lane, input: Vec<u8>) -> Result<Option<Vec<u8>>> {
        let Some(invalid) = self.oracle.jury.run_validators(lane, &input, None)? else {
            return Ok(Some(input));
        };
        *lock(&self.refusal) = Some(invalid.message);
        Ok(None)
    }
}
