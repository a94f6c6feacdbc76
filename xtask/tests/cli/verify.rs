//! `verify`, `gen` and `validate`.

use serde_json::Value;

use crate::desk::Desk;
use crate::sum::{self, SPIN, busy, c, checker, solution};

/// The kinds of a result's notices that are more than notes.
pub fn kinds(result: &Value) -> Vec<&str> {
    let notices = result["notices"].as_array().unwrap().iter();
    notices
        .filter(|notice| notice["level"] != "note")
        .map(|notice| notice["kind"].as_str().unwrap())
        .collect()
}

#[test]
fn a_sound_problem_passes_even_when_strict() {
    let Some(desk) = sum::problem() else { return };
    let result = desk.json("verify --strict", 0);
    let rows = &result["problems"][0]["solutions"];
    assert_eq!((&rows[0]["verdict"], &rows[1]["verdict"]), (&"AC".into(), &"WA".into()));
    desk.jury("verify --test 'small-*' --html page.html").exits(0).says("overflows.c");
    assert!(desk.read("page.html").contains("small-2"));
    desk.jury("verify --test nothing").exits(2).says("no test");
}

#[test]
fn a_wrong_solution_that_no_test_catches_is_a_finding() {
    let Some(desk) = sum::problem() else { return };
    desk.write("overflows.c", solution("if (n == 1234) sum++;"));
    desk.jury("verify").exits(1).says("no test catches it");
    desk.edit("problem.toml", "\"WA\"", "\"AC or WA\"").jury("verify").exits(0);
}

#[test]
fn also_tolerates_a_verdict_without_meeting_the_expectation() {
    let Some(desk) = sum::problem() else { return };
    desk.edit("problem.toml", "\"WA\"", "{ expect = \"RE\", also = \"WA\" }")
        .jury("verify")
        .exits(1);
    desk.write("overflows.c", solution("if (n == 1) abort(); sum = 0;")).jury("verify").exits(0);
}

#[test]
fn unreached_bounds_and_duplicates_are_warnings_that_can_be_waived() {
    let Some(desk) = sum::problem() else { return };
    desk.edit(
        "problem.toml",
        "n=max a=max\" }",
        "n=1000 a=max\" }\ncopy = { file = \"samples/1.in\" }",
    );
    assert_eq!(kinds(&desk.json("verify", 0)), ["duplicate-test", "unreached-bound"]);
    desk.jury("verify --strict").exits(1).says("upper bound").says("copy = 1");
    desk.edit("problem.toml", "format = 1", "allow = [\"unreached-bound:n\", \"duplicate-test\"]")
        .jury("verify --strict")
        .exits(0);
}

#[test]
fn a_bound_is_changed_in_one_place() {
    let Some(desk) = sum::problem() else { return };
    desk.write("statement.en.md", "At most ${{n.max}}$ numbers.\n");
    desk.write("twelve.in", format!("12\n{}0\n", "0 ".repeat(11)));
    for (old, new, code) in [("2000", "12", 0), ("12", "11", 1)] {
        desk.edit("input.spec", old, new).jury("validate twelve.in").exits(code);
        desk.jury("gen --out made --test largest").exits(0);
        assert_eq!(desk.read("made/largest.in").lines().next(), Some(new));
        desk.jury("booklet --out page.html").exits(0);
        assert!(desk.read("page.html").contains(&format!("<mn>{new}</mn>")));
    }
}

#[test]
fn tests_that_reach_neither_bound_are_told_of_both() {
    let Some(desk) = sum::problem() else { return };
    desk.edit("problem.toml", "n=1 a=min", "n=5 a=min").edit("problem.toml", "n=max", "n=1900");
    desk.jury("verify --strict").exits(1).says("`n` reach either bound").omits("`a` reach");
}

#[test]
fn a_changed_test_fails_until_it_is_accepted() {
    let Some(desk) = sum::problem() else { return };
    desk.jury("verify").exits(0);
    desk.edit("problem.toml", "n=2..9", "n=3..9");
    for _ in 0..2 {
        assert_eq!(kinds(&desk.json("verify", 1)), ["changed-test"]);
    }
    desk.jury("verify --update-digests").exits(0);
    desk.jury("verify").exits(0);
}

#[test]
fn a_generator_that_reads_the_clock_is_caught() {
    let Some(desk) = sum::problem_on(crate::desk::Desk::with_own_cache()) else {
        return;
    };
    desk.write("clock.c", c(r#"printf("1\n%ld\n", time(0) % 1000000);"#)).edit(
        "problem.toml",
        "[tests]",
        "[tests]\nnow = { run = \"clock.c\" }",
    );
    assert_eq!(kinds(&desk.json("verify", 1)), ["not-deterministic"]);
}

#[test]
fn adding_renaming_or_moving_tests_leaves_the_others_bytes() {
    let Some(desk) = sum::problem() else { return };
    desk.edit("problem.toml", "[tests]", "[tests]\nown = { run = \"gen.c {seed}\", count = 2 }")
        .jury("gen --out a")
        .exits(0);
    desk.edit("problem.toml", "own =", "extra = { set = \"n=5\" }\nmine =")
        .jury("gen --out b")
        .exits(0);
    assert_eq!(desk.read("a/small-2.in"), desk.read("b/small-2.in"));
    assert_eq!(desk.read("a/own-2.in"), desk.read("b/mine-2.in"));
    assert_ne!(desk.read("a/own-1.in"), desk.read("a/own-2.in"));
}

#[test]
fn gen_removes_only_its_own_stale_files_and_overwrites_nobody() {
    let Some(desk) = sum::problem() else { return };
    desk.write("out/notes.in", "mine").jury("gen --out out").exits(0);
    desk.write("out/small-1.in", "edited").jury("gen --out out").exits(2).says("small-1.in");
    desk.edit("problem.toml", "small =", "tiny =").jury("gen --out out").exits(0);
    assert_eq!(
        (desk.read("out/notes.in"), desk.read("out/small-1.in")),
        ("mine".into(), "edited".into())
    );
    assert!(!desk.path("out/small-2.in").exists() && desk.path("out/tiny-2.ans").exists());
}

#[test]
fn gen_prints_a_valid_input_for_a_seed() {
    let Some(desk) = sum::loose_files() else {
        return;
    };
    let input = |seed| {
        desk.jury(&format!("gen --spec input.spec --set n=5 --seed {seed}")).exits(0).stdout.clone()
    };
    assert!(input(1) == input(1) && input(1) != input(2) && input(1).starts_with("5\n"));
    desk.write("good.txt", input(1)).write("bad.txt", "2\n1  2\n");
    let result = desk.json("validate --spec input.spec good.txt bad.txt", 1);
    assert_eq!(result["inputs"][0]["valid"], true);
    assert_eq!(
        (&result["inputs"][1]["error"]["line"], &result["inputs"][1]["error"]["column"]),
        (&2.into(), &3.into())
    );
}

#[test]
fn an_invalid_test_fails_every_time() {
    let Some(desk) = sum::problem() else { return };
    desk.write("samples/1.in", "2\r\n1 2\r\n");
    for _ in 0..2 {
        desk.jury("verify").exits(1).says("samples/1.in").says("CRLF");
    }
    desk.jury("judge right.c").exits(3);
}

#[test]
fn a_validator_program_serves_without_a_spec() {
    let Some(desk) = sum::problem() else { return };
    std::fs::remove_file(desk.path("input.spec")).unwrap();
    desk.write(
        "val.c",
        solution("if (n > 8) fputs(\"n is too large\", stderr); return n > 8 ? 43 : 42;"),
    );
    desk.write("problem.toml", "reference = \"right.c\"\nvalidator = \"val.c\"\n[tests]\nown = { run = \"gen.c {seed}\" }\n").jury("verify").exits(0);
    desk.jury("stress right.c --cases 20").exits(0);
    desk.write("samples/1.in", "9\n1 1 1 1 1 1 1 1 1\n")
        .jury("verify")
        .exits(1)
        .says("n is too large");
    desk.write("samples/1.in", "\u{feff}1\n1\n").jury("verify").exits(1).says("byte-order mark");
}

#[test]
fn the_jury_is_at_fault_when_its_reference_or_answer_fails() {
    let Some(desk) = sum::problem() else { return };
    desk.write("samples/1.ans", "4\n").jury("verify").exits(3).says("the reference right.c");
    desk.write("samples/1.ans", "\u{feff}3\r\n").jury("verify").exits(0);
    desk.write("right.c", solution("if (n > 99) abort();"))
        .jury("verify")
        .exits(3)
        .says("SIGABRT")
        .says("largest");
}

#[test]
fn checks_hold_the_validator_and_the_checker() {
    let Some(desk) = sum::problem() else { return };
    let checks = "[checks]\ninvalid-inputs = [\"bad\"]\nrejected-outputs = [{ input = \"samples/1.in\", output = \"no.out\" }]\n\
                  accepted-outputs = [{ input = \"samples/1.in\", output = \"yes.out\" }]\n[tests]";
    desk.edit("problem.toml", "[tests]", checks)
        .write("bad/zero.in", "0\n\n")
        .write("no.out", "4")
        .write("yes.out", " 3 ");
    desk.jury("verify").exits(0);
    desk.write("bad/zero.in", "1\n0\n").write("no.out", "3").write("yes.out", "03");
    assert_eq!(kinds(&desk.json("verify", 1)), ["failed-check"; 3]);
}

#[test]
fn a_twin_must_agree_with_its_checker() {
    let Some(desk) = sum::problem() else { return };
    desk.edit(
        "problem.toml",
        "format = 1",
        "checker = { source = \"check.c\", twin = \"twin.c\" }",
    );
    desk.write("check.c", checker("return output != answer;"))
        .write("twin.c", checker("return answer != output;"));
    desk.jury("verify").exits(0);
    desk.write("twin.c", checker("return output != answer && output != -1;"));
    assert_eq!(kinds(&desk.json("verify", 1)), ["twin-disagrees"]);
}

#[test]
fn a_kattis_checker_and_a_header_in_the_contest_folder_work() {
    let Some(desk) = sum::problem() else { return };
    let body = r#"long long output, answer; char name[999]; sprintf(name, "%sjudgemessage.txt", argv[3]);
        fputs(SAID, fopen(name, "w")); fscanf(fopen(argv[2], "r"), "%lld", &answer);
        return scanf("%lld", &output) == 1 && output == answer && !strcmp(argv[4], "strict") ? 42 : 43;"#;
    desk.write("jury/check.c", format!("#include \"testlib.h\"\n{}", c(body)));
    desk.edit(
        "problem.toml",
        "format = 1",
        "checker = { source = \"jury/check.c\", protocol = \"kattis\", args = \"strict\" }",
    );
    desk.jury("verify").exits(3).says("testlib.h");
    desk.write("../contest.toml", "format = 1")
        .write("../testlib.h", "#define SAID \"not the sum\"\n");
    desk.jury("verify").exits(0);
    desk.jury("judge overflows.c").exits(1).says("not the sum");
}

#[test]
fn the_time_limit_is_suggested_and_can_be_left_to_verify() {
    let Some(desk) = sum::problem() else { return };
    desk.write("slow.c", solution(&format!("if (n > 99) {SPIN}"))).edit(
        "problem.toml",
        "[solutions]",
        "[solutions]\n\"slow.c\" = \"TLE\"",
    );
    desk.edit("problem.toml", "time-limit = \"1s\"\n", "");
    let timing = desk.json("verify", 0)["problems"][0]["timing"].clone();
    assert_eq!(
        (&timing["suggested_ms"], &timing["fastest_slow"]["stopped"]),
        (&1000.into(), &true.into())
    );
    assert!(desk.read("digests.toml").contains("time-limit = \"1s\""));

    desk.write("right.c", solution(&format!("if (n > 99) {}", busy(0.2))))
        .write("slow.c", solution(&format!("if (n > 99) {}", busy(0.35))));
    assert_eq!(desk.json("verify", 1)["problems"][0]["timing"]["suggested_ms"], Value::Null);
}

#[test]
fn gen_keeps_out_of_the_folder_of_hand_written_tests_and_tells_of_changed_ones() {
    let Some(desk) = sum::problem() else { return };
    desk.jury("gen --out samples").exits(2).says("hand-written");
    desk.jury("verify").exits(0);
    desk.edit("problem.toml", "n=2..9", "n=3..9");
    assert_eq!(kinds(&desk.json("gen --out out", 0)), ["changed-test"]);
    assert_eq!(kinds(&desk.json("judge right.c", 0)), ["changed-test"]);
    desk.edit("problem.toml", "format = 1", "allow = [\"changed-test:small-1\"]");
    desk.jury("gen --out out --strict").exits(1).says("small-2 has changed");
}

#[test]
#[ignore = "slow"]
fn a_pattern_too_costly_to_match_ends_generation() {
    let desk = crate::desk::Desk::new();
    desk.write("costly.spec", "line s: /((a?){1000}){1000}b/\n");
    desk.jury("gen --spec costly.spec --seed 1").exits(2).says("steps");
}

#[test]
fn a_test_from_the_spec_is_drawn_again_until_the_validator_accepts_it() {
    let Some(desk) = sum::problem() else { return };
    desk.edit("problem.toml", "n=2..9\", count = 2", "n=2..9\", count = 8");
    desk.jury("gen --out before").exits(0);
    desk.write("few.c", sum::c(r#"int n; scanf("%d", &n); return n > 4 && n < 10;"#));
    desk.edit("problem.toml", "format = 1", "validator = \"few.c\"");
    desk.jury("gen --out after").exits(0);
    let mut drawn_again = 0;
    for number in 1..=8 {
        let before = desk.read(&format!("before/small-{number}.in"));
        let after = desk.read(&format!("after/small-{number}.in"));
        assert_eq!(before == after, before.as_str() < "5");
        drawn_again += usize::from(before != after);
    }
    assert!((1..8).contains(&drawn_again));
}

#[test]
fn an_idle_solution_needs_more_than_the_limit() {
    let Some(desk) = sum::problem() else { return };
    desk.write("idle.c", solution("pause();")).edit("problem.toml", "\"1s\"", "\"100ms\"");
    desk.edit("problem.toml", "[solutions]", "[solutions]\n\"idle.c\" = \"TLE\"");
    desk.jury("verify").exits(0).says("too-slow solution: over 100 ms");
    desk.jury("judge idle.c --test 1").exits(1).says("TLE").says("ms of CPU in");
}

#[test]
#[ignore = "slow"]
fn a_spec_that_runs_out_of_steps_is_blamed_and_the_input_is_not() {
    let desk = Desk::new();
    desk.write(
        "slow.spec",
        "line n: 1..10^6\nrequire all(i in 1..n, count(j in 1..n, j > i) < n)\n",
    );
    desk.write("large.in", "1000000\n");
    desk.jury("validate --spec slow.spec large.in").exits(2).says("the spec cannot tell");
}
