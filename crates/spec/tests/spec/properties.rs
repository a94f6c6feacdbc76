//! What must hold for every spec.

use std::collections::HashSet;
use std::ops::ControlFlow;

use jurykit_generators::Random;
use jurykit_spec::{Filter, Hints, Spec};

use crate::corpus::{self, damage, parse, text};
use crate::derived::DERIVED;
use crate::random_spec::random_spec;
use crate::rounds;
use crate::shapes::MENDED;

#[track_caller]
fn assert_valid(source: &str, spec: &Spec, filter: &Filter, bytes: &[u8]) {
    let input = spec
        .validate(bytes)
        .unwrap_or_else(|error| panic!("{error}\n{source}\n---\n{:.2000}", text(bytes)));
    assert!(spec.admits(filter, &input), "not admitted\n{source}\n---\n{}", text(bytes));
    spec.reach(&input);
}

/// Shrinks for a failure that hangs on the bytes in no orderly way.
fn check_shrinking(source: &str, spec: &Spec, filter: &Filter, bytes: &[u8], mut budget: usize) {
    let mut seen = HashSet::new();
    let mut best = bytes.to_vec();
    let result = spec.shrink(filter, spec.validate(bytes).unwrap(), &mut |candidate| {
        assert_valid(source, spec, filter, candidate);
        assert!(seen.insert(candidate.to_vec()), "an input came twice");
        assert!((candidate.len(), candidate) < (best.len(), &best));
        budget -= 1;
        if budget == 0 {
            return ControlFlow::Break(());
        }
        let fails = 3 * candidate.len() > 2 * best.len()
            && candidate.iter().map(|&byte| usize::from(byte)).sum::<usize>() % 3 == 0;
        if fails {
            best = candidate.to_vec();
        }
        ControlFlow::Continue(fails)
    });
    assert_eq!(result, best);
}

#[test]
fn every_way_of_drawing_works_for_specs_that_have_inputs() {
    let any = Filter::default();
    for source in corpus::all() {
        let spec = parse(source);
        let samples = (0..40 * rounds())
            .map(|seed| spec.sample(&any, [1, 5, 20, 300][seed as usize % 4], seed));
        let edges = (0..2 * spec.edge_count()).map(|index| {
            spec.edge(&any, index, if index < spec.edge_count() { 10 } else { 1000 }, 1)
        });
        let tests = (0..5 * rounds())
            .filter(|_| corpus::ODDITIES.contains(&source))
            .map(|seed| spec.generate(&any, seed));
        for drawn in samples.chain(edges).chain(tests) {
            assert_valid(
                source,
                &spec,
                &any,
                &drawn.unwrap_or_else(|error| panic!("{error}\n{source}")),
            );
        }
    }
}

#[test]
fn the_shrinker_offers_only_valid_new_and_smaller_inputs() {
    let any = Filter::default();
    for source in corpus::all().chain(DERIVED) {
        let spec = parse(source);
        for seed in 0..rounds() {
            check_shrinking(source, &spec, &any, &spec.sample(&any, 60, seed).unwrap(), 100);
        }
    }
}

#[test]
fn what_random_specs_generate_and_shrink_to_is_valid_and_admitted() {
    let specs = 120 * rounds();
    let mut barren = 0;
    for seed in 0..specs {
        let source = random_spec(seed);
        let spec = parse(&source);
        let filter =
            if seed % 3 == 0 { spec.condition("v1 != 3").unwrap() } else { Filter::default() };
        let Ok(first) = spec.sample(&filter, 40, seed) else {
            barren += 1;
            continue;
        };
        let drawn = (0..6).map(|index| match index {
            0 => spec.generate(&filter, seed),
            1 | 2 => spec.edge(&filter, (seed + index) as usize, 30, seed),
            _ => spec.sample(&filter, index.pow(3), seed + index),
        });
        drawn.flatten().for_each(|bytes| assert_valid(&source, &spec, &filter, &bytes));
        assert_valid(&source, &spec, &filter, &first);
        check_shrinking(&source, &spec, &filter, &first, 30);
    }
    assert!(barren * 10 < specs, "{barren} of {specs} specs gave no input");
}

#[test]
fn sketches_and_changes_give_valid_inputs_for_any_spec() {
    let random_specs: Vec<String> = (0..60 * rounds()).map(random_spec).collect();
    let any = Filter::default();
    let random = &mut Random::new(1);
    let words = [b"ab".to_vec()];
    let hints = Hints { constants: &[9, u64::MAX.into()], words: &words, gaps: &[2, 1 << 63] };
    let mut changed = 0;
    for source in corpus::all().chain(MENDED).chain(DERIVED).map(str::to_owned).chain(random_specs)
    {
        let spec = parse(&source);
        let mut sketch = spec.sketch(hints.constants, random);
        for size in [1, 8, 40, 200].repeat(4) {
            sketch = spec.sketch_near(&sketch, random);
            let Ok(bytes) = spec.draw(&any, &sketch, size) else { break };
            assert_valid(&source, &spec, &any, &bytes);
            let input = spec.validate(&bytes).unwrap();
            for child in (0..8).filter_map(|_| spec.mutate(&any, &input, hints, 500, random)) {
                assert!(child.size() <= 1000, "{source}");
                let middle = spec.halfway(&any, &input, &child);
                for input in middle.iter().chain([&child]) {
                    assert_valid(&source, &spec, &any, &spec.text(input));
                }
                changed += u32::from(spec.text(&child) != bytes);
            }
        }
    }
    assert!(changed > 3000, "{changed}");
}

#[test]
fn a_sketch_is_described_by_pins_that_can_be_listed() {
    let random = &mut Random::new(1);
    for source in [corpus::ARRAY, corpus::GRAPH, corpus::TREES, corpus::DOMINOES] {
        let spec = parse(source);
        for _ in 0..200 {
            let sketch = spec.sketch(&[], random);
            let input = spec.draw(&Filter::default(), &sketch, 30).unwrap();
            let pins = spec.describe(&Filter::default(), &sketch, &input);
            let filter = spec.pins(&pins).unwrap_or_else(|error| panic!("{pins}: {error}"));
            assert!(pins.starts_with(['n', 't']), "{pins}");
            assert!(spec.sample(&filter, 30, 1).is_ok() || pins.contains("=m"), "{pins}");
        }
    }
}

#[test]
fn an_edge_case_is_described_with_the_bounds_of_its_filter() {
    let spec = parse("line n: 1..50\nline a[n]: 1..1000 distinct\nline k: 0..9");
    let described = |filter: &Filter, index| {
        spec.describe_edge(filter, index, &spec.edge(filter, index, u64::MAX, 1).unwrap())
    };
    assert_eq!(described(&Filter::default(), 0), "n=1 a=min k=min");
    assert_eq!(described(&Filter::default(), 2), "n=max a=951..max k=max");
    assert_eq!(described(&spec.condition("n <= 5, a <= 5").unwrap(), 4), "n=5 a=1..5");
}

#[test]
fn damaged_specs_and_filters_give_an_error_or_work() {
    let mut random = Random::new(1);
    let extra = "0129 \n\r{}[]()/\\\"'#.,:;=<>!+-*^%|?e_\u{a0}é".as_bytes();
    for source in corpus::all().chain(DERIVED) {
        let original = parse(source);
        let input = original.sample(&Filter::default(), 20, 1).unwrap();
        for _ in 0..25 * rounds() {
            let damaged = String::from_utf8_lossy(&damage(&mut random, source.as_bytes(), extra))
                .into_owned();
            match Spec::parse(&damaged) {
                Ok(spec) => {
                    _ = spec.validate(&input).map(|input| spec.reach(&input));
                    let any = Filter::default();
                    spec.sample(&any, 10, 1)
                        .iter()
                        .for_each(|bytes| assert_valid(&damaged, &spec, &any, bytes));
                }
                Err(error) => {
                    assert!(error.line <= 1 + damaged.lines().count(), "{error}\n{damaged}")
                }
            }
            for filter in
                ["n=2..max m=min a=sorted tree=path", "n * m <= 8 and sum(a) < 5, distinct(a)"]
            {
                let filter =
                    String::from_utf8_lossy(&damage(&mut random, filter.as_bytes(), extra))
                        .into_owned();
                for filter in original.pins(&filter).into_iter().chain(original.condition(&filter))
                {
                    original.admits(&filter, &original.validate(&input).unwrap());
                }
            }
        }
    }
}

#[test]
fn a_damaged_input_is_rejected_or_is_exactly_what_was_understood() {
    let mut random = Random::new(2);
    let any = Filter::default();
    for source in corpus::all() {
        let spec = parse(source);
        for seed in 0..60 * rounds() {
            let bytes = damage(
                &mut random,
                &spec.sample(&any, 12, seed).unwrap(),
                b"0123456789 \n-+.\r\0\xff",
            );
            match spec.validate(&bytes) {
                // With no attempt, the shrinker prints what was parsed.
                Ok(input) => assert_eq!(
                    spec.shrink(&any, input, &mut |_| ControlFlow::Break(())),
                    bytes,
                    "{source}"
                ),
                Err(error) => assert!(error.line <= bytes.split(|&byte| byte == b'\n').count()),
            }
        }
    }
}
