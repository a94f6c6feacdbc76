//! Subtasks and scores.

use crate::desk::Desk;
use crate::sum::{self, checker, solution};
use crate::verify::kinds;

const GROUPS: &str = r#"
[groups]
single = { points = 10, require = "n <= 1" }
short = { points = 30, require = "n <= 9", scoring = "each" }
full = { points = 60, depends = ["single"] }
"#;

fn problem() -> Option<Desk> {
    let desk = sum::problem()?;
    desk.write(
        "problem.toml",
        sum::MANIFEST
            .replace("n=2..9", "n=2")
            .replace("n=max a=max\" }", "n=max a=max\" }\nnine = { set = \"n=9 a=1\" }")
            + GROUPS,
    );
    Some(desk)
}

#[test]
fn judge_scores_groups_by_their_rule_and_dependencies() {
    let Some(desk) = problem() else { return };
    desk.write("no-nine.c", solution("sum += n == 9;"))
        .write("no-one.c", solution("sum += n == 1;"));
    desk.edit(
        "problem.toml",
        "depends = [\"single\"]",
        "depends = [\"single\"], tests = [\"largest\"]",
    );
    let result = desk.json("judge right.c overflows.c no-nine.c no-one.c", 1);
    let scores: Vec<f64> = result["results"]
        .as_array()
        .unwrap()
        .iter()
        .map(|row| row["score"].as_f64().unwrap())
        .collect();
    assert_eq!(scores, [100.0, 40.0, 92.5, 22.5]);

    desk.jury("judge no-one.c --test largest --csv some.csv").exits(0);
    assert!(desk.read("some.csv").trim_end().ends_with(",,,,"), "some tests give no points");
}

#[test]
fn a_checker_can_give_a_part_of_the_score() {
    let Some(desk) = problem() else { return };
    desk.write(
        "check.c",
        checker("if (output == answer) return 0; fputs(\"points 25 close\", stderr); return 7;"),
    );
    desk.edit("problem.toml", "format = 1", "checker = { source = \"check.c\", full-score = 50 }");
    assert_eq!(desk.json("judge overflows.c", 1)["results"][0]["score"], 70.0);
}

#[test]
fn a_solution_is_held_to_its_score_and_its_groups() {
    let Some(desk) = problem() else { return };
    desk.edit(
        "problem.toml",
        "\"WA\"",
        "{ score = 40, groups = { short = \"AC\", full = \"WA\" } }",
    )
    .jury("verify")
    .exits(0);
    desk.edit("problem.toml", "score = 40", "score = 10").jury("verify").exits(1).says("scores 40");
    desk.edit("problem.toml", "full = \"WA\"", "full = \"AC\"")
        .jury("verify")
        .exits(1)
        .says("in group full");
}

#[test]
fn stress_keeps_a_solution_to_the_groups_that_it_claims() {
    let Some(desk) = problem() else { return };
    desk.edit("problem.toml", "\"WA\"", "{ groups = { single = \"AC\" } }")
        .jury("stress --cases 300")
        .exits(0);
    desk.edit("problem.toml", "single = \"AC\"", "short = \"AC\"");
    let result = desk.json("stress --cases 300", 1);
    assert!(desk.read(result["failures"][0]["input"].as_str().unwrap()).starts_with("3\n"));
}

#[test]
fn a_test_outside_its_group_is_invalid_and_an_empty_group_is_flagged() {
    let Some(desk) = problem() else { return };
    desk.edit("problem.toml", "n <= 1\"", "n == 77\"");
    assert_eq!(kinds(&desk.json("verify", 1)), ["empty-group"]);
    desk.edit("problem.toml", "n == 77\"", "n <= 1\", tests = [\"nine\"]")
        .jury("verify")
        .exits(1)
        .says("in group single");
    desk.jury("validate samples/1.in --group single").exits(1).says("n <= 1");
}

#[test]
fn a_testlib_validator_is_told_the_group() {
    let Some(desk) = problem() else { return };
    desk.write("val.c", solution(r#"return argc == 3 && !strcmp(argv[1], "--group") && !strcmp(argv[2], "short") && n > 1;"#));
    desk.edit("problem.toml", "format = 1", "validator = \"val.c\"").edit(
        "problem.toml",
        "scoring = \"each\"",
        "tests = [\"nine\"]",
    );
    desk.jury("verify").exits(1).says("in group short");
}

#[test]
fn stress_does_not_guess_the_rules_of_a_group_that_only_lists_its_tests() {
    let Some(desk) = problem() else { return };
    desk.write("val.c", solution("return 0;")).edit(
        "problem.toml",
        "format = 1",
        "validator = \"val.c\"",
    );
    desk.edit("problem.toml", "require = \"n <= 1\"", "tests = [\"smallest\"]");
    desk.edit("problem.toml", "\"WA\"", "{ groups = { single = \"AC\" } }")
        .jury("stress --cases 99")
        .exits(0)
        .says("skipped");
}

#[test]
fn a_scoring_checker_may_give_samples_no_points() {
    let Some(desk) = problem() else { return };
    desk.write(
        "check.c",
        checker("if (answer != 3) return output != answer; fputs(\"points 0\", stderr); return 7;"),
    );
    desk.edit("problem.toml", "format = 1", "checker = \"check.c\"").jury("verify").exits(0);
}

#[test]
#[ignore = "left to CI"]
fn partial_scores_from_a_header_survive_export_and_import() {
    let Some(desk) = problem().filter(|_| jurykit_testing::has(&["g++"])) else { return };
    desk.write("half.h", "#define HALF \"points 5 close\"\n");
    let body = checker("if (output == answer) return 0; fputs(HALF, stderr); return 7;");
    desk.write("check.cpp", format!("#include \"half.h\"\n{body}"));
    desk.edit(
        "problem.toml",
        "format = 1",
        "checker = { source = \"check.cpp\", full-score = 10 }",
    );
    desk.edit("problem.toml", "\"WA\"", "{ expect = \"WA\", score = 70 }");
    let path =
        desk.json("package --format plain", 0)["packages"][0]["path"].as_str().unwrap().to_owned();
    desk.jury(&format!("import '{path}' --out ../back")).exits(0);
    assert_eq!(desk.json("judge ../back overflows.c", 1)["results"][0]["score"], 70.0);
}

/// The sum problem with the groups `few` and `all`, and these keys in the second.
fn with_two_groups(keys: &str) -> Option<Desk> {
    let desk = sum::problem()?;
    let groups = format!(
        "[groups]\nfew = {{ points = 30, require = \"n <= 100\" }}\nall = {{ points = 70{keys} }}"
    );
    desk.edit("problem.toml", "[tests]", &format!("{groups}\n[tests]"));
    Some(desk)
}

#[test]
fn a_group_whose_tests_stay_below_its_bound_draws_a_warning() {
    let Some(desk) = with_two_groups("") else { return };
    desk.jury("verify --strict").exits(1).says("in group few (`n <= 100`), no test has `n` above");
    desk.edit("problem.toml", "[tests]", "[tests]\nhundred = { set = \"n=100\" }");
    desk.jury("verify --strict").exits(0);
}

#[test]
fn a_solution_that_scores_a_group_in_which_it_is_wrong_shows_a_hole() {
    let Some(desk) = with_two_groups("") else { return };
    desk.write("short.c", solution("if (n > 10) sum = -1;"));
    desk.edit(
        "problem.toml",
        "reference = \"right.c\"",
        "reference = \"right.c\"\nallow = [\"mutant-passes\"]",
    );
    let result = desk.json("audit short.c --time 4s", 1);
    let holes = result["holes"].as_array().unwrap();
    let hole = holes.iter().find(|hole| hole["source"] == "short.c").unwrap();
    assert!(hole["message"].as_str().unwrap().contains("scores group few"));
}

#[test]
fn a_hopeless_solution_is_spared_unless_its_score_is_asked_for() {
    let Some(desk) = with_two_groups(", scoring = \"each\"") else { return };
    desk.write("spins.c", solution(sum::SPIN)).edit("problem.toml", "\"1s\"", "\"50ms\"");
    desk.edit("problem.toml", "[solutions]", "[solutions]\n\"spins.c\" = \"TLE\"");
    let runs_and_score = || {
        let row = &desk.json("verify", 0)["problems"][0]["solutions"][1];
        let runs = row["cells"].as_array().unwrap().iter().filter(|cell| !cell.is_null()).count();
        (runs, row["score"].as_f64())
    };
    assert_eq!(runs_and_score(), (2, None));
    desk.edit("problem.toml", "\"TLE\"", "{ score = 0 }");
    assert_eq!(runs_and_score(), (5, Some(0.0)));
}

#[test]
fn verify_reports_each_groups_bounds_and_margins_from_a_score_alone() {
    if !jurykit_testing::has(&["python3"]) {
        return;
    }
    let manifest = r#"time-limit = "500ms"
reference = "right.py"
checker = { source = "check.py", protocol = "kattis" }
[solutions]
"slow.py" = { score = 40 }
"half.py" = { score = 50 }
[tests]
small = { set = "n=7 a=1" }
large = { set = "n=max" }
[groups]
small = { points = 40, require = "n <= 10, sum(a) <= 9" }
full = { points = 60 }
"#;
    let checker = "import sys\nif input() == 'half': open(sys.argv[3] + '/score.txt', 'w').write('0.5')\nsys.exit(42)";
    let desk = Desk::new();
    desk.write("problem.toml", manifest)
        .write("input.spec", "line n: 1..100\nline a[n]: 1..5\n")
        .write("check.py", checker)
        .write("right.py", "print('all')")
        .write("half.py", "print('half')")
        .write("slow.py", "n = int(input())\nwhile n > 10: pass\nprint('all')");
    desk.jury("verify")
        .exits(0)
        .says("n = 7 (below its bound)")
        .says("no test has `sum(a)` above 7")
        .says("half.py ~~ partial 50");
    let result = desk.json("verify", 0);
    let problem = &result["problems"][0];
    let groups = &problem["groups"];
    assert!(groups[0]["slowest_right"]["test"] == "small" && groups[0]["fastest_slow"].is_null());
    assert_eq!(groups[1]["fastest_slow"]["solution"], "slow.py");
    assert_eq!(groups[1]["bounds"][0]["greatest"], "100");
    assert_eq!(problem["timing"]["fastest_slow"]["solution"], "slow.py");
    assert_eq!(problem["solutions"][2]["verdict"], "WA");
}

#[test]
fn a_small_test_may_be_listed_only_in_a_larger_group() {
    let Some(desk) = problem() else { return };
    desk.edit("problem.toml", "scoring = \"each\"", "tests = [\"nine\"]");
    let result = desk.json("verify", 0);
    assert_eq!(kinds(&result), [""; 0]);
    assert_eq!(
        desk.write("no-two.c", solution("sum += n == 2;")).json("judge no-two.c", 1)["results"][0]
            ["score"],
        40.0
    );
}
