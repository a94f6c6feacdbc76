//! Putting the shards of one job back together.

use crate::{
    CandidateResult, Document, Failure, Guidance, JudgeResult, Notice, NoticeKind, Reach,
    SearchResult, Shard, StressResult, Verdict,
};

/// Replaces the shards of a search, and those of a judging, by one whole result each.
pub fn merge_shards(documents: Vec<Document>) -> Vec<Document> {
    let mut merged = Vec::new();
    let mut stress_shards = Vec::new();
    let mut judge_shards = Vec::new();
    for document in documents {
        match document {
            Document::Stress(part) if part.shard.is_some() => stress_shards.push(part),
            Document::Judge(part) if part.shard.is_some() => judge_shards.push(part),
            whole => merged.push(whole),
        }
    }
    if !stress_shards.is_empty() {
        merged.push(Document::Stress(merge_stress(stress_shards)));
    }
    if !judge_shards.is_empty() {
        merged.push(Document::Judge(merge_judge(judge_shards)));
    }
    merged
}

/// A candidate keeps its earliest failure, as it would in one whole run.
fn merge_stress(parts: Vec<StressResult>) -> StressResult {
    let notices = stress_mismatches(&parts);
    let seed = parts.first().and_then(|part| part.seed);
    let mut whole = StressResult { seed, notices, ..StressResult::default() };
    let mut failures = Vec::new();
    for part in one_of_each(parts, |part| part.shard) {
        whole.cases += part.cases;
        whole.seconds = whole.seconds.max(part.seconds);
        failures.extend(part.failures);
        add_new(&mut whole.notices, part.notices);
        for search in part.searches {
            add_to_searches(&mut whole.searches, search);
        }
    }

    // A failure that came every time is preferred to one that came by chance.
    failures.sort_by_key(|failure| (failure.flaky, failure.case));
    for search in &mut whole.searches {
        for candidate in &mut search.candidates {
            let first = failures.iter().find(|failure| {
                failure.problem == search.problem && failure.candidate == candidate.candidate
            });
            settle_candidate(candidate, first);
            whole.failures.extend(first.cloned());
        }
    }
    whole
}

/// Says where the parts are not the shards of one job.
fn stress_mismatches(parts: &[StressResult]) -> Vec<Notice> {
    let mut notices = shard_notices(parts.iter().filter_map(|part| part.shard).collect());
    if !all_equal(parts.iter().map(|part| part.seed)) {
        notices.push(mismatch("the shards ran with different seeds"));
    }
    // A shard that could not start lists no candidates.
    if !all_equal(parts.iter().map(candidate_paths).filter(|paths| !paths.is_empty())) {
        notices.push(mismatch("the shards tested different candidates"));
    }
    notices
}

/// There is one search for each problem.
fn add_to_searches(searches: &mut Vec<SearchResult>, search: SearchResult) {
    match searches.iter_mut().find(|known| known.problem == search.problem) {
        Some(known) => add_search(known, search),
        None => searches.push(search),
    }
}

/// Gives a candidate its verdict over all shards. Only now can it be seen that a candidate which
/// must fail has failed in none.
fn settle_candidate(candidate: &mut CandidateResult, first_failure: Option<&Failure>) {
    if let Some(failure) = first_failure {
        candidate.verdict = Some(failure.run.verdict);
        candidate.as_expected = failure.expected;
    } else if candidate.verdict == Some(Verdict::AC) {
        candidate.as_expected = !candidate.expected.must_fail();
    }
}

fn candidate_paths(part: &StressResult) -> Vec<&str> {
    let candidates = part.searches.iter().flat_map(|search| &search.candidates);
    candidates.map(|candidate| candidate.candidate.as_str()).collect()
}

fn add_reach(sum: &mut Reach, part: Reach) {
    let value = |text: &String| text.parse().unwrap_or(f64::NAN);
    let by_value = |one: &String, other: &String| value(one).total_cmp(&value(other));
    sum.least = sum.least.take().into_iter().chain(part.least).min_by(by_value);
    sum.greatest = sum.greatest.take().into_iter().chain(part.greatest).max_by(by_value);
    sum.hits_low |= part.hits_low;
    sum.hits_high |= part.hits_high;
    sum.least_position = sum.least_position.min(part.least_position);
    sum.greatest_position = sum.greatest_position.max(part.greatest_position);
}

fn add_search(sum: &mut SearchResult, part: SearchResult) {
    sum.cases += part.cases;
    sum.unanswered += part.unanswered;
    sum.dropped += part.dropped;
    sum.seconds = sum.seconds.max(part.seconds);
    sum.largest_bytes = sum.largest_bytes.max(part.largest_bytes);
    sum.distinct = None;
    if sum.bounds.is_empty() {
        sum.bounds = part.bounds;
    } else {
        sum.bounds.iter_mut().zip(part.bounds).for_each(|(sum, part)| add_reach(sum, part));
    }
    add_new(&mut sum.starts, part.starts);
    for candidate in part.candidates {
        match sum.candidates.iter_mut().find(|known| known.candidate == candidate.candidate) {
            Some(skipped) if skipped.verdict.is_none() => {
                *skipped = CandidateResult { cases: skipped.cases + candidate.cases, ..candidate };
            }
            Some(known) => {
                known.cases += candidate.cases;
                if let Some(part) = candidate.guidance {
                    add_guidance(known.guidance.get_or_insert_default(), part);
                }
            }
            None => sum.candidates.push(candidate),
        }
    }
}

fn add_guidance(sum: &mut Guidance, part: Guidance) {
    sum.traced |= part.traced;
    sum.changed_inputs += part.changed_inputs;
    sum.small_climbs += part.small_climbs;
    sum.full_climbs += part.full_climbs;
}

/// The submissions come back in their first order.
fn merge_judge(parts: Vec<JudgeResult>) -> JudgeResult {
    let mut notices = shard_notices(parts.iter().filter_map(|part| part.shard).collect());
    let overviews = parts.iter().map(|part| &part.overview);
    let overview =
        overviews.max_by_key(|overview| overview.tests.len()).cloned().unwrap_or_default();
    let mut numbered = Vec::new();
    let mut ignored = Vec::new();
    for part in one_of_each(parts, |part| part.shard) {
        add_new(&mut notices, part.notices);
        ignored.extend(part.ignored);
        let its_tests = part.overview.tests.iter().map(|test| &test.name);
        let has_same_tests = part.overview.problem == overview.problem
            && its_tests.eq(overview.tests.iter().map(|test| &test.name));
        if !part.results.is_empty() && !has_same_tests {
            notices.push(mismatch("a shard ran other tests, and is left out"));
            continue;
        }
        let shard = part.shard.unwrap_or(Shard::WHOLE);
        numbered.extend((0..).map(|item| shard.position(item)).zip(part.results));
    }
    numbered.sort_by_key(|(position, _)| *position);
    let results = numbered.into_iter().map(|(_, result)| result).collect();
    JudgeResult { overview, shard: None, results, ignored, notices }
}

fn all_equal<T: PartialEq>(mut items: impl Iterator<Item = T>) -> bool {
    items.next().is_none_or(|first| items.all(|item| item == first))
}

/// The parts in order, without second copies of a shard.
fn one_of_each<T>(mut parts: Vec<T>, shard: impl Fn(&T) -> Option<Shard>) -> Vec<T> {
    parts.sort_by_key(|part| shard(part).map(|shard| (shard.count, shard.index)));
    parts.dedup_by_key(|part| shard(part));
    parts
}

fn add_new<T: PartialEq>(known: &mut Vec<T>, more: Vec<T>) {
    for item in more {
        if !known.contains(&item) {
            known.push(item);
        }
    }
}

/// What keeps these shards from being exactly one whole job.
fn shard_notices(shards: Vec<Shard>) -> Vec<Notice> {
    let count = shards.first().map_or(0, |shard| shard.count);
    if shards.iter().any(|shard| shard.count != count) {
        return vec![mismatch("the shards were not all run with the same N in --shard I/N")];
    }
    let mut missing = Vec::new();
    let mut repeated = Vec::new();
    for index in 1..=count {
        let shard = Shard { index, count };
        match shards.iter().filter(|given| **given == shard).count() {
            0 => missing.push(shard.to_string()),
            1 => {}
            _ => repeated.push(shard.to_string()),
        }
    }
    let mut notices = Vec::new();
    if !missing.is_empty() {
        let message = format!("missing: shard {}", missing.join(", "));
        notices.push(Notice::new(NoticeKind::MissingShard, message));
    }
    if !repeated.is_empty() {
        let message = format!("given twice, and counted once: shard {}", repeated.join(", "));
        notices.push(Notice::new(NoticeKind::RepeatedShard, message));
    }
    notices
}

fn mismatch(message: &str) -> Notice {
    Notice::new(NoticeKind::MismatchedShards, message)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::difference::Excerpt;
    use crate::{Cell, Expectation, SolutionResult};

    /// Shard `text` of a search of ten cases, in which a wrong candidate fails on `failing_case`.
    fn search(text: &str, failing_case: Option<u64>) -> StressResult {
        let candidate = CandidateResult {
            guidance: None,
            slowest: None,
            candidate: "wrong.c".to_owned(),
            name: "wrong.c".to_owned(),
            expected: "WA".parse::<Expectation>().unwrap(),
            as_expected: true,
            verdict: Some(Verdict::AC),
            cases: 10,
            message: String::new(),
        };
        let failure = |case| Failure {
            needs_input: false,
            follows_gap: false,
            problem: String::new(),
            candidate: "wrong.c".to_owned(),
            run: Cell::of(Verdict::WA),
            expected: true,
            flaky: false,
            case,
            seed: 0,
            origin: String::new(),
            input: String::new(),
            input_text: Excerpt::default(),
            answer_text: None,
            shrunk: None,
            repeat: String::new(),
            kept: None,
        };
        StressResult {
            shard: Some(text.parse().unwrap()),
            cases: 10,
            searches: vec![SearchResult { candidates: vec![candidate], ..Default::default() }],
            failures: failing_case.map(failure).into_iter().collect(),
            ..StressResult::default()
        }
    }

    #[test]
    fn merged_searches_reach_as_far_as_any_and_do_not_guess_their_distinct_inputs() {
        let search = |least: &str, greatest: &str| SearchResult {
            distinct: Some(5),
            bounds: vec![Reach {
                name: "x".into(),
                range: "-10..10".into(),
                least: Some(least.into()),
                greatest: Some(greatest.into()),
                hits_low: least == "-10",
                hits_high: greatest == "10",
                least_position: 0.0,
                greatest_position: 1.0,
            }],
            ..SearchResult::default()
        };
        let mut sum = search("-10", "9");
        add_search(&mut sum, search("-1", "10"));
        assert_eq!((sum.distinct, sum.bounds), (None, search("-10", "10").bounds));
    }

    #[test]
    fn the_earliest_failure_of_any_shard_is_kept() {
        let whole =
            merge_stress(vec![search("1/3", Some(9)), search("2/3", None), search("3/3", Some(5))]);
        assert_eq!(whole.failures.iter().map(|failure| failure.case).collect::<Vec<_>>(), [5]);
        assert_eq!(whole.cases, 30);
        assert_eq!(whole.searches[0].candidates[0].verdict, Some(Verdict::WA));
    }

    #[test]
    fn a_wrong_candidate_that_no_shard_catches_is_unexpected() {
        let whole = merge_stress(vec![search("1/2", None), search("2/2", None)]);
        assert!(!whole.searches[0].candidates[0].as_expected);
    }

    #[test]
    fn shards_that_are_not_one_whole_job_are_reported() {
        for (shards, expected) in [
            (&["1/2", "2/2"][..], &[][..]),
            (&["1/3", "3/3"], &["missing-shard"]),
            (&["1/2", "1/2"], &["missing-shard", "repeated-shard"]),
            (&["1/2", "2/3"], &["mismatched-shards"]),
        ] {
            let whole = merge_stress(shards.iter().map(|text| search(text, None)).collect());
            let kinds: Vec<_> = whole.notices.iter().map(|notice| notice.kind.name()).collect();
            assert_eq!(kinds, expected, "{shards:?}");
        }
    }

    #[test]
    fn submissions_come_back_in_their_order() {
        let judging = |text: &str, names: &[&str]| JudgeResult {
            shard: Some(text.parse().unwrap()),
            results: names
                .iter()
                .map(|&name| SolutionResult { name: name.to_owned(), ..Default::default() })
                .collect(),
            ..JudgeResult::default()
        };
        let whole = merge_judge(vec![judging("2/2", &["b"]), judging("1/2", &["a", "c"])]);
        assert_eq!(whole.results.iter().map(|row| &*row.name).collect::<Vec<_>>(), ["a", "b", "c"]);
    }
}
