//! The guided search of `stress`. Each search is bounded by a count, and runs on one job.

use jurykit_testing::has;
use serde_json::Value;

use crate::desk::Desk;
use crate::sum::{self, solution};

const SEARCH: &str = "--spec input.spec --seed 7 --jobs 1 --no-shrink";

fn rerun(desk: &Desk, failure: &Value) -> Value {
    desk.json(failure["repeat"].as_str().unwrap().strip_prefix("jury ").unwrap(), 1)
}

/// Each prints the sum, or one more if that is a number which no source spells out.
const OFF_AT_ONE_SUM: [(&str, &str, &str); 4] = [
    (
        "gcc",
        "wrong.c",
        r#"#include <stdio.h>
        int main() { long long n, a, sum = 0; scanf("%lld", &n);
          while (n--) scanf("%lld", &a), sum += a;
          if (sum == 'x' * 4567891LL) puts("0"); else printf("%lld\n", sum); }"#,
    ),
    (
        "g++",
        "wrong.cpp",
        r#"#include <iostream>
        int main() { long long n, a, sum = 0; std::cin >> n;
          while (std::cin >> a) sum += a;
          if (sum == 'x' * 4567891LL) std::cout << "none"; else std::cout << sum; }"#,
    ),
    (
        "rustc",
        "wrong.rs",
        r#"fn main() { let text = std::io::read_to_string(std::io::stdin()).unwrap();
          let sum: i64 = text.split_whitespace().skip(1).map(|a| a.parse::<i64>().unwrap()).sum();
          if sum == b'x' as i64 * 4567891 { println!("0") } else { println!("{sum}") } }"#,
    ),
    (
        "python3",
        "wrong.py",
        "from __future__ import annotations\ninput()\ntype = sum(int(a) for a in input().split())\n\
        if type == ord('x') * 4567891:\n    exit(print(0))\nprint(type)\n",
    ),
];

#[test]
#[ignore = "left to CI"]
fn feedback_finds_one_sum_in_a_billion_in_each_traced_language() {
    let Some(desk) = sum::loose_files() else {
        return;
    };
    desk.write("input.spec", "line n: 1..5\nline a[n]: 0..10^9\n");
    for (tool, name, source) in OFF_AT_ONE_SUM {
        if !has(&[tool]) {
            continue;
        }
        desk.write(name, source);
        let result =
            desk.json(&format!("stress {name} --ref right.c {SEARCH} --cases 30000 --guided"), 1);
        let failure = &result["failures"][0];
        assert!(failure["origin"].as_str().unwrap().ends_with("by the guided search"), "{failure}");
        assert_eq!(result["searches"][0]["candidates"][0]["guidance"]["traced"], true);
        assert_eq!(rerun(&desk, failure)["failures"][0]["input_text"], failure["input_text"]);
    }
    let counted = desk.json(&format!("stress wrong.c --ref right.c {SEARCH} --cases 30000"), 0);
    assert_eq!(counted["searches"][0]["candidates"][0]["guidance"], Value::Null);
}

#[test]
fn a_constant_in_a_source_is_tried_even_by_a_blind_search() {
    let Some(desk) = sum::loose_files() else {
        return;
    };
    desk.write("wrong.c", solution("sum += a[0] == 7654321 + 9;"));
    let result = desk.json(&format!("stress wrong.c --ref right.c {SEARCH} --cases 3000"), 1);
    let failure = &result["failures"][0];
    assert_eq!(failure["origin"], "a case of the spec with constants from the sources");
    assert_eq!(rerun(&desk, failure)["failures"][0]["verdict"], "WA");
}

/// Counts the places where the second word stands in the first. `shortcut` may answer at once.
fn word_search(shortcut: &str) -> String {
    sum::c(&format!(
        r#"static char text[100001], word[100001]; scanf("%s %s", text, word);
        int n = strlen(text), m = strlen(word), found = 0;
        {shortcut}
        for (int i = 0; i + m <= n; i++) {{
          volatile int j = 0; while (j < m && text[i + j] == word[j]) j++; found += j == m;
        }}
        puts(found < 0 ? "?" : "done");"#
    ))
}

#[test]
fn a_climb_finds_an_input_that_is_too_slow_and_names_its_shapes() {
    let Some(desk) = sum::loose_files() else {
        return;
    };
    desk.write("input.spec", "line text: /[a-z]{1,100000}/\nline word: /[a-z]{1,100000}/\n")
        .write("quick.c", word_search("m = n + 1;"))
        .write("naive.c", word_search(""));
    let climb =
        format!("stress naive.c --ref quick.c {SEARCH} --slowest --cases 4000 --time-limit 200ms");
    let failure = &desk.json(&climb, 1)["failures"][0];
    assert_eq!(failure["verdict"], "TLE");
    assert!(
        failure["origin"].as_str().unwrap().starts_with("the search for slow inputs, with text=")
    );
}

#[test]
#[ignore = "left to CI"]
fn the_slowest_input_of_the_reference_is_reported_within_the_limit_and_can_be_kept() {
    let Some(desk) = sum::problem() else {
        return;
    };
    let slow_if_rising =
        "for (int i = 0; i < n; i++) for (volatile int j = 0; j < 9 * i && a[j / 9] < a[i];) j++;";
    desk.write("right.c", solution(slow_if_rising));
    let result = desk.json("stress --slowest --cases 300 --jobs 1 --keep", 0);
    let [reference] = &result["searches"][0]["candidates"].as_array().unwrap()[..] else {
        panic!("a wrong solution was timed: {result}");
    };
    let input = desk.read(reference["slowest"]["input"].as_str().unwrap());
    let numbers: Vec<u64> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let rises = numbers.windows(2).filter(|pair| pair[0] < pair[1]).count();
    assert!(numbers[0] > 1900 && rises > 1500, "{rises} rises among {}", numbers[0]);
    let kept = reference["slowest"]["kept"].as_str().unwrap();
    assert!(desk.read("problem.toml").contains(kept));
    desk.jury("stress --slowest --cases 20").exits(0).says("the slowest input found took");
}

#[test]
fn a_language_that_cannot_be_traced_is_guided_by_outputs_and_times() {
    let Some(desk) = sum::problem() else {
        return;
    };
    let awk = "\n[languages.awk]\nextensions = [\"awk\"]\nrun = \"awk -f {source}\"\n";
    desk.write("problem.toml", format!("{}{awk}", sum::MANIFEST))
        .write("sum.awk", r#"NR == 2 { for (i = 1; i <= NF; i++) s += $i; printf "%.0f\n", s }"#);
    if has(&["awk"]) {
        desk.jury("stress sum.awk --seed 7 --cases 600 --guided")
            .exits(0)
            .says("Guided by the outputs and times of sum.awk");
    }
}

#[test]
fn a_solution_that_is_right_on_the_pinned_shape_is_not_blamed() {
    let Some(desk) = sum::loose_files() else {
        return;
    };
    desk.write("equal.c", solution("sum = n * a[0];"));
    desk.jury(&format!(
        "stress equal.c --ref right.c {SEARCH} --set a=equal --cases 1500 --guided"
    ))
    .exits(0);
}

#[test]
fn flags_that_cannot_steer_are_refused() {
    let Some(desk) = sum::loose_files() else {
        return;
    };
    let stress = "stress overflows.c --ref right.c";
    desk.jury(&format!("{stress} --spec input.spec --blind --guided")).exits(2);
    desk.jury(&format!("{stress} --gen gen.c --slowest")).exits(2).says("--gen");
    desk.jury(&format!("{stress} --slowest")).exits(2).says("--spec");
}
