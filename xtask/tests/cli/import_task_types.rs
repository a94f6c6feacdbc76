//! `jury import` of graders, passes, outputs, TPS and CMS, followed by `jury verify`.

use jurykit_testing::has;

use crate::desk::Desk;
use crate::import::{column, rows};

/// Imports the folder `in`, verifies it, and returns one fact about each solution.
fn verified(desk: &Desk, key: &str) -> Vec<String> {
    desk.jury("import in --out new").exits(0);
    column(&rows(&desk.json("verify new", 0)), key)
}

#[test]
fn a_tps_task_gets_its_declared_verdicts_through_its_grader_and_its_checker() {
    if !has(&["g++", "python3"]) {
        return;
    }
    let subtasks =
        r#"{"subtasks": {"small": {"index": 1, "score": 40}, "full": {"index": 2, "score": 60}}}"#;
    let solutions = r#"{"right.py": {"verdict": "model_solution"},
        "capped.py": {"verdict": "correct", "except": {"full": "partially_correct"}}}"#;
    let grader = "import twice\n# BEGIN SECRET\nassert input() == 'k\"y'\n# END SECRET\n\
        print(twice.twice(int(input())))\n";
    let checker = "import sys\nanswer, output = (int(open(path).read()) for path in sys.argv[2:])\n\
        print(output / answer)";
    let desk = Desk::new();
    desk.write("in/problem.json", r#"{"name": "twice", "type": "Batch", "time_limit": 5}"#)
        .write("in/subtasks.json", subtasks)
        .write("in/solutions.json", solutions)
        .write("in/gen/data", "@subtask small\nmanual 1.in\n@subtask full\n@include small\ngen 10")
        .write("in/gen/input.header", "k\"y\n")
        .write("in/gen/manual/1.in", "1\n")
        .write("in/gen/gen.py", "import sys\nprint(sys.argv[1])")
        .write("in/grader/py/grader.py", grader)
        .write("in/checker/checker.py", checker)
        .write("in/solution/right.py", "def twice(n): return 2 * n")
        .write("in/solution/capped.py", "def twice(n): return min(2 * n, 10)");
    assert_eq!(verified(&desk, "score"), ["capped.py 70.0", "right.py 100.0"]);
}

#[test]
fn kattis_submissions_are_built_with_the_included_files_and_run_in_passes() {
    if !has(&["python3"]) {
        return;
    }
    let validator = "import sys\nstep, _ = open(sys.argv[1]).read().split()\nsaid = input()\n\
        if step == 'encode': print('decode', said, file=open(sys.argv[3] + '/nextpass.in', 'w'), flush=True)\n\
        exit(42 if step == 'encode' or said == open(sys.argv[2]).read().strip() else 43)";
    let driver = "import codec\nstep, word = input().split()\nprint(getattr(codec, step)(word))";
    let desk = Desk::new();
    desk.write("in/problem.yaml", "problem_format_version: 2025-09\ntype: multi-pass\n")
        .write("in/.timelimit", "5")
        .write("in/data/secret/1.in", "encode ab\n")
        .write("in/data/secret/1.ans", "ab\n")
        .write("in/output_validator/check.py", validator)
        .write("in/include/python3/__main__.py", driver)
        .write(
            "in/submissions/accepted/two/codec.py",
            "from flip import flip\nencode = decode = flip",
        )
        .write("in/submissions/accepted/two/flip.py", "def flip(word): return word[::-1]")
        .write("in/submissions/wrong_answer/codec.py", "encode = decode = str.upper");
    assert_eq!(verified(&desk, "verdict"), ["codec.py WA", "two AC"]);
}

#[test]
fn submitted_answers_are_judged_with_no_program() {
    let desk = Desk::new();
    desk.write("in/problem.yaml", "problem_format_version: 2025-09\ntype: submit-answer\n")
        .write("in/data/secret/only.in", "1\n")
        .write("in/data/secret/only.ans", "2\n")
        .write("in/submissions/accepted/right/only.ans", "2\n")
        .write("in/submissions/wrong_answer/guess.txt", "3\n");
    assert_eq!(verified(&desk, "verdict"), ["guess WA", "right AC"]);
}

#[test]
fn a_second_export_hands_out_the_same_files_as_the_first() {
    let desk = Desk::new();
    let manifest =
        "format = 1\noutput-only = true\nreference = 'best'\n[tests]\na = { file = 'a.in' }";
    desk.write("sum/problem.toml", manifest)
        .write("sum/a.in", "1\n")
        .write("sum/best/a.out", "2\n")
        .write("sum/statement.en.tex", r"\includegraphics{img/board}")
        .write("sum/img/board.png", "png")
        .write("sum/attachments/tool.txt", "mine");
    for (format, zip) in [("icpc", "sum.zip"), ("plain", "sum-plain.zip")] {
        desk.jury(&format!("package sum --format {format} --out dist")).exits(0);
        desk.jury(&format!("import dist/{zip} --out {format}")).exits(0);
        let attached = std::fs::read_dir(desk.path(&format!("{format}/attachments"))).unwrap();
        let attached: Vec<_> = attached.map(|entry| entry.unwrap().file_name()).collect();
        assert_eq!(attached, ["tool.txt"], "{format}");
    }
    assert_eq!(desk.read("icpc/img/board.png"), "png");
}

/// A problem from `jury new` with these flags keeps its verdicts through these formats.
fn survives_export_and_import(flags: &str, formats: &[&str]) {
    if !has(&["g++", "python3"]) {
        return;
    }
    let desk = Desk::new();
    desk.jury(&format!("new original {flags}")).exits(0);
    let before = column(&rows(&desk.json("verify original", 0)), "verdict");
    for format in formats {
        let exported = desk.jury(&format!("package original --format {format} --out {format}-zip"));
        let zip = exported.exits(0).stdout.lines().find(|line| line.ends_with(".zip")).unwrap();
        desk.jury(&format!("import '{zip}' --out {format}")).exits(0);
        let after = column(&rows(&desk.json(&format!("verify {format}"), 0)), "verdict");
        assert_eq!(after, before, "in {format}");
    }
}

#[test]
#[ignore = "slow"]
fn batch_and_interactive_problems_come_back_from_cms() {
    survives_export_and_import("", &["cms"]);
    survives_export_and_import("--interactive", &["cms"]);
}
