//! Which case comes when. Case `i` depends on the seed and `i`, and on nothing that the clock decides.
//!
//! Most cases are small and drawn at random. Among them, at fixed positions, stand the fixtures:
//! the samples, the edge cases, a ladder of sizes up to the largest, and every listed test.

use std::collections::BTreeMap;

use jurykit_generators::Random;
use jurykit_problem::{Command, Origin, Test};
use jurykit_spec::{Filter, Spec};

use super::Options;
use crate::suite::origin;
use crate::{Error, Jury, Result};

/// About how many bytes one value of an input takes.
const BYTES_PER_VALUE: u64 = 3;
/// Running this many values costs about as much as one small case. Large fixtures are spaced by it.
const VALUES_PER_CASE: u64 = 2000;

/// How to make one case. Sizes count values.
#[derive(Clone, Copy)]
pub(super) enum Recipe<'a> {
    Edge {
        index: usize,
        size: u64,
    },
    /// Inside one of the plan's subsets, if `subset` names one.
    Random {
        size: u64,
        subset: Option<usize>,
    },
    Listed {
        test: &'a Test,
        reseeded: bool,
    },
    Generator(&'a Command),
}

#[derive(Clone, Copy)]
pub(super) struct Fixture<'a> {
    pub recipe: Recipe<'a>,
    /// Whether a default search runs it even when its time is up.
    pub essential: bool,
}

pub(super) struct Plan<'a> {
    options: &'a Options,
    spec: Option<&'a Spec>,
    pub filter: Filter,
    /// Subtasks and solutions' `only`s, which random inputs might otherwise never meet.
    pub subsets: Vec<Filter>,
    pub fixtures: BTreeMap<u64, Fixture<'a>>,
    /// The tests that another seed changes, with their sizes, smallest first.
    seeded: Vec<(u64, &'a Test)>,
}

impl<'a> Plan<'a> {
    pub fn new(jury: &'a Jury, options: &'a Options) -> Result<Plan<'a>> {
        let problem = jury.problem;
        let filter = options.filter.clone().unwrap_or_default();
        let subsets = problem
            .groups
            .iter()
            .map(|group| &group.require)
            .chain(problem.solutions.iter().map(|solution| &solution.only));
        let subsets = subsets.flatten().map(|subset| filter.and(&subset.filter)).collect();
        let mut plan = Plan {
            options,
            spec: problem.spec.as_ref(),
            filter,
            subsets,
            fixtures: BTreeMap::new(),
            seeded: Vec::new(),
        };
        if options.generator.is_some() {
            return Ok(plan);
        }
        if plan.spec.is_none() && problem.tests.is_empty() {
            return Err(Error::Request("there is nothing to make cases from".to_owned())
                .with("help: describe the input with --spec FILE, or name a generator with --gen 'SRC ARGS'"));
        }

        let sizes = jury.session.map("making tests", &problem.tests, |lane, test| {
            let recorded = problem.digests.tests.get(&test.name).map(|recorded| recorded.bytes);
            Ok(recorded.map_or_else(|| jury.input_of(lane, test).map(|input| input.bytes), Ok)?
                / BYTES_PER_VALUE)
        })?;
        let mut tests: Vec<(u64, &Test)> = sizes.into_iter().zip(&problem.tests).collect();
        tests.sort_by_key(|(size, _)| *size);
        let mut largest = plan.spec.map_or(0, Spec::largest_size);
        if let (Some(spec), Some(filter)) = (plan.spec, &options.filter) {
            // Far larger tests would be made only to be dropped.
            largest = largest.min(spec.sample(filter, u64::MAX, 0)?.len() as u64);
            tests.retain(|(size, _)| *size <= 2 * largest + 16);
            // Nor is a test whose own input lies outside the filter likely to land inside it under another seed.
            let inside = jury.session.map("making tests", &tests, |lane, (_, test)| {
                let input = jury.session.cache.get(jury.input_of(lane, test)?)?;
                Ok(spec.validate(&input).ok().is_none_or(|parsed| spec.admits(filter, &parsed)))
            })?;
            tests = tests
                .into_iter()
                .zip(inside)
                .filter_map(|(test, inside)| inside.then_some(test))
                .collect();
        }
        plan.place_fixtures(&tests, largest);
        plan.seeded = tests;
        plan.seeded.retain(|(_, test)| match &test.origin {
            Origin::Run(command) => command.is_seeded(),
            other => matches!(other, Origin::Spec(_)),
        });
        Ok(plan)
    }

    fn place_fixtures(&mut self, tests: &[(u64, &'a Test)], largest: u64) {
        let mut place = |from: u64, recipe, essential| {
            let position =
                (from..).find(|position| !self.fixtures.contains_key(position)).unwrap_or(from);
            self.fixtures.insert(position, Fixture { recipe, essential });
            position
        };
        let listed =
            |&(size, test): &(u64, &'a Test)| (size, Recipe::Listed { test, reseeded: false });
        let edge_count = self.spec.map_or(0, Spec::edge_count);
        let edges = |size| (0..edge_count).map(move |index| (size, Recipe::Edge { index, size }));

        let samples = tests.iter().filter(|(_, test)| test.sample).map(listed);
        for (_, recipe) in samples.chain(edges(8)) {
            place(0, recipe, false);
        }
        if self.spec.is_some() {
            let ladder =
                (2..20).map(|power| 8u64.pow(power)).take_while(|&size| size < largest / 2);
            for (step, size) in (1..).zip(ladder.chain([u64::MAX])) {
                place(step * 101, Recipe::Random { size, subset: None }, true);
            }
        }

        let mut edge_sizes = [64, 4096, 1 << 19, largest].map(|size| size.min(largest)).to_vec();
        edge_sizes.dedup();
        let secret = tests.iter().filter(|(_, test)| !test.sample).map(listed);
        let mut rest: Vec<(u64, Recipe)> =
            secret.chain(edge_sizes.into_iter().flat_map(edges)).collect();
        rest.sort_by_key(|(size, _)| *size);
        let mut position = if self.spec.is_some() { 64 } else { 0 };
        for (size, recipe) in rest {
            position = place(position + 3 + (size / VALUES_PER_CASE).min(1 << 20), recipe, false);
        }
    }

    /// A case's own seed, below 2^31. Taken as the seed of a search, it is that of the first case.
    pub fn seed(&self, case: u64) -> u64 {
        const ODD_STRIDE: u64 = 0x4F1B_BCDD;
        let seed = self.options.seed;
        (seed ^ (seed >> 31) ^ (seed >> 62)).wrapping_add(case.wrapping_mul(ODD_STRIDE)) % (1 << 31)
    }

    /// Whether there are any cases besides the fixtures.
    pub fn is_endless(&self) -> bool {
        self.spec.is_some() || self.options.generator.is_some() || !self.seeded.is_empty()
    }

    pub fn recipe(&self, case: u64) -> Option<Recipe<'a>> {
        if let Some(command) = &self.options.generator {
            return Some(Recipe::Generator(command));
        }
        if let Some(fixture) = self.fixtures.get(&case) {
            return Some(fixture.recipe);
        }
        let mut random = Random::new(!self.seed(case));
        let size = draw_size(&mut random).min(case.saturating_mul(case) / 64 + 4);
        let fitting = self.seeded.partition_point(|(own, _)| *own <= size.max(64));
        if self.spec.is_none() || fitting > 0 && random.below(5) == 0 {
            let (_, test) = self.seeded.get(random.below(fitting.max(1) as u64) as usize)?;
            return Some(Recipe::Listed { test, reseeded: true });
        }
        let inside = !self.subsets.is_empty() && random.below(4) == 0;
        Some(Recipe::Random {
            size,
            subset: inside.then(|| random.below(self.subsets.len() as u64) as usize),
        })
    }
}

/// Mostly tiny. Each doubling is 0.6 times as likely, so no size takes much of the time.
fn draw_size(random: &mut Random) -> u64 {
    match random.below(5) {
        0 | 1 => random.int(1..=10),
        2 | 3 => random.int(11..=48),
        _ => {
            let doublings = (0..32).take_while(|_| random.below(10) < 6).count();
            random.int(48 << doublings..=96 << doublings)
        }
    }
}

impl Recipe<'_> {
    /// What makes the case, in a few words.
    pub fn describe(self, seed: u64) -> String {
        match self {
            Recipe::Edge { .. } => "an edge case of the spec".to_owned(),
            Recipe::Random { .. } => "a random case of the spec".to_owned(),
            Recipe::Listed { test, reseeded: false } => format!("test {}", test.name),
            Recipe::Listed { test, reseeded: true } => origin(test, seed),
            Recipe::Generator(command) => {
                crate::jury::call_text(jurykit_problem::files::name(&command.source), command, seed)
            }
        }
    }
}
