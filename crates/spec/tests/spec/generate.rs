//! Listed tests, stress cases and edge cases.

use std::collections::HashSet;

use jurykit_spec::Filter;

use crate::corpus::{
    ARRAY, DOMINOES, GRAPH, ODDITIES, QUERIES, RADIX, TREES, TUPLES, parse, rows, text,
};

#[track_caller]
fn generate(source: &str, pins: &str, seed: u64) -> Vec<u8> {
    let spec = parse(source);
    let filter = spec.pins(pins).unwrap();
    let bytes = spec.generate(&filter, seed).unwrap();
    assert!(spec.admits(&filter, &spec.validate(&bytes).unwrap()));
    bytes
}

fn degrees(n: i64, edges: &[Vec<i64>]) -> Vec<usize> {
    let mut degrees = vec![0; n as usize];
    edges.iter().flat_map(|edge| &edge[..2]).for_each(|&end| degrees[end as usize - 1] += 1);
    degrees
}

#[test]
fn a_bracketed_extreme_goes_as_far_as_the_rules_allow() {
    let source = "line n: 1..100, m: 1..100\nrequire n * m <= 200";
    for pins in ["n=10 m=max", "n=10 m=(max)", "n=10 m = ((max))"] {
        assert_eq!(text(&generate(source, pins, 1)), "10 20\n", "{pins}");
    }
    let spec = parse(source);
    assert!(spec.generate(&spec.pins("n=10 m=(max)-1").unwrap(), 1).is_err());
}

#[test]
fn a_table_is_the_same_whether_made_in_one_go_or_row_by_row() {
    for row in ["x[m]: 1..9", "x[m]: -n..10^n", "x[m]: 0..1 decimals 0..2", "x[m]: 1..99 sorted"] {
        let spec = |rule| {
            format!("repeat 3 {{ line n: 0..5, m: 0..15\nrepeat n {{ line {row}{rule} }} }}")
        };
        for (pins, seed) in ["", "x=max", "x=reversed", "x=few"].into_iter().cycle().zip(0..80) {
            assert_eq!(
                generate(&spec(""), pins, seed),
                generate(&spec("; require n > 0"), pins, seed)
            );
        }
    }
}

#[test]
fn unpinned_values_are_uniform_also_over_neighbouring_seeds() {
    let mut firsts = [0; 16];
    let mut digits = [0; 9];
    let mut orders = std::collections::HashMap::new();
    let spec = parse("line x: 0..15\nline a[9]: 0..8\nline p[3]: 1..3 distinct");
    for seed in 0..1600 {
        let rows = rows(&spec.generate(&Filter::default(), seed).unwrap());
        firsts[rows[0][0] as usize] += 1;
        rows[1].iter().for_each(|&digit| digits[digit as usize] += 1);
        *orders.entry(rows[2].clone()).or_insert(0) += 1;
    }
    assert!(firsts.iter().all(|count| (65..135).contains(count)), "{firsts:?}");
    assert!(digits.iter().all(|count| (1470..1730).contains(count)), "{digits:?}");
    assert!(
        orders.len() == 6 && orders.values().all(|count| (210..320).contains(count)),
        "{orders:?}"
    );
}

#[test]
fn pins_set_values_ranges_and_shapes() {
    let array = |pins: &str| rows(&generate(ARRAY, &format!("n=50 {pins}"), 3)).remove(1);
    assert_eq!(array("a=max"), [1_000_000_000; 50]);
    assert!(array("a=-n..-1").iter().all(|value| (-50..0).contains(value)));
    assert!(array("a=sorted").is_sorted() && !array("").is_sorted());
    assert!(array("a=1..max, a=reversed").iter().rev().is_sorted());
    assert!(array("a=extreme").iter().all(|value| value.abs() == 1_000_000_000));
    let kinds = |pins| array(pins).into_iter().collect::<HashSet<_>>().len();
    assert_eq!((kinds("a=equal"), (2..=4).contains(&kinds("a=few"))), (1, true));
    assert!(
        rows(&generate(QUERIES, "n=9 q=20 kind=2", 1))[2..]
            .iter()
            .all(|query| query[0] <= query[1])
    );
    assert_eq!(generate(DOMINOES, "n=1 m=2 row=\"10\"", 1), b"1 2\n10 10\n");
    let word = generate("line s: /[a-z]{1,99}/", "s=max s=palindrome", 1);
    assert!(word.len() == 100 && word[..99].iter().eq(word[..99].iter().rev()));
}

#[test]
fn a_pin_on_a_later_variable_steers_the_earlier_ones() {
    let source = "line n: 1..10^6, k: 1..n\nline m: 1..10^6\nrequire n * m <= 10^6";
    assert_eq!(text(&generate(source, "k=10^6", 1)), "1000000 1000000\n1\n");
    assert_eq!(text(&generate(source, "m=max", 1)), "1 1\n1000000\n");
    assert_eq!(text(&generate(source, "n=1000 k=1 m=max", 1)), "1000 1\n1000\n");
}

#[test]
fn trees_take_their_pinned_shape() {
    let greatest_degree = |shape: &str| {
        let rows = rows(&generate(TREES, &format!("t=1 n=63 tree={shape}"), 1));
        degrees(63, &rows[3..]).into_iter().max().unwrap()
    };
    assert_eq!(["path", "binary", "star"].map(greatest_degree), [2, 3, 62]);
    let parents = |shape: &str| {
        rows(&generate("line n: 1..9\nline p[i in 2..n]: 1..i-1", &format!("n=6 p={shape}"), 1))
            .remove(1)
    };
    assert_eq!(["path", "binary", "star"].map(parents), [[1, 2, 3, 4, 5], [1, 1, 2, 2, 3], [1; 5]]);
}

#[test]
fn structures_are_built_at_sizes_where_retrying_would_never_end() {
    let source = TREES.replace("10^5", "10^4");
    assert_eq!(rows(&generate(&source, "n=max", 1))[..2], [[1], [20_000]]);
    assert_eq!(rows(&generate(&source, "t=max", 1)).len(), 1 + 3 * 10_000);
    assert_eq!(rows(&generate(GRAPH, "n=100 m=max", 1))[0], [100, 4950]);
    assert_eq!(rows(&generate(ODDITIES[7], "n=max m=max", 1))[0], [40, 1560]);
    generate("line a[9999]: 1..9999 distinct sorted", "", 1);
    generate("line a[9999]: -5..10^9\nrequire sum(a) == 123456", "", 1);
    generate("repeat 99 { line g: /[.#S]{99}/ }\nrequire count(g, \"S\") == 1", "", 1);
    generate("repeat 999 { line s: /[a-z]{1,9999}/ distinct }\nrequire sum(len(s)) <= 9999", "", 1);
}

#[test]
fn an_impossible_request_names_its_line() {
    let error = |source: &str, pins: &str| {
        let spec = parse(source);
        spec.generate(&spec.pins(pins).unwrap(), 1).unwrap_err()
    };
    let dag = "line n: 1..99, m: 0..999\nrepeat m { line u: 1..n, v: 1..n }\nrequire dag(n, u, v), simple(n, u, v)";
    generate(dag, "n=10 m=45", 1);
    // With no advice to write a generator: these are known to have no input.
    assert_eq!([error(dag, "n=10 m=46").help, error(TREES, "t=10 n=10^5").help], [None, None]);
    assert_eq!(
        error("line a[6]: 1..5 distinct", "").message,
        "`distinct(a)` cannot hold with the other bounds, rules and pins"
    );
    let rare = error("line a[99]: 1..10^9\nrequire all(i in 2..99, a[i] % a[i - 1] == 0)", "");
    assert!(rare.line == 2 && rare.help.unwrap().contains("generator program"));
    assert!(
        error("line n: 1..10^6\nrepeat n { line a[n]: 1..9 }", "n=max")
            .message
            .contains("100 million")
    );
}

#[test]
fn samples_use_a_good_part_of_their_size_and_no_more() {
    for source in [DOMINOES, TUPLES, RADIX, ARRAY, TREES] {
        let spec = parse(source);
        let size = |seed| {
            spec.validate(&spec.sample(&Filter::default(), 400, seed).unwrap()).unwrap().size()
        };
        let mut sizes: Vec<_> = (0..60).map(size).collect();
        sizes.sort_unstable();
        assert!(sizes[20] >= 200 && sizes[59] <= 420, "{source}: {sizes:?}");
    }
}

#[test]
fn samples_vary_in_form_and_in_values() {
    let samples = |source| {
        (0..200).map(move |seed| rows(&parse(source).sample(&Filter::default(), 12, seed).unwrap()))
    };
    let forms: HashSet<_> = samples(DOMINOES).map(|rows| (rows[0][0], rows[0][1])).collect();
    assert!([(1, 5), (5, 1), (2, 2)].iter().all(|form| forms.contains(form)), "{forms:?}");
    let arrays: Vec<_> = samples(ARRAY).map(|mut rows| rows.remove(1)).collect();
    let sometimes = |test: fn(&i64) -> bool| arrays.iter().any(|array| array.iter().all(test));
    assert!(sometimes(|value| value.abs() < 4) && sometimes(|&value| value > 999_999_990));
}

#[test]
fn large_values_often_add_up_to_another_variable() {
    let spec = parse("line n: 1..10^5, k: -10^14..10^14\nline a[n]: -10^9..10^9");
    let hits = (0..2000).filter(|&seed| {
        let rows = rows(&spec.sample(&Filter::default(), 20, seed).unwrap());
        let k = rows[0][1];
        let a = &rows[1];
        let mut runs = (1..=a.len()).flat_map(|length| a.windows(length));
        k.abs() > i32::MAX.into() && runs.any(|run| run.iter().sum::<i64>() == k)
    });
    let hits = hits.count();
    assert!(hits >= 5, "{hits}");
}

#[test]
fn edge_cases_start_with_the_smallest_and_follow_the_structure() {
    let edges = |source: &'static str| {
        let spec = parse(source);
        (0..spec.edge_count())
            .map(move |index| rows(&spec.edge(&Filter::default(), index, 300, 1).unwrap()))
            .collect::<Vec<_>>()
    };
    assert_eq!(edges(TUPLES)[0], [vec![1, 1], vec![1]]);
    let trees = edges(TREES);
    assert!(trees.iter().any(|rows| rows[0][0] > 40));
    let huge = trees.iter().filter(|rows| rows[0][0] == 1 && rows[1][0] > 90);
    let greatest: HashSet<_> = huge
        .map(|rows| degrees(rows[1][0], &rows[3..]).into_iter().max().unwrap().min(90))
        .collect();
    assert!([2, 3, 90].iter().all(|degree| greatest.contains(degree)), "{greatest:?}");
    let graphs: Vec<_> =
        edges(GRAPH).iter().map(|rows| (rows[0][0], rows[0][1])).filter(|&(n, _)| n > 5).collect();
    assert!(
        graphs.iter().any(|&(n, m)| m == n - 1)
            && graphs.iter().any(|&(n, m)| m == n * (n - 1) / 2),
        "{graphs:?}"
    );
}

#[test]
fn the_largest_size_heeds_bounds_on_sums() {
    assert_eq!(parse(TUPLES).largest_size(), 10_000_002);
    assert!((5000..7000).contains(&parse(&TREES.replace("10^5", "10^3")).largest_size()));
    assert_eq!(rows(&parse(RADIX).sample(&Filter::default(), u64::MAX, 1).unwrap()).len(), 1001);
}

#[test]
fn a_value_too_rare_to_meet_by_chance_is_found_near_its_bounds() {
    let spec =
        jurykit_spec::Spec::parse("line n: 1..10^18, k: 1..10^17\nrequire n % k == 0").unwrap();
    for seed in 0..3 {
        let input = spec.generate(&spec.pins("n=max").unwrap(), seed).unwrap();
        assert!(input.starts_with(b"1000000000000000000 ") && spec.validate(&input).is_ok());
    }
}
