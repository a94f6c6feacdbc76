//! `jury suite`.

use jurykit_testing::has;
use serde_json::Value;

use crate::desk::Desk;
use crate::sum;

const BARE: &str = "format = 1\ntime-limit = \"1s\"\nreference = \"right.c\" # adds\n";
/// So much that a loaded machine changes nothing.
const SUITE: &str = "suite --time 60min";

fn added(result: &Value) -> &[Value] {
    result["added"].as_array().unwrap()
}

fn reasons(result: &Value) -> String {
    added(result).iter().map(|test| test["reason"].as_str().unwrap()).collect()
}

#[test]
#[ignore = "left to CI"]
fn its_tests_catch_solutions_that_it_never_saw_and_a_second_run_adds_none() {
    let Some(desk) = sum::loose_files() else { return };
    let own = format!("{BARE}\n[tests]\n# Mine.\nmine = {{ set = \"n=3\" }}\n");
    desk.write("problem.toml", own.replace('\n', "\r\n"));
    let result = desk.json(SUITE, 0);
    assert!((15..=50).contains(&added(&result).len()), "{result:#}");
    assert_eq!(result["mutants"]["untried"], 0);
    let manifest = desk.read("problem.toml").replace("\r\n", "\n");
    assert!(manifest.starts_with(&own));
    assert!(manifest.contains("\n# An edge case, with `a` in the shape `"), "{manifest}");

    let verified = desk.json("verify", 0);
    assert!(!verified["notices"].to_string().contains("unreached-bound"));
    // What was measured is what the lines generate.
    let tests = verified["problems"][0]["tests"].as_array().unwrap();
    for new in added(&result) {
        let test = tests.iter().find(|test| test["name"] == new["name"]).unwrap();
        assert_eq!(test["input"]["bytes"], new["bytes"]);
    }
    desk.write("unseen/one.c", sum::solution("if (n == 1) sum++;"));
    desk.write("unseen/zero.c", sum::solution("if (!sum) sum--;"));
    desk.write("unseen/narrow.c", sum::solution("sum = (int) sum;"));
    let judged = desk.json("judge . unseen", 1);
    assert!(judged["results"].as_array().unwrap().iter().all(|it| it["verdict"] == "WA"));

    let before = desk.read("problem.toml");
    assert_eq!(added(&desk.json(SUITE, 0)).len(), 0);
    assert_eq!(desk.read("problem.toml"), before);
}

#[test]
#[ignore = "left to CI"]
fn each_group_gets_its_bounds_and_a_wrong_solution_gets_a_test_within_the_limit() {
    let Some(desk) = sum::loose_files() else { return };
    let rest = "[solutions]\n\"rare.c\" = \"WA\"\n[groups]\n\
                small = { points = 30, require = \"n <= 10, a <= 99\" }\nfull = { points = 70 }\n";
    desk.write("problem.toml", format!("{BARE}{rest}"));
    desk.write("rare.c", sum::solution("if (n == 6 && a[0] > 99) sum++;"));
    let result = desk.json(&format!("{SUITE} --tests 12"), 0);
    assert!(added(&result).len() <= 12);
    assert!(reasons(&result).contains("Catches rare.c."), "{result:#}");
    assert!(reasons(&result).contains("Group small. Has"));
    desk.jury("verify").exits(0).omits("in no test");
}

#[test]
fn no_new_test_falls_into_a_group_through_its_name() {
    let Some(desk) = sum::loose_files() else { return };
    let rest = "[tests]\nsome = { file = \"tests\" }\n[groups.small]\npoints = 30\n\
                require = \"n <= 5\"\ntests = [\n  \"s*\", # mine\n]\n[groups.full]\npoints = 70\n";
    desk.write("problem.toml", format!("{BARE}{rest}")).write("tests/1.in", "1\n1\n");
    desk.jury("suite --time 2s").exits(0).says("new-suite-full-");
    desk.write("late.c", sum::solution("if (n == 77) sum++;"));
    desk.jury("stress . late.c --keep --no-shrink --set n=77").exits(1);
    assert!(desk.path("added-tests/new-stress-1.in").exists());
    desk.jury("verify").exits(0);
}

#[test]
fn too_little_room_is_a_warning() {
    let Some(desk) = sum::loose_files() else { return };
    desk.write("problem.toml", BARE);
    desk.jury("suite --time 0.1s --tests 1").exits(0).says("1 test added").says("raise --tests");
}

#[test]
fn small_cases_are_packed_and_a_rare_answer_gets_a_test() {
    if !has(&["gcc"]) {
        return;
    }
    let desk = Desk::new();
    desk.write("problem.toml", BARE);
    desk.write("input.spec", "line t: 1..200\nrepeat t { line a: 1..10^9, b: 1..10^9 }\n");
    let solution = |gap: i32| {
        sum::c(&format!(
            r#"int a, b; scanf("%*d"); while (scanf("%d %d", &a, &b) > 0) puts(a - b == {gap} ? "YES" : "NO");"#
        ))
    };
    desk.write("right.c", solution(987654));
    let result = desk.json(SUITE, 0);
    assert!(reasons(&result).contains("Many small cases in one input."), "{result:#}");
    desk.write("never.c", solution(i32::MAX));
    desk.jury("judge . never.c").exits(1).says("WA");
}

#[test]
fn an_input_of_one_number_gets_tests_where_its_answer_changes() {
    if !has(&["gcc"]) {
        return;
    }
    let desk = Desk::new();
    desk.write("problem.toml", BARE);
    desk.write("input.spec", "line n: 1..10^12\n");
    let solution =
        |n: &str| sum::c(&format!(r#"long n; scanf("%ld", &n); printf("%ld", {n} / 7654321);"#));
    desk.write("right.c", solution("n")).write("late.c", solution("(n - 1)"));
    desk.jury(SUITE).exits(0).says("suite-border-1");
    desk.jury("judge . late.c").exits(1).says("WA");
}

#[test]
fn words_that_the_reference_looks_for_come_together_in_its_tests() {
    if !has(&["gcc"]) {
        return;
    }
    let desk = Desk::new();
    desk.write("problem.toml", BARE);
    desk.write("input.spec", "line n: 1..9\nline s[n]: /[a-z]{1,12}/\n");
    let solution = |then: &str| {
        sum::c(&format!(
            r#"char s[13]; int n, at = 0; scanf("%d", &n);
            for (int i = 1; i <= n; i++)
                if (scanf("%s", s) && !__builtin_strcmp(s, "treasure")) {{ at = i; {then} }}
            printf("%d", at);"#
        ))
    };
    desk.write("right.c", solution("")).write("first.c", solution("break;"));
    desk.jury(SUITE).exits(0).says("suite-rare-1");
    desk.jury("judge . first.c").exits(1).says("WA");
}

#[test]
fn without_a_spec_it_says_how_to_get_one() {
    let desk = Desk::new();
    desk.write("problem.toml", "format = 1\n");
    desk.jury("suite").exits(2).says("jury infer --write");
    desk.jury("suite problem.toml").exits(2).says("is not a problem");
}
