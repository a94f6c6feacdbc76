//! Which case comes when. Case `i` depends on the seed and `i`, and on nothing that the clock decides.
//!
//! Most cases are small and drawn at random. Among them, at fixed positions, stand the fixed cases:
//! the samples, the edge cases, a ladder of sizes up to the largest, and every listed test.
//! Sizes here count values, not bytes.

use std::collections::BTreeMap;

use jurykit_engine::{Error, Jury, Result, suite};
use jurykit_generators::Random;
use jurykit_problem::{Origin, Test};
use jurykit_spec::{Filter, Spec};

use crate::CaseOptions;
use crate::cases::recipe::Recipe;

/// About how many bytes one value of an input takes.
const BYTES_PER_VALUE: u64 = 3;
/// Running this many values costs about as much as one small case. Large fixed cases are spaced by it.
const VALUES_PER_CASE: u64 = 2000;
/// The first edge cases are small enough to read.
const FIRST_EDGE_SIZE: u64 = 8;
/// Later ones pass the sizes at which a word, a page and 32-bit sums tend to overflow.
const LATER_EDGE_SIZES: [u64; 3] = [64, 4096, 1 << 19];
/// Each rung of the ladder is this many times the last, so that six of them reach a million.
const LADDER_RATIO: u64 = 8;
/// Cases between two rungs. It is prime, so that the rungs fall to different shards.
const LADDER_SPACING: u64 = 101;
/// With a spec, the first cases are left to tiny random inputs, which need the least shrinking.
const FIRST_LATER_FIXED_CASE: u64 = 64;
/// Random cases come between any two later fixed cases.
const LEAST_GAP: u64 = 3;
/// A spec may allow absurd sizes. The gap that they earn is capped, so that positions do not overflow.
const MOST_GAP_FOR_SIZE: u64 = 1 << 20;
/// A listed test up to this size is cheap enough to stand in for a random case of any size.
const ALWAYS_FITTING_SIZE: u64 = 64;
/// The setter's own descriptions know the problem, so they get one random case in this many.
const CASES_FOR_EACH_RESEEDED: u64 = 5;
/// One in this many of the rest is drawn inside a subset, which it would seldom meet by chance.
const CASES_FOR_EACH_IN_SUBSET: u64 = 4;
/// An ordinary bug shows soonest on plain random cases, so those before this one are all plain.
const FIRST_SKETCH: u64 = 256;
/// Most bugs show on an input that can be worked through by hand.
const LARGEST_TINY_SIZE: u64 = 10;
/// A few dozen values are enough for most of the rest, and cost no more to run.
const LARGEST_SMALL_SIZE: u64 = 48;
/// From this size on, a case costs several times what a small one does.
const LARGE_SIZE: u64 = 512;
/// No input may be larger than this many doublings give.
const MOST_DOUBLINGS: usize = 32;

#[derive(Clone, Copy)]
pub(crate) struct FixedCase<'a> {
    pub recipe: Recipe<'a>,
    /// Whether a default search runs every candidate on it even when its time is up.
    pub is_essential: bool,
    pub is_large: bool,
}

#[derive(Clone, Copy)]
struct SizedTest<'a> {
    size: u64,
    test: &'a Test,
}

pub(crate) struct Plan<'a> {
    options: &'a CaseOptions,
    spec: Option<&'a Spec>,
    pub filter: Filter,
    /// Groups and solutions' `only`s, which random inputs might otherwise never meet.
    pub subsets: Vec<Filter>,
    pub fixed_cases: BTreeMap<u64, FixedCase<'a>>,
    /// The tests that another seed changes, smallest first.
    seeded: Vec<SizedTest<'a>>,
    /// The size of the largest input that the spec and the filter allow.
    largest: u64,
}

impl<'a> Plan<'a> {
    pub fn new(jury: &'a Jury, options: &'a CaseOptions) -> Result<Plan<'a>> {
        let problem = jury.problem;
        let mut plan = Plan::without_fixed_cases(problem.spec.as_ref(), options);
        let requires = problem.groups.iter().map(|group| &group.require);
        let onlys = problem.solutions.iter().map(|solution| &solution.only);
        plan.subsets =
            requires.chain(onlys).flatten().map(|subset| plan.filter.and(&subset.filter)).collect();
        if options.generator.is_some() {
            return Ok(plan);
        }
        if plan.spec.is_none() && problem.tests.is_empty() {
            return Err(Error::request("there is nothing to make cases from").help(
                "give an example with --like INPUT, describe the input with --spec FILE, or name a generator with --gen 'SOURCE ARGS'",
            ));
        }

        let mut tests = tests_by_size(jury)?;
        let mut largest = plan.spec.map_or(0, Spec::largest_size);
        if let (Some(spec), Some(filter)) = (plan.spec, &options.filter) {
            largest = largest.min(spec.sample(filter, u64::MAX, 0)?.len() as u64);
            tests.retain(|listed| may_be_within(listed.size, largest));
            tests = tests_inside(jury, spec, filter, &tests)?;
        }
        if plan.spec.is_some() {
            plan.largest = largest;
        }
        plan.place_fixed_cases(&tests, largest);
        plan.seeded = tests.into_iter().filter(|listed| is_seeded(listed.test)).collect();
        Ok(plan)
    }

    /// The plan of a problem that has only this spec.
    #[cfg(test)]
    pub fn of_spec(spec: &'a Spec, options: &'a CaseOptions) -> Plan<'a> {
        let mut plan = Plan::without_fixed_cases(Some(spec), options);
        plan.place_fixed_cases(&[], spec.largest_size());
        plan
    }

    fn without_fixed_cases(spec: Option<&'a Spec>, options: &'a CaseOptions) -> Plan<'a> {
        let filter = options.filter.clone().unwrap_or_default();
        Plan {
            options,
            spec,
            filter,
            subsets: Vec::new(),
            fixed_cases: BTreeMap::new(),
            seeded: Vec::new(),
            largest: u64::MAX,
        }
    }

    /// Cheap fixed cases come first. A dear one waits until random cases have had as much time.
    fn place_fixed_cases(&mut self, tests: &[SizedTest<'a>], largest: u64) {
        let most = self.largest;
        let fixed_case = |recipe, size: u64| FixedCase {
            recipe,
            is_essential: !matches!(recipe, Recipe::Edge { .. }),
            is_large: size.min(most) >= LARGE_SIZE,
        };
        let edge_indices = 0..self.spec.map_or(0, Spec::edge_count);
        for sample in tests.iter().filter(|listed| listed.test.sample) {
            self.place(0, fixed_case(Recipe::Listed(sample.test), sample.size));
        }
        for index in edge_indices.clone() {
            self.place(
                0,
                fixed_case(Recipe::Edge { index, size: FIRST_EDGE_SIZE }, FIRST_EDGE_SIZE),
            );
        }
        if self.spec.is_some() {
            // The first power is left out: ordinary random cases have that size.
            let powers = (2..).map_while(|power| LADDER_RATIO.checked_pow(power));
            let ladder = powers.take_while(|&size| size < largest / 2).chain([u64::MAX]);
            for (rung, size) in (1..).zip(ladder) {
                let recipe = Recipe::Random { size, subset: None };
                self.place(rung * LADDER_SPACING, fixed_case(recipe, size));
            }
        }

        let secret = tests.iter().filter(|listed| !listed.test.sample);
        let mut later: Vec<(u64, Recipe)> =
            secret.map(|listed| (listed.size, Recipe::Listed(listed.test))).collect();
        for size in LATER_EDGE_SIZES.into_iter().filter(|&size| size < largest).chain([largest]) {
            later.extend(edge_indices.clone().map(|index| (size, Recipe::Edge { index, size })));
        }
        later.sort_by_key(|(size, _)| *size);
        let mut position = if self.spec.is_some() { FIRST_LATER_FIXED_CASE } else { 0 };
        for (size, recipe) in later {
            let gap = LEAST_GAP + (size / VALUES_PER_CASE).min(MOST_GAP_FOR_SIZE);
            position = self.place(position + gap, fixed_case(recipe, size));
        }
    }

    /// Puts a fixed case at the first free position from `earliest` on, and returns that position.
    fn place(&mut self, earliest: u64, fixed_case: FixedCase<'a>) -> u64 {
        let mut position = earliest;
        while self.fixed_cases.contains_key(&position) {
            position += 1;
        }
        self.fixed_cases.insert(position, fixed_case);
        position
    }

    /// A case's own seed, below 2^31. Taken as the seed of a search, it is that of the first case.
    pub fn seed(&self, case: u64) -> u64 {
        const ODD_STRIDE: u64 = 0x4F1B_BCDD;
        let seed = self.options.seed;
        let folded = seed ^ (seed >> 31) ^ (seed >> 62);
        folded.wrapping_add(case.wrapping_mul(ODD_STRIDE)) % (1 << 31)
    }

    /// The number of the first case that does not exist.
    pub fn end(&self) -> u64 {
        let is_endless =
            self.spec.is_some() || self.options.generator.is_some() || !self.seeded.is_empty();
        if is_endless {
            u64::MAX
        } else {
            self.fixed_cases.keys().last().map_or(0, |case| case + 1)
        }
    }

    /// Whether a case is expected to cost much more than most. A generator's never is.
    pub fn is_large(&self, case: u64) -> bool {
        match self.fixed_cases.get(&case) {
            Some(fixed_case) => fixed_case.is_large,
            None if self.options.generator.is_some() || self.largest < LARGE_SIZE => false,
            None => self.draw(case).1 >= LARGE_SIZE,
        }
    }

    /// The size that a case of the spec is to have, as far as the spec allows it. 0 for any other.
    pub fn size_wanted(&self, recipe: Recipe) -> u64 {
        match recipe {
            Recipe::Edge { size, .. } | Recipe::Random { size, subset: None } => {
                size.min(self.largest)
            }
            _ => 0,
        }
    }

    /// A random case's size, and the randomness for the rest of its recipe.
    fn draw(&self, case: u64) -> (Random, u64) {
        let mut random = Random::new(!self.seed(case));
        let size = draw_size(&mut random).min(size_cap(case));
        (random, size)
    }

    /// `None` between the fixed cases of a problem that has nothing random.
    pub fn recipe(&self, case: u64) -> Option<Recipe<'a>> {
        if let Some(command) = &self.options.generator {
            return Some(Recipe::Generator(command));
        }
        if let Some(fixed_case) = self.fixed_cases.get(&case) {
            return Some(fixed_case.recipe);
        }
        let (mut random, size) = self.draw(case);
        let fitting =
            self.seeded.partition_point(|listed| listed.size <= size.max(ALWAYS_FITTING_SIZE));
        if self.spec.is_none() || (fitting > 0 && random.below(CASES_FOR_EACH_RESEEDED) == 0) {
            let listed = self.seeded.get(random.below(fitting.max(1) as u64) as usize)?;
            return Some(Recipe::Reseeded(listed.test));
        }
        let is_inside_subset =
            !self.subsets.is_empty() && random.below(CASES_FOR_EACH_IN_SUBSET) == 0;
        let subset = is_inside_subset.then(|| random.below(self.subsets.len() as u64) as usize);
        if subset.is_some() || case < FIRST_SKETCH {
            return Some(Recipe::Random { size, subset });
        }
        let plain = Recipe::Random { size, subset };
        let sketch = Recipe::Sketch { size };
        Some(*random.pick_weighted(&[(plain, 5), (sketch, 2), (Recipe::NearConstants { size }, 1)]))
    }
}

fn tests_by_size<'a>(jury: &'a Jury) -> Result<Vec<SizedTest<'a>>> {
    let listed: Vec<&Test> = jury.problem.tests.iter().collect();
    let mut tests = jury.session.map("making tests", &listed, |worker, &test| {
        let bytes = match jury.problem.digests.tests.get(&test.name) {
            Some(recorded) => recorded.bytes,
            None => suite::input_of(jury, worker, test)?.size(),
        };
        Ok(SizedTest { size: bytes / BYTES_PER_VALUE, test })
    })?;
    tests.sort_by_key(|listed| listed.size);
    Ok(tests)
}

/// A test whose own input lies outside the filter is unlikely to land inside it under another seed.
fn tests_inside<'a>(
    jury: &Jury,
    spec: &Spec,
    filter: &Filter,
    tests: &[SizedTest<'a>],
) -> Result<Vec<SizedTest<'a>>> {
    let inside = jury.session.map("making tests", tests, |worker, listed| {
        let input = suite::input_of(jury, worker, listed.test)?;
        // An invalid test stays, so that the search reports it.
        let is_outside =
            spec.validate(&input.bytes()?).is_ok_and(|parsed| !spec.admits(filter, &parsed));
        Ok(if is_outside { None } else { Some(*listed) })
    })?;
    Ok(inside.into_iter().flatten().collect())
}

/// Far larger tests would be made only to be dropped. Both sizes are estimates, hence the margin.
fn may_be_within(size: u64, largest: u64) -> bool {
    size <= 2 * largest + 16
}

fn is_seeded(test: &Test) -> bool {
    match &test.origin {
        Origin::File(_) => false,
        Origin::Spec(_) => true,
        Origin::Run(command) => command.is_seeded(),
    }
}

/// Early cases are held small, so that an easy find comes small: 4 values at first, 160 by case 100.
fn size_cap(case: u64) -> u64 {
    case.saturating_mul(case) / 64 + 4
}

/// Two cases in five are tiny, and two small. Among the rest, each doubling is 0.6 times as likely,
/// so no size takes much of the time.
fn draw_size(random: &mut Random) -> u64 {
    match random.below(5) {
        0 | 1 => random.int(1..=LARGEST_TINY_SIZE),
        2 | 3 => random.int(LARGEST_TINY_SIZE + 1..=LARGEST_SMALL_SIZE),
        _ => {
            let doublings = (0..MOST_DOUBLINGS).take_while(|_| random.below(10) < 6).count();
            let least = LARGEST_SMALL_SIZE << doublings;
            random.int(least..=2 * least)
        }
    }
}

#[cfg(test)]
mod tests {
    use jurykit_engine::Mode;

    use super::*;

    fn options(seed: u64) -> CaseOptions {
        CaseOptions { seed, filter: None, generator: None, mode: Mode::Warm }
    }

    #[test]
    fn a_cases_seed_starts_a_search_with_that_case() {
        let search = options(u64::MAX - 5);
        let seed = Plan::without_fixed_cases(None, &search).seed(77);
        assert!(seed < 1 << 31);
        assert_eq!(Plan::without_fixed_cases(None, &options(seed)).seed(0), seed);
    }

    #[test]
    fn the_smallest_input_comes_first_and_the_largest_is_essential() {
        let spec = Spec::parse("line n: 1..100000\nline a[n]: 1..9").unwrap();
        let options = options(1);
        let plan = Plan::of_spec(&spec, &options);
        assert!(matches!(plan.recipe(0), Some(Recipe::Edge { index: 0, size: FIRST_EDGE_SIZE })));
        let last_essential =
            plan.fixed_cases.values().rfind(|fixed_case| fixed_case.is_essential).unwrap();
        assert!(matches!(last_essential.recipe, Recipe::Random { size: u64::MAX, .. }));
        assert!((0..2000).all(|case| plan.recipe(case).is_some()));
    }

    #[test]
    fn with_nothing_random_the_cases_end_after_the_tests() {
        let test = Test {
            name: "a".into(),
            origin: Origin::File("a.in".into()),
            seed: 0,
            answer: None,
            sample: false,
            overrides: Default::default(),
        };
        let options = options(1);
        let mut plan = Plan::without_fixed_cases(None, &options);
        plan.place_fixed_cases(&[SizedTest { size: 1, test: &test }; 2], 0);
        assert_eq!((0..plan.end()).filter_map(|case| plan.recipe(case)).count(), 2);
    }
}
