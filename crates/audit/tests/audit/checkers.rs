use jurykit_results::HoleKind;

use super::*;

/// The shipped problem, on boards small enough for a quick test, with one edit to a C++ checker.
fn dominoes(keys: &str, old: &str, new: &str) -> Option<Fixture> {
    let checker = shipped("bench/programs/check.cpp");
    assert!(checker.contains(old));
    Fixture::new(
        &["g++"],
        &[
            ("problem.toml", &manifest(keys, "right.rs")),
            ("input.spec", "line n: 1..3, m: 1..2\nrepeat n { line row[m]: /[01]{2}/ }\n"),
            ("samples/1.in", "2 2\n01 11\n00 01\n"),
            ("right.rs", "include! { \"body.rs\" }"),
            ("body.rs", &shipped("solutions/src/bin/dominoes.rs").replace("//!", "//")),
            ("check.cpp", &checker.replace(old, new)),
            ("whole.cpp", &checker),
        ],
    )
}

#[track_caller]
fn assert_caught(old: &str, new: &str, rule: &str) {
    let Some(fixture) = dominoes("checker = \"check.cpp\"", old, new) else {
        return;
    };
    let audit = fixture.audit();
    assert!(rules(&audit.holes).contains(&rule), "{audit:#?}");
    assert!(
        audit.holes.iter().all(|hole| hole.kind == HoleKind::Checker && hole.output_text.is_some())
    );
}

#[test]
fn the_whole_domino_checker_raises_no_alarm_though_many_answers_are_right() {
    let Some(fixture) = dominoes("checker = \"check.cpp\"", "", "") else {
        return;
    };
    let audit = fixture.audit();
    assert_clean(&audit);
    assert_eq!(notices(&audit), ["no-mutants"]);
    assert!(audit.problems[0].checker_probes > 1000);
}

#[test]
fn a_domino_checker_that_does_not_count_the_dominoes_is_caught() {
    assert_caught("++used[kind] > board.stock[kind]", "false", "accepts-lazy");
}

#[test]
fn a_domino_checker_that_does_not_demand_the_optimum_is_caught() {
    assert_caught("columns[column] > board.optimum()", "false", "accepts-lazy");
}

#[test]
#[ignore = "left to CI"]
fn a_domino_checker_that_does_not_look_for_the_end_is_caught() {
    assert_caught("    reader.end();", "", "accepts-junk");
}

#[test]
#[ignore = "left to CI"]
fn a_domino_checker_that_takes_any_token_for_a_domino_is_caught() {
    assert_caught(
        "halves.size() != 2 || halves.find_first_not_of(\"01\") != std::string::npos",
        "halves.size() < 2",
        "accepts-junk",
    );
}

#[test]
#[ignore = "left to CI"]
fn a_domino_checker_that_does_not_check_the_jurys_answer_is_noted_and_parts_from_its_twin() {
    let line = "check_arrangement(board, Reader(argv[first + 2], \"the jury's answer\"));";
    let Some(fixture) =
        dominoes("checker = { source = \"check.cpp\", twin = \"whole.cpp\" }", line, "")
    else {
        return;
    };
    let audit = fixture.audit();
    assert_eq!(rules(&audit.holes), ["twin-disagrees"]);
    assert!(notices(&audit).contains(&"answer-unchecked"));
}

/// A problem whose input is `n`, with a checker in C that reads `in`, `out` and `ans`.
fn problem(keys: &str, solution: &str, checker: &str) -> Option<Fixture> {
    let solution =
        format!("#include <stdio.h>\nint main() {{ int n; scanf(\"%d\", &n); {solution} }}");
    let checker = format!(
        "#include <math.h>\n#include <stdio.h>\n#include <stdlib.h>\n\
         int main(int count, char **v) {{\n\
         FILE *in = fopen(v[1], \"r\"), *out = fopen(v[2], \"r\"), *ans = fopen(v[3], \"r\");\n\
         int n; char extra; fscanf(in, \"%d\", &n);\n{checker}\nreturn fscanf(out, \" %c\", &extra) == 1; }}"
    );
    let manifest = manifest(&format!("checker = \"check.c\"\n{keys}"), "right.c");
    let files = [
        ("problem.toml", &manifest[..]),
        ("input.spec", "line n: 2..20\n"),
        ("samples/1.in", "3\n"),
        RIGHT,
        ("right.h", &solution),
        ("check.c", &checker),
    ];
    Fixture::new(&["gcc"], &files)
}

/// Prints a permutation with no fixed point.
const ROTATE: &str =
    r#"for (int i = 1; i <= n; i++) printf("%d%c", i % n + 1, i < n ? ' ' : '\n');"#;

fn permutation(also_wrong: &str) -> Option<AuditResult> {
    let checker = format!(
        "int seen[21] = {{0}};\nfor (int i = 1; i <= n; i++) {{ int p;\n\
         if (fscanf(out, \"%9d\", &p) != 1 || p < 1 || p > n || {also_wrong}) return 1; }}"
    );
    Some(problem("", ROTATE, &checker)?.audit())
}

#[test]
fn a_permutation_checker_that_allows_repeats_is_caught() {
    let Some(audit) = permutation("0") else {
        return;
    };
    assert_eq!(rules(&audit.holes), ["accepts-lazy"]);
    assert!(rules(&audit.suspicions).contains(&"accepts-repeats"));
}

#[test]
fn repeats_that_no_constant_output_shows_are_only_suspected() {
    let Some(audit) = permutation("p == i") else {
        return;
    };
    assert_eq!(rules(&audit.holes), [""; 0]);
    assert!(rules(&audit.suspicions).contains(&"accepts-repeats"));
}

#[test]
fn a_checker_that_takes_any_permutation_raises_no_alarm() {
    permutation("seen[p]++").inspect(assert_clean);
}

fn real(wrong_if: &str) -> Option<AuditResult> {
    let checker = format!(
        "double x, y; fscanf(ans, \"%lf\", &y); if (fscanf(out, \"%lf\", &x) != 1 || {wrong_if}) return 1;"
    );
    Some(problem("", r#"printf("%.9f\n", n / 7.0);"#, &checker)?.audit())
}

#[test]
fn a_float_checker_that_accepts_nan_is_caught() {
    let Some(audit) = real("fabs(x - y) > 1e-6") else {
        return;
    };
    assert_eq!(rules(&audit.holes), ["accepts-junk"]);
    assert_eq!(audit.holes[0].output_text.as_ref().unwrap().text, "nan\n");
}

#[test]
fn a_float_checker_that_rejects_nan_raises_no_alarm() {
    real("!(fabs(x - y) <= 1e-6)").inspect(assert_clean);
}

const DOUBLE: &str = r#"printf("%d\n", 2 * n);"#;
const READ_BOTH: &str =
    r#"int x, y; fscanf(ans, "%d", &y); if (fscanf(out, "%9d", &x) != 1) return 1;"#;

#[test]
fn a_checker_that_takes_a_claim_better_than_the_jurys_on_trust_contradicts_itself() {
    let Some(fixture) = problem("", DOUBLE, &format!("{READ_BOTH} if (x > y || x <= n) return 1;"))
    else {
        return;
    };
    assert_eq!(rules(&fixture.audit().holes), ["contradiction"]);
}

#[test]
fn a_checker_that_crashes_on_a_wrong_output_is_caught() {
    let Some(fixture) =
        problem("", DOUBLE, &format!("{READ_BOTH} if (x < 0) abort(); if (x != y) return 1;"))
    else {
        return;
    };
    assert_eq!(rules(&fixture.audit().holes), ["checker-fails"]);
}

#[test]
fn a_checker_of_exact_bytes_is_a_hole_unless_the_manifest_allows_it() {
    let exact = "for (int c = 0; c != EOF;) if ((c = getc(ans)) != getc(out)) return 1;";
    let Some(fixture) = problem("", DOUBLE, exact) else {
        return;
    };
    assert_eq!(rules(&fixture.audit().holes), ["strict-layout"]);
    assert_clean(&problem("allow = [\"strict-layout\"]", DOUBLE, exact).unwrap().audit());
}
