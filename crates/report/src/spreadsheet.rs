//! Verdicts as CSV.

use jurykit_results::{JudgeResult, SolutionResult};

use crate::harmless;
use crate::wording::reason;

/// A row for each submission, and for all else among them, so that no student goes missing.
/// A problem with subtasks has a further column for each.
pub fn csv(judge: &JudgeResult) -> String {
    let groups = &judge.overview.groups;
    let columns = ["source", "verdict", "score", "test", "time_ms", "memory_kib", "message"]
        .map(str::to_owned);
    let header = columns
        .into_iter()
        .chain(groups.iter().map(|group| format!("group {}", text(&group.name))));
    let ignored = judge.ignored.iter().map(|it| SolutionResult {
        source: it.path.clone(),
        message: it.reason.clone(),
        ..SolutionResult::default()
    });
    let ignored: Vec<_> = ignored.collect();
    let records = judge.results.iter().chain(&ignored).map(|row| record(row, groups.len()));
    let mut writer = ::csv::Writer::from_writer(Vec::new());
    for record in std::iter::once(header.collect()).chain(records) {
        writer.write_record(record).expect("records of one length fit in memory");
    }
    String::from_utf8_lossy(&writer.into_inner().expect("memory needs no flushing")).into_owned()
}

fn record(row: &SolutionResult, groups: usize) -> Vec<String> {
    let number = |value: Option<f64>| value.map(|value| value.to_string()).unwrap_or_default();
    let fields = [
        text(&row.source),
        row.verdict.map_or("skipped".to_owned(), |verdict| verdict.to_string()),
        number(row.score),
        text(row.test.as_deref().unwrap_or_default()),
        row.time_ms.to_string(),
        row.memory_kib.to_string(),
        text(&reason(row)),
    ];
    let points = (0..groups).map(|index| number(row.groups.get(index).map(|group| group.points)));
    fields.into_iter().chain(points).collect()
}

/// Text that no spreadsheet takes for a formula. Those set to a language with a decimal comma split
/// fields at semicolons, so what follows one needs the same guard as the start.
fn text(field: &str) -> String {
    let guard = |part: &str| {
        let is_formula = part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
        if is_formula { format!("'{part}") } else { part.to_owned() }
    };
    harmless(field).replace(['\n', '\t'], " ").split(';').map(guard).collect::<Vec<_>>().join(";")
}
