//! The `limits` of `problem.yaml`.

use std::time::Duration;

use jurykit_problem::{Delivery, Result};

use super::kind::Kind;
use crate::import::draft::{Draft, mebibytes};
use crate::import::settings::Settings;

// The format's defaults.
const LEGACY_TIME_FACTOR: f64 = 5.0;
const VALIDATION_SECONDS: f64 = 60.0;
const MEMORY_MIB: f64 = 2048.0;
const OUTPUT_MIB: f64 = 8.0;
const CODE_KIB: f64 = 128.0;

pub(super) fn read(draft: &mut Draft, mut limits: Settings, kind: &mut Kind) -> Result<()> {
    if let Delivery::Passes(most) = &mut kind.delivery
        && let Some(stated) = limits.number("validation_passes")?
    {
        *most = stated as u32;
    }
    let about = &mut draft.about;
    let time = |seconds: f64| Duration::from_secs_f64(seconds.max(0.0));
    about.time_limit = limits.number("time_limit")?.map(time).or(about.time_limit);
    about.jury_time_limit =
        Some(time(limits.number("validation_time")?.unwrap_or(VALIDATION_SECONDS)));
    let mut multipliers = limits.table("time_multipliers")?;
    let factor = multipliers.number("ac_to_time_limit")?.or(limits.number("time_multiplier")?);
    about.time_factor = factor;
    if kind.legacy && about.time_limit.is_none() {
        about.time_factor.get_or_insert(LEGACY_TIME_FACTOR);
    }
    let memory = limits.number("memory")?.unwrap_or(MEMORY_MIB);
    about.memory_limit = Some(mebibytes(memory));
    about.output_limit = Some(mebibytes(limits.number("output")?.unwrap_or(OUTPUT_MIB)));

    // The usual limit only guards the judge. A tighter one is a part of the problem.
    let no_code_limit = "jurykit does not limit the size of a solution's source";
    match limits.number("code")? {
        Some(size) if size < CODE_KIB => draft.report.lose("`limits.code`", no_code_limit),
        Some(_) => draft.report.warn("`limits.code`", no_code_limit),
        None => {}
    }
    if limits.number("validation_memory")?.is_some_and(|size| size > memory.max(MEMORY_MIB)) {
        let why = "a checker gets 2GiB, or the solutions' limit if that is more";
        draft.report.lose("`limits.validation_memory`", why);
    }
    multipliers.finish(&mut draft.report, &[]);
    // The resolution only rounds a limit that is worked out.
    let ignored = if draft.about.time_limit.is_some() { &["time_resolution"][..] } else { &[] };
    limits.finish(&mut draft.report, ignored);
    Ok(())
}
