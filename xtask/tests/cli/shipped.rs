//! The three problems that ship.

use std::fs;

use serde_json::Value;

use crate::desk::{Desk, checkout};
use jurykit_testing::has;

/// A wrong solution, its verdict, and the size of a smallest input on which it fails.
type Wrong = (&'static str, &'static str, usize);

/// The dominoes, digits or integers of an input, which is what shrinking has to lessen.
fn size(problem: &str, input: &str) -> usize {
    let (_, body) = input.split_once('\n').unwrap();
    let digits = body.matches(char::is_numeric).count();
    if problem == "dominoes" { digits / 2 } else { digits }
}

/// An input with these `values`, `m` to a line.
fn input(problem: &str, m: usize, values: &[&str]) -> String {
    let n = values.len() / m;
    let (header, gap) = match problem {
        "radix-sort" => (format!("{n}\n"), ""),
        _ => (format!("{n} {m}\n"), " "),
    };
    values.chunks(m).fold(header, |text, line| text + &line.join(gap) + "\n")
}

/// Every valid input of at most `most` values.
fn every_input(problem: &str, alphabet: &[&str], most: usize) -> Vec<String> {
    let mut inputs = Vec::new();
    let mut lists = vec![Vec::new()];
    for size in 1..=most {
        let longer =
            |list: &Vec<_>| Vec::from_iter(alphabet.iter().map(|&x| [&list[..], &[x]].concat()));
        lists = lists.iter().flat_map(longer).collect();
        for m in (1..=size).filter(|m| size % m == 0) {
            inputs.extend(lists.iter().map(|values| input(problem, m, values)));
        }
    }
    inputs
}

fn can_run(source: &str) -> bool {
    match source.rsplit('.').next() {
        Some("cpp") => has(&["g++"]),
        Some("py") => has(&["python3"]),
        _ => true,
    }
}

fn found(desk: &Desk, result: &Value) -> String {
    desk.read(result["failures"][0]["input"].as_str().unwrap())
}

/// Checks that a default search catches each solution and shrinks its find to the size given, and
/// that the solution passes all of the `rivals` that are smaller than that.
fn assert_caught_at_their_smallest(problem: &str, wrong: &[Wrong], rivals: &[String]) {
    let folder = checkout().join("problems").join(problem);
    let manifest = fs::read_to_string(folder.join("problem.toml")).unwrap();
    let listed = manifest.matches("= \"WA\"").count() + manifest.matches("= \"RE\"").count();
    assert_eq!(wrong.len(), listed, "every wrong solution belongs here");
    let judging: String = manifest
        .split_inclusive('\n')
        .filter(|line| line.starts_with("checker") || line.starts_with("reference"))
        .map(|line| line.replace("../..", &checkout().to_string_lossy()))
        .map(|line| line.replace(", twin = \"output.spec\"", ""))
        .collect();

    for &(name, verdict, smallest) in wrong.iter().filter(|wrong| can_run(wrong.0)) {
        let desk = Desk::new();
        let source = format!("@/problems/{problem}/solutions/{name}");
        let result = desk.json(&format!("stress @/problems/{problem} {source} --seed 1"), 1);
        let find = found(&desk, &result);
        assert_eq!(result["failures"][0]["verdict"], verdict, "{name}");
        assert_eq!(size(problem, &find), smallest, "{name} on\n{find:.200}");

        let tests = "[tests]\nsmaller = { file = \"smaller\" }\n";
        desk.write("rivals/problem.toml", format!("time-limit = \"2s\"\n{judging}{tests}"));
        let smaller = rivals.iter().filter(|rival| size(problem, rival) < smallest);
        for (index, rival) in smaller.enumerate() {
            desk.write(&format!("rivals/smaller/{index}.in"), rival);
        }
        let judged = desk.json(&format!("judge rivals {source}"), 0);
        assert_eq!(judged["results"][0]["verdict"], "AC", "{name}");
    }
}

#[test]
#[ignore = "left to CI"]
fn wrong_domino_solutions_shrink_to_a_smallest_board() {
    let mut rivals = every_input("dominoes", &["00", "01", "10", "11"], 3);
    rivals.push(input("dominoes", 667, &["11"; 667]));
    let wrong = [
        ("never-turns.rs", "WA", 2),
        ("ignores-doubles.rs", "WA", 4),
        ("invents-halves.rs", "WA", 2),
        ("short-buffer.cpp", "WA", 668),
    ];
    assert_caught_at_their_smallest("dominoes", &wrong, &rivals);
}

#[test]
#[ignore = "slow"]
fn wrong_radix_sorts_shrink_to_a_smallest_array() {
    let digits = ["0", "1", "2", "3", "4", "5", "6", "7", "8", "9"];
    let mut rivals = every_input("radix-sort", &digits, 2);
    rivals.extend([
        input("radix-sort", 19, &["9"; 19]),
        input("radix-sort", 1, &["0"; 500]),
        input("radix-sort", 2, &digits.repeat(4)[..32]),
    ]);
    let wrong = [
        ("parses-integers.rs", "WA", 20),
        ("stops-when-sorted.rs", "WA", 2),
        ("small-buckets.rs", "RE", 501),
        // GCC's library sorts up to 16 items by insertion, which is stable.
        ("unstable.cpp", "WA", 17 * 2),
        ("first-digit-first.py", "WA", 2),
    ];
    assert_caught_at_their_smallest("radix-sort", &wrong, &rivals);
}

#[test]
#[ignore = "slow"]
fn wrong_tuple_sorts_shrink_to_a_smallest_list() {
    let digits = ["1", "2", "3", "4", "5", "6", "7", "8", "9"];
    let mut rivals = every_input("tuple-sort", &digits, 2);
    rivals.extend([
        input("tuple-sort", 9, &[["9"; 9], ["1"; 9]].concat()),
        input("tuple-sort", 8, &[&["1"; 7][..], &["2"], &["1"; 8]].concat()),
        input("tuple-sort", 1, &["1"; 255]),
    ]);
    let wrong = [
        ("packs-32-bits.rs", "WA", 2 * 10),
        ("drops-duplicates.rs", "WA", 2),
        ("counts-in-bytes.rs", "WA", 256),
        ("compares-prefix.cpp", "WA", 2 * 9),
    ];
    assert_caught_at_their_smallest("tuple-sort", &wrong, &rivals);
}

#[test]
#[ignore = "slow"]
fn the_slow_solutions_pass_the_examples_but_not_the_tests() {
    for (problem, name, test) in [
        ("dominoes", "scans-columns.py", "largest-halves"),
        ("tuple-sort", "quicksort.rs", "long-equal"),
    ] {
        if can_run(name) {
            let judge = format!("judge @/problems/{problem} @/problems/{problem}/solutions/{name}");
            let result = Desk::new().json(&format!("{judge} --test 'example*' --test {test}"), 1);
            let row = &result["results"][0];
            assert_eq!((&row["verdict"], &row["test"]), (&"TLE".into(), &test.into()));
        }
    }
}

#[test]
#[ignore = "slow"]
fn a_million_dominoes_or_tuples_shrink_to_a_few_lines() {
    for (problem, name, m, value, shrunk) in [
        ("dominoes", "never-turns.rs", 1000, "01", "2 1\n01\n01\n"),
        ("tuple-sort", "drops-duplicates.rs", 1, "7", "2 1\n1\n1\n"),
    ] {
        let desk = Desk::new();
        desk.write("large.in", input(problem, m, &vec![value; 1_000_000]));
        let source = format!("@/problems/{problem}/solutions/{name}");
        let result =
            desk.json(&format!("shrink @/problems/{problem} {source} --input large.in"), 1);
        assert_eq!(found(&desk, &result), shrunk);
    }
}

#[test]
fn a_seed_gives_the_same_find_whatever_the_jobs() {
    let stress = "stress @/problems/tuple-sort @/problems/tuple-sort/solutions/packs-32-bits.rs";
    let desk = Desk::new();
    let finds = [1, 4].map(|jobs| {
        let result =
            desk.json(&format!("{stress} --seed 9 --cases 500 --no-shrink --jobs {jobs}"), 1);
        (result["failures"][0]["case"].clone(), found(&desk, &result))
    });
    assert_eq!(finds[0], finds[1]);
}

#[test]
#[ignore = "left to CI"]
fn the_tiny_tests_match_their_digests_whatever_the_jobs() {
    for (problem, jobs) in [("dominoes", 1), ("radix-sort", 3), ("tuple-sort", 4)] {
        let verify = format!("verify @/problems/{problem} --test 'tiny*' --jobs {jobs}");
        Desk::new().jury(&verify).exits(0).omits("digest");
    }
}
