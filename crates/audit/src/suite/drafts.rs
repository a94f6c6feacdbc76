//! Making the inputs that the tests are chosen from.

use std::collections::HashSet;
use std::time::Instant;

use jurykit_engine::{Case, Data, LARGE_BYTES, Mode, Result};
use jurykit_generators::Random;
use jurykit_problem::{SetLine, Solution};
use jurykit_results::{Notice, NoticeKind, Verdict};
use jurykit_runner::{Blob, Program, Worker};
use jurykit_search::{CaseOptions, Cases, FULL_SIZE, border_inputs, costly_sketches};
use jurykit_text::count_newlines;

use super::measure::{Measure, Measurer, Role, traced};
use super::pack::packs;
use super::part::Part;
use crate::context::{AuditContext, is_small};
use crate::listing::{self, Drawn, Order, Recipe};
use crate::pool::{self, unless_a_validator_fails};

// The share of the time that is left which each stage may take. Over a third stays for the mutants.
const EDGES_SHARE: f64 = 0.22;
const SMALL_SHARE: f64 = 0.14;
const FEEDBACK_SHARE: f64 = 0.1;
const CLIMBS_SHARE: f64 = 0.07;
/// Each for what the climbs have led to, and for random sketches.
const LARGE_SHARE: f64 = 0.11;

/// The smallest input and the first large ones are made however late it is.
const ESSENTIAL_EDGES: usize = 5;
// These counts are shared among the parts.
const SMALL_DRAFTS: usize = 900;
const LARGE_DRAFTS: usize = 32;
/// In values.
const LARGEST_SMALL_DRAFT: u64 = 3000;
const LARGEST_VARIED_DRAFT: u64 = 100;
const FEEDBACK_STEPS: u64 = 15_000;
const CLIMB_STEPS: u64 = 800;
/// How many sketches of one climb are drawn at the full size.
const SKETCHES_OF_A_CLIMB: usize = 8;
const MOST_PACKS: usize = 3;
const BORDERS: u64 = 3;
/// With more values, an answer changes nearly everywhere.
const LARGEST_WITH_BORDERS: u64 = 8;
/// A `variant` in the manifest is below this. It is short to read, and still seldom comes twice.
const VARIANTS: u64 = 1000;

/// A valid input that could be a test.
pub struct Draft {
    pub case: Case,
    pub is_file: bool,
    pub measure: Measure,
}

struct Drafter<'a> {
    context: &'a AuditContext<'a>,
    measurer: &'a Measurer<'a>,
    random: Random,
    drafts: Vec<Draft>,
    seen: HashSet<Blob>,
}

/// One input to make a draft of.
enum Job<'a> {
    Draw(Order<'a>, Role),
    Take(Data, Role),
}

/// The edge cases come first, and what the climbs have led to comes last.
pub fn gather(measurer: &Measurer) -> Result<Vec<Draft>> {
    let context = measurer.context;
    let seed = context.options.seed;
    let options = measurer.parts.iter().map(|part| CaseOptions {
        seed,
        filter: Some(part.filter.clone()).filter(|filter| !filter.is_empty()),
        generator: None,
        mode: Mode::Warm,
    });
    let options: Vec<CaseOptions> = options.collect();
    let mut searches = Vec::new();
    for (part, options) in measurer.parts.iter().zip(&options) {
        searches.push((part, Cases::new(context.jury, options, &[])?));
    }

    let random = Random::named("suite", seed);
    let mut drafter =
        Drafter { context, measurer, random, drafts: Vec::new(), seen: HashSet::new() };
    drafter.edges()?;
    drafter.small(searches[0].1.constants())?;
    drafter.by_feedback(&searches)?;
    drafter.borders(&searches)?;
    drafter.packed()?;
    drafter.large(&searches)?;
    Ok(drafter.drafts)
}

impl<'a> Drafter<'a> {
    fn edges(&mut self) -> Result<()> {
        let parts = self.measurer.parts;
        let mut jobs = Vec::new();
        for index in 0..self.measurer.spec.edge_count() {
            let orders = parts.iter().map(|part| order(part, Recipe::Edge(index), FULL_SIZE, 0));
            jobs.extend(orders.map(|order| Job::Draw(order, Role::Edge)));
        }
        let (essential, others) = jobs.split_at(jobs.len().min(ESSENTIAL_EDGES * parts.len()));
        self.run("making edge cases", essential, None)?;
        self.run("making edge cases", others, Some(EDGES_SHARE))
    }

    fn small(&mut self, constants: &[i128]) -> Result<()> {
        let spec = self.measurer.spec;
        let mut jobs = Vec::new();
        for part in self.measurer.parts.iter().cycle().take(SMALL_DRAFTS) {
            let random = &mut self.random;
            let (recipe, largest) = match random.below(5) {
                0 => (Recipe::Edge(random.int(0..=spec.edge_count())), LARGEST_SMALL_DRAFT),
                1 => (Recipe::Sketch(spec.sketch(constants, random)), LARGEST_SMALL_DRAFT),
                2 => (Recipe::Sketch(spec.sketch(&[], random)), LARGEST_SMALL_DRAFT),
                3 => (Recipe::Plain, LARGEST_SMALL_DRAFT),
                _ => (Recipe::Varied, LARGEST_VARIED_DRAFT),
            };
            let size = random.log_uniform(4..=largest);
            jobs.push(Job::Draw(order(part, recipe, size, random.below(VARIANTS)), Role::Other));
        }
        self.run("making small inputs", &jobs, Some(SMALL_SHARE))
    }

    fn by_feedback(&mut self, searches: &[(&Part, Cases)]) -> Result<()> {
        let context = self.context;
        let steps = FEEDBACK_STEPS / searches.len() as u64;
        let deadline = self.deadline(FEEDBACK_SHARE);
        let goes_on = |step| step < steps && Instant::now() < deadline;
        let inputs = context.jury.session.map(
            "following the reference",
            searches,
            |worker, (_, cases)| pool::inputs_from_the_reference(cases, worker, goes_on),
        )?;
        let jobs: Vec<Job> =
            inputs.concat().into_iter().map(|it| Job::Take(it, Role::Other)).collect();
        self.run("making small inputs", &jobs, Some(FEEDBACK_SHARE))
    }

    /// Where an input is a few numbers, a rounding error shows only next to a change of the answer.
    fn borders(&mut self, searches: &[(&Part, Cases)]) -> Result<()> {
        let spec = self.measurer.spec;
        let context = self.context;
        if spec.largest_size() > LARGEST_WITH_BORDERS {
            return Ok(());
        }
        let deadline = self.deadline(FEEDBACK_SHARE);
        let sides =
            context.jury.session.map("seeking borders", searches, |worker, (part, cases)| {
                let mut sides = Vec::new();
                for seed in (0..BORDERS).take_while(|_| Instant::now() < deadline) {
                    let ends = [seed, BORDERS + seed].map(|seed| spec.generate(&part.filter, seed));
                    let [Ok(near), Ok(far)] = ends else { break };
                    sides.extend(border_inputs(cases, [near, far], |input| {
                        let case = answer_if_valid(context, worker, part, input.to_vec().into())?;
                        Ok(case.map(|case| case.answer_or_empty()))
                    })?);
                }
                Ok(sides)
            })?;
        let jobs: Vec<Job> =
            sides.concat().into_iter().map(|it| Job::Take(it, Role::Border)).collect();
        self.run("making small inputs", &jobs, None)
    }

    /// Joins small drafts into inputs with many test cases. It takes the drafts that have no `set`,
    /// as they are the most varied, and starts with the last, which came from feedback.
    fn packed(&mut self) -> Result<()> {
        let Measurer { spec, parts, .. } = *self.measurer;
        let mut jobs = Vec::new();
        for (index, part) in parts.iter().enumerate() {
            let mut inputs = Vec::new();
            for draft in self.drafts.iter().rev() {
                if draft.is_file && is_small(&draft.case) && draft.measure.parts.contains(&index) {
                    inputs.push(draft.case.input.bytes()?.into_owned());
                }
            }
            let fits = |text: &[u8]| {
                text.len() as u64 <= LARGE_BYTES
                    && spec.validate(text).is_ok_and(|parsed| spec.admits(&part.filter, &parsed))
            };
            for pack in packs(&inputs, fits).into_iter().take(MOST_PACKS) {
                let input = Data::from(pack.text());
                if self.has_a_line_for_each(&input, part, pack.inputs)? {
                    jobs.push(Job::Take(input, Role::Packed));
                }
            }
        }
        self.run("making small inputs", &jobs, None)
    }

    /// Whether the answer has a line for each input that was joined. If not, the count on the first
    /// line was a number of rows, and not of test cases.
    fn has_a_line_for_each(&self, input: &Data, part: &Part, inputs: usize) -> Result<bool> {
        let jury = self.context.jury;
        let worker = &mut jury.session.worker();
        let Some(case) = answer_if_valid(self.context, worker, part, input.clone())? else {
            return Ok(false);
        };
        let lines = count_newlines(&case.answer_or_empty().bytes()?);
        Ok(lines >= inputs as u64 || !jury.task.compares_outputs())
    }

    fn large(&mut self, searches: &[(&'a Part, Cases)]) -> Result<()> {
        let climbed = self.climbs(searches)?;
        let before = self.drafts.len();
        self.run("making large inputs", &climbed, Some(LARGE_SHARE))?;
        let of_climbs = self.drafts.split_off(before);

        let spec = self.measurer.spec;
        let mut jobs = Vec::new();
        for part in self.measurer.parts.iter().rev().cycle().take(LARGE_DRAFTS) {
            let sketch = Recipe::Sketch(spec.sketch(&[], &mut self.random));
            jobs.push(Job::Draw(order(part, sketch, FULL_SIZE, 0), Role::Large));
        }
        self.run("making large inputs", &jobs, Some(LARGE_SHARE))?;
        self.drafts.extend(of_climbs.into_iter().rev());
        Ok(())
    }

    /// Climbs for the right solutions, and for those that are meant to be too slow.
    fn climbs(&self, searches: &[(&'a Part, Cases)]) -> Result<Vec<Job<'a>>> {
        let context = self.context;
        let session = context.jury.session;
        let is_slow = |it: &&Solution| it.expect.must_fail() && it.expect.allows(Verdict::TLE);
        let slow: Vec<&Solution> = context.jury.problem.solutions.iter().filter(is_slow).collect();
        let deadline = self.deadline(CLIMBS_SHARE);
        let has_time = || Instant::now() < deadline;
        let mut programs = session.map("building", &slow, |_, solution| {
            Ok(if has_time() { traced(context, solution) } else { None })
        })?;
        programs.splice(0..0, self.measurer.rights.iter().map(|right| right.traced.clone()));

        let mut climbs: Vec<(&Program, &(&Part, Cases))> = Vec::new();
        for program in programs.iter().flatten() {
            climbs.extend(searches.iter().rev().map(|search| (program, search)));
        }
        let goes_on = |step| step < CLIMB_STEPS && has_time();
        let leaders =
            session.map("seeking slow inputs", &climbs, |worker, (program, search)| {
                unless_a_validator_fails(costly_sketches(&search.1, worker, program, goes_on))
            })?;
        let mut jobs = Vec::new();
        for rank in 0..SKETCHES_OF_A_CLIMB {
            for ((_, (part, _)), sketches) in climbs.iter().zip(&leaders) {
                if let Some(sketch) = sketches.get(rank) {
                    let recipe = Recipe::Sketch(sketch.clone());
                    jobs.push(Job::Draw(order(part, recipe, FULL_SIZE, 0), Role::Climbed));
                }
            }
        }
        Ok(jobs)
    }

    fn deadline(&self, share: f64) -> Instant {
        Instant::now() + self.context.time_until(1.0).mul_f64(share)
    }

    /// Does the jobs that can start within this share of the time that is left; with none, all.
    fn run(&mut self, stage: &str, jobs: &[Job], share: Option<f64>) -> Result<()> {
        let context = self.context;
        let deadline = share.map(|share| self.deadline(share));
        let made = context.jury.session.map(stage, jobs, |worker, job| {
            if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                let message =
                    "there was no time to make all the inputs that tests are chosen from; raise --time";
                context.findings.say(Notice::new(NoticeKind::OutOfTime, message).about("inputs"));
                return Ok(None);
            }
            self.draft(worker, job)
        })?;
        // They are taken in order, so that the same line wins on every run where two give one input.
        for (draft, set) in made.into_iter().flatten() {
            if !draft.measure.parts.is_empty() && self.seen.insert(draft.case.input.blob()) {
                listing::remember(context, &draft.case.input, set);
                self.drafts.push(draft);
            }
        }
        Ok(())
    }

    fn draft(&self, worker: &mut Worker, job: &Job) -> Result<Option<(Draft, Option<SetLine>)>> {
        let (drawn, role) = match job {
            Job::Draw(order, role) => {
                (listing::draw(self.context.jury, worker, self.measurer.spec, order)?, *role)
            }
            Job::Take(input, role) => (Some(Drawn { input: input.clone(), set: None }), *role),
        };
        let Some(Drawn { input, set }) = drawn else { return Ok(None) };
        if self.seen.contains(&input.blob()) {
            return Ok(None);
        }
        let Some(case) = pool::answer(self.context, worker, input)? else { return Ok(None) };
        let pins = set.as_ref().map(|set| set.pins.as_str());
        let measure = self.measurer.measure(worker, &case, role, pins)?;
        Ok(Some((Draft { case, is_file: set.is_none(), measure }, set)))
    }
}

fn order(part: &Part, recipe: Recipe, size: u64, variant: u64) -> Order<'_> {
    Order { recipe, size, variant: variant as u32, scope: part.scope, filter: &part.filter }
}

fn answer_if_valid(
    context: &AuditContext,
    worker: &mut Worker,
    part: &Part,
    input: Data,
) -> Result<Option<Case>> {
    let is_valid = listing::is_valid(context.jury, worker, &input, part.scope)?;
    if is_valid { pool::answer(context, worker, input) } else { Ok(None) }
}
