//! `jury audit`. What it finds is tested in its own crate; this is about the command.

use crate::desk::Desk;
use crate::sum;
use jurykit_testing::has;

const MANIFEST: &str = "format = 1\nreference = \"right.py\" # counts\n";

/// A problem whose one test never meets the bound in its solution.
fn weak() -> Option<Desk> {
    let desk = Desk::new();
    desk.write("problem.toml", MANIFEST)
        .write("input.spec", "line n: 1..4\n")
        .write("samples/1.in", "4\n");
    desk.write("right.py", "print(int(input()) > 2)\n");
    has(&["python3"]).then_some(desk)
}

#[test]
fn holes_are_findings_until_strengthen_closes_them() {
    let Some(desk) = weak() else { return };
    let found = desk.json("audit --html audit.html", 1);
    assert_eq!(found["holes"][0]["kind"], "tests");
    assert_eq!(found["holes"][0]["change"]["after"], "print(int(input()) >= 2)");
    assert!(desk.read("audit.html").contains("&gt;= 2"));
    desk.jury("audit").exits(1).says("print(int(input()) >= 2)");

    desk.jury("audit --strengthen").exits(0).says("audit-1");
    assert!(desk.read("problem.toml").starts_with(MANIFEST));
    assert_eq!(desk.json("audit", 0)["holes"], serde_json::json!([]));
    desk.jury("verify").exits(0);
}

#[test]
fn a_source_on_the_command_line_is_a_wrong_solution_to_catch() {
    let Some(desk) = weak() else { return };
    desk.write(
        "problem.toml",
        format!("{MANIFEST}allow = [\"mutant-passes\", \"unreached-bound\"]\n"),
    );
    desk.jury("audit").exits(0);
    desk.write("wrong.py", "print(input() != '2')\n").write("broken.py", "print(\n");
    let found = desk.json("audit wrong.py", 1);
    assert_eq!(found["holes"][0]["rule"], "wrong-passes");
    assert_eq!(found["holes"][0]["input_text"]["text"], "1\n");
    desk.jury("audit broken.py").exits(2).says("broken.py cannot be built");
}

#[test]
fn a_bound_that_no_test_reaches_is_a_hole_and_an_unfinished_audit_says_so() {
    let Some(desk) = sum::problem() else { return };
    desk.edit("problem.toml", "n=max a=max", "n=9 a=max");
    let padding = "if (n == 1) sum += n - 1; ".repeat(300);
    desk.write("right.c", sum::solution(&padding));
    let ran = desk.jury("audit --time 3s --strengthen");
    ran.exits(0).says("in no test does `n` reach its upper bound").says("incomplete");
    ran.omits("no open hole").omits("Spare tests");
    desk.jury("verify --strict").omits("in no test");
}
