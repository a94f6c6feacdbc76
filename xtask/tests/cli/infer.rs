//! `infer`, and `stress --like`.

use crate::desk::Desk;
use crate::sum::{self, c};

#[test]
fn an_example_gives_the_same_spec_however_it_was_saved() {
    let desk = Desk::new();
    desk.write("clean", "3\n10 20 50\n").write("windows", "\u{feff}3\r\n10  20 50 \r\n\r\n");
    let clean = desk.jury("infer clean");
    clean.exits(0).says("line a[n]: 1..100  # guess: a was 10..50").omits("spacing");
    assert_eq!(
        desk.jury("infer windows").exits(0).says("line 1 of windows has irregular spacing").stdout,
        clean.stdout
    );
    desk.write("old-mac", "3\r10 20 50\r");
    assert_eq!(desk.jury("infer old-mac").exits(0).stdout, clean.stdout);

    desk.write("tests/1.in", "3\n10 20 50\n").write("tests/1.ans", "80\n");
    assert_eq!(desk.jury("infer tests").exits(0).stdout, clean.stdout);

    desk.write("guess.spec", &clean.stdout).write("empty", "\n").write("russian", "1\nда\n");
    desk.jury("validate clean --spec guess.spec").exits(0);
    desk.jury("infer clean empty").exits(2).says("empty is empty");
    desk.jury("infer russian").exits(2).says("line 2 of russian");

    desk.jury("infer clean --write").exits(0);
    assert_eq!(desk.read("input.spec"), clean.stdout);
}

#[test]
fn a_problems_validator_is_asked_and_its_spec_is_written_only_once_and_on_request() {
    let Some(desk) = sum::problem() else {
        return;
    };
    std::fs::remove_file(desk.path("input.spec")).unwrap();
    let validator = c(r#"long long n, a; scanf("%lld", &n);
        if (n < 1 || n > 2000) return 1;
        while (n--) if (scanf("%lld", &a) != 1 || a < 0 || a > 777777) return 1;"#);
    desk.write("validate.c", validator)
        .write("samples/1.in", "2\n40 20\n")
        .write("problem.toml", "format = 1\nreference = \"right.c\"\nvalidator = \"validate.c\"\n");
    desk.jury("infer").exits(0).says("line n: 1..2000").says("line a[n]: 0..777777");
    assert!(!desk.path("input.spec").exists());
    desk.jury("infer --write").exits(0).says("wrote input.spec");
    desk.jury("stress right.c --cases 20").exits(0);

    desk.write("input.spec", sum::SPEC);
    desk.jury("infer --write").exits(2).says("input.spec exists already");
    assert_eq!(desk.read("input.spec"), sum::SPEC);
}

#[test]
fn stress_needs_only_an_example_and_says_that_its_find_rests_on_a_guess() {
    let Some(desk) = sum::loose_files() else {
        return;
    };
    desk.write("small", "2\n5 0\n").write("large", "1\n1000000000\n");
    let flags = "overflows.c --ref right.c --like small --seed 1 --cases 300";
    desk.jury(&format!("stress {flags}"))
        .exits(0)
        .says("line a[n]: 0..10 ")
        .says("only within the guessed spec");
    let found = desk.jury(&format!("stress {flags} --like large --json"));
    let found: serde_json::Value = serde_json::from_str(&found.exits(1).stdout).unwrap();
    let failure = &found["failures"][0];
    assert!(failure["origin"].as_str().unwrap().contains("the spec is a guess"));
    desk.jury(failure["repeat"].as_str().unwrap().trim_start_matches("jury ")).exits(1);
}

#[test]
fn a_reference_that_crashes_on_a_guessed_input_casts_doubt_on_the_guess() {
    let Some(desk) = sum::loose_files() else {
        return;
    };
    desk.write("small", "2\n5 0\n").write("picky.c", sum::solution("if (n > 5) abort();"));
    let stress = "stress right.c --ref picky.c --like small --seed 1 --cases 99";
    desk.jury(stress).exits(3).says("the guessed spec above may be wrong");
}
