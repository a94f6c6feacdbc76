//! Problems of several passes. In pass 1 a solution is given `1 x`, and sends a number below zero.
//! In pass 2 it is given `2` and that number, and must find `x` again.

use jurykit_testing::has;

use crate::desk::Desk;
use crate::sum::{busy, c};

const MANIFEST: &str = r#"passes = 2
time-limit = "1s"
reference = "right.c"
JUDGES
[tests]
small = { set = "x=7" }
large = { set = "x=max" }
"#;

/// It keeps `x` in a file of its own, whose name the engine does not know.
const KATTIS: &str = r#"int pass, x, said;
    fscanf(fopen(argv[1], "r"), "%d %d", &pass, &x);
    if (TALKS) { printf("%d %d\n", pass, x); fflush(stdout); }
    if (scanf("%d", &said) != 1) return 43;
    chdir(argv[3]);
    if (access("nextpass.in", F_OK) == 0) return 1;
    if (pass == 1) {
        if (said >= 0) return 43;
        fprintf(fopen("kept", "w"), "%d", x);
        fprintf(fopen("nextpass.in", "w"), "2 %d\n", said);
        return 42;
    }
    fscanf(fopen("kept", "r"), "%d", &x);
    return said == x ? 42 : 43;"#;

const TESTLIB_CHECKER: &str = r#"int pass, said, answer;
    fscanf(fopen(argv[1], "r"), "%d", &pass);
    if (fscanf(fopen(argv[2], "r"), "%d", &said) != 1) return 1;
    if (pass == 1) { printf("2 %d\n", said); return said >= 0; }
    if (fscanf(fopen(argv[3], "r"), "%d", &answer) != 1) return 3;
    return said != answer;"#;

const TESTLIB_INTERACTOR: &str = r#"int pass, x, said;
    fscanf(fopen(argv[1], "r"), "%d %d", &pass, &x);
    printf("%d %d\n", pass, x);
    fflush(stdout);
    if (scanf("%d", &said) != 1 || (pass == 1 && said >= 0)) return 1;
    fprintf(fopen(argv[2], "w"), pass == 1 ? "2 %d\n" : "%d\n", said);"#;

const KATTIS_CHECKER: &str = "checker = { source = 'validate.c', protocol = 'kattis' }";

/// A solution that has `pass` and `x`, does `twist`, and prints `-x`.
fn solution(twist: &str) -> String {
    c(&format!(r#"int pass, x; scanf("%d %d", &pass, &x); {twist} printf("%d\n", -x);"#))
}

fn problem(judges: &str) -> Option<Desk> {
    let desk = Desk::new();
    desk.write("problem.toml", MANIFEST.replace("JUDGES", judges))
        .write("input.spec", "line pass: 1..1, x: 1..1000\n")
        .write("validate.c", c(&KATTIS.replace("TALKS", "0")))
        .write("converse.c", c(&KATTIS.replace("TALKS", "1")))
        .write("check.c", c(TESTLIB_CHECKER))
        .write("talk.c", c(TESTLIB_INTERACTOR))
        .write("right.c", solution(""))
        .write("wrong.c", solution("if (pass == 2 && x < -99) x++;"));
    has(&["gcc"]).then_some(desk)
}

#[test]
fn every_convention_hands_the_message_on_and_names_the_pass_that_fails() {
    for judges in [
        KATTIS_CHECKER,
        "interactor = { source = 'converse.c', protocol = 'kattis' }",
        "checker = 'check.c'",
        "checker = 'check.c'\ninteractor = 'talk.c'",
        "checker = 'check.c'\ninteractor = { source = 'talk.c', first-pass-only = true }",
    ] {
        let Some(desk) = problem(judges) else { return };
        desk.jury("judge right.c").exits(0);
        let cell = &desk.json("judge wrong.c", 1)["results"][0]["cells"][1];
        assert_eq!(cell["verdict"], "WA", "{judges}");
        assert_eq!(cell["evidence"]["pass"]["number"], 2, "{judges}");
        assert_eq!(cell["evidence"]["pass"]["input"]["text"], "2 -1000\n", "{judges}");

        desk.write("input.txt", "1 5\n");
        let ran = desk.jury("run right.c --input input.txt");
        assert_eq!(ran.exits(0).stdout, "< 1 5\n> -5\n---\n< 2 -5\n> 5\n", "{judges}");
    }
}

#[test]
fn stress_shrinks_the_first_input_and_shows_the_second() {
    let Some(desk) = problem("checker = 'check.c'") else { return };
    let ran = desk.jury("stress wrong.c --seed 1");
    ran.exits(1).says("in pass 2").says("input of pass 2").says("1 100 ").says("2 -100 ");
}

#[test]
fn nothing_that_a_solution_keeps_reaches_its_next_pass() {
    let Some(desk) = problem(KATTIS_CHECKER) else { return };
    // It sends -1 whatever `x` is, and looks for `x` in its memory, its own files and the jury's.
    let twist = r#"static int remembered;
        const char *names[] = {"memo", "../memo", "kept"};
        if (pass == 1) remembered = x;
        for (int i = 0; i < 3; i++) {
            FILE *file = fopen(names[i], pass == 1 ? "w" : "r");
            if (file && pass == 1) fprintf(file, "%d", x);
            if (file && pass == 2) fscanf(file, "%d", &remembered);
        }
        x = pass == 1 ? 1 : -remembered;"#;
    desk.write("keeps.c", solution(twist));
    for command in ["judge keeps.c", "stress keeps.c --cases 3"] {
        desk.jury(command).exits(1).says("in pass 2");
    }
}

#[test]
fn the_limits_hold_for_each_pass_alone() {
    let Some(desk) = problem(KATTIS_CHECKER) else { return };
    // Three quarters of the memory limit, twice over.
    let twist = "volatile char *block = malloc(48 << 20);
        for (int i = 0; i < 48 << 20; i += 4096) block[i] = 1;";
    desk.edit("problem.toml", "passes = 2", "passes = 2\nmemory-limit = '64MiB'");
    desk.write("big.c", solution(twist)).jury("judge big.c").exits(0);

    desk.edit("problem.toml", "\"1s\"", "\"100ms\"");
    desk.write("slow.c", solution(&format!("if (pass == 2) {}", busy(1.0))));
    desk.jury("judge slow.c").exits(1).says("TLE").says("in pass 2");
}

#[test]
fn a_recorded_verdict_depends_on_the_checker_and_on_the_number_of_passes() {
    let Some(desk) = problem(KATTIS_CHECKER) else { return };
    desk.jury("judge wrong.c").exits(1);
    desk.edit("validate.c", "said == x ? 42 : 43", "42").jury("judge wrong.c").exits(0);

    let asks_again = r#"if (pass == 2) { fputs("3 1", fopen("nextpass.in", "w")); return 42; }
        if (pass == 1) {"#;
    desk.edit("validate.c", "if (pass == 1) {", asks_again);
    desk.edit("problem.toml", "passes = 2", "passes = 3").jury("judge right.c").exits(0);
    desk.edit("problem.toml", "passes = 3", "passes = 2");
    desk.jury("judge right.c").exits(3).says("asks for another pass, though `passes` is 2");
}

#[test]
fn a_twin_is_held_to_every_pass() {
    let judges = "checker = { source = 'validate.c', protocol = 'kattis', twin = 'lax.c' }\n\
                  [solutions]\n'wrong.c' = 'WA'";
    let Some(desk) = problem(judges) else { return };
    desk.write("lax.c", desk.read("validate.c").replace("said == x ? 42 : 43", "42"));
    desk.jury("verify").exits(1).says("disagrees with the checker on wrong.c, test large");
}

#[test]
fn a_jury_that_cannot_make_a_second_input_is_refused() {
    for (judges, message) in [
        ("", "nothing here can make the input of the second pass"),
        ("checker = { source = 'check.c', protocol = 'cms' }", "CMS's protocol has no way"),
        ("interactor = { source = 'talk.c', first-pass-only = true }", "a checker program"),
    ] {
        let Some(desk) = problem(judges) else { return };
        desk.jury("verify").exits(2).says(message);
    }
}
