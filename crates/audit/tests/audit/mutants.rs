use jurykit_results::HoleKind;
use jurykit_results::Level;
use jurykit_results::Verdict;

use super::*;

/// A problem with one sample, and one solution with the given extension.
fn problem(
    tool: &str,
    extension: &str,
    spec: &str,
    sample: &str,
    solution: &str,
) -> Option<Fixture> {
    let name = format!("right.{extension}");
    let manifest =
        format!("format = 1\ntime-limit = \"0.5s\"   # plenty\n\nreference = \"{name}\"\n");
    Fixture::new(
        &[tool],
        &[
            ("problem.toml", &manifest),
            ("input.spec", spec),
            ("samples/1.in", sample),
            (&name, solution),
        ],
    )
}

const LIST: &str = "line n: 1..3\nline a[n]: 1..4\n";
const UNREACHED_BRANCH: &str = "a branch is replaced by a crash";
const COUNT_LARGE: &str = "input()\nprint(sum(int(x) > 2 for x in input().split()))\n";

fn changes(holes: &[Hole]) -> Vec<&str> {
    holes.iter().map(|hole| &hole.change.as_ref().unwrap().what[..]).collect()
}

#[test]
fn a_hole_comes_with_its_line_and_a_shrunk_input_and_strengthening_closes_it() {
    let Some(fixture) = problem("python3", "py", LIST, "2\n1 4\n", COUNT_LARGE) else {
        return;
    };
    let manifest = fixture.read("problem.toml");
    let audit = fixture.audit();
    assert_eq!(changes(&audit.holes), ["`>` becomes `>=`", "`2` becomes `1`", "`2` becomes `3`"]);
    let hole = &audit.holes[0];
    let change = audit.holes[0].change.as_ref().unwrap();
    assert_eq!(
        (change.line, &change.after[..]),
        (2, "print(sum(int(x) >= 2 for x in input().split()))")
    );
    assert_eq!(
        (hole.kind, hole.verdict, &hole.input_text.text[..]),
        (HoleKind::Tests, Some(Verdict::WA), "1\n2\n")
    );
    assert_eq!(fs::read_to_string(&hole.input).unwrap(), "1\n2\n");
    assert_eq!((audit.level(), fixture.read("problem.toml")), (Level::Finding, manifest.clone()));

    let audit = fixture.audit_with(Options { strengthen: true, ..Options::default() });
    assert_eq!((audit.level(), audit.holes.len()), (Level::Note, 3));
    assert_eq!(audit.problems[0].added_tests, ["audit-1", "audit-2"]);
    assert!(fixture.read("problem.toml").starts_with(&manifest));

    fixture
        .write("problem.toml", &(fixture.read("problem.toml") + "needless = { set = \"n=3\" }\n"));
    let audit = fixture.audit();
    assert_clean(&audit);
    assert_eq!(audit.problems[0].spare_tests, ["needless"]);
}

#[test]
#[ignore = "left to CI"]
fn a_branch_and_a_kind_of_answer_that_no_test_reaches_are_holes() {
    let solution = "n = int(input())\nif n == 17:\n    print('NO')\nelse:\n    print('YES')\n";
    let Some(fixture) = problem("python3", "py", "line n: 1..40\n", "3\n", solution) else {
        return;
    };
    let audit = fixture.audit();
    for message in [
        "no test takes right.py into its branch in line 3, but a valid input does",
        "in no test does a line of the answer start with `NO`",
    ] {
        let hole = audit.holes.iter().find(|hole| hole.message == message).expect(message);
        assert_eq!(hole.input_text.text, "17\n");
    }
    fixture.audit_with(Options { strengthen: true, ..Options::default() });
    assert_clean(&fixture.audit());
}

#[test]
#[ignore = "left to CI"]
fn mutants_that_share_a_build_are_told_apart_and_one_that_does_not_compile_spoils_no_other() {
    let solution = "#include <cstdio>\n#include <algorithm>\n#define rep(i, n) for (int i = 0; i < n; i++)\n\
                    int main() {\n    int n, x, count = 0;\n    scanf(\"%d\", &n);\n    \
                    rep(i, n) if (scanf(\"%d\", &x)) count += x > 2;\n    \
                    printf(\"%lld\\n\", std::max(0LL, (long long) count));\n}\n";
    let Some(fixture) = problem("g++", "cpp", LIST, "2\n1 4\n", solution) else { return };
    let audit = fixture.audit();
    let mutated = &audit.problems[0].solutions[0];
    assert!(changes(&audit.holes).contains(&"`>` becomes `>=`"), "{audit:#?}");
    // Those two give `max` arguments of two types.
    assert_eq!((mutated.unbuilt, mutated.untried), (2, 0));
    assert!(mutated.killed >= 6, "{mutated:#?}");
}

#[test]
fn a_mutant_is_built_with_the_grader_and_with_the_other_files_of_its_folder() {
    let keys = "graders.python.files = [\"grader.py\"]";
    let files = [
        ("problem.toml", &*manifest(keys, "right")),
        ("input.spec", "line n: 1..4\n"),
        ("samples/1.in", "4\n"),
        ("grader.py", "import solution\nprint(solution.is_large(int(input())))\n"),
        ("right/solution.py", "import bound\ndef is_large(n):\n    return n > bound.BOUND\n"),
        ("right/bound.py", "BOUND = 2\n"),
    ];
    let Some(fixture) = Fixture::new(&["python3"], &files) else { return };
    let mut audit = fixture.audit();
    audit.holes.retain(|hole| hole.change.is_some());
    assert_eq!(changes(&audit.holes), ["`>` becomes `>=`"]);
}

#[test]
#[ignore = "slow"]
fn a_mutant_that_only_a_large_input_tells_apart_is_still_killed() {
    let solution = "print(len(input()) < 40000)\n";
    let Some(fixture) = problem("python3", "py", "line s: /a|b{40000}/\n", "a\n", solution) else {
        return;
    };
    let killed = || fixture.audit().problems[0].solutions[0].killed;
    let by_the_small_test = killed();
    fixture.write("samples/2.in", &format!("{}\n", "b".repeat(40_000)));
    assert_eq!(killed(), by_the_small_test + 1);
}

#[test]
fn a_named_wrong_solution_gets_a_test_that_catches_it() {
    let Some(fixture) = problem("python3", "py", LIST, "3\n1 2 3\n", COUNT_LARGE) else {
        return;
    };
    fixture.write("samples/2.in", "1\n3\n");
    fixture.write("wrong.py", "input()\nprint(input().count('3'))\n");
    let options =
        Options { strengthen: true, wrong: vec![fixture.path("wrong.py")], ..Options::default() };
    let audit = fixture.audit_with(options.clone());
    assert_eq!(rules(&audit.holes), ["wrong-passes"]);
    let added = "# Catches wrong.py.\naudit-1 = { set = \"n=1 a=max\" }\n";
    assert!(fixture.read("problem.toml").ends_with(added));
    assert_eq!(notices(&fixture.audit_with(options)), ["already-caught"]);
}

#[test]
fn a_rust_mutant_that_nothing_tells_from_the_original_is_counted_apart() {
    let solution = "fn main() {\n    let mut s = String::new();\n    std::io::stdin().read_line(&mut s).unwrap();\n    \
                    let n: u64 = s.trim().parse().unwrap();\n    println!(\"{n}\");\n}\n";
    let Some(fixture) = problem("rustc", "rs", "line n: 1..9\n", "3\n", solution) else {
        return;
    };
    let audit = fixture.audit();
    assert_clean(&audit);
    assert_eq!(audit.problems[0].solutions[0].alike[0].what, "`u64` becomes `u32`");

    fixture.write("input.spec", "line n: 2^32-2..2^32\n");
    fixture.write("samples/1.in", "4294967295\n");
    assert_eq!(changes(&fixture.audit().holes), ["`u64` becomes `u32`"]);
}

fn unproven(audit: &AuditResult) -> Vec<&str> {
    audit.problems[0].solutions[0].unproven.iter().map(|change| &change.what[..]).collect()
}

#[test]
fn an_overflow_that_no_test_reaches_is_a_hole_but_one_that_passes_a_test_by_luck_is_not() {
    // In an `int`, the fifth powers of `K` and `X` overflow. That of `K` still fits 32 bits.
    let solution = "#include <stdio.h>\nint main() {\n    long n = getchar();\n    volatile __auto_type power = n * n * n * n * n;\n    \
                    printf(\"%lu\\n\", sizeof power & 4u ? (unsigned) power : (size_t) power);\n}\n";
    let narrower = "`long` becomes `int`";
    let Some(fixture) = problem("gcc", "c", "line s: /[AKX]/\n", "A\n", solution) else {
        return;
    };
    assert!(changes(&fixture.audit().holes).contains(&narrower));

    fixture.write("samples/1.in", "K\n");
    let audit = fixture.audit();
    assert!(
        !changes(&audit.holes).contains(&narrower) && unproven(&audit).contains(&narrower),
        "{audit:#?}"
    );
}

#[test]
fn a_mutant_that_hangs_on_a_tiny_input_is_a_hole() {
    let solution = "#include <stdio.h>\nint main() {\n    volatile char c = getchar();\n    while (c > 'a')\n        c--;\n    putchar(c);\n}\n";
    let Some(fixture) = problem("gcc", "c", "line s: /[ab]/\n", "a\n", solution) else {
        return;
    };
    let audit = fixture.audit();
    assert_eq!(
        (changes(&audit.holes), audit.holes[0].verdict),
        (vec!["`c--;` is dropped", UNREACHED_BRANCH], Some(Verdict::TLE))
    );
}

#[test]
fn a_mutant_that_is_merely_slow_is_no_hole() {
    let solution = "import time\nn = int(input())\npause = float('0.3') if n else float()\nif pause:\n    pause = float()\n\
                    while time.process_time() < pause:\n    pass\nprint(n)\n";
    let Some(fixture) = problem("python3", "py", "line n: 0..1\n", "0\n", solution) else {
        return;
    };
    fixture.write("problem.toml", "format = 1\ntime-limit = \"2s\"\nreference = \"right.py\"\n");
    let audit = fixture.audit();
    assert_eq!(changes(&audit.holes), [UNREACHED_BRANCH]);
    assert!(unproven(&audit).contains(&"`pause = float()` is dropped"), "{audit:#?}");
}

#[test]
fn with_no_time_nothing_is_tried_and_a_warning_says_so() {
    let Some(fixture) = problem("python3", "py", LIST, "2\n1 4\n", COUNT_LARGE) else {
        return;
    };
    let audit = fixture.audit_with(Options { time: Some(Duration::ZERO), ..Options::default() });
    let solution = &audit.problems[0].solutions[0];
    assert!(solution.mutants > 0 && solution.untried == solution.mutants);
    assert_eq!((notices(&audit), audit.level()), (vec!["no-cases", "no-mutants"], Level::Warning));
}

#[test]
fn a_reference_that_fails_on_a_valid_input_is_the_jurys_fault() {
    let Some(fixture) =
        problem("python3", "py", "line n: 0..2\n", "2\n", "print(divmod(True, int(input())))\n")
    else {
        return;
    };
    let audit = fixture.audit();
    assert_eq!(audit.level(), Level::Fault);
    assert!(audit.notices[0].message.contains("ZeroDivisionError"), "{audit:#?}");
}
