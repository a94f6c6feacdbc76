//! Programs that are folders.

use crate::desk::Desk;
use jurykit_testing::has;

const MANIFEST: &str = r#"format = 1
time-limit = "5s"
reference = "right"
checker = "check"
validator = "validate"

[tests]
made = { run = "make 20" }
"#;

/// A problem that asks for twice a number. Each of its programs is a folder.
fn problem() -> Option<Desk> {
    if !has(&["gcc", "python3"]) {
        return None;
    }
    let desk = Desk::new();
    desk.write("problem.toml", MANIFEST).write("samples/1.in", "21\n");
    write_right_in_c(&desk, "right");
    desk.write("make/make.py", "import sys, show\nshow.show(sys.argv[1])");
    desk.write("make/show.py", "show = print");
    desk.write("validate/__main__.py", "int(input())");
    desk.write("check/main.py", "import sys, same\nsys.exit(not same.same(*sys.argv[2:4]))");
    desk.write("check/same.py", "def same(a, b): return open(a).read() == open(b).read()");
    Some(desk)
}

fn write_right_in_c(desk: &Desk, folder: &str) {
    let main = "#include <stdio.h>\n#include \"lib/twice.h\"
        int main() { int n; scanf(\"%d\", &n); printf(\"%d\\n\", twice(n)); }";
    desk.write(&format!("{folder}/solve.c"), main);
    desk.write(&format!("{folder}/lib/twice.h"), "int twice(int);");
    desk.write(&format!("{folder}/lib/twice.c"), "int twice(int n) { return 2 * n; }");
}

fn verdicts(desk: &Desk, line: &str, code: i32) -> Vec<String> {
    let judged = desk.json(line, code);
    let row = |result: &serde_json::Value| format!("{} {}", result["source"], result["verdict"]);
    judged["results"].as_array().unwrap().iter().map(|it| row(it).replace('"', "")).collect()
}

#[test]
#[ignore = "left to CI"]
fn every_program_of_the_jury_may_be_a_folder() {
    let Some(desk) = problem() else { return };
    desk.jury("verify").exits(0);
    assert_eq!(desk.jury("run right --input samples/1.in").exits(0).stdout, "42\n");
    desk.write("once.py", "print(input())");
    desk.jury("stress once.py --gen make --cases 5").exits(1).says("WA");
}

#[test]
fn a_folder_of_submissions_may_hold_submissions_that_are_folders() {
    let Some(desk) = problem() else { return };
    write_right_in_c(&desk, "sent/ann");
    desk.write("sent/bob/a.py", "print(2 * int(input()))").write("sent/bob/b.py", "print(0)");
    assert_eq!(
        verdicts(&desk, "judge sent", 1),
        ["sent/ann AC", "sent/bob/a.py AC", "sent/bob/b.py WA"]
    );
    assert_eq!(verdicts(&desk, "judge sent/ann", 0), ["sent/ann AC"]);
    desk.jury("judge --whole-folders sent/bob")
        .exits(1)
        .says("CE")
        .says("name that source main.py");
}

#[test]
fn a_link_out_of_a_submissions_folder_is_refused() {
    let Some(desk) = problem() else { return };
    write_right_in_c(&desk, "sent/ann");
    std::os::unix::fs::symlink(desk.path("samples"), desk.path("sent/ann/data")).unwrap();
    desk.jury("judge sent").exits(1).says("CE").says("\"data\" is a link that leads out");
}
