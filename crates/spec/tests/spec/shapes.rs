//! What the shapes of lists, graphs and grids look like, and the mending of rules.

use std::collections::{HashSet, VecDeque};

use jurykit_generators::is_prime;
use jurykit_spec::Filter;

use crate::corpus::{parse, rows, text};

const LIST: &str = "line n: 1..10^5\nline a[n]: 1..10^9";
const WORD: &str = "line s: /[a-z]{1,5000}/";
pub const PAIRS: &str = "line n: 2..1000, m: 1..5000\nrepeat m { line u: 1..n, v: 1..n }";

#[track_caller]
fn test_of(source: &str, pins: &str) -> Vec<u8> {
    let spec = parse(source);
    let test = spec.generate(&spec.pins(pins).unwrap(), 1).unwrap();
    spec.validate(&test).unwrap();
    test
}

/// The last line of a test.
#[track_caller]
fn list_of(source: &str, pins: &str) -> Vec<i64> {
    rows(&test_of(source, pins)).pop().unwrap()
}

#[test]
fn the_plain_variant_of_each_course_is_what_its_name_says() {
    let nine = "line a[9]: 1..9";
    for (source, pins, expected) in [
        (nine, "a=ramp", "1 2 3 4 5 6 7 8 9"),
        (nine, "a=organ", "1 3 5 7 9 7 5 3 1"),
        (nine, "a=saw", "1 5 9 1 5 9 1 5 9"),
        (nine, "a=zigzag", "1 9 2 8 3 7 4 6 5"),
        ("line a[6]: 0..1", "a=ramp", "0 0 0 1 1 1"),
        ("line a[5]: 1..5 distinct", "a=organ", "1 3 5 4 2"),
        ("line a[4]: -10^37..10^37", "a=saw", &["-1", " 1", " -1", " 1", ""].join(&"0".repeat(37))),
        (WORD, "s=8 s=fibonacci", "abaababa"),
        (WORD, "s=7 s=ruler", "abacaba"),
        ("line s: /[A-C][0-3]{4}/", "s=ramp", "A0123"),
        ("line code[4]: /[+?]/", "code=ramp", "+ + ? ?"),
        ("repeat 4 { choose kind { line \"add\"; line \"ask\" } }", "kind=ramp", "add add ask ask"),
    ] {
        assert_eq!(text(&test_of(source, pins)).replace('\n', " ").trim(), expected, "{pins}");
    }
}

#[test]
fn numbers_have_the_form_that_their_shape_names() {
    let is_near = |value: i64, has_form: fn(i64) -> bool| (value - 1..=value + 1).any(has_form);
    let all = |pins: &str| list_of(LIST, &format!("n=200 {pins}")).into_iter();
    assert!(all("a=tens").all(|a| is_near(a, |a| a > 0 && a == 10_i64.pow(a.ilog10()))));
    assert!(all("a=squares").all(|a| is_near(a, |a| a == a.isqrt().pow(2))));
    assert!(all("a=primes").all(|a| is_prime(a as u64)));
    assert!(all("a=smooth").all(|a| a % 5040 == 0));
    assert!(all("a=scaled").all(|a| a < 1 << 27));
    assert!(all("a=near").zip(all("a=near").skip(1)).all(|(a, b)| a.abs_diff(b) <= 8));
    assert!(all("a=anti_map").all(|a| a % 257 == 1));
    let high = "line a[200]: 10^8..10^9";
    assert!(list_of(high, "a=anti_map").into_iter().all(|a| a % 257 == 100_000_000 % 257));
    assert_eq!(list_of(high, "a=anti_dict"), list_of(high, "a=ramp"));
    assert!(all("a=reused").collect::<HashSet<_>>().len() < 130);
}

#[test]
fn balanced_brackets_match() {
    let word = test_of("line s: /[()]{200}/", "s=balanced");
    let depths = word[..200].iter().scan(0, |depth, &sign| {
        *depth += if sign == b'(' { 1 } else { -1 };
        Some(*depth)
    });
    let depths: Vec<i32> = depths.collect();
    assert!(depths.iter().all(|&depth| depth >= 0) && depths[199] == 0);
}

#[test]
fn a_reused_word_is_one_that_another_variable_has_had() {
    let source = "line known[5]: /[a-z]{1,9}/\nline asked[30]: /[a-z]{1,9}/";
    let test = test_of(source, "asked=reused");
    let (known, asked) = text(&test).split_once('\n').unwrap();
    assert!(asked.split_whitespace().all(|word| known.split(' ').any(|known| known == word)));
}

#[test]
fn padded_reals_come_in_each_spelling() {
    let test = test_of("line x[200]: 0..1 decimals 0..2", "x=0.5 x=padded");
    let spellings: HashSet<_> = text(&test).split_whitespace().collect();
    assert_eq!(spellings, HashSet::from(["0.5", "0.50"]));
}

#[test]
fn two_lists_over_one_range_take_the_shapes_of_graphs() {
    for (pins, edges) in [
        ("n=4 m=3 graph=path", "1 2,2 3,3 4"),
        ("n=9 m=2 u=path", "1 2,2 9"),
        ("n=3 m=3 v=cycle", "1 2,2 3,3 1"),
        ("n=4 m=4 u=grid", "1 2,1 3,3 4,2 4"),
        ("n=4 m=5 u=fan", "1 2,2 3,1 3,3 4,1 4"),
        ("n=5 m=6 u=layers", "1 2,1 3,3 4,2 4,3 5,2 5"),
    ] {
        let test = test_of(PAIRS, pins);
        assert_eq!(text(&test).lines().skip(1).collect::<Vec<_>>().join(","), edges, "{pins}");
    }
}

#[test]
fn every_variant_of_a_network_meets_the_rules_of_its_graph() {
    for rules in ["simple(n, u, v), connected(n, u, v)", "dag(n, u, v)", "tree(n, u, v)"] {
        let spec = parse(&format!("{PAIRS}\nrequire {rules}"));
        for shape in ["path", "binary", "cycle", "grid", "layers", "fan"] {
            for variant in 0..40 {
                let pins = spec.pins(&format!("n=2..30 m=1..90 graph={shape}:{variant}")).unwrap();
                spec.validate(&spec.generate(&pins, variant).unwrap()).unwrap();
            }
        }
    }
}

#[test]
fn the_far_corner_of_a_maze_is_far_but_can_be_reached() {
    for (rows, columns) in [(21, 21), (20, 30), (1, 4)] {
        let source = format!("repeat {rows} {{ line row: /[.#]{{{columns}}}/ }}");
        let mut grid = test_of(&source, "row=maze");
        let mut distances = vec![0; grid.len()];
        let mut queue = VecDeque::from([0_usize]);
        while let Some(cell) = queue.pop_front() {
            grid[cell] = b'#';
            for next in [-1, 1, -columns - 1, columns + 1].map(|by| cell.wrapping_add_signed(by)) {
                if grid.get(next) == Some(&b'.') {
                    distances[next] = distances[cell] + 1;
                    queue.push_back(next);
                }
            }
        }
        assert!(!grid.contains(&b'.'));
        assert!(distances[grid.len() - 2] >= rows + columns - 2);
    }
}

#[test]
fn a_variant_needs_a_shape_that_has_some() {
    let spec = parse(LIST);
    for (pins, message) in [
        ("a=few:3", "`few` has no variants"),
        ("a=saw:70000", "a variant is a number from 0 to 65535"),
        ("a=grid:2", "`a` cannot take the shape `grid:2`"),
        ("n=ramp", "`n` cannot take the shape `ramp`"),
    ] {
        assert_eq!(spec.pins(pins).unwrap_err().message, message);
    }
}

pub const MENDED: [&str; 6] = [
    "line a[300]: 1..3\nrequire all(i in 2..300, a[i-1] != a[i])",
    "line a[300]: 1..10^9\nrequire all(i in 2..300, abs(a[i-1] - a[i]) <= 5)",
    "line s: /[ab]{300}/\nrequire all(i in 3..300, s[i] != s[i-1] or s[i] != s[i-2])",
    "line a[300]: 1..999\nrequire all(i in 2..299, (a[i] - a[i-1]) * (a[i+1] - a[i]) < 0)",
    "repeat 12 { line won[12]: 0..1 }
     require all(i in 1..12, all(j in 1..i-1, won[(i-1)*12+j] + won[(j-1)*12+i] == 1))",
    "repeat 100 { line from: 1..500, to: from..500 }
     require all(i in 1..100, all(j in 1..i-1, to[i] < from[j] or to[j] < from[i]))",
];

#[test]
fn rules_that_chance_never_meets_are_met_by_mending() {
    for source in MENDED {
        let spec = parse(source);
        let any = Filter::default();
        let mut inputs: HashSet<_> =
            (0..20).map(|seed| spec.sample(&any, 300, seed).unwrap()).collect();
        inputs.insert(test_of(source, ""));
        assert!(inputs.len() > 15, "{source}");
        inputs.iter().for_each(|input| drop(spec.validate(input).unwrap()));
    }
}

#[test]
fn each_corner_of_a_joint_bound_is_an_edge_case() {
    let spec =
        parse("line n: 1..100, m: 1..100\nrequire n * m <= 700\nrepeat n { line a[m]: 0..9 }");
    let sides = |index| {
        rows(&spec.edge(&Filter::default(), index, spec.largest_size(), 1).unwrap()).swap_remove(0)
    };
    let sides: Vec<_> = (0..spec.edge_count()).map(sides).collect();
    assert!(sides.contains(&vec![100, 7]) && sides.contains(&vec![7, 100]), "{sides:?}");
}
