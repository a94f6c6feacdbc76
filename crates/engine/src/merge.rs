//! Putting the shards of one job back together.

use jurykit_problem::Verdict;

use crate::results::{Judge, Level, Notice, Search, Shard, Stress, Tried};

/// Merges the shards of one search. A candidate keeps its earliest failure, as in one whole run.
pub fn merge_stress(parts: Vec<Stress>) -> Stress {
    let mut notices = gaps(parts.iter().map(|part| part.shard));
    if parts.iter().any(|part| part.seed != parts[0].seed) {
        notices.push(notice(
            Level::Error,
            "mismatched-shards",
            "the shards ran with different seeds".to_owned(),
        ));
    }
    let candidates = |part: &Stress| -> Vec<String> {
        part.searches
            .iter()
            .flat_map(|search| &search.candidates)
            .map(|tried| tried.candidate.clone())
            .collect()
    };
    let lists: Vec<Vec<String>> =
        parts.iter().map(candidates).filter(|list| !list.is_empty()).collect();
    if lists.iter().any(|list| *list != lists[0]) {
        notices.push(notice(
            Level::Error,
            "mismatched-shards",
            "the shards tested different candidates".to_owned(),
        ));
    }
    let mut whole =
        Stress { seed: parts.first().and_then(|part| part.seed), notices, ..Stress::default() };
    for part in distinct(parts, |part| part.shard) {
        whole.cases += part.cases;
        whole.seconds = whole.seconds.max(part.seconds);
        whole.failures.extend(part.failures);
        add_new(&mut whole.notices, part.notices);
        for search in part.searches {
            match whole.searches.iter_mut().find(|known| known.problem == search.problem) {
                Some(known) => add_search(known, search),
                None => whole.searches.push(search),
            }
        }
    }

    let mut all = std::mem::take(&mut whole.failures);
    all.sort_by_key(|failure| (failure.flaky, failure.case));
    for Search { problem, candidates, .. } in &mut whole.searches {
        for tried in candidates {
            if let Some(first) = all
                .iter()
                .find(|failure| failure.problem == *problem && failure.candidate == tried.candidate)
            {
                (tried.verdict, tried.as_expected) = (Some(first.run.verdict), first.expected);
                whole.failures.push(first.clone());
            } else if tried.verdict == Some(Verdict::AC) {
                tried.as_expected = !tried.expected.must_fail();
            }
        }
    }
    whole
}

fn add_search(sum: &mut Search, part: Search) {
    sum.cases += part.cases;
    sum.unanswered += part.unanswered;
    sum.dropped += part.dropped;
    sum.seconds = sum.seconds.max(part.seconds);
    sum.largest_bytes = sum.largest_bytes.max(part.largest_bytes);
    for tried in part.candidates {
        match sum.candidates.iter_mut().find(|known| known.candidate == tried.candidate) {
            Some(known) if known.verdict.is_none() => {
                *known = Tried { cases: known.cases + tried.cases, ..tried }
            }
            Some(known) => known.cases += tried.cases,
            None => sum.candidates.push(tried),
        }
    }
}

/// Merges the shards of one judging, with the submissions back in their order.
pub fn merge_judge(parts: Vec<Judge>) -> Judge {
    let mut notices = gaps(parts.iter().map(|part| part.shard));
    let overview = parts
        .iter()
        .map(|part| &part.overview)
        .max_by_key(|overview| overview.tests.len())
        .cloned()
        .unwrap_or_default();
    let (mut rows, mut ignored) = (Vec::new(), Vec::new());
    for part in distinct(parts, |part| part.shard) {
        add_new(&mut notices, part.notices);
        ignored.extend(part.ignored);
        let same_tests = part
            .overview
            .tests
            .iter()
            .map(|test| &test.name)
            .eq(overview.tests.iter().map(|test| &test.name));
        if !part.results.is_empty() && (part.overview.problem != overview.problem || !same_tests) {
            notices.push(notice(
                Level::Error,
                "mismatched-shards",
                "a shard ran other tests, and is left out".to_owned(),
            ));
            continue;
        }
        let shard = part.shard.unwrap_or(Shard::WHOLE);
        rows.extend((0..).map(|item| shard.position(item)).zip(part.results));
    }
    rows.sort_by_key(|(position, _)| *position);
    Judge {
        overview,
        shard: None,
        results: rows.into_iter().map(|(_, row)| row).collect(),
        ignored,
        notices,
    }
}

fn distinct<T>(mut parts: Vec<T>, shard: impl Fn(&T) -> Option<Shard>) -> Vec<T> {
    parts.sort_by_key(|part| shard(part).map(|shard| (shard.count, shard.index)));
    parts.dedup_by_key(|part| shard(part));
    parts
}

fn add_new(notices: &mut Vec<Notice>, more: Vec<Notice>) {
    for notice in more {
        if !notices.contains(&notice) {
            notices.push(notice);
        }
    }
}

/// What keeps these shards from being exactly one whole job.
fn gaps(shards: impl Iterator<Item = Option<Shard>>) -> Vec<Notice> {
    let shards: Vec<Shard> = shards.flatten().collect();
    let count = shards.first().map_or(0, |shard| shard.count);
    if shards.iter().any(|shard| shard.count != count) {
        return vec![notice(
            Level::Error,
            "mismatched-shards",
            "the shards come from splits into different numbers of parts".to_owned(),
        )];
    }
    let copies = |index| shards.iter().filter(|shard| shard.index == index).count();
    let listed = |wanted: fn(usize) -> bool| -> Vec<String> {
        (1..=count)
            .filter(|&index| wanted(copies(index)))
            .map(|index| Shard { index, count }.to_string())
            .collect()
    };
    let (missing, repeated) = (listed(|copies| copies == 0), listed(|copies| copies > 1));
    let missing = (!missing.is_empty()).then(|| {
        notice(Level::Finding, "missing-shard", format!("missing: shard {}", missing.join(", ")))
    });
    let repeated = (!repeated.is_empty()).then(|| {
        notice(
            Level::Warning,
            "repeated-shard",
            format!("given twice, and counted once: shard {}", repeated.join(", ")),
        )
    });
    missing.into_iter().chain(repeated).collect()
}

fn notice(level: Level, kind: &str, message: String) -> Notice {
    Notice { level, kind: kind.to_owned(), problem: String::new(), message }
}
