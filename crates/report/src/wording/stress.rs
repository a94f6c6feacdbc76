//! Describing a search for counterexamples.

use jurykit_results::Verdict;
use jurykit_results::difference::Excerpt;
use jurykit_results::{
    CandidateResult, Failure, MOST_COUNTED_EXACTLY, ProgramStart, Reach, SearchResult, Slowest,
    StressResult,
};

use super::units::grouped;
use super::{Case, counted, headline, size};

/// The largest input that is shown on one line.
const INLINE_BYTES: u64 = 80;

impl<'a> From<&'a Failure> for Case<'a> {
    fn from(failure: &'a Failure) -> Self {
        Case { run: &failure.run, input: &failure.input_text, answer: failure.answer_text.as_ref() }
    }
}

pub fn failure_of<'a>(
    stress: &'a StressResult,
    search: &SearchResult,
    tried: &CandidateResult,
) -> Option<&'a Failure> {
    stress
        .failures
        .iter()
        .find(|failure| failure.problem == search.problem && failure.candidate == tried.candidate)
}

pub fn search_summary(search: &SearchResult) -> String {
    let mut summary = format!(
        "{} in {:.1} s, the largest {}",
        counted(search.cases, "case"),
        search.seconds,
        size(search.largest_bytes)
    );
    if search.unanswered > 0 {
        summary += &format!(
            "; {} too large for the reference, so not checked for WA",
            grouped(search.unanswered)
        );
    }
    if search.dropped > 0 {
        summary += &format!("; {} more dropped", grouped(search.dropped));
    }
    summary
}

/// What a search's result rests on, in a few sentences.
pub fn search_basis(search: &SearchResult) -> Vec<String> {
    let guided = search.candidates.iter().filter_map(guided_work);
    tried(search).into_iter().chain(guided).chain(starts(search)).collect()
}

/// How varied the cases were. That matters only if a candidate has survived them.
fn tried(search: &SearchResult) -> Option<String> {
    if !search.candidates.iter().any(|candidate| candidate.verdict == Some(Verdict::AC)) {
        return None;
    }
    let inputs = search.distinct.map(|count| {
        let about = if count > MOST_COUNTED_EXACTLY { "about " } else { "" };
        format!("{about}{}", counted(count, "distinct input"))
    });
    let bounds = search.bounds.iter().map(how_far).collect::<Vec<_>>().join(", ");
    match inputs {
        None if bounds.is_empty() => None,
        None => Some(format!("Tried {bounds}.")),
        Some(inputs) if bounds.is_empty() => Some(format!("Tried {inputs}.")),
        Some(inputs) => Some(format!("Tried {inputs}, with {bounds}.")),
    }
}

/// What a survivor has been through besides the seeded cases.
fn guided_work(tried: &CandidateResult) -> Option<String> {
    let (Some(guidance), Some(Verdict::AC)) = (tried.guidance, tried.verdict) else {
        return None;
    };
    let mut work = Vec::new();
    if guidance.changed_inputs > 0 {
        work.push(counted(guidance.changed_inputs, "changed input"));
    }
    if guidance.small_climbs > 0 {
        work.push(format!("{} for slowness", counted(guidance.small_climbs, "small input")));
    }
    work.push(counted(guidance.full_climbs, "full-size input"));
    let signs = if guidance.traced { "branches and comparisons" } else { "outputs and times" };
    Some(format!("Guided by the {signs} of {}: {}.", tried.name, work.join(", ")))
}

/// The values that a variable had, and its bounds too unless it met both.
fn how_far(reach: &Reach) -> String {
    let Reach { name, range, .. } = reach;
    let values = match (&reach.least, &reach.greatest) {
        (Some(least), Some(greatest)) if least == greatest => format!("{name} = {least}"),
        (Some(least), Some(greatest)) => format!("{name} in {least}..{greatest}"),
        _ => return format!("no {name}"),
    };
    if reach.hits_low && reach.hits_high { values } else { format!("{values} (of {range})") }
}

/// A sentence for each way in which programs were started, and each reason.
fn starts(search: &SearchResult) -> Vec<String> {
    let mut ways: Vec<(&ProgramStart, Vec<&str>)> = Vec::new();
    for program in &search.starts {
        let is_alike =
            |way: &ProgramStart| way.start == program.start && way.reason == program.reason;
        match ways.iter_mut().find(|(way, _)| is_alike(way)) {
            Some((_, names)) => names.push(&program.name),
            None => ways.push((program, vec![&program.name])),
        }
    }
    let sentence = |(way, names): (&ProgramStart, Vec<&str>)| match way.reason.as_str() {
        "" => format!("Ran in a {} process: {}.", way.start, names.join(", ")),
        reason => format!("Ran in a {} process: {} ({reason}).", way.start, names.join(", ")),
    };
    ways.into_iter().map(sentence).collect()
}

/// What became of a candidate, to follow its verdict.
pub fn search_outcome(tried: &CandidateResult, failure: Option<&Failure>) -> String {
    match failure {
        None => tried.slowest.as_ref().map_or_else(|| survival(tried), slowest),
        Some(failure) if failure.expected => {
            format!("caught by the input {}", in_one_line(&failure.input_text))
        }
        Some(failure) => {
            let expected = if tried.expected.must_pass() {
                String::new()
            } else {
                format!("expected {}; ", tried.expected)
            };
            let flaky = if failure.flaky { ", but not when repeated" } else { "" };
            format!("{expected}failed on case {}{flaky}", failure.case.saturating_add(1))
        }
    }
}

/// A small input with slashes for its line ends, or the start and the size of a larger one.
fn in_one_line(input: &Excerpt) -> String {
    let lines: Vec<_> = input.text.lines().collect();
    match lines[..] {
        [] => "an empty input".to_owned(),
        _ if input.complete && input.bytes <= INLINE_BYTES => lines.join(" / "),
        [first, ..] => {
            let first = &first[..first.floor_char_boundary(20)];
            format!("{first} … ({}, {})", counted(input.lines, "line"), size(input.bytes))
        }
    }
}

fn slowest(slowest: &Slowest) -> String {
    let Slowest { time_ms, limit_ms, origin, input, kept } = slowest;
    let kept = kept.as_ref().map(|test| format!(", kept as the test {test}")).unwrap_or_default();
    let time = if time_ms > limit_ms {
        format!("over the limit of {limit_ms} ms")
    } else {
        format!("{time_ms} of {limit_ms} ms")
    };
    format!("the slowest input found took {time}: {input}{kept}, from {origin}")
}

fn survival(tried: &CandidateResult) -> String {
    let cases = counted(tried.cases, "case");
    match tried.verdict {
        None => format!("skipped: {}", headline(&tried.message)),
        Some(Verdict::AC) if tried.as_expected => format!("survived {cases}"),
        Some(Verdict::AC) => format!("expected {}, but not caught in {cases}", tried.expected),
        Some(_) => headline(&tried.message).to_owned(),
    }
}

/// Where a counterexample came from.
pub fn provenance(failure: &Failure) -> String {
    let mut story = format!("From {}", failure.origin);
    match &failure.shrunk {
        Some(shrunk) if shrunk.from_bytes > failure.input_text.bytes => {
            let from = size(shrunk.from_bytes);
            let to = size(failure.input_text.bytes);
            story += &format!(
                ", shrunk from {from} to {to} in {}.",
                counted(shrunk.attempts, "attempt")
            );
        }
        _ => story.push('.'),
    }
    if failure.shrunk.as_ref().is_some_and(|shrunk| shrunk.out_of_time) {
        story += " Shrinking ran out of time; `jury shrink` may get further.";
    }
    if failure.flaky {
        story += " Flaky: a fresh process did not repeat it.";
    }
    if let Some(test) = &failure.kept {
        story += &format!(" Kept as the test {test}.");
    }
    story
}

pub fn stress_summary(stress: &StressResult) -> String {
    let candidates = || stress.searches.iter().flat_map(|search| &search.candidates);
    let outcome = |tried: &CandidateResult| match (tried.verdict, tried.as_expected) {
        (None, _) => "skipped",
        (Some(Verdict::AC), true) => "survived",
        (Some(Verdict::AC), false) => "not caught",
        (Some(_), true) => "caught as expected",
        (Some(_), false) => "failed",
    };
    let counts = ["failed", "not caught", "survived", "caught as expected", "skipped"]
        .into_iter()
        .filter_map(|name| {
            let count = candidates().filter(|tried| outcome(tried) == name).count();
            (count > 0).then(|| format!("{count} {name}"))
        });
    let counts = counts.collect::<Vec<_>>().join(", ");
    let seed = stress.seed.map(|seed| format!(" Seed {seed}.")).unwrap_or_default();
    let shard = stress.shard.map(|shard| format!(" Shard {shard}.")).unwrap_or_default();
    format!("{}.{seed}{shard}", if counts.is_empty() { "No candidate ran" } else { &counts })
}
