//! Problems with graders, and programs that are folders.

use std::fs;
use std::process::Command;

use jurykit_testing::has;

use super::fixtures::{self, Fixture, double};
use super::{Package, consumers, has_basics, refusal, succeed};

const CPP_GRADER: &str = r#"// private
#include <cstdio>
#include "twice.h"
int main() { int n; scanf("%d", &n); printf("%d\n", twice(n).value); }
"#;
const JAVA_GRADER: &str = "public class grader { public static void main(String[] words) { \
    System.out.println(twice.of(new java.util.Scanner(System.in).nextInt())); } }\n";
const RUST_GRADER: &str = "mod twice;\nfn main() { \
    let n = std::io::read_to_string(std::io::stdin()).unwrap(); \
    println!(\"{}\", twice::of(n.trim().parse().unwrap())); }\n";
/// The solution imports it in turn.
const PYTHON_GRADER: &str = "import twice\nfrom reader import number\nFACTOR = 2\n\
    if __name__ == '__main__':\n    print(twice.of(number()))\n";

const MANIFEST: &str = r#"format = 1
name = "Twice"
time-limit = "5s"
reference = "right.cpp"

[graders.cpp]
files = ["grader.cpp", "twice.h"]
public = ["public/grader.cpp", "twice.h"]
solution-name = "twice"

[graders.python]
files = ["grader.py", "reader.py"]
solution-name = "twice"

[solutions]
"wrong.cpp" = "WA"
"right.py" = "AC"

[tests]
small = { set = "n=3" }
"#;

/// Its header has no guard, and lies beside the solutions.
fn with_graders() -> Fixture {
    let returning =
        |value| format!("#include \"twice.h\"\nNumber twice(int n) {{ return {{{value}}}; }}\n");
    double("graded")
        .with("problem.toml", MANIFEST)
        .with("twice.h", "struct Number { int value; };\nNumber twice(int n);\n")
        .with("grader.cpp", CPP_GRADER)
        .with("public/grader.cpp", &CPP_GRADER.replace("private", "public"))
        .with("right.cpp", &returning("2 * n"))
        .with("wrong.cpp", &returning("n"))
        .with("grader.py", PYTHON_GRADER)
        .with("reader.py", "def number():\n    return int(input())\n")
        .with("right.py", "import grader\ndef of(n):\n    return grader.FACTOR * n\n")
}

fn with_grader_in(fixture: Fixture, language: &str, extension: &str, grader: &str) -> Fixture {
    let tables = format!(
        "[graders.{language}]\nfiles = [\"grader.{extension}\"]\nsolution-name = \"twice\"\n\n\
         [solutions]\n\"right.{extension}\" = \"AC\""
    );
    fixture.changing("[solutions]", &tables).with(&format!("grader.{extension}"), grader)
}

fn with_java(fixture: Fixture) -> Fixture {
    with_grader_in(fixture, "java", "java", JAVA_GRADER)
        .with("right.java", "public class twice { static int of(int n) { return 2 * n; } }\n")
}

/// What a shell command prints in the package.
fn shell(package: &Package, command: &str) -> String {
    succeed(Command::new("sh").args(["-c", command]).current_dir(&package.root))
}

#[test]
fn a_public_grader_that_was_saved_as_utf16_is_handed_out_as_utf8() {
    if !has_basics() {
        return;
    }
    let fixture = with_graders();
    let marked = format!("\u{feff}{CPP_GRADER}");
    let utf16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    std::fs::write(fixture.source("public/grader.cpp"), utf16).unwrap();
    let samples = Package::export(&fixture.folder, "samples");
    assert_eq!(samples.read("attachments/grader.cpp"), CPP_GRADER);
}

#[test]
fn each_judge_gets_the_graders_that_it_can_take_and_contestants_the_public_one() {
    if !has_basics() {
        return;
    }
    let fixture = with_graders();
    let samples = Package::export(&fixture.folder, "samples");
    assert_eq!(samples.list("attachments"), ["grader.cpp", "twice.h"]);
    assert!(samples.read("attachments/grader.cpp").starts_with("// public"));

    let icpc = Package::export(&fixture.folder, "icpc");
    assert_eq!(icpc.list("attachments"), ["grader.cpp", "twice.h"]);
    assert_eq!(icpc.list("include/cpp"), ["grader.cpp", "twice.h"]);
    assert!(icpc.read("problem.yaml").contains("- python3"));
    let under_any_name = "cp submissions/accepted/right_py/twice.py include/python3/mine.py && \
                          echo 4 | python3 include/python3/main.py";
    assert_eq!(shell(&icpc, under_any_name), "8\n");

    let polygon = Package::export(&fixture.folder, "polygon");
    let xml = polygon.read("problem.xml");
    assert!(xml.contains(r#"<file for-types="cpp.*" path="files/grader/twice.h""#), "{xml}");
    assert_eq!(polygon.list("solutions"), ["right.cpp", "wrong.cpp"]);
    assert!(polygon.warnings.contains("a grader is left out: for python"), "{}", polygon.warnings);

    for format in ["domjudge", "ejudge"] {
        let message = refusal(&fixture.folder, format, 2);
        assert!(message.contains("kattis, icpc, polygon, dmoj, cms, plain"), "{message}");
    }
}

#[test]
fn cms_can_run_a_python_grader_with_the_solution_under_the_problems_name() {
    if !has_basics() {
        return;
    }
    let fixture = with_graders().changing("[graders.cpp]", "checker = \"lcmp\"\n[graders.cpp]");
    let cms = Package::export(&fixture.folder, "cms");
    assert_eq!(cms.list("sol"), ["grader.cpp", "grader.py", "twice.h"]);
    let as_cms_does = "cd sol && cp ../solutions/right.py graded.py && \
        python3 -m compileall -qb . && mv grader.pyc __main__.pyc && \
        python3 -m zipfile -c ../all.pyz __main__.pyc graded.pyc && echo 4 | python3 ../all.pyz";
    assert_eq!(shell(&cms, as_cms_does), "8\n");
}

#[test]
fn a_grader_that_is_a_header_alone_gets_a_source_where_the_judge_demands_one() {
    if !has_basics() {
        return;
    }
    let including = |value| format!("#include \"factor.h\"\n{}", fixtures::printing(value));
    let fixture = double("header")
        .changing("[solutions]", "[graders.cpp]\nfiles = [\"factor.h\"]\n[solutions]")
        .with("factor.h", "int factor() { return 2; }\n")
        .with("right.cpp", &including("factor() * n"));
    let dmoj = Package::export(&fixture.folder, "dmoj");
    let init = dmoj.read("init.yml");
    assert!(init.contains("entry: grader.cpp") && init.contains("header: factor.h"), "{init}");
    let as_dmoj_does = "cat factor.h solutions/right.cpp > sent.cpp && \
                        g++ sent.cpp grader.cpp && echo 4 | ./a.out";
    assert_eq!(shell(&dmoj, as_dmoj_does), "8\n");
}

#[test]
fn a_judge_that_can_take_no_grader_refuses_the_problem() {
    let including = CPP_GRADER.replace("twice.h", "twice.cpp");
    let fixture = with_graders().with("grader.cpp", &including);
    let message = refusal(&fixture.folder, "dmoj", 2);
    assert!(message.contains("the grader includes twice.cpp"), "{message}");
    assert!(message.contains("kattis, icpc, cms, plain"), "{message}");
}

/// Asserts that a tool's report has a line with both a solution and its verdict.
#[track_caller]
pub fn assert_reported(report: &str, verdicts: &[(&str, &str)]) {
    for (name, verdict) in verdicts {
        let is_reported = report.lines().any(|line| line.contains(name) && line.contains(verdict));
        assert!(is_reported, "{name}: {report}");
    }
}

#[test]
#[ignore = "slow"]
fn problemtools_builds_solutions_into_graders_in_three_languages() {
    if !consumers::are_installed() || !has(&["rustc", "pypy3"]) {
        return;
    }
    // Java is left to BAPCtools, as problemtools demands version 21.
    let fixture = with_grader_in(with_graders(), "rust", "rs", RUST_GRADER)
        .with("right.rs", "pub fn of(n: i32) -> i32 { 2 * n }\n");
    let report = Package::export(&fixture.folder, "kattis").verifyproblem();
    let right = ["right.cpp", "right_py", "right_rs"].map(|name| (name, "OK: AC"));
    assert_reported(&report, &right);
    assert_reported(&report, &[("wrong.cpp", "OK: WA")]);
}

#[test]
#[ignore = "slow"]
fn bapctools_and_dmoj_judge_solutions_for_a_grader() {
    if !consumers::are_installed() || !has(&["javac", "pypy3"]) {
        return;
    }
    let fixture = with_java(with_graders());
    let (is_as_expected, report) = Package::export(&fixture.folder, "icpc").bt("run");
    assert!(is_as_expected, "{report}");
    assert_reported(&report, &["right_cpp", "right_py", "right_java"].map(|name| (name, " AC ")));
    assert_reported(&report, &[("wrong_cpp", " WA ")]);
    Package::export(&fixture.folder, "dmoj").assert_judged_by_its_tool("right.cpp", "wrong.cpp");
}

/// A checker and three solutions that are folders. The sources of `clashing` share a private name.
fn with_folders() -> Fixture {
    let checker = r#"#include <cstdio>
#include "number.h"
int main(int, char** argv) { return number(argv[2]).value != number(argv[3]).value; }
"#;
    let reader = r#"#include <cstdio>
#include "number.h"
Number number(const char* path) { Number n{}; fscanf(fopen(path, "r"), "%d", &n.value); return n; }
"#;
    let calling =
        format!("int twice(int);\nstatic int own = 1;\n{}", fixtures::printing("twice(n)"));
    let fixture = double("folders")
        .with("check/main.cpp", checker)
        .with("check/number.cpp", reader)
        .with("check/number.h", "struct Number { int value; };\nNumber number(const char*);\n")
        .with("parts/main.cpp", &calling)
        .with("parts/twice.cpp", "int twice(int n) { return 2 * n; }\n")
        .with("clashing/main.cpp", &calling)
        .with("clashing/twice.cpp", "static int own = 2;\nint twice(int n) { return own * n; }\n")
        .with("modules/start.py", "import helper\nprint(helper.twice(int(input())))\n")
        .with("modules/helper.py", "def twice(n):\n    return 2 * n\n");
    fs::remove_file(fixture.source("right.cpp")).unwrap();
    fixture
        .checked_by("\"check\"")
        .changing("right.cpp", "parts")
        .changing("[solutions]", "[solutions]\nclashing = \"AC\"\nmodules = \"AC\"")
}

#[test]
fn a_folder_goes_as_one_where_the_judge_takes_it_and_else_as_one_file() {
    if !has_basics() {
        return;
    }
    let fixture = with_folders();
    let plain = Package::export(&fixture.folder, "plain");
    assert_eq!(plain.list("solutions/parts"), ["main.cpp", "twice.cpp"]);
    assert_eq!(plain.list("solutions/modules"), ["helper.py", "main.py"]);
    assert_eq!(plain.read("check.cpp").matches("struct Number").count(), 1);

    let ejudge = Package::export(&fixture.folder, "ejudge");
    assert_eq!(ejudge.list("solutions"), ["expected.txt", "modules.py", "parts.cpp", "wrong.cpp"]);
    assert!(ejudge.warnings.contains("solution clashing is left out"), "{}", ejudge.warnings);
    assert_eq!(shell(&ejudge, "echo 4 | python3 solutions/modules.py"), "8\n");
}

#[test]
#[ignore = "slow"]
fn problemtools_judges_folders_with_a_checker_that_was_one() {
    if !consumers::are_installed() || !has(&["pypy3"]) {
        return;
    }
    let report = Package::export(&with_folders().folder, "kattis").verifyproblem();
    assert_reported(&report, &["parts", "clashing", "modules"].map(|name| (name, "OK: AC")));
    assert_reported(&report, &[("wrong.cpp", "OK: WA")]);
}
