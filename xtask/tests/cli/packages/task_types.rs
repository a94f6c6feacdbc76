//! Problems with several passes, and output-only ones.

use std::fs::{self, File};
use std::process::Command;

use super::fixtures::{self, Fixture, double};
use super::graders::assert_reported;
use super::{Package, consumers, has_basics, refusal, succeed};

/// Speaks testlib's protocol. It gives half marks for a pass that is one too high.
const TESTLIB_CHECKER: &str = r#"#include <cstdio>
int main(int, char** argv) {
    long given = 0, said = 0;
    fscanf(fopen(argv[1], "r"), "%ld", &given), fscanf(fopen(argv[2], "r"), "%ld", &said);
    printf("%ld\n", said);
    // SCORE
    return said != 2 * given;
}
"#;
const HALF_MARKS: &str = r#"if (said == 2 * given + 1) { fputs("points 0.5", stderr); return 7; }"#;

/// The same in Kattis's protocol. It scores the first pass, and leaves that score for the end.
const KATTIS_CHECKER: &str = r#"#include <cstdio>
#include <string>
int main(int, char** argv) {
    auto file = [&](const char* name, const char* mode) { return fopen((std::string(argv[3]) + "/" + name).c_str(), mode); };
    long given = 0, said = 0;
    fscanf(fopen(argv[1], "r"), "%ld", &given), scanf("%ld", &said);
    if (said != 2 * given && said != 2 * given + 1) return 43;
    if (file("score_multiplier.txt", "r")) return 42;
    fputs(said == 2 * given ? "1" : "0.5", file("score_multiplier.txt", "w"));
    fprintf(file("nextpass.in", "w"), "%ld\n", said);
    return 42;
}
"#;

const TESTLIB_INTERACTOR: &str = r#"#include <cstdio>
int main(int, char** argv) {
    long given = 0, said = 0;
    fscanf(fopen(argv[1], "r"), "%ld", &given);
    printf("%ld\n", given), fflush(stdout), scanf("%ld", &said);
    fprintf(fopen(argv[2], "w"), "%ld\n", said);
    return said != 2 * given;
}
"#;

/// Each of two passes doubles a number. The wrong solution fails only in the second.
fn doubled_twice(settings: &str, program: &str) -> Fixture {
    let manifest = format!(
        "format = 1\nname = \"Twice\"\ntime-limit = \"5s\"\npasses = 2\nreference = \"right.cpp\"\n\
         {settings}\n[solutions]\n\"wrong.cpp\" = \"WA\"\n[tests]\nsmall = {{ set = \"n=3\" }}\n"
    );
    double("twice")
        .with("problem.toml", &manifest)
        .with("jury.cpp", program)
        .with("samples/1.ans", "84\n")
        .with("wrong.cpp", &fixtures::printing("n == 6 ? 0 : 2 * n"))
}

fn with_testlib_checker() -> Fixture {
    doubled_twice("checker = \"jury.cpp\"", TESTLIB_CHECKER)
}

fn with_testlib_interactor() -> Fixture {
    doubled_twice("interactor = \"jury.cpp\"", TESTLIB_INTERACTOR)
}

#[test]
#[ignore = "left to CI"]
fn passes_go_to_the_judges_that_have_them_and_the_rest_name_those() {
    if !has_basics() {
        return;
    }
    let fixture = with_testlib_checker();
    let icpc = Package::export(&fixture.folder, "icpc");
    let settings = icpc.read("problem.yaml");
    assert!(settings.contains("- multi-pass") && settings.contains("validation_passes: 2"));
    assert_eq!(icpc.read("data/sample/01-1.interaction"), "<21\n>42\n---\n<42\n>84\n");

    let domjudge = Package::export(&fixture.folder, "domjudge");
    assert!(domjudge.read("problem.yaml").contains("validation: custom multi-pass"));
    assert!(domjudge.list("data/sample").is_empty());

    let polygon = Package::export(&fixture.folder, "polygon");
    assert!(polygon.read("problem.xml").contains("run-count=\"2\""));
    assert_eq!(polygon.read("check.cpp"), TESTLIB_CHECKER);

    let samples = Package::export(&fixture.folder, "samples");
    assert_eq!(samples.list(""), ["01.interaction", "statement.en.html", "statement.ru.html"]);

    for format in ["kattis", "dmoj", "ejudge", "cms"] {
        let message = refusal(&fixture.folder, format, 2);
        assert!(message.contains("icpc, domjudge, polygon, plain"), "{message}");
    }
    let fixture =
        fixture.changing("\"jury.cpp\"", "{ source = \"jury.cpp\", protocol = \"kattis\" }");
    assert!(refusal(&fixture.folder, "polygon", 2).contains("needs testlib's protocol"));
}

#[test]
#[ignore = "slow"]
fn a_partial_score_in_the_first_pass_is_told_after_the_last() {
    if !has_basics() {
        return;
    }
    let scoring = TESTLIB_CHECKER.replace("// SCORE", HALF_MARKS);
    for (protocol, program) in [("testlib", &*scoring), ("kattis", KATTIS_CHECKER)] {
        let checker = format!("checker = {{ source = \"jury.cpp\", protocol = \"{protocol}\" }}");
        let fixture = doubled_twice(&checker, program)
            .changing("[tests]", "[groups]\nall = { points = 100 }\n[tests]");
        let package = Package::export(&fixture.folder, "icpc");
        let root = &package.root;
        succeed(Command::new("g++").arg("output_validator/checker.cpp").current_dir(root));
        let feedback = root.join("feedback");
        fs::create_dir(&feedback).unwrap();
        let judge = |output: &str| {
            fs::write(root.join("output"), output).unwrap();
            let mut checker = Command::new(root.join("a.out"));
            checker.args(["input", "/dev/null", "feedback", "worth=1"]).current_dir(root);
            checker.stdin(File::open(root.join("output")).unwrap()).status().unwrap().code()
        };
        fs::write(root.join("input"), "3\n").unwrap();
        assert_eq!(judge("7\n"), Some(42));
        assert!(!feedback.join("score_multiplier.txt").exists());
        fs::rename(feedback.join("nextpass.in"), root.join("input")).unwrap();
        assert_eq!(judge("14\n"), Some(42));
        assert!(!feedback.join("nextpass.in").exists());
        assert_eq!(package.read("feedback/score_multiplier.txt"), "0.5\n", "{protocol}");
    }
}

#[test]
#[ignore = "slow"]
fn bapctools_and_problemtools_judge_two_passes_in_either_protocol() {
    if !consumers::are_installed() {
        return;
    }
    for fixture in [fixtures::new("--two-pass"), with_testlib_checker(), with_testlib_interactor()]
    {
        let package = Package::export(&fixture.folder, "icpc");
        let (is_as_expected, report) = package.bt("run");
        assert!(is_as_expected, "{report}");
        assert_reported(&report, &[("right.cpp", " AC "), ("wrong.cpp", " WA ")]);

        // problemtools knows the format only by the name of its draft.
        let settings = package.read("problem.yaml").replace("2025-09", "2023-07-draft");
        fs::write(package.root.join("problem.yaml"), settings).unwrap();
        let verdicts = [("right.cpp", "OK: AC"), ("wrong.cpp", "OK: WA")];
        assert_reported(&package.verifyproblem(), &verdicts);
    }
}

#[test]
#[ignore = "slow"]
fn the_checker_of_the_two_pass_template_rejects_bapctools_junk() {
    if !consumers::are_installed() {
        return;
    }
    let fixture = fixtures::new("--two-pass");
    let (is_valid, report) = Package::export(&fixture.folder, "icpc").bt("validate");
    assert!(is_valid, "{report}");
}

#[test]
fn contestants_get_every_input_of_an_output_only_problem_and_no_secret_answer() {
    if !has_basics() {
        return;
    }
    let manifest = "format = 1\nname = \"Twice\"\noutput-only = true\nchecker = \"lcmp\"\n\
                    reference = \"best\"\n[tests]\nsmall = { set = \"n=3\" }\n";
    let fixture = double("twice").with("problem.toml", manifest).with("best/small.out", "6\n");
    let samples = Package::export(&fixture.folder, "samples");
    let mut handed_out = samples.list("");
    handed_out.retain(|path| !path.starts_with("statement"));
    assert_eq!(
        handed_out,
        ["01.ans", "01.in", "attachments/inputs/1.in", "attachments/inputs/small.in"]
    );

    let icpc = Package::export(&fixture.folder, "icpc");
    assert!(icpc.read("problem.yaml").contains("- submit-answer"));
    assert_eq!(icpc.list("attachments"), ["inputs.zip"]);
    assert_eq!(icpc.read("submissions/accepted/answers/small.out"), "6\n");

    // CMS hands out the inputs by itself, and the sample needs no output.
    let task = Package::export(&fixture.folder, "cms").read("task.yaml");
    assert!(task.contains("output_only: true") && task.contains("^(001)$"), "{task}");

    for format in ["kattis", "domjudge", "polygon", "dmoj", "ejudge"] {
        assert!(refusal(&fixture.folder, format, 2).contains("icpc, cms, plain"));
    }
}
