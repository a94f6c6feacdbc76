//! Making cases. No candidate sees an input that is not valid.

use jurykit_engine::{
    Data, Error, Jury, Result, Scope, Validity, ask_validators, expect_generating, generate,
    made_invalid_input, suite, validate,
};
use jurykit_generators::Random;
use jurykit_results::Invalid;
use jurykit_runner::{Program, Worker};

use crate::CaseOptions;
use crate::cases::constants::Constants;
use crate::cases::plan::Plan;
use crate::cases::recipe::{Origin, Recipe, with_pins};
use crate::cases::variants;

/// What takes the place of a case that cannot be made, or lies outside the filter. It is as
/// cheap as an ordinary small case.
const STAND_IN: Recipe = Recipe::Random { size: 32, subset: None };

/// The inputs that a search tries, each by its number.
pub struct Cases<'a> {
    pub(crate) jury: &'a Jury<'a>,
    pub(crate) options: &'a CaseOptions,
    pub(crate) plan: Plan<'a>,
    pub(crate) constants: Constants,
}

/// What came of making an input.
pub enum Made {
    /// A valid input inside the filter.
    Valid(Data),
    /// The validator programs refused it.
    Refused(Invalid),
    /// None could be drawn inside the filter.
    Dropped,
}

impl Made {
    pub(crate) fn valid(&self) -> Option<&Data> {
        if let Made::Valid(input) = self { Some(input) } else { None }
    }
}

impl<'a> Cases<'a> {
    /// Plans the cases. This makes the listed tests whose sizes are not recorded.
    /// Some cases take constants from the sources of `solutions`, and of the reference.
    pub fn new(
        jury: &'a Jury,
        options: &'a CaseOptions,
        solutions: &[&Program],
    ) -> Result<Cases<'a>> {
        let plan = Plan::new(jury, options).map_err(Error::blaming_jury_for_tests)?;
        let built = jury.programs();
        let reference = jury.problem.reference.as_ref().and_then(|source| built.get(source));
        let constants = Constants::of(solutions.iter().copied().chain(reference));
        Ok(Cases { jury, options, plan, constants })
    }

    /// The input of the case with this number.
    pub fn numbered(&self, worker: &mut Worker, case: u64) -> Result<Made> {
        Ok(self.with_origin(worker, case)?.map_or(Made::Dropped, |(made, _)| made))
    }

    /// The numbers in the programs' sources.
    pub fn constants(&self) -> &[i128] {
        &self.constants.numbers
    }

    /// One of `inputs` with a few small changes, for a problem that has no spec.
    pub fn variant(&self, worker: &mut Worker, inputs: &[&Data], number: u64) -> Result<Made> {
        let inputs: Vec<_> = inputs.iter().map(|input| input.bytes()).collect::<Result<_>>()?;
        let mut random = Random::named(&format!("variant {number}"), self.options.seed);
        self.unless_refused(worker, variants::draw(&inputs, &mut random))
    }

    /// Tells the generator of a case in advance, so that it can make several inputs at one go.
    pub(crate) fn expect(&self, worker: &mut Worker, case: u64) {
        if let Some(command) = &self.options.generator {
            expect_generating(self.jury, worker, command, self.plan.seed(case));
        }
    }

    /// `None` if the plan has no case with this number.
    pub(crate) fn with_origin(
        &self,
        worker: &mut Worker,
        case: u64,
    ) -> Result<Option<(Made, Origin<'a>)>> {
        let Some(recipe) = self.plan.recipe(case) else { return Ok(None) };
        let seed = if let Recipe::Listed(test) = recipe { test.seed } else { self.plan.seed(case) };
        let mut origin = Origin { recipe, seed };
        let mut made = self.make(worker, origin)?;
        // A condition that is hard to meet by chance may still be met at another size, and a
        // generator is the user's own choice. So neither of those gets a stand-in.
        let gets_stand_in =
            !matches!(recipe, Recipe::Random { subset: None, .. } | Recipe::Generator(_));
        if matches!(made, Made::Dropped) && gets_stand_in {
            origin = Origin { recipe: STAND_IN, seed: self.plan.seed(case) };
            made = self.make(worker, origin)?;
        }
        Ok(Some((made, origin)))
    }

    fn make(&self, worker: &mut Worker, origin: Origin) -> Result<Made> {
        let Origin { recipe, seed } = origin;
        let spec = self.jury.problem.spec.as_ref();
        let mode = self.options.mode;
        let filter = &self.plan.filter;
        let drawn = match recipe {
            Recipe::Listed(test) | Recipe::Reseeded(test) => {
                let input = suite::generate_input(self.jury, worker, test, seed, mode)
                    .map_err(Error::blaming_jury_for_tests)?;
                return self.setters_own(worker, origin, input.into());
            }
            Recipe::Generator(command) => {
                let input = generate(self.jury, worker, command, seed, mode)?;
                return self.setters_own(worker, origin, input.into());
            }
            Recipe::Edge { index, size } => {
                spec.and_then(|spec| spec.edge(filter, index, size, seed).ok())
            }
            Recipe::Random { size, subset } => {
                let filter = subset.map_or(filter, |subset| &self.plan.subsets[subset]);
                spec.and_then(|spec| spec.sample(filter, size, seed).ok())
            }
            Recipe::Sketch { size } => self.sketched(&[], size, seed),
            Recipe::NearConstants { size } => self.sketched(&self.constants.numbers, size, seed),
        };
        self.unless_refused(worker, drawn)
    }

    /// What made a case, with its shapes if it comes from a sketch.
    pub(crate) fn describe(&self, origin: Origin, input: &Data) -> String {
        let (Recipe::Sketch { .. }, Some(spec), Ok(input)) =
            (origin.recipe, &self.jury.problem.spec, input.bytes())
        else {
            return origin.describe();
        };
        let sketch = spec.sketch(&[], &mut Random::new(origin.seed));
        with_pins(&origin.describe(), &spec.describe(&self.plan.filter, &sketch, &input))
    }

    fn sketched(&self, constants: &[i128], size: u64, seed: u64) -> Option<Vec<u8>> {
        let spec = self.jury.problem.spec.as_ref()?;
        spec.draw(&self.plan.filter, &spec.sketch(constants, &mut Random::new(seed)), size).ok()
    }

    /// `None` if nothing was drawn, or the validator programs refuse it.
    pub(crate) fn if_valid(
        &self,
        worker: &mut Worker,
        drawn: Option<Vec<u8>>,
    ) -> Result<Option<Data>> {
        match self.unless_refused(worker, drawn)? {
            Made::Valid(input) => Ok(Some(input)),
            Made::Refused(_) | Made::Dropped => Ok(None),
        }
    }

    /// For an input of our own making, which the validator programs may well refuse.
    fn unless_refused(&self, worker: &mut Worker, drawn: Option<Vec<u8>>) -> Result<Made> {
        let Some(input) = drawn.map(Data::from) else { return Ok(Made::Dropped) };
        Ok(match ask_validators(self.jury, worker, &input, Scope::Problem, self.options.mode)? {
            Validity::Valid => Made::Valid(input),
            Validity::Invalid(invalid) => Made::Refused(invalid),
        })
    }

    /// For an input from the setter's files or programs. An invalid one is the jury's failure.
    fn setters_own(&self, worker: &mut Worker, origin: Origin, input: Data) -> Result<Made> {
        if let Validity::Invalid(invalid) =
            validate(self.jury, worker, &input, Scope::Problem, self.options.mode)?
        {
            return match (origin.recipe, origin.recipe.generator()) {
                (_, Some(command)) => Err(made_invalid_input(command, origin.seed, &invalid)),
                (Recipe::Listed(test), None) => {
                    Err(Error::jury(format!("test {} is not valid: {invalid}", test.name)))
                }
                // Only the test's own seed is promised to suit the validator programs.
                (_, None) => Ok(Made::Refused(invalid)),
            };
        }
        if let (Some(spec), Some(filter)) = (&self.jury.problem.spec, &self.options.filter)
            && spec.validate(&input.bytes()?).is_ok_and(|parsed| !spec.admits(filter, &parsed))
        {
            return Ok(Made::Dropped);
        }
        Ok(Made::Valid(input))
    }
}
