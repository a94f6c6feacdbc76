//! How small failing inputs get, and at what cost.

use std::ops::ControlFlow;

use jurykit_spec::Filter;

use crate::corpus::{ARRAY, DOMINOES, GRAPH, QUERIES, RADIX, TREES, TUPLES, parse, rows, text};

/// Shrinks the first listed test that fails. Gives the result, and how many times the length of
/// that test all attempts came to.
fn shrink_at_cost(source: &str, pins: &str, fails: impl Fn(&[u8]) -> bool) -> (String, f64) {
    let spec = parse(source);
    let filter = spec.pins(pins).unwrap();
    let start = (0..300)
        .map(|seed| spec.generate(&filter, seed).unwrap())
        .find(|bytes| fails(bytes))
        .unwrap();
    let mut attempts = 0;
    let mut bytes = 0;
    let result =
        spec.shrink(&Filter::default(), spec.validate(&start).unwrap(), &mut |candidate| {
            (attempts, bytes) = (attempts + 1, bytes + candidate.len());
            if attempts > 5000 {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(fails(candidate))
            }
        });
    (text(&result).to_owned(), bytes as f64 / start.len() as f64)
}

fn shrink(source: &str, pins: &str, fails: impl Fn(&[Vec<i64>]) -> bool) -> String {
    shrink_at_cost(source, pins, |bytes| fails(&rows(bytes))).0
}

#[test]
fn only_what_the_failure_needs_survives() {
    assert_eq!(
        shrink(ARRAY, "n=500", |rows| rows[1].iter().any(|&value| value >= 123_456)),
        "1\n123456\n"
    );
    assert_eq!(shrink(ARRAY, "n=500", |rows| !rows[1].is_sorted()), "2\n1 0\n");
    assert_eq!(
        shrink(ARRAY, "n=500 a=few", |rows| rows[1]
            .windows(2)
            .any(|pair| pair[0] == pair[1] && pair[0] > 1000)),
        "2\n1001 1001\n"
    );
    assert_eq!(
        shrink(ARRAY, "n=900", |rows| rows[1].len() > 300),
        format!("301\n{}0\n", "0 ".repeat(300))
    );
}

#[test]
fn a_needle_in_a_large_input_costs_a_few_runs_of_that_size() {
    let needle = |bytes: &[u8]| text(bytes).contains("9 9 9 9 9");
    let (result, cost) = shrink_at_cost(TUPLES, "n=20000 m=max", needle);
    assert_eq!(result, "1 5\n9 9 9 9 9\n");
    assert!(cost < 3.0, "{cost}");
}

#[test]
fn a_width_shrinks_from_either_end() {
    let (result, _) = shrink_at_cost(RADIX, "n=max width=max", |bytes| {
        text(bytes).lines().skip(1).any(|line| line.contains("7531"))
    });
    assert_eq!(result, "1\n7531\n");
}

#[test]
fn one_failing_test_among_thousands_comes_out_alone() {
    let source = "line t: 1..10^4\nrepeat t { line n: 1..5; line a[n]: 1..10^6 }";
    let needle =
        rows(&parse(source).generate(&parse(source).pins("t=max").unwrap(), 0).unwrap())[12_346][0];
    assert_eq!(
        shrink(source, "t=max", |rows| rows.iter().any(|row| row.contains(&needle))),
        format!("1\n1\n{needle}\n")
    );
}

#[test]
fn a_tree_stays_a_tree() {
    let has_fork = |rows: &[Vec<i64>]| {
        let ends = rows[3..].concat();
        rows[0] == [1]
            && ends.iter().any(|end| ends.iter().filter(|&other| other == end).count() >= 4)
    };
    let result = shrink(TREES, "t=1 n=300", has_fork);
    assert!(result.starts_with("1\n5\n0 1 2 3 4\n"), "{result}");
}

#[test]
fn a_graph_keeps_the_edges_that_matter() {
    let heavy =
        |rows: &[Vec<i64>]| rows[1..].iter().filter(|edge| edge[2] > 990_000_000).count() >= 3;
    let result = rows(shrink(GRAPH, "n=200 m=600", heavy).as_bytes());
    assert_eq!(result[0], [3, 3]);
    assert!(result[1..].iter().all(|edge| edge[2] == 990_000_001));
}

#[test]
fn a_permutation_stays_one_and_queries_follow_their_items() {
    let (result, _) = shrink_at_cost(QUERIES, "n=400 q=400", |bytes| {
        let rows = rows(bytes);
        let asked = text(bytes).lines().zip(&rows).filter(|(line, _)| line.starts_with("ask"));
        asked.into_iter().any(|(_, query)| {
            query[1] >= query[0] + 2
                && rows[1][query[0] as usize - 1] > rows[1][query[1] as usize - 1]
        })
    });
    assert_eq!(result, "3 1\n2 3 1\nask 1 3\n");
}

#[test]
fn an_array_of_parents_shrinks_to_the_deep_branch() {
    let depth = |rows: &[Vec<i64>]| {
        let depths = rows[1].iter().fold(vec![0], |depths, &parent| {
            [&depths[..], &[depths[parent as usize - 1] + 1]].concat()
        });
        depths.into_iter().max().unwrap()
    };
    assert_eq!(
        shrink("line n: 1..999\nline p[i in 2..n]: 1..i-1", "n=200", |rows| depth(rows) >= 6),
        "7\n1 2 3 4 5 6\n"
    );
}

/// Such a failure is lost when any one row or column goes, as those of wrong solutions are.
#[test]
fn a_failure_that_needs_a_certain_mix_shrinks_to_the_smallest_board() {
    let mix = |n: usize, m: usize, doubles: usize, halves: usize| {
        n >= 2 && m >= 2 && doubles % m == 1 && halves % (2 * m) == 3
    };
    let fails = |bytes: &[u8]| {
        let rows = rows(bytes);
        let count = |kinds: &[&str]| {
            text(bytes)
                .lines()
                .skip(1)
                .flat_map(|line| line.split(' '))
                .filter(|token| kinds.contains(token))
                .count()
        };
        mix(rows[0][0] as usize, rows[0][1] as usize, count(&["11"]), count(&["01", "10"]))
    };
    assert_eq!(shrink_at_cost(DOMINOES, "n=40 m=5", fails).0, "2 2\n01 01\n01 11\n");
}

#[test]
fn the_result_stays_inside_the_filter() {
    let spec = parse(ARRAY);
    let filter = spec.condition("n >= 3 and a >= 5").unwrap();
    let input = spec.validate(&spec.sample(&filter, 100, 1).unwrap()).unwrap();
    assert_eq!(spec.shrink(&filter, input, &mut |_| ControlFlow::Continue(true)), b"3\n5 5 5\n");
}
