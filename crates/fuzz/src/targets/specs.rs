//! Input specs, their filters, output specs, and guesses from examples.

use std::ops::ControlFlow;

use jurykit_checkers::Verdict;
use jurykit_generators::Random;
use jurykit_spec::{Example, Filter, Hints, Input, Spec};

use crate::checkout;
use crate::parts::{self, text};

/// A spec may ask for 100 million values, which takes as long as a hang.
const MOST_VALUES: u64 = 2000;
/// The size of a stress case.
const CASE_SIZE: u64 = 20;
const SHRINKING_ATTEMPTS: usize = 12;

/// Takes a spec and an input. What is valid reads back as it was, and shrinks to valid inputs.
pub fn spec(bytes: &[u8]) {
    let [source, input] = parts::first(bytes);
    let Some(spec) = parse(source) else { return };
    spec.to_cpp(0, 1, &[]);
    for name in ["n", "a.max", "sum(n).max"] {
        spec.quote(name);
    }
    let Ok(valid) = spec.validate(input) else { return };
    assert_eq!(text(&spec.text(&valid)), text(input));
    spec.reach(&valid);
    change_and_shrink(&spec, &Filter::default(), valid);
}

pub fn spec_seeds() -> Vec<Vec<u8>> {
    let with_input = |source: &String| {
        let spec = Spec::parse(source).unwrap();
        let input = spec.sample(&Filter::default(), CASE_SIZE, 1).unwrap_or_default();
        parts::join(&[source.as_bytes(), &input])
    };
    small_specs().iter().map(with_input).collect()
}

/// Takes a spec. Whatever it generates, it validates.
pub fn generate(bytes: &[u8]) {
    let Some(spec) = parse(bytes) else { return };
    if spec.largest_size() <= MOST_VALUES {
        draw_in_every_way(&spec, &Filter::default(), seed_of(bytes));
    }
}

pub fn generate_seeds() -> Vec<Vec<u8>> {
    small_specs().into_iter().map(String::into_bytes).collect()
}

/// It has a variable of each kind, and few values.
const FILTERED: &str = r#"line n: 2..12, m: 0..9, x: -10^18..10^18, r: 0..1 decimals 2
line a[n]: -9..10^9
line s: /[ab.]{1,n}/
repeat n - 1 { line u: 1..n, v: 1..n }
require tree(n, u, v)
repeat m { choose kind { line "+", p: 1..n, q: 1..n; line "?" } }"#;

/// Takes pins or a condition. Whatever is drawn under a filter, that filter admits.
pub fn filter(bytes: &[u8]) {
    let spec = Spec::parse(FILTERED).unwrap();
    let source = text(bytes);
    for filter in [spec.pins(&source), spec.condition(&source)].iter().flatten() {
        spec.to_cpp(0, 1, &[("group", filter)]);
        spec.quote_condition(filter);
        spec.quote_within(filter, "n");
        draw_in_every_way(&spec, filter, seed_of(bytes));
    }
}

pub fn filter_seeds() -> Vec<Vec<u8>> {
    let seeds = [
        "n=max m=min a=sorted tree=path",
        "n=2..5 x=-10^18..0 r=0.5 a=1..max",
        "a=few s=palindrome kind=1",
        "n * m <= 8 and sum(a) > 5, distinct(a)",
        "a <= 100, x % 2 == 0 or not r < 0.25",
        "count(s, \"a\") >= 1, all(i in 1..n-1, a[i] != a[i+1])",
    ];
    seeds.map(Vec::from).into()
}

/// Takes an input spec, an output spec, an input, an answer and an output.
/// The jury's own answer is never a wrong one.
pub fn output(bytes: &[u8]) {
    let [input_source, output_source, input, answer, output] = parts::first(bytes);
    let Some(spec) = parse(input_source) else { return };
    let Ok(checker) = spec.parse_output(&text(output_source)) else { return };
    checker.to_cpp();
    checker.check(input, output, answer);
    let outcome = checker.check(input, answer, answer);
    assert!(outcome.verdict != Verdict::WrongAnswer || checker.gives_scores(), "{outcome:?}");
}

pub fn output_seeds() -> Vec<Vec<u8>> {
    let seed = |folder: &str, sample: &str| {
        let read = |name: &str| checkout::read(&format!("{folder}/{name}"));
        let input = read(&format!("samples/{sample}.in"));
        let answer = read(&format!("samples/{sample}.ans"));
        parts::join(&[read("input.spec"), read("output.spec"), input, answer.clone(), answer])
    };
    vec![
        seed("problems/dominoes", "example-1"),
        seed("crates/problem/templates/many-answers", "1"),
        seed("crates/problem/templates/output-only", "1"),
    ]
}

/// Takes examples. A guess accepts them all.
pub fn infer(bytes: &[u8]) {
    let saved = parts::all(bytes).into_iter().map(text);
    let examples: Vec<Example> = saved.filter_map(|saved| Example::new(&saved).ok()).collect();
    if examples.is_empty() {
        return;
    }
    let Some(guess) = jurykit_spec::infer(examples.clone(), None) else { return };
    let spec = Spec::parse(&guess.text).unwrap_or_else(|error| panic!("{error}\n{}", guess.text));
    for example in examples {
        // An example has lost the empty lines at its end, and the guess may count on them.
        let mut inputs = (0..=4).map(|lines| example.text().to_owned() + &"\n".repeat(lines));
        let is_accepted = inputs.any(|input| spec.validate(input.as_bytes()).is_ok());
        assert!(is_accepted, "{}\nrefuses\n{}", guess.text, example.text());
    }
}

pub fn infer_seeds() -> Vec<Vec<u8>> {
    let examples = |source: &String| {
        let spec = Spec::parse(source).unwrap();
        let drawn = (0..3).flat_map(|seed| spec.sample(&Filter::default(), CASE_SIZE, seed));
        parts::join(&drawn.collect::<Vec<_>>())
    };
    small_specs().iter().map(examples).collect()
}

/// An error must point into the text.
fn parse(source: &[u8]) -> Option<Spec> {
    let source = text(source);
    let lines = source.split(['\n', '\r']).count();
    Spec::parse(&source).inspect_err(|error| assert!(error.line <= lines, "{error}")).ok()
}

/// Changed inputs get other draws, and yet a failure repeats.
fn seed_of(bytes: &[u8]) -> u64 {
    bytes.iter().map(|&byte| u64::from(byte)).sum()
}

fn draw_in_every_way(spec: &Spec, filter: &Filter, seed: u64) {
    // Where no input exists, each way would spend long on looking for one.
    let Ok(case) = spec.sample(filter, CASE_SIZE, seed) else { return };
    change_and_shrink(spec, filter, admitted(spec, filter, &case));
    let sketch = spec.sketch(&[], &mut Random::new(seed));
    let others = [
        spec.generate(filter, seed),
        spec.edge(filter, seed as usize, CASE_SIZE, seed),
        spec.draw(filter, &sketch, CASE_SIZE),
    ];
    for input in others.iter().flatten() {
        spec.reach_within(filter, &admitted(spec, filter, input));
        spec.describe_counts(filter, input);
    }
}

fn change_and_shrink(spec: &Spec, filter: &Filter, input: Input) {
    let hints = Hints { constants: &[], words: &[], gaps: &[] };
    let random = &mut Random::new(input.size());
    if let Some(changed) = spec.mutate(filter, &input, hints, MOST_VALUES, random) {
        spec.halfway(filter, &input, &changed);
    }
    let mut attempts = 0;
    spec.shrink(filter, input, &mut |smaller| {
        admitted(spec, filter, smaller);
        attempts += 1;
        if attempts == SHRINKING_ATTEMPTS {
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(attempts % 4 == 0)
    });
}

#[track_caller]
fn admitted(spec: &Spec, filter: &Filter, bytes: &[u8]) -> Input {
    let input = match spec.validate(bytes) {
        Ok(input) => input,
        Err(error) => panic!("{error}\n{}", text(bytes)),
    };
    assert!(spec.admits(filter, &input), "the filter does not admit\n{}", text(bytes));
    input
}

/// The specs of the cookbook with their counts cut down, and the one that has every construct.
fn small_specs() -> Vec<String> {
    let cookbook = checkout::read("docs/cookbook.md");
    let cut_down = |source: &str| {
        let bounds = ["10^4", "10^5", "10^6", "5000", "2000", "1000", "500"];
        bounds.iter().fold(source.to_owned(), |source, bound| source.replace(bound, "12"))
    };
    let mut specs: Vec<String> =
        checkout::code_blocks(&cookbook, "spec").into_iter().map(cut_down).collect();
    specs.retain(|source| Spec::parse(source).is_ok());
    specs.push(checkout::read("crates/spec/tests/spec/everything.spec"));
    specs
}
