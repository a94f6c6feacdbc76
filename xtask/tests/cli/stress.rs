//! `stress` and `shrink`.

use serde_json::Value;

use crate::desk::Desk;
use crate::sum::{self, SPIN, c, checker, solution};

const BY_SPEC: &str = "--ref right.c --spec input.spec --seed 7";

fn found(desk: &Desk, result: &Value) -> String {
    desk.read(result["failures"][0]["input"].as_str().unwrap())
}

#[test]
fn a_find_is_shrunk_saved_and_repeatable() {
    let Some(desk) = sum::loose_files() else {
        return;
    };
    desk.write("wrong.c", solution("if (n >= 3 && a[n - 1] >= 5) sum++;"));
    let result = desk.json(&format!("stress wrong.c {BY_SPEC}"), 1);
    let failure = &result["failures"][0];
    assert_eq!((&result["format"], &failure["verdict"]), (&1.into(), &"WA".into()));
    assert_eq!(found(&desk, &result), "3\n0 0 5\n");
    assert_eq!(
        (desk.read("finds/wrong-1/answer.txt"), desk.read("finds/wrong-1/output.txt")),
        ("5\n".into(), "6\n".into())
    );

    let again = desk.json(failure["repeat"].as_str().unwrap().strip_prefix("jury ").unwrap(), 1);
    assert_eq!(again["failures"][0]["case"], failure["case"]);
    assert_eq!(again["failures"][0]["input"], "finds/wrong-2/input.txt");
    desk.jury(&format!("stress wrong.c {BY_SPEC}"))
        .exits(1)
        .says("0 0 5")
        .says("jury stress wrong.c");
}

#[test]
fn a_right_candidate_survives_exactly_the_cases_asked_for() {
    let Some(desk) = sum::loose_files() else {
        return;
    };
    assert_eq!(desk.json(&format!("stress right.c {BY_SPEC} --cases 150"), 0)["cases"], 150);
}

#[test]
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn a_search_says_how_each_program_ran_and_why_if_not_the_fastest_way() {
    let Some(desk) = sum::loose_files() else {
        return;
    };
    desk.write("opens.c", solution(r#"if (fopen("/dev/null", "r") == NULL) sum++;"#));
    let search = format!("stress opens.c {BY_SPEC} --cases 20");
    desk.jury(&search)
        .exits(0)
        .says("Ran in a restored process: right.c.")
        .says("it opens a file, which is not emulated");
    let starts = &desk.json(&format!("{search} --fresh"), 0)["searches"][0]["starts"];
    assert_eq!((&starts[0]["name"], &starts[0]["start"]), (&"opens.c".into(), &"fresh".into()));
}

#[test]
fn a_survivor_is_told_what_was_tried_and_which_rule_held_the_cases_back() {
    let Some(desk) = sum::loose_files() else {
        return;
    };
    desk.write("input.spec", "line n: 1..2\nline a[n]: 1..3\n");
    let search = format!("stress right.c {BY_SPEC} --cases 400 --strict");
    desk.jury(&search).exits(0).says("Tried 12 distinct inputs, with n in 1..2, a in 1..3.");

    let zigzag = "count(i in 2..n-1, (a[i] - a[i-1]) * (a[i+1] - a[i]) >= 0) == 0";
    desk.write("input.spec", format!("line n: 1..1000\nline a[n]: 1..1000\nrequire {zigzag}\n"));
    desk.jury(&search).exits(1).says("no case had `n` above").says("on line 3 of the spec");
}

#[test]
fn a_failure_that_only_warm_runs_have_is_no_find() {
    let Some(desk) = sum::loose_files() else {
        return;
    };
    // A warm process has another name. Every case fails there, so both workers meet it at once.
    let twist = r#"extern char *program_invocation_name;
        for (char *c = program_invocation_name; *c; c++) if (c[0] == '-' && c[1] == 's') sum++;"#;
    desk.write("named.c", solution(twist));
    let result = desk.json(&format!("stress named.c {BY_SPEC} --cases 40 --jobs 2"), 0);
    assert_eq!(result["searches"][0]["starts"][0]["start"], "fresh");
}

#[test]
fn the_find_is_the_same_whatever_the_jobs_and_however_programs_start() {
    let Some(desk) = sum::loose_files() else {
        return;
    };
    desk.write("rare.c", solution("if (sum % 97 == 41) sum = 0;"));
    let finds = ["--jobs 1", "--jobs 5", "--fresh"].map(|flag| {
        let result =
            desk.json(&format!("stress rare.c {BY_SPEC} --cases 3000 --no-shrink {flag}"), 1);
        (result["failures"][0]["case"].clone(), found(&desk, &result))
    });
    assert!(finds.iter().all(|find| *find == finds[0]), "{finds:?}");
}

#[test]
fn bugs_that_need_large_values_or_many_elements_are_found_by_default() {
    let Some(desk) = sum::loose_files() else {
        return;
    };
    desk.write("many.c", solution("if (n > 700) sum++;"));
    let result = desk.json(&format!("stress many.c overflows.c {BY_SPEC}"), 1);
    assert!(found(&desk, &result).starts_with("701\n0 0 "));
    assert!(desk.read("finds/overflows-1/input.txt").starts_with("3\n"));
}

#[test]
fn set_narrows_the_cases() {
    let Some(desk) = sum::problem() else { return };
    desk.json("stress overflows.c --set n=1..2 --cases 300", 0);
    desk.jury("stress overflows.c --set nn=1").exits(2).says("nn");
}

#[test]
fn without_a_spec_the_smallest_of_further_failures_is_kept_with_its_seed() {
    let Some(desk) = sum::loose_files() else {
        return;
    };
    desk.write("wrong.c", solution("if (n >= 2) sum++;"));
    let result = desk.json("stress wrong.c --ref right.c --gen 'gen.c \"two words\"' --seed 3", 1);
    assert!(found(&desk, &result).starts_with("2\n"));
    let made = desk.jury(&format!("run gen.c -- {}", result["failures"][0]["seed"]));
    assert_eq!(made.exits(0).stdout, found(&desk, &result));
}

#[test]
fn each_kind_of_failure_has_its_verdict() {
    let Some(desk) = sum::loose_files() else {
        return;
    };
    let twists = [
        ("RE", "if (n > 1) abort();"),
        ("TLE", &format!("if (n > 1) {SPIN}")),
        (
            "MLE",
            "if (n > 1) for (;;) memset((char *volatile)malloc(1 << 20), 1, 1 << 20), sum += *(volatile char *)calloc(1, 1), memset(sbrk(1 << 20), 1, 1 << 20);",
        ),
        ("OLE", "if (n > 1) for (;;) printf(\"%9999d\", n);"),
    ];
    for (verdict, twist) in twists {
        desk.write("wrong.c", solution(twist));
        let limits = if verdict == "TLE" { "--time-limit 100ms" } else { "--memory-limit 32MiB" };
        let result =
            desk.json(&format!("stress wrong.c {BY_SPEC} --set n=1..3 {limits} --no-shrink"), 1);
        assert_eq!(result["failures"][0]["verdict"], verdict);
    }
    desk.write("wrong.c", "int main( {")
        .jury(&format!("stress wrong.c {BY_SPEC}"))
        .exits(1)
        .says("CE")
        .says("error");
}

#[test]
fn a_failing_jury_program_is_named_and_never_blamed_on_the_candidate() {
    let Some(desk) = sum::loose_files() else {
        return;
    };
    desk.write("contest.toml", "jury-time-limit = \"300ms\"\ntime-limit = \"100ms\"\n");
    desk.write("crashes.c", c("fputs(\"out of cheese\", stderr); abort();"))
        .write("hangs.c", c(SPIN));
    for role in [
        "--ref right.c --gen",
        "--spec input.spec --ref",
        "--spec input.spec --ref right.c --checker",
        "--spec input.spec --ref right.c --validator",
    ] {
        desk.jury(&format!("stress overflows.c {role} crashes.c"))
            .exits(3)
            .says("crashes.c")
            .says("SIGABRT")
            .says("out of cheese");
        let result =
            desk.json(&format!("stress overflows.c {role} hangs.c --cases 2 --no-shrink"), 3);
        assert_eq!(result["failures"], Value::Array(Vec::new()), "{role}");
    }
    desk.jury(&format!("stress overflows.c {BY_SPEC} --gen crashes.c"))
        .says("jury run crashes.c -- 7");
    desk.write("sloppy.c", c("puts(\"1\\n7 \");"));
    desk.jury(&format!("stress overflows.c {BY_SPEC} --gen sloppy.c"))
        .exits(3)
        .says("line 2")
        .says("jury run sloppy.c -- 7");
    desk.write("forks.c", c("if (fork() < 0) perror(\"fork\"); return 9;"));
    for role in ["--gen", "--checker"] {
        desk.jury(&format!("stress right.c {BY_SPEC} {role} forks.c"))
            .exits(3)
            .says("--no-sandbox");
    }
    desk.write("harsh.c", checker("return 1;"));
    desk.jury(&format!("stress right.c {BY_SPEC} --checker harsh.c")).exits(3).says("own answer");
}

#[test]
fn an_input_that_breaks_the_jury_is_shrunk_and_the_search_goes_on() {
    let Some(desk) = sum::loose_files() else {
        return;
    };
    desk.write("frail.c", solution("if (n >= 2 && n < 20 && a[1] >= 7) abort();"))
        .write(
            "frail-checker.c",
            checker("if (answer % 1000 >= 7 && answer < 9e9) abort(); return output != answer;"),
        )
        .write("late.c", solution("sum += n >= 30 && sum > 9e9;"));
    let inputs = ["2\n0 7\n", "1\n7\n"];
    for (jury, input) in
        ["--ref frail.c", "--ref right.c --checker frail-checker.c"].iter().zip(inputs)
    {
        let out = format!("finds{}", input.len());
        let result = desk.json(
            &format!("stress late.c {jury} --spec input.spec --seed 7 --cases 900 --out {out}"),
            3,
        );
        assert_eq!(desk.read(&format!("{out}/jury-failed-1/input.txt")), input, "{jury}");
        assert_eq!(result["failures"][0]["verdict"], "WA", "{jury}");
    }
}

#[test]
fn right_solutions_that_agree_against_the_reference_are_said_to() {
    let Some(desk) = sum::loose_files() else {
        return;
    };
    desk.write("twin.c", solution("sum += 0;")).write("other.c", solution("sum += 5;"));
    let against = "--ref overflows.c --spec input.spec --seed 7";
    desk.jury(&format!("stress right.c other.c twin.c {against}"))
        .exits(1)
        .says("right.c and twin.c agree with each other");
    desk.jury(&format!("stress right.c other.c {against}")).exits(1).omits("agree");
}

#[test]
#[ignore = "left to CI"]
fn a_brute_force_is_not_asked_beyond_its_size_but_the_candidate_still_runs() {
    let Some(desk) = sum::loose_files() else {
        return;
    };
    desk.write("brute.c", solution(&format!("if (n > 100) {SPIN}")))
        .write("crashes.c", solution("if (n > 1000) abort();"));
    let result = desk.json("stress crashes.c --ref brute.c --spec input.spec --seed 1 --cases 999 --time-limit 1s --no-shrink", 1);
    assert_eq!(result["failures"][0]["verdict"], "RE");
    assert!(result["searches"][0]["unanswered"].as_u64() > Some(0));
}

#[test]
fn a_validator_program_applies_on_top_of_the_spec_also_while_shrinking() {
    let Some(desk) = sum::loose_files() else {
        return;
    };
    desk.write("even.c", solution("return n % 2 || a[0] < 3;"))
        .write("wrong.c", solution("sum += n >= 3;"));
    let result = desk.json(&format!("stress wrong.c {BY_SPEC} --validator even.c"), 1);
    assert_eq!(found(&desk, &result), "4\n3 0 0 0\n");
    desk.write("never.c", c("return 1;"));
    desk.jury(&format!("stress wrong.c {BY_SPEC} --validator never.c --cases 50"))
        .exits(3)
        .says("none of 50");
}

#[test]
fn a_failure_that_does_not_repeat_is_reported_as_flaky() {
    let Some(desk) = sum::loose_files() else {
        return;
    };
    desk.write("moody.c", solution("struct timespec t; clock_gettime(CLOCK_MONOTONIC, &t); sum += t.tv_nsec / 1000 % 101 == 0;"));
    let flaky =
        (0..4).any(|_| {
            desk.json(&format!("stress moody.c {BY_SPEC} --cases 900 --set n=1..3"), 1)["failures"]
                [0]["flaky"]
                == true
        });
    assert!(flaky);
}

#[test]
fn listed_solutions_are_held_to_their_expectations() {
    let Some(desk) = sum::problem() else { return };
    desk.write("small.c", solution("if (n > 5) abort();")).write("exotic.zz", "");
    desk.edit("problem.toml", "[solutions]", "[languages.zz]\nextensions = [\"zz\"]\nrun = [\"no-such-tool\", \"{source}\"]\n[solutions]\n\"exotic.zz\" = \"WA\"\n\"small.c\" = { only = \"n <= 5\" }");
    desk.jury("stress --cases 300").exits(0).says("no-such-tool");
    desk.write("overflows.c", solution("")).jury("stress --cases 300").exits(1);
    desk.write("overflows.c", solution("abort();")).jury("stress --cases 300").exits(1).says("RE");
}

#[test]
fn keep_adds_a_test_once_and_leaves_the_manifest_as_it_was() {
    let Some(desk) = sum::problem() else { return };
    desk.write("wrong.c", solution("if (n == 12) sum++;"));
    for _ in 0..2 {
        assert_eq!(
            desk.json("stress wrong.c --keep --cases 9999 --set a=0", 1)["failures"][0]["kept"],
            "stress-1"
        );
    }
    assert_eq!(
        desk.read("problem.toml"),
        format!(
            "{}# wrong.c gets WA.\nstress-1 = {{ file = \"tests/stress-1.in\" }}\n",
            sum::MANIFEST
        )
    );
    desk.jury("judge wrong.c").exits(1).says("stress-1");
}

#[test]
fn shrink_takes_an_input_from_anywhere() {
    let Some(desk) = sum::problem() else { return };
    desk.write("wrong.c", solution("for (int i = 0; i < n; i++) sum += a[i] == 777;"));
    desk.write("big.txt", format!("1500\n{}777{}\n", "123 ".repeat(999), " 5".repeat(500)));
    assert_eq!(found(&desk, &desk.json("shrink wrong.c --input big.txt", 1)), "1\n777\n");
    desk.jury("shrink right.c --input big.txt").exits(0).says("nothing to shrink");
    desk.write("big.txt", "\u{feff}2\r\n1 777");
    assert_eq!(found(&desk, &desk.json("shrink wrong.c --input big.txt", 1)), "1\n777\n");
    desk.write("big.txt", "2\n777\n")
        .jury("shrink wrong.c --input big.txt")
        .exits(1)
        .says("not a valid input");
}

#[test]
fn a_shrunk_input_fails_in_the_same_way() {
    let Some(desk) = sum::problem() else { return };
    desk.write("wrong.c", solution("if (n < 3) abort(); sum++;"));
    desk.write("big.txt", "6\n1 2 3 4 5 6\n");
    let result = desk.json("shrink wrong.c --input big.txt", 1);
    assert_eq!(result["failures"][0]["verdict"], "WA");
    assert_eq!(found(&desk, &result), "3\n0 0 0\n");
}

#[test]
fn sanitizers_catch_what_an_ordinary_build_lets_pass() {
    let Some(desk) = sum::loose_files() else {
        return;
    };
    desk.write("lucky.c", solution("volatile char *p = malloc(n); p[n] = 0;"));
    desk.json(&format!("stress lucky.c {BY_SPEC} --cases 5"), 0);
    desk.jury(&format!("stress lucky.c {BY_SPEC} --cases 5 --sanitize --no-shrink"))
        .exits(1)
        .says("heap-buffer-overflow");
}

#[test]
#[ignore = "left to CI"]
fn a_brute_force_that_is_slow_in_the_values_still_answers_long_inputs() {
    let Some(desk) = sum::loose_files() else { return };
    desk.write("brute.c", solution(&format!("if (sum >= 1000000000) {SPIN}")))
        .write("wrong.c", solution("sum += n > 9;"));
    let result = desk.json("stress wrong.c --ref brute.c --spec input.spec --seed 1 --time-limit 1s --cases 999 --no-shrink", 1);
    assert_eq!(result["failures"][0]["verdict"], "WA");
}

#[test]
fn a_search_that_shows_little_does_not_pass_in_silence() {
    let Some(desk) = sum::problem() else { return };
    desk.write("stuck.c", c(r#"puts("1\n1");"#));
    desk.jury("stress right.c --gen stuck.c --cases 20 --strict")
        .exits(1)
        .says("same input for every seed");
    desk.edit("problem.toml", "\"WA\"", "{ only = \"n <= 2\" }");
    desk.jury("stress overflows.c --set n=5..9 --cases 20").exits(2).says("was not tested");
}

#[test]
fn a_validator_may_refuse_by_assertion_but_a_slip_in_it_is_the_jurys_fault() {
    let Some(desk) = sum::loose_files().filter(|_| jurykit_testing::has(&["python3"])) else {
        return;
    };
    let line = format!("stress right.c {BY_SPEC} --validator val.py --cases 40");
    desk.write("val.py", "assert int(input()) != 2").jury(&line).exits(0);
    desk.write("val.py", "if int(input()) > 1: misspelt()").jury(&line).exits(3).says("NameError");
}

#[test]
fn listed_tests_that_were_left_out_are_named() {
    let Some(desk) = sum::problem() else { return };
    desk.jury("stress right.c --cases 5 --strict").exits(0).says("before the listed test");
    desk.jury("stress right.c --cases 1000").exits(0).omits("before the listed test");
}

#[test]
fn a_find_is_not_kept_if_a_listed_test_catches_the_candidate() {
    let Some(desk) = sum::problem() else { return };
    desk.jury("stress overflows.c --keep").exits(1).says("its find is not kept");
    assert_eq!(desk.read("problem.toml"), sum::MANIFEST);
}

#[test]
fn the_command_that_repeats_a_find_takes_no_source_for_a_flag() {
    let Some(desk) = sum::problem() else { return };
    desk.write("-r.c", solution("sum++;"));
    let result = desk.json("stress -- -r.c", 1);
    let repeat = result["failures"][0]["repeat"].as_str().unwrap();
    desk.jury(repeat.strip_prefix("jury ").unwrap()).exits(1).says("WA");
}
