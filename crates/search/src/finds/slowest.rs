//! `--slowest`: the account of the input that a solution took longest on.

use jurykit_engine::{Case, Data, Result, judge};
use jurykit_problem::files;
use jurykit_results::Slowest;
use jurykit_spec::Sketch;

use crate::Options;
use crate::candidates::candidate::Candidate;
use crate::finds::keep::Keeper;
use crate::finds::save;
use crate::guided::{FULL_SIZE, origin_of_climb};
use crate::run::brute::Occasion;
use crate::run::oracle::Oracle;

/// Makes the input again, times it now that the machine is idle, and saves it.
pub(crate) fn account(
    oracle: &Oracle,
    options: &Options,
    candidate: &Candidate,
    sketch: &Sketch,
    keeper: &mut Keeper,
) -> Result<Option<Slowest>> {
    let jury = oracle.jury;
    let Some(spec) = &jury.problem.spec else { return Ok(None) };
    let filter = options.cases.filter.clone().unwrap_or_default();
    let filters = candidate.claim.narrow(&filter, &jury.problem.groups);
    let filter = sketch.pick(&filters);
    let input = Data::from(spec.draw(filter, sketch, FULL_SIZE)?);
    let worker = &mut jury.session.worker();
    let case = Case::unanswered(&input);
    let case = oracle.solve_if_worthwhile(
        worker,
        &case,
        Occasion::AFTER_THE_SEARCH,
        options.cases.mode,
    )?;
    let limit = jury.limit_for(&candidate.program);
    let run = judge(jury, worker, &candidate.program, &case, limit)?;

    let stem = format!("{}-slowest", files::stem(&candidate.source));
    let reason = format!("The slowest input found for {}.", files::name(&candidate.source));
    Ok(Some(Slowest {
        time_ms: run.cell().time_ms,
        limit_ms: limit.as_millis() as u64,
        origin: origin_of_climb(spec, filter, sketch, &input),
        input: save::save_input(jury, options, &stem, &input)?,
        kept: if options.keep { Some(keeper.keep_input("slowest", &reason, &case)?) } else { None },
    }))
}
