//! Interactive problems: whichever side fails first decides the verdict.

use crate::desk::Desk;
use crate::judge::verdicts;
use crate::sum::{SPIN, busy, c};
use jurykit_testing::has;

/// Says a number, and wants it back.
const INTERACTOR: &str = r#"int n, reply; fscanf(fopen(argv[1], "r"), "%d", &n); printf("%d\n", n); fflush(stdout);
    if (scanf("%d", &reply) != 1 || reply != n) { fputs("wrong answer not my number", stderr); return 1; }"#;
const ECHO: &str = r#"int n; scanf("%d", &n); printf("%d\n", n); fflush(stdout);"#;

fn problem(tests: usize) -> Option<Desk> {
    let desk = Desk::new();
    let manifest = format!(
        "time-limit = \"200ms\"\ninteractor = \"interactor.c\"\nreference = \"echo.c\"\n[tests]\nany = {{ set = \"n=1..10^9\", count = {tests} }}\n"
    );
    desk.write("problem.toml", manifest).write("input.spec", "line n: 1..10^9\n");
    desk.write("interactor.c", c(INTERACTOR)).write("echo.c", c(ECHO));
    has(&["gcc"]).then_some(desk)
}

#[test]
fn the_side_that_fails_first_decides() {
    let Some(desk) = problem(1) else { return };
    let lies = r#"puts("0"); fflush(stdout); while (getchar() != EOF) {}"#;
    let cases = [
        ("AC", ECHO.to_owned()),
        ("WA", format!("{lies} abort();")),
        ("WA", format!("{lies} {SPIN}")),
        ("WA", String::new()),
        ("RE", "abort();".to_owned()),
        ("TLE", SPIN.to_owned()),
        ("RE", format!("{ECHO} abort();")),
        ("TLE", format!("{ECHO} {}", busy(0.25))),
    ];
    for (number, (_, body)) in cases.iter().enumerate() {
        desk.write(&format!("in/{number}.c"), c(body));
    }
    assert_eq!(verdicts(&desk.json("judge in", 1)), cases.map(|(verdict, _)| verdict));
}

#[test]
fn the_verdict_is_the_same_in_100_runs_of_100() {
    let Some(desk) = problem(100) else { return };
    desk.write("lies.c", c(r#"puts("0"); fflush(stdout); while (getchar() != EOF) {} abort();"#));
    desk.write("crashes.c", c("abort();")).write("leaves.c", c(""));
    desk.edit(
        "problem.toml",
        "[tests]",
        "[solutions]\n\"lies.c\" = \"WA\"\n\"crashes.c\" = \"RE\"\n\"leaves.c\" = \"WA\"\n[tests]",
    );
    let result = desk.json("verify", 0);
    for row in result["problems"][0]["solutions"].as_array().unwrap() {
        let cells = row["cells"].as_array().unwrap().iter();
        assert_eq!(
            cells.filter(|cell| cell["verdict"] == row["verdict"]).count(),
            100,
            "{}",
            row["name"]
        );
    }
}

#[test]
fn a_solution_that_does_not_flush_gets_a_hint_and_the_transcript() {
    let Some(desk) = problem(1) else { return };
    desk.write("mute.c", c(r#"int n; scanf("%d", &n); printf("%d\n", n); getchar(); getchar();"#));
    desk.jury("judge mute.c").exits(1).says("TLE").says("flush").says("< ");
}

#[test]
fn a_slow_interactor_is_not_charged_to_the_solution_and_a_broken_one_is_the_jurys_fault() {
    let Some(desk) = problem(1) else { return };
    desk.write("interactor.c", c(&format!("{} {INTERACTOR}", busy(1.6)))).edit(
        "problem.toml",
        "reference = \"echo.c\"\n",
        "",
    );
    desk.write("samples/1.in", "5\n")
        .write("samples/1.ans", "")
        .jury("judge echo.c --test 1")
        .exits(0);
    desk.write("interactor.c", c("abort();"))
        .jury("judge echo.c --test 1")
        .exits(3)
        .says("interactor.c");
}

#[test]
fn stress_shrinks_an_interactive_failure() {
    let Some(desk) = problem(1) else { return };
    desk.write("narrow.c", c(&ECHO.replace(", n);", ", n % 1000);")));
    desk.jury("stress narrow.c").exits(1).says("< 1000").says("> 0").says("not my number");
}

#[test]
fn an_interactors_twin_must_agree_with_it() {
    let Some(desk) = problem(1) else { return };
    desk.edit(
        "problem.toml",
        "\"interactor.c\"",
        "{ source = \"interactor.c\", twin = \"twin.c\" }",
    );
    desk.write("twin.c", c(&INTERACTOR.replace("!= n", "== n")))
        .jury("verify")
        .exits(1)
        .says("disagrees");
}

#[test]
fn an_interactor_that_sleeps_for_ever_is_the_jurys_fault() {
    let Some(desk) = problem(1) else { return };
    desk.write("interactor.c", c("pause();")).edit(
        "problem.toml",
        "reference = \"echo.c\"",
        "jury-time-limit = \"200ms\"",
    );
    desk.write("samples/1.in", "5\n")
        .write("samples/1.ans", "")
        .jury("judge echo.c --test 1")
        .exits(3)
        .says("interactor.c");
}
