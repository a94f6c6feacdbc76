//! Writing a problem's tests, from its spec and its solutions.
//!
//! 1. [`drafts`] makes some hundreds of inputs. [`measure`] and [`compare`] find the [`goal`]s of each.
//! 2. [`choose`] picks those that meet the goals which the listed tests leave open.
//! 3. The mutants and the wrong solutions meet the tests so far. Each that passes them, but fails
//!    another draft, adds that draft.

mod choose;
mod compare;
mod drafts;
mod goal;
mod measure;
mod pack;
mod part;

use std::cmp::Reverse;

use jurykit_engine::{Case, Error, Jury, Result};
use jurykit_problem::{Problem, files};
use jurykit_results::{AddedTest, Audited, MutantTotals, Notice, NoticeKind, SuiteResult};

use self::choose::{Offer, Pick, Room};
use self::drafts::Draft;
use self::measure::Measurer;
use self::part::Part;
use crate::context::{AuditContext, ListedCase, Options, Purpose, is_small};
use crate::{listing, solutions};

/// A word in the name of each test that is added. It is how a later run knows them.
const MARK: &str = "suite";
/// Each mutant that is like the original reads all the large spare drafts, so they are kept to this.
const MOST_SPARE_BYTES: u64 = 24 << 20;

/// An input that is to be listed.
struct Chosen {
    case: Case,
    stem: String,
    reason: String,
}

/// Lists new tests, up to `most_tests` with those of earlier runs.
pub fn suite(
    jury: &Jury,
    options: &Options,
    most_tests: usize,
) -> Result<(SuiteResult, Vec<Notice>)> {
    let problem = jury.problem;
    let Some(spec) = &problem.spec else {
        return Err(Error::request(format!("{} has no input.spec to draw tests from", problem.id))
            .help("write one, or let `jury infer --write` guess it from the tests"));
    };
    jury.require_answers()?;
    jury.prepare([], problem.reference.as_deref())?;
    let mut context = AuditContext::new(jury, options, Purpose::Suite)?;
    let start = context.start;
    let room = Room::of(most_tests, tests_from_earlier_runs(problem));

    let parts = Part::all(jury)?;
    let measurer = Measurer::new(&context, spec, &parts)?;
    let drafts = drafts::gather(&measurer)?;
    let goals = compare::goals(&measurer, &drafts)?;
    let offers = drafts.iter().zip(goals.of_drafts);
    let offers: Vec<Offer> =
        offers.map(|(draft, goals)| Offer { goals, is_file: draft.is_file }).collect();
    let choice = choose::choose(&offers, &goals.met, parts.len(), room);
    let mut chosen: Vec<Chosen> =
        choice.picks.iter().map(|pick| named(pick, &drafts, &parts)).collect();

    stage_for_mutants(&mut context, &parts, &drafts, &choice.picks)?;
    let mutants = add_finds(&context, &mut chosen, room)?;
    if choice.lacks_room {
        say_too_few(&context, "a bound, a kind of answer or a slowest input has no test");
    }

    let result = SuiteResult {
        problem: problem.id.clone(),
        folder: files::shown(&problem.folder),
        added: chosen.into_iter().map(|it| list(&context, it)).collect::<Result<_>>()?,
        inputs: drafts.len() as u64,
        mutants,
        seconds: start.elapsed().as_secs_f64(),
    };
    Ok((result, context.findings.take_notices()))
}

fn tests_from_earlier_runs(problem: &Problem) -> usize {
    problem.tests.iter().filter(|test| test.name.split('-').any(|word| word == MARK)).count()
}

fn named(pick: &Pick, drafts: &[Draft], parts: &[Part]) -> Chosen {
    let case = drafts[pick.offer].case.clone();
    let label = goal::label(&pick.aims);
    let reason = goal::reason(&pick.aims);
    match &parts[pick.part].group_name {
        None => Chosen { case, stem: format!("{MARK}-{label}"), reason },
        Some(group) => Chosen {
            case,
            stem: format!("{MARK}-{group}-{label}"),
            reason: format!("Group {group}. {reason}"),
        },
    }
}

/// Makes the picks the context's tests, and the other drafts its pool.
fn stage_for_mutants(
    context: &mut AuditContext,
    parts: &[Part],
    drafts: &[Draft],
    picks: &[Pick],
) -> Result<()> {
    let mut spare = Vec::new();
    for (index, draft) in drafts.iter().enumerate() {
        if picks.iter().any(|pick| pick.offer == index) {
            context.tests.push(ListedCase {
                // It has no name yet, so a message gives the path of its input.
                name: context.findings.saved(&draft.case.input)?,
                is_sample: false,
                groups: draft.measure.parts.iter().filter_map(|&it| parts[it].group()).collect(),
                case: draft.case.clone(),
            });
        } else {
            spare.push(draft);
        }
    }
    context.tests.sort_by_key(|test| test.case.input.size());

    let (mut small, large): (Vec<&Draft>, Vec<&Draft>) =
        spare.into_iter().partition(|draft| is_small(&draft.case));
    // A mutant adds the first draft that it fails. A larger one is likelier to catch others too.
    small.sort_by_key(|draft| (draft.is_file, Reverse(draft.case.input.size())));
    let mut bytes = 0;
    // The drafts that climbs have led to come last, and are the likeliest to be too slow.
    let large = large.into_iter().rev().take_while(|draft| {
        let has_room = bytes < MOST_SPARE_BYTES;
        bytes += draft.case.input.size();
        has_room
    });
    context.pool = small.into_iter().chain(large).map(|draft| draft.case.clone()).collect();
    context.restart_clock();
    Ok(())
}

/// Adds the drafts that the wrong solutions and the mutants need.
fn add_finds(context: &AuditContext, chosen: &mut Vec<Chosen>, room: Room) -> Result<MutantTotals> {
    let mut summary = Audited::default();
    let survivors = solutions::survivors(context, &mut summary)?;
    let mut totals = MutantTotals::default();
    for mutated in &summary.solutions {
        totals.killed += mutated.killed;
        totals.unproven += (mutated.alike.len() + mutated.unproven.len()) as u64;
        totals.untried += mutated.untried;
    }
    for closing in solutions::closings(context.jury, &survivors)? {
        let caught = closing.caught.iter();
        let mutants = caught.filter(|&&index| survivors[index].change.is_some()).count() as u64;
        if chosen.len() < room.for_all {
            totals.killed += mutants;
            let stem = format!("{MARK}-find");
            chosen.push(Chosen { case: closing.case, stem, reason: closing.reason });
        } else {
            totals.open += mutants;
            say_too_few(context, "a program that is proven wrong passes every test");
        }
    }
    Ok(totals)
}

fn say_too_few(context: &AuditContext, what: &str) {
    let notice = Notice::new(
        NoticeKind::TooFewTests,
        format!("the limit on the number of tests is reached, and {what}"),
    );
    context.findings.say(notice.help("raise --tests"));
}

fn list(context: &AuditContext, chosen: Chosen) -> Result<AddedTest> {
    let Chosen { case, stem, reason } = chosen;
    Ok(AddedTest {
        name: listing::add_test(context, &stem, &reason, &case.input)?,
        set: listing::set_of(context, &case.input).map(|set| set.pins),
        bytes: case.input.size(),
        reason,
    })
}
