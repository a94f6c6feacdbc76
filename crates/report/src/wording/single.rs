//! Describing the results of `diff`, `validate` and `run`.

use jurykit_results::difference::Difference;
use jurykit_results::{DiffResult, RunResult, ValidateResult, Verdict};

use super::{counted, decimal, explain, kib, millis};

pub fn diff_summary(diff: &DiffResult) -> String {
    let judgement = match diff.verdict {
        Verdict::AC if diff.score < 1.0 => {
            format!("given {}% of the points by", decimal(diff.score * 100.0))
        }
        Verdict::AC => "accepted by".to_owned(),
        Verdict::JE => "not judged, because of an error in the jury's files or in".to_owned(),
        _ => "rejected by".to_owned(),
    };
    format!("{judgement} the checker {}", diff.checker)
}

/// A difference that the checker accepts.
pub fn harmless_difference(difference: &Difference) -> String {
    let line = difference.output.line;
    explain(difference.kind)
        .map_or(format!("The output differs from the jury's at line {line}."), str::to_owned)
}

pub fn validate_summary(validate: &ValidateResult) -> String {
    let inputs = counted(validate.inputs.len(), "input");
    match validate.inputs.iter().filter(|input| !input.valid).count() {
        0 => format!("{inputs} valid."),
        invalid => format!("{invalid} of {inputs} invalid."),
    }
}

pub fn run_cost(ran: &RunResult) -> String {
    format!("{} of CPU in {}, {}", millis(ran.time_ms), millis(ran.wall_ms), kib(ran.memory_kib))
}
