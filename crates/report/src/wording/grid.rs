//! Describing solutions that ran on a problem's tests.

use std::collections::{BTreeMap, BTreeSet};

use jurykit_results::{
    Cell, Expectation, JudgeResult, Level, Notice, Overview, SolutionResult, TestInfo, Timed,
    Timing, Verdict, VerifyResult,
};

use super::groups::time_of;
use super::{Case, Grade, counted, first_error, headline, kib, millis};

pub fn limits(overview: &Overview) -> String {
    let tests = counted(overview.tests.len(), "test");
    if overview.output_only {
        return format!("{tests}, output only");
    }
    format!("{tests}, {}, {}", millis(overview.time_limit_ms), kib(overview.memory_limit_kib))
}

/// The rows, with names that leave out the folders that all of them share.
pub fn with_short_names(rows: &[SolutionResult]) -> Vec<SolutionResult> {
    let first = rows.first().map_or("", |row| &row.name);
    let mut folders = first.rmatch_indices('/').map(|(slash, _)| &first[..=slash]);
    let length = folders
        .find(|folder| rows.iter().all(|row| row.name.starts_with(folder)))
        .map_or(0, str::len);
    rows.iter()
        .map(|row| SolutionResult { name: row.name[length..].to_owned(), ..row.clone() })
        .collect()
}

/// One character for a cell of the grid, and what it means.
pub fn mark(cell: Option<&Cell>) -> (char, &'static str) {
    let Some(cell) = cell else {
        return ('-', "not run");
    };
    match cell.verdict {
        _ if cell.is_partial() => ('~', "partial score"),
        Verdict::AC if cell.score < 1.0 => ('~', "partial score"),
        Verdict::AC => ('·', "accepted"),
        Verdict::WA => ('W', "wrong answer"),
        Verdict::PE => ('P', "presentation error"),
        Verdict::TLE => ('T', "time limit"),
        Verdict::MLE => ('M', "memory limit"),
        Verdict::OLE => ('O', "output limit"),
        Verdict::RE => ('R', "runtime error"),
        Verdict::CE => ('C', "compilation error"),
        Verdict::JE => ('J', "jury error"),
    }
}

/// The marks that these rows use.
pub fn legend(rows: &[SolutionResult]) -> String {
    let cells = rows.iter().flat_map(|row| &row.cells).map(Option::as_ref);
    let mut used = BTreeSet::new();
    for cell in cells {
        // In the order of the grades, and what was not run last.
        let rank = (cell.is_none(), cell.map(Grade::of_run));
        used.insert((rank, mark(cell)));
    }
    let entries = used.iter().map(|(_, (mark, meaning))| format!("{mark} {meaning}"));
    entries.collect::<Vec<_>>().join("   ")
}

/// A row's message in one line. That of a crash goes on with what its runtime said.
pub fn reason(row: &SolutionResult) -> String {
    let failure = row.cells.iter().flatten().find(|cell| Some(cell.verdict) == row.verdict);
    let crash = failure.filter(|cell| cell.verdict == Verdict::RE);
    match crash.and_then(|cell| first_error(&cell.evidence.as_ref()?.stderr.text)) {
        Some(said) => format!("{}, {said:.200}", headline(&row.message)),
        None => headline(&row.message).to_owned(),
    }
}

/// What became of a solution, to follow its verdict.
pub fn row_summary(overview: &Overview, row: &SolutionResult) -> String {
    let test = row.test.as_ref().map(|name| {
        match overview.tests.iter().position(|test| test.name == *name) {
            Some(index) if *name == (index + 1).to_string() => format!("#{name}"),
            Some(index) => format!("#{} {name}", index + 1),
            None => name.clone(),
        }
    });
    let outcome = match (row.verdict, test) {
        (None, _) => return format!("skipped: {}", headline(&row.message)),
        (Some(Verdict::AC), Some(_)) if overview.output_only => "on every test".to_owned(),
        (Some(Verdict::AC), Some(test)) => format!("slowest on {test}"),
        (Some(_), Some(test)) if row.as_expected => format!("caught by {test}"),
        (Some(_), Some(test)) if row.expected == "AC" && !row.message.is_empty() => {
            format!("on {test}: {}", reason(row))
        }
        (Some(_), Some(test)) => format!("on {test}"),
        (Some(_), None) => headline(&row.message).to_owned(),
    };
    if row.as_expected || row.expected == "AC" {
        outcome
    } else {
        format!("expected {}; {outcome}", row.expected)
    }
}

/// The run that shows why a solution did not do as expected, if one run does.
pub fn failing_case<'a>(
    overview: &'a Overview,
    row: &'a SolutionResult,
) -> Option<(&'a TestInfo, Case<'a>)> {
    let expected = row.expected.parse().unwrap_or_else(|_| Expectation::accepted());
    let mut runs = overview.runs_of(row);
    let is_partial = |run: &Cell| run.verdict == Verdict::AC && run.score < 1.0;
    let (test, run) = runs.find(|(_, run)| !expected.allows(run.verdict) || is_partial(run))?;
    Some((test, Case { run, input: &test.input, answer: Some(&test.answer) }))
}

/// "200 submissions: 150 AC, 50 WA", and how much came from the cache.
pub fn tally(rows: &[SolutionResult], noun: &str) -> String {
    let mut verdicts = BTreeMap::<_, usize>::new();
    for grade in rows.iter().map(Grade::of_solution) {
        *verdicts.entry((grade.is_none(), grade)).or_default() += 1;
    }
    let name = |grade: Option<Grade>| grade.map_or("skipped".to_owned(), |it| it.to_string());
    let counts: Vec<_> = verdicts
        .into_iter()
        .map(|((_, verdict), count)| format!("{count} {}", name(verdict)))
        .collect();
    let runs = || rows.iter().flat_map(|row| &row.cells).flatten();
    let reused = match runs().filter(|run| run.reused).count() {
        0 => String::new(),
        reused => format!(" Reused {reused} of {}.", counted(runs().count(), "run")),
    };
    let colon = if counts.is_empty() { "" } else { ": " };
    format!("{}{colon}{}.{reused}", counted(rows.len(), noun), counts.join(", "))
}

/// A few sentences.
pub fn timing(timing: &Timing) -> Vec<String> {
    let run = |run: &Timed| format!("{}, {} on {}", time_of(run), run.solution, run.test);
    let mut sentences = vec![format!("Slowest right run: {}.", run(&timing.slowest_right))];
    if let Some(slow) = &timing.fastest_slow {
        sentences.push(format!("Fastest too-slow solution: {}.", run(slow)));
    }
    sentences.push(match timing.suggested_ms {
        Some(limit) => format!("Suggested time limit: {}.", millis(limit)),
        None => "No time limit fits.".to_owned(),
    });
    sentences
}

pub fn verify_summary(verify: &VerifyResult) -> String {
    if verify.problems.is_empty() {
        return "Nothing was verified.".to_owned();
    }
    let rows = || verify.problems.iter().flat_map(|problem| &problem.solutions);
    let ran = rows().filter(|row| row.verdict.is_some()).count();
    let unmet = rows().filter(|row| !row.as_expected).count();
    let mut parts = vec![as_expected(ran, unmet)];
    if let skipped @ 1.. = rows().filter(|row| row.verdict.is_none()).count() {
        parts.push(format!("{skipped} skipped"));
    }
    parts.extend(notice_counts(&verify.notices));
    format!("{}: {}.", counted(verify.problems.len(), "problem"), parts.join(", "))
}

/// "3 solutions as expected", "1 of 3 solutions not as expected".
pub fn as_expected(solutions: usize, unmet: usize) -> String {
    let all = counted(solutions, "solution");
    match unmet {
        0 => format!("{all} as expected"),
        _ => format!("{unmet} of {all} not as expected"),
    }
}

/// "1 error", "2 warnings".
pub fn notice_counts(notices: &[Notice]) -> Vec<String> {
    let mut counts = Vec::new();
    for level in [Level::Fault, Level::Error, Level::Finding, Level::Warning] {
        if let count @ 1.. = notices.iter().filter(|notice| notice.level == level).count() {
            counts.push(counted(count, super::level(level)));
        }
    }
    counts
}

pub fn judge_summary(judge: &JudgeResult) -> String {
    let shard = judge.shard.map(|shard| format!(" Shard {shard}.")).unwrap_or_default();
    tally(&judge.results, "submission") + &shard
}
