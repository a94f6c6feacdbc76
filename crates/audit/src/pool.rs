//! Valid inputs that are not tests, each answered once for all the mutants.

use std::collections::HashSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use jurykit_engine::difference::Excerpt;
use jurykit_engine::results::Level;
use jurykit_engine::stress::{self, Hunt, Oracle};
use jurykit_engine::{Error, Lane, Result, lock};
use jurykit_generators::Random;
use jurykit_problem::{Verdict, files};
use jurykit_runner::Digest;
use jurykit_spec::{Filter, Spec};

use crate::bench::{Bench, Case, SMALL_BYTES, Solved};
use crate::variants;

/// How many of a stress run's cases are taken. They include one of each size up to the largest.
const STRESS_CASES: u64 = 1200;
/// How many changed tests are offered to the validator programs, when there is no spec.
const VARIANTS: u64 = 2000;
/// Edge cases are made at these sizes too, besides the small ones of a stress run.
const EDGE_SIZES: [u64; 3] = [1 << 12, 1 << 17, u64::MAX];
/// Each survivor reads all the large edge cases, so those of one size may hold only this much.
const BYTES_PER_SIZE: u64 = 16 << 20;
/// The share of the audit's time after which the pool is taken as it is.
const UNTIL: f64 = 0.2;

#[derive(Clone, Copy)]
enum Recipe<'a> {
    Stress(u64),
    Edge { spec: &'a Spec, index: usize, tier: usize },
    Variant(u64),
}

struct Gathering<'a> {
    bench: &'a Bench<'a>,
    hunt: Hunt<'a>,
    seen: Mutex<HashSet<Digest>>,
    edge_bytes: [AtomicU64; EDGE_SIZES.len()],
}

pub fn gather(bench: &Bench) -> Result<Vec<Case>> {
    let (jury, problem) = (bench.jury, bench.jury.problem);
    if problem.reference.is_none() && problem.interactor.is_none() {
        let message = "with no reference to answer new inputs, no hole in the tests can be proven";
        bench.findings.say(Level::Warning, "no-cases", "", message.to_owned());
        return Ok(Vec::new());
    }
    let options = stress::Options { seed: bench.options.seed, ..stress::Options::default() };
    let oracle = Oracle::new(jury, &options, false)?;
    let seen = Mutex::new(bench.tests.iter().map(|test| test.input.digest).collect());
    let gathering =
        Gathering { bench, hunt: Hunt::new(&oracle, &[])?, seen, edge_bytes: Default::default() };

    let made = jury
        .session
        .map("making cases", &recipes(bench), |lane, recipe| gathering.case(lane, *recipe))?;
    let mut pool: Vec<Case> = made.into_iter().flatten().collect();
    pool.sort_by_key(|case| match case {
        // Without a spec nothing is shrunk, so the first failure should be the smallest.
        Case::Small(solved) if problem.spec.is_none() => solved.input.len() as u64,
        Case::Small(_) => 0,
        Case::Large { input, .. } => SMALL_BYTES + input.bytes,
    });
    let is_late = bench.share() > UNTIL;
    if pool.is_empty() && (is_late || problem.spec.is_none()) {
        let help = match is_late {
            true => "raise --time",
            false => "add an input.spec, a validator, or a generator that takes {seed}",
        };
        let message = format!(
            "no input was made besides the tests, so no hole in them can be proven\nhelp: {help}"
        );
        bench.findings.say(Level::Warning, "no-cases", "", message);
    }
    Ok(pool)
}

fn recipes<'a>(bench: &Bench<'a>) -> Vec<Recipe<'a>> {
    let problem = bench.jury.problem;
    let stress = (0..STRESS_CASES).map(Recipe::Stress);
    match &problem.spec {
        Some(spec) => {
            let mut indices: Vec<usize> = (0..spec.edge_count()).collect();
            Random::named("edges", bench.options.seed).shuffle(&mut indices);
            let tiers =
                1 + EDGE_SIZES.iter().take_while(|&&size| size < spec.largest_size()).count();
            let edges = |tier| indices.iter().map(move |&index| Recipe::Edge { spec, index, tier });
            stress.chain((0..tiers).flat_map(edges)).collect()
        }
        None if problem.validators.is_empty() => stress.collect(),
        None => {
            let mut stress = stress;
            (0..VARIANTS)
                .flat_map(|number| stress.next().into_iter().chain([Recipe::Variant(number)]))
                .collect()
        }
    }
}

impl Gathering<'_> {
    fn case(&self, lane: &mut Lane, recipe: Recipe) -> Result<Option<Case>> {
        let (bench, cache) = (self.bench, &self.bench.jury.session.cache);
        if bench.share() > UNTIL {
            return Ok(None);
        }
        lane.warm = true;
        let Some(input) =
            self.input(lane, recipe)?.filter(|input| lock(&self.seen).insert(Digest::of(input)))
        else {
            return Ok(None);
        };
        if input.len() as u64 > SMALL_BYTES && bench.jury.problem.reference.is_some() {
            let blob = cache.put(&input)?;
            let answered = lane.fresh(|lane| bench.jury.answer_to(lane, blob, None));
            return Ok(excuse(bench, &input, answered)?
                .map(|(answer, _)| Case::Large { input: blob, answer }));
        }
        Ok(match solve(bench, lane, &input)? {
            Some(solved) if solved.answer.len() as u64 > SMALL_BYTES => {
                Some(Case::Large { input: cache.put(&input)?, answer: cache.put(&solved.answer)? })
            }
            solved => solved.map(Case::Small),
        })
    }

    fn input(&self, lane: &mut Lane, recipe: Recipe) -> Result<Option<Vec<u8>>> {
        let (bench, seed) = (self.bench, self.bench.options.seed);
        let input = match recipe {
            Recipe::Stress(case) => return self.hunt.case(lane, case),
            Recipe::Edge { tier, .. } if self.edge_bytes[tier].load(Relaxed) > BYTES_PER_SIZE => {
                None
            }
            Recipe::Edge { spec, index, tier } => {
                let input = spec.edge(&Filter::default(), index, EDGE_SIZES[tier], seed).ok();
                input.inspect(|input| {
                    _ = self.edge_bytes[tier].fetch_add(input.len() as u64, Relaxed)
                })
            }
            Recipe::Variant(number) => {
                let inputs: Vec<&[u8]> = bench
                    .tests
                    .iter()
                    .filter_map(|test| Some(&test.case.small()?.input[..]))
                    .collect();
                variants::draw(&inputs, &mut Random::named(&format!("variant {number}"), seed))
            }
        };
        let Some(input) = input else { return Ok(None) };
        Ok((!crate::validator::refuses(bench.jury, lane, &input)?).then_some(input))
    }
}

/// A valid input with its answer; `None` if the jury's own programs fail on it.
pub fn solve(bench: &Bench, lane: &mut Lane, input: &[u8]) -> Result<Option<Solved>> {
    let jury = bench.jury;
    let attempt = |lane: &mut Lane| {
        let answer =
            if jury.problem.reference.is_some() { jury.answer(lane, input)? } else { Vec::new() };
        if jury.problem.interactor.is_none() {
            let marks = jury.check(lane, input, &answer, &answer)?;
            if marks.verdict != Verdict::AC {
                return Err(Error::Jury(format!(
                    "the checker rejects the reference's own answer: {}",
                    marks.message
                )));
            }
        }
        Ok(Solved { input: input.to_vec(), answer })
    };
    let solved =
        attempt(lane).or_else(|error| if lane.warm { lane.fresh(attempt) } else { Err(error) });
    excuse(bench, input, solved)
}

/// Turns the jury's failure on one input into a notice, so that the audit can go on without it.
fn excuse<T>(bench: &Bench, input: &[u8], result: Result<T>) -> Result<Option<T>> {
    let Err(Error::Jury(message)) = result else {
        return result.map(Some);
    };
    let cache = &bench.jury.session.cache;
    let (path, start) = (files::shown(&cache.path(cache.put(input)?)), Excerpt::of(input).text);
    let start: Vec<String> =
        start.lines().take(8).map(|line| line.chars().take(100).collect()).collect();
    let message = format!(
        "{}\non an input that counts as valid, {path}:\n{}",
        message.trim_end(),
        start.join("\n")
    );
    bench.findings.say(Level::Fault, "jury-failed", "", message);
    Ok(None)
}
