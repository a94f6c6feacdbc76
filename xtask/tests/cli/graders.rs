//! Problems whose solutions are functions, which a grader calls.

use crate::desk::Desk;
use jurykit_testing::has;

const MANIFEST: &str = r#"format = 1
time-limit = "5s"
reference = "right.c"

[graders.c]
files = ["jury/grader.c", "jury/twice.h"]
public = ["public/grader.c", "jury/twice.h"]
solution-name = "twice"

[graders.python]
files = ["jury/grader.py"]
solution-name = "twice"

[solutions]
"right.py" = "AC"

[tests]
bounds = { set = "n=min" }
largest = { set = "n=max" }
"#;
const GRADER: &str = r#"#include <stdio.h>
#include "twice.h"
int main() { int n; scanf("%d", &n); printf("%d\n", twice(n)); }
"#;
const RIGHT: &str = "#include \"twice.h\"\nint twice(int n) { return FACTOR * n; }\n";

/// A problem with graders in C and in Python, which ask for twice a number.
fn problem() -> Option<Desk> {
    if !has(&["gcc", "python3"]) {
        return None;
    }
    let desk = Desk::new();
    desk.write("problem.toml", MANIFEST).write("input.spec", "line n: 1..1000000000\n");
    desk.write("samples/1.in", "21\n").write("samples/1.ans", "42\n");
    desk.write("jury/grader.c", GRADER).write("public/grader.c", GRADER);
    desk.write("jury/twice.h", "#define FACTOR 2\nint twice(int n);\n");
    desk.write("jury/grader.py", "import twice\nprint(twice.twice(int(input())))\n");
    desk.write("right.c", RIGHT).write("right.py", "def twice(n): return n + n\n");
    Some(desk)
}

fn a_new_problem_passes_at_once(lang: &str) {
    let desk = Desk::new();
    desk.jury(&format!("new fresh --grader --lang {lang}")).exits(0);
    desk.jury("verify fresh --strict").exits(0);
    desk.jury("stress fresh --cases 20").exits(0);
}

#[test]
fn a_new_grader_problem_passes_at_once() {
    if has(&["g++"]) {
        a_new_problem_passes_at_once("cpp");
    }
    Desk::new().jury("new fresh --lang java").exits(2).says("no template in java");
}

#[test]
#[ignore = "slow"]
fn a_new_grader_problem_passes_at_once_in_python_and_rust() {
    if has(&["python3"]) {
        a_new_problem_passes_at_once("python");
    }
    a_new_problem_passes_at_once("rust");
}

#[test]
#[ignore = "slow"]
fn a_java_grader_is_blamed_for_its_own_errors_only() {
    if !has(&["javac"]) {
        return;
    }
    a_new_problem_passes_at_once("java");
    let desk = Desk::new();
    desk.jury("new fresh --grader --lang java").exits(0);
    // The error is in the grader's call, and the fault is the contestant's.
    desk.write("empty.java", "class solution {}");
    desk.jury("judge fresh empty.java").exits(1).says("CE").says("cannot find symbol");
    desk.edit("fresh/graders/grader.java", "input.readLine();", "input.skipLine();");
    desk.jury("judge fresh empty.java").exits(3).says("does not compile with the right solution");
}

#[test]
fn each_submission_gets_the_grader_of_its_language() {
    let Some(desk) = problem() else { return };
    desk.write("sent/1 Иванов.c", RIGHT).write("sent/2.py", "def twice(n): return n\n");
    desk.write("sent/3.rs", "fn main() {}").write("sent/4.c", "int main() {}");
    desk.write("sent/5/twice.c", RIGHT).write("sent/5/twice.h", "#define FACTOR 3\n");
    desk.write("sent/5/grader.c", "int main() {}");
    let judged = desk.json("judge sent", 1);
    let results = judged["results"].as_array().unwrap();
    let verdicts: Vec<_> = results.iter().map(|result| &result["verdict"]).collect();
    assert_eq!(verdicts, ["AC", "WA", "CE", "CE", "AC"]);
    let message = "this problem has no grader for rust; write the solution in c or python";
    assert_eq!(results[2]["message"], message);
}

#[test]
fn run_gives_a_grader_to_solutions_only() {
    let Some(desk) = problem() else { return };
    assert_eq!(desk.jury("run right.py --input samples/1.in").exits(0).stdout, "42\n");
    desk.write("gen.py", "print(7)");
    desk.edit("problem.toml", "[tests]", "[tests]\nseven = { run = 'gen.py' }");
    assert_eq!(desk.jury("run gen.py").exits(0).stdout, "7\n");
    desk.jury("verify --strict").exits(0);
}

#[test]
fn a_submission_built_with_a_grader_reaches_no_file_of_the_problem() {
    let Some(desk) = problem() else { return };
    let answer = desk.path("samples/1.ans");
    let answer = answer.display();
    desk.write("includes.c", format!("int twice(int n) {{ return\n#include \"{answer}\"\n; }}"));
    desk.jury("judge includes.c").exits(1).says("CE").says("Permission denied");
    desk.write("near.c", "int twice(int n) { return\n#include \"samples/1.ans\"\n; }");
    desk.jury("judge near.c").exits(1).says("CE");
    desk.write("opens.py", format!("def twice(n): return open('{answer}').read()"));
    desk.jury("judge opens.py").exits(1).says("PermissionError");
}

#[test]
fn a_changed_grader_or_header_changes_the_verdict() {
    let Some(desk) = problem() else { return };
    desk.edit("problem.toml", "\"right.c\"", "\"right.py\"");
    desk.jury("judge right.c").exits(0);
    desk.edit("jury/twice.h", "2", "1").jury("judge right.c").exits(1).says("WA");
    desk.edit("jury/grader.c", "twice(n)", "2 * twice(n)").jury("judge right.c").exits(0);
}

#[test]
fn a_grader_that_does_not_compile_is_the_jurys_failure() {
    let Some(desk) = problem() else { return };
    desk.write("jury/grader.py", "print(");
    desk.jury("judge right.py").exits(3).says("JE").says("the grader jury/grader.py does not");
    desk.jury("stress right.py --cases 5").exits(3).says("does not compile");
    desk.jury("verify").exits(3).says("does not compile");
}

#[test]
fn verify_finds_a_grader_that_contestants_cannot_build() {
    let Some(desk) = problem() else { return };
    desk.edit("public/grader.c", "twice(n)", "double_it(n)");
    desk.jury("verify").exits(1).says("the public grader public/grader.c does not compile");
    // The reference finds this header in the problem's folder. A submission would not.
    desk.write("secret.h", "").write("jury/grader.c", format!("#include \"secret.h\"\n{GRADER}"));
    desk.jury("verify").exits(3).says("listed in a grader's `files`");
}

#[test]
fn a_grader_may_include_the_solution() {
    let Some(desk) = problem() else { return };
    desk.edit("jury/grader.c", "twice.h", "twice.c");
    desk.jury("verify --strict").exits(0);
    desk.write("broken.c", "int twice(").jury("judge broken.c").exits(1).says("CE");
}

#[test]
fn a_header_may_be_the_whole_grader() {
    let Some(desk) = problem() else { return };
    desk.write("jury/twice.h", GRADER.replace("#include \"twice.h\"", "int twice(int);"));
    desk.edit("problem.toml", "\"jury/grader.c\", ", "").edit(
        "problem.toml",
        "\"public/grader.c\", ",
        "",
    );
    desk.edit("right.c", "FACTOR", "2").jury("verify --strict").exits(0);
}

#[test]
fn stress_tries_the_constants_of_a_solution_behind_its_grader() {
    let Some(desk) = problem() else { return };
    desk.write("rare.py", "def twice(n): return 0 if n == 777777 else n + n\n");
    desk.write("rare.c", "int twice(int n) { return n == 777777 ? 0 : n + n; }\n");
    for candidate in ["rare.py", "rare.c"] {
        desk.jury(&format!("stress {candidate} --cases 5000")).exits(1).says("777777");
    }
}

#[test]
fn a_mistake_in_a_graders_table_is_named() {
    for (from, to, message) in [
        ("graders.python", "graders.py", "the languages are rust, c, cpp, python"),
        ("[\"jury/grader.py\"]", "[\"jury/grader.c\"]", "grader.c is not a python source"),
        ("[\"jury/grader.py\"]", "[\"jury\"]", "`jury` is not a file"),
        ("\"twice\"", "\"grader\"", "both named `grader`"),
    ] {
        let Some(desk) = problem() else { return };
        desk.edit("problem.toml", from, to).jury("verify").exits(2).says(message);
    }
}

#[test]
fn a_python_grader_that_imports_another_name_gets_a_hint_and_its_crashes_are_not_timed() {
    let Some(desk) = problem() else { return };
    desk.write("jury/grader.py", "import double\n");
    let result = desk.json("verify", 1);
    assert!(result["notices"].to_string().contains("set `solution-name` in [graders.python]"));
    assert_eq!(result["problems"][0]["timing"]["slowest_right"]["solution"], "right.c");
}
