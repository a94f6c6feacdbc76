//! A score is never guessed.

use crate::desk::Desk;
use crate::sum::{self, checker, solution};

/// The problem with one group, and a checker that does `otherwise` on a wrong output.
fn scored(keys: &str, otherwise: &str) -> Option<Desk> {
    let desk = sum::problem()?;
    desk.write("check.c", checker(&format!("if (output == answer) return 0; {otherwise}")));
    desk.write("wrong.c", solution("sum++;"));
    desk.edit("problem.toml", "format = 1", &format!("checker = {{ source = \"check.c\"{keys} }}"));
    desk.edit(
        "problem.toml",
        "[tests]",
        "[groups]\nall = { points = 100, scoring = \"each\" }\n[tests]",
    );
    Some(desk)
}

fn says(line: &str, status: i32) -> String {
    format!("fputs(\"{line}\", stderr); return {status};")
}

#[test]
fn each_kind_of_score_keeps_its_meaning() {
    for (keys, line, status, score) in [
        ("", "partially correct (10) a tenth", 10, 10.0),
        (", full-score = 20", "partially correct (10) half", 10, 50.0),
        ("", "cost=12 points 0.5 half", 7, 50.0),
    ] {
        let Some(desk) = scored(keys, &says(line, status)) else { return };
        assert_eq!(desk.json("judge wrong.c", 1)["results"][0]["score"], score, "{line}");
    }
}

#[test]
fn a_cms_checker_gets_the_answer_before_the_output_and_prints_a_share() {
    let Some(desk) = scored(", protocol = 'cms'", "") else { return };
    // The names are those of testlib's order, so `answer` holds the solution's output here.
    let body = r#"puts(answer == output ? "1" : answer == output + 1 ? "0.5" : "0");
        fputs("translate:partial", stderr);"#;
    desk.write("check.c", checker(body));
    let result = &desk.json("judge wrong.c", 1)["results"][0];
    assert_eq!(result["score"], 50.0);
    assert_eq!(result["message"], "partial score 50%: the output is partly right");
}

#[test]
fn a_test_that_is_worth_nothing_is_passed_only_by_what_the_jurys_answer_earns() {
    let Some(desk) = scored("", &says("partially correct (10)", 10)) else { return };
    desk.edit("problem.toml", "points = 100", "points = 0");
    assert_eq!(desk.json("judge wrong.c", 1)["results"][0]["verdict"], "WA");
    desk.write("check.c", checker(&says("points 0", 7)));
    assert_eq!(desk.json("judge wrong.c", 0)["results"][0]["verdict"], "AC");
}

#[test]
fn a_score_out_of_range_is_a_warning_every_time_or_the_jurys_failure() {
    let Some(desk) = scored("", &says("points 12", 7)) else { return };
    for _ in 0..2 {
        desk.jury("judge wrong.c --strict").exits(1).says("a score of 12").says("full-score");
    }
    desk.edit("problem.toml", "\"check.c\"", "\"check.c\", partial-scores = true");
    desk.jury("judge wrong.c").exits(3).says("a score of 12");
}

#[test]
fn a_test_may_have_its_own_full_score_and_checker_arguments() {
    let gives = r#"fprintf(stderr, "points %s", argc > 4 ? argv[4] : "0"); return 7;"#;
    let Some(desk) = scored("", gives) else { return };
    desk.edit("problem.toml", "a=max\"", "a=max\", checker-args = \"20\", full-score = 80");
    assert_eq!(desk.json("judge wrong.c", 1)["results"][0]["score"], 25.0 * 20.0 / 80.0);
}

#[test]
fn a_test_may_have_its_own_standard_checker() {
    let Some(desk) = sum::problem() else { return };
    desk.write("near.c", solution("if (n == 2000) sum++;")).jury("judge near.c").exits(1);
    desk.edit("problem.toml", "a=max\"", "a=max\", checker = \"floats:1e-6\"");
    desk.jury("judge near.c").exits(0);
    desk.edit("problem.toml", "checker = ", "checker-args = ");
    desk.jury("judge near.c").exits(2).says("need a checker program");
}

#[test]
fn a_candidate_that_earns_what_the_reference_does_survives() {
    let Some(desk) = scored("", "") else { return };
    desk.write(
        "check.c",
        checker(r#"fprintf(stderr, "points %f", output == answer ? 0.9 : 0.5); return 7;"#),
    );
    desk.write("same.c", solution("")).jury("stress same.c --cases 20").exits(0);
    desk.jury("stress wrong.c --cases 20").exits(1).says("50%");
}
