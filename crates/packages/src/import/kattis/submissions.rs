//! Kattis's submissions, and what their folders and `submissions.yaml` expect of them.

use std::collections::HashMap;

use jurykit_problem::{Delivery, Result, matches};
use jurykit_results::Verdict::{self, AC, CE, MLE, OLE, RE, TLE, WA};

use super::data::GroupNames;
use super::kind::Kind;
use super::outputs;
use super::programs::Packed;
use crate::import::draft::{Draft, Solution};
use crate::import::package::{self, join};
use crate::import::report::NO_VERDICT;
use crate::import::settings::Settings;
use crate::import::verdicts::{Expected, Verdicts};

/// The format has one verdict for all of these.
const CRASHES: [Verdict; 3] = [RE, MLE, OLE];

/// The verdicts that every test must keep to, and those of which some test must get one.
#[derive(Clone, Default)]
struct Demand {
    permitted: Option<Verdicts>,
    required: Option<Verdicts>,
}

/// One entry of `submissions.yaml`.
struct Rule {
    glob: String,
    demand: Demand,
    score: Option<f64>,
    entrypoint: Option<String>,
    is_model: bool,
    groups: Vec<(String, Demand)>,
}

impl Demand {
    fn read(settings: &mut Settings) -> Result<Demand> {
        let mut read = |key| {
            let Some(words) = settings.words(key)? else {
                return Ok(None);
            };
            let known = words.iter().map(|word| verdicts(word)).collect::<Option<Vec<_>>>();
            let known = known
                .ok_or_else(|| settings.error(key, "should list some of AC, WA, TLE and RTE"))?;
            Ok(Some(known.concat().into_iter().collect()))
        };
        Ok(Demand { permitted: read("permitted")?, required: read("required")? })
    }

    /// Both demands at once.
    fn and(self, other: &Demand) -> Demand {
        let both = |a: Option<Verdicts>, b: &Option<Verdicts>| match (a, b) {
            (Some(a), Some(b)) if !a.is_disjoint(b) => Some(&a & b),
            (a, b) => b.clone().or(a),
        };
        Demand {
            permitted: both(self.permitted, &other.permitted),
            required: both(self.required, &other.required),
        }
    }

    /// Either demand.
    fn or(self, other: Demand) -> Demand {
        let either = |a: Option<Verdicts>, b: Option<Verdicts>| Some(&a? | &b?);
        Demand {
            permitted: either(self.permitted, other.permitted),
            required: either(self.required, other.required),
        }
    }

    fn expected(&self) -> Expected {
        let permitted = self.permitted.clone().unwrap_or(Expected::anything().required);
        let required = self.required.as_ref().map(|required| required & &permitted);
        let required = required.filter(|required| !required.is_empty() && !required.contains(&AC));
        match required.unwrap_or(permitted.clone()) {
            required if required.is_empty() => Expected::anything(),
            required => Expected { required, also: Verdicts::new() }.tolerating(&permitted),
        }
    }
}

/// A verdict as the format or DOMjudge spells it.
fn verdicts(word: &str) -> Option<&'static [Verdict]> {
    Some(match word.trim().to_uppercase().replace('_', "-").as_str() {
        "AC" | "ACCEPTED" | "CORRECT" => &[AC],
        "WA" | "WRONG-ANSWER" | "NO-OUTPUT" => &[WA],
        "TLE" | "TIME-LIMIT-EXCEEDED" | "TIMELIMIT" => &[TLE],
        "RTE" | "RUN-TIME-ERROR" | "RUN-ERROR" => &CRASHES,
        "OUTPUT-LIMIT" => &[OLE],
        "COMPILER-ERROR" => &[CE],
        _ => return None,
    })
}

/// What a folder's name demands of the submissions in it.
fn of_folder(folder: &str, kind: &Kind) -> Option<Demand> {
    let failures = Expected::rejected().required;
    let required: Verdicts = match folder {
        "accepted" | "wrong_answer" | "time_limit_exceeded" | "run_time_error" => {
            verdicts(folder)?.iter().copied().collect()
        }
        "rejected" | "partially_accepted" => failures.clone(),
        "brute_force" => CRASHES.into_iter().chain([TLE]).collect(),
        _ => return None,
    };
    let tolerated = match folder {
        "accepted" => Verdicts::new(),
        // The folder names the verdict of the first group alone; later groups may fail in any way.
        _ if kind.legacy && kind.scoring => failures,
        "run_time_error" if kind.legacy => failures,
        "time_limit_exceeded" if kind.legacy => [WA].into(),
        _ => Verdicts::new(),
    };
    Some(Demand {
        permitted: Some(&(&required | &tolerated) | &[AC].into()),
        required: Some(required),
    })
}

/// The rest of the line after one of DOMjudge's marks, which may be in either case.
fn after_mark(source: &str, mark: &str) -> Option<String> {
    let source = source.to_ascii_uppercase();
    let line = source.split_once(mark)?.1.lines().next()?;
    Some(line.trim_end_matches([' ', '*', '/']).trim().to_owned())
}

/// What DOMjudge's comment in a source demands: any one of the verdicts that it lists.
fn of_comment(source: &str) -> Option<Demand> {
    let line = after_mark(source, "@EXPECTED_RESULTS@:")?;
    let listed: Verdicts =
        line.split(',').map(verdicts).collect::<Option<Vec<_>>>()?.concat().into_iter().collect();
    Some(Demand { permitted: Some(&listed | &[AC].into()), required: Some(listed) })
}

/// Returns the new paths of the submissions that must pass every test, by those in the package.
pub(super) fn read(
    draft: &mut Draft,
    kind: &Kind,
    groups: &GroupNames,
) -> Result<HashMap<String, String>> {
    let rules = read_rules(draft, groups)?;
    let mut right = HashMap::new();
    for folder in draft.package.children("submissions") {
        for program in draft.package.children(folder) {
            let Some(solution) = read_submission(draft, kind, &rules, program)? else {
                continue;
            };
            if solution.expected.must_pass() {
                right.insert(program.to_owned(), solution.source.clone());
            }
            draft.solutions.push(solution);
        }
    }
    Ok(right)
}

fn read_submission(
    draft: &mut Draft,
    kind: &Kind,
    rules: &[Rule],
    program: &str,
) -> Result<Option<Solution>> {
    let name = &program["submissions/".len()..];
    let folder = package::parent(name);
    let rules: Vec<&Rule> = rules
        .iter()
        .filter(|rule| matches_glob(&rule.glob, name) || matches_glob(&rule.glob, folder))
        .collect();
    let entrypoint = rules.iter().find_map(|rule| rule.entrypoint.as_deref());
    let packed = Packed::read(draft, program, entrypoint);
    let destination = join("solutions", folder);
    let mut source = None;
    if draft.about.delivery == Delivery::OutputOnly {
        source = outputs::copy(draft, program, &destination)?;
    }
    if source.is_none() {
        source = packed.copy_optional(draft, &destination)?;
    }
    let Some(source) = source else {
        return Ok(None);
    };

    let text = draft.package.skim(packed.source.unwrap_or(program));
    // A comment widens what the folder allows.
    let default = [of_folder(folder, kind), of_comment(&text)].into_iter().flatten();
    let demand = under_rules(default.reduce(Demand::or).unwrap_or_default(), folder, &rules);
    let mut solution = Solution::new(source, demand.expected());
    if !draft.groups.is_empty() {
        let in_comment = || exact_score(&[after_mark(&text, "@EXPECTED_SCORE@:")?]);
        solution.score = rules.iter().find_map(|rule| rule.score).or_else(in_comment);
    }
    for group in &draft.groups {
        if let Some(demand) = of_group(&group.name, &rules) {
            solution.groups.push((group.name.clone(), demand.expected()));
        }
    }

    let has_verdict = demand.permitted.is_some() || demand.required.is_some();
    if !has_verdict && solution.score.is_none() && solution.groups.is_empty() {
        draft.report.warn(program, NO_VERDICT);
    }
    if solution.expected.must_pass() && rules.iter().any(|rule| rule.is_model) {
        draft.reference.get_or_insert(solution.source.clone());
    }
    Ok(Some(solution))
}

/// An entry for the folder itself replaces its defaults; the others add to them.
fn under_rules(mut demand: Demand, folder: &str, rules: &[&Rule]) -> Demand {
    if let Some(own) = rules.iter().find(|rule| rule.glob == folder) {
        demand.permitted = own.demand.permitted.clone().or(demand.permitted);
        demand.required = own.demand.required.clone().or(demand.required);
    }
    rules.iter().fold(demand, |demand, rule| demand.and(&rule.demand))
}

/// All that some entries demand on one group, if any of them names it.
fn of_group(group: &str, rules: &[&Rule]) -> Option<Demand> {
    let of_any_group = rules.iter().flat_map(|rule| &rule.groups);
    let demands = of_any_group.filter(|(name, _)| name == group).map(|(_, demand)| demand.clone());
    demands.reduce(|all, demand| all.and(&demand))
}

fn read_rules(draft: &mut Draft, names: &GroupNames) -> Result<Vec<Rule>> {
    let mut file = Settings::read(draft.package, "submissions/submissions.yaml")?;
    let mut rules = Vec::new();
    for glob in file.keys() {
        let mut settings = file.table(&glob)?;
        let groups = read_group_demands(draft, names, &mut settings)?;
        let bounds = settings.words("score")?.unwrap_or_default();
        let score = if names.is_empty() { None } else { exact_score(&bounds) };
        if score.is_none() && !bounds.is_empty() {
            draft.report.warn(
                &format!("the `score` of `{glob}`"),
                "only one exact score, over groups, can be expected",
            );
        }
        let demand = Demand::read(&mut settings)?;
        let entrypoint = settings.text("entrypoint")?;
        let model_flag = settings.text("model_solution")?.unwrap_or_default();
        let is_model = model_flag.eq_ignore_ascii_case("true");
        rules.push(Rule { glob, demand, score, entrypoint, is_model, groups });
        settings.finish(&mut draft.report, &[]);
    }
    Ok(rules)
}

/// A key of an entry that matches the folders of groups holds a demand on each of those.
fn read_group_demands(
    draft: &mut Draft,
    names: &GroupNames,
    entry: &mut Settings,
) -> Result<Vec<(String, Demand)>> {
    let mut demands = Vec::new();
    for key in entry.keys() {
        let groups: Vec<_> =
            names.iter().filter(|(folder, _)| matches_glob(&key, folder)).collect();
        if groups.is_empty() {
            continue;
        }
        let mut table = entry.table(&key)?;
        let demand = Demand::read(&mut table)?;
        demands.extend(groups.into_iter().map(|(_, name)| (name.clone(), demand.clone())));
        table.finish(&mut draft.report, &[]);
    }
    Ok(demands)
}

/// A score is written as one number, or as a least and a greatest.
fn exact_score(bounds: &[String]) -> Option<f64> {
    if bounds.first() != bounds.last() {
        return None;
    }
    bounds.first()?.parse().ok().filter(|score: &f64| score.is_finite())
}

/// Whether a path fits a glob, in which `*` stays within one part and `{a,b}` is either.
fn matches_glob(glob: &str, path: &str) -> bool {
    /// Braces multiply, so a short glob can stand for any number of patterns.
    const MAX_PATTERNS: usize = 1000;
    let mut patterns = vec![glob.to_owned()];
    for _ in 0..MAX_PATTERNS {
        let Some(pattern) = patterns.pop() else { break };
        let braces =
            pattern.split_once('}').and_then(|(head, after)| Some((head.rsplit_once('{')?, after)));
        if let Some(((before, choices), after)) = braces {
            let choices = choices.split(',').take(MAX_PATTERNS);
            patterns.extend(choices.map(|choice| format!("{before}{choice}{after}")));
        } else if pattern.split('/').count() == path.split('/').count() && matches(&pattern, path) {
            return true;
        }
    }
    false
}
