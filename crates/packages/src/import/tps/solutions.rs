//! `solutions.json`: the solutions, and their verdicts on each subtask.

use std::collections::BTreeMap;

use jurykit_problem::Result;
use jurykit_results::Verdict::{AC, MLE, OLE, RE, TLE, WA};
use serde::Deserialize;

use super::task::read_json;
use crate::import::cms::programs::copy_solution;
use crate::import::draft::{Draft, Group, Solution};
use crate::import::package::join;
use crate::import::sources::is_header;
use crate::import::verdicts::{Expected, Verdicts};

const FILE: &str = "solutions.json";
const MODEL: &str = "model_solution";
const PARTIAL: &str = "partially_correct";

#[derive(Deserialize)]
struct Entry {
    verdict: String,
    /// Other verdicts, by the names of subtasks.
    #[serde(default)]
    except: BTreeMap<String, String>,
}

/// `subtasks` has TPS's name for each of the draft's groups.
pub(super) fn read(draft: &mut Draft, subtasks: &[String]) -> Result<()> {
    let package = draft.package;
    let entries: BTreeMap<String, Entry> =
        if package.has(FILE) { read_json(package, FILE)? } else { BTreeMap::new() };
    for (name, entry) in &entries {
        let path = join("solution", name);
        if !package.has(&path) {
            draft.report.missing(&path, FILE);
            continue;
        }
        let Some(source) = copy_solution(draft, &path)? else {
            continue;
        };
        if entry.verdict == MODEL {
            draft.reference = Some(source.clone());
        }
        let solution = declared(source.clone(), entry, subtasks, &draft.groups);
        if solution.is_none() {
            draft.report.warn(&path, "one of its verdicts is unknown, so any will do");
        }
        draft.solutions.push(solution.unwrap_or(Solution::new(source, Expected::anything())));
    }
    for header in package.children("solution").into_iter().filter(|path| is_header(path)) {
        draft.copy(header, "solutions")?;
    }
    if draft.reference.is_none() && draft.lacks_answers() {
        let why = "no `model_solution` can be run, and the package lacks the answers that it makes";
        draft.report.lose(FILE, why);
    }
    draft.choose_reference();
    Ok(())
}

/// What an entry expects, unless it has an unknown verdict.
///
/// TPS's verdict is that of a subtask's worst test, so the other tests may fail in any way. But if
/// the worst one earns something, none has crashed or run out of time.
fn declared(
    source: String,
    entry: &Entry,
    subtasks: &[String],
    groups: &[Group],
) -> Option<Solution> {
    let passes = Expected::one_of(&[AC]);
    let mut failures = Verdicts::new();
    let mut by_group = Vec::new();
    for (subtask, group) in subtasks.iter().zip(groups) {
        let exception = entry.except.get(subtask);
        let word = exception.unwrap_or(&entry.verdict);
        let own = verdicts(word)?;
        if own.contains(&AC) {
            by_group.push((group.name.clone(), passes.clone()));
            continue;
        }
        failures.extend(own);
        // Setters write a lone verdict for the whole task, and seldom except the samples.
        if exception.is_some() || (!entry.except.is_empty() && group.points > 0.0) {
            let fails =
                if word == PARTIAL { Expected::one_of(&[WA]) } else { Expected::rejected() };
            by_group.push((group.name.clone(), fails));
        }
    }
    if failures.is_empty() {
        return Some(Solution::right(source));
    }
    let expected = Expected { required: failures, also: Verdicts::new() };
    let expected = expected.tolerating(&Expected::rejected().required);
    Some(Solution { groups: by_group, ..Solution::new(source, expected) })
}

fn verdicts(word: &str) -> Option<Verdicts> {
    Some(match word {
        MODEL | "correct" => [AC].into(),
        "incorrect" | PARTIAL | "protocol_violation" => [WA].into(),
        "time_limit" => [TLE].into(),
        // TPS sees a lack of memory only as a crash.
        "memory_limit" | "runtime_error" => [RE, MLE, OLE].into(),
        "time_limit_and_runtime_error" => [TLE, RE, MLE, OLE].into(),
        "failed" => Expected::rejected().required,
        _ => return None,
    })
}
