//! `judge` and `run`.

use serde_json::Value;

use crate::desk::Desk;
use crate::sum::{self, SPIN, busy, c, checker, solution};
use jurykit_testing::has;

pub fn verdicts(result: &Value) -> Vec<&str> {
    result["results"]
        .as_array()
        .unwrap()
        .iter()
        .map(|row| row["verdict"].as_str().unwrap_or("none"))
        .collect()
}

#[test]
fn every_submission_in_a_folder_gets_its_own_verdict() {
    let Some(desk) = sum::problem() else { return };
    let twists = [
        "",
        "sum++;",
        SPIN,
        "sleep(60);",
        "return 10;",
        "for (;;) printf(\"%9999d\", n);",
        "syntax error",
    ];
    for (number, twist) in (7..).zip(twists) {
        desk.write(&format!("class/{number}.c"), solution(twist));
    }
    desk.write("class/=more/a.c", solution(""))
        .write("class/.DS_Store", "")
        .write("class/notes.txt", "");
    let result = desk.json("judge class --time-limit 200ms --csv marks.csv", 1);
    assert_eq!(verdicts(&result), ["AC", "WA", "TLE", "TLE", "RE", "OLE", "CE", "AC"]);
    assert!(
        result["results"][0]["memory_kib"].as_u64() < Some(10_000)
            && result["results"][0]["time_ms"].is_u64()
    );
    let marks = desk.read("marks.csv");
    assert!(marks.lines().count() == 10 && marks.contains("class/notes.txt,skipped"), "{marks}");
    for path in ["right.c", "class"] {
        let ran = desk.jury(&format!("judge class/7.c --csv {path}"));
        ran.exits(2).says("does not look like a report").omits("AC");
    }
    assert_eq!(desk.read("right.c"), solution(""));
}

#[test]
fn each_submission_is_found_once_and_under_its_own_name() {
    let Some(desk) = sum::problem() else { return };
    desk.write("class/bob/a.c", solution("")).write("class/1/2/3/4/5/6/7/8/9/a.c", "");
    std::os::unix::fs::symlink("bob", desk.path("class/all-latest")).unwrap();
    let result = desk.json("judge class class/bob/a.c", 0);
    assert_eq!(verdicts(&result), ["AC"]);
    assert_eq!(result["results"][0]["source"], "class/bob/a.c");
    assert_eq!(result["ignored"][0]["reason"], "it is over 8 folders deep");
}

#[test]
fn the_list_says_why_a_submission_crashed_or_did_not_build() {
    let Some(desk) = sum::problem().filter(|_| has(&["python3", "javac"])) else { return };
    desk.write("class/old.py", "print 'x'").write("class/zero.py", "1 / 0");
    desk.write("class/empty.c", "").write("class/Empty.java", "");
    assert_eq!(verdicts(&desk.json("judge class --csv marks.csv", 1)), ["CE", "CE", "CE", "RE"]);
    let marks = desk.read("marks.csv");
    for reason in ["SyntaxError", "ZeroDivisionError", "undefined reference", "no class has"] {
        assert!(marks.contains(reason), "{marks}");
    }
    desk.jury("judge class/zero.py").exits(1).says(r#"File "zero.py", line 1"#);
}

#[test]
fn one_submission_is_shown_in_full_and_harmlessly() {
    let Some(desk) = sum::problem() else { return };
    desk.write(
        "crash.c",
        solution(r#"fputs("oops \033[2J\xff", stderr); *(volatile int *)0 = 0;"#),
    );
    desk.jury("judge crash.c").exits(1).says("SIGSEGV").says("oops").omits("\x1b");
    desk.write("error.c", b"#error one\xfftwo\n");
    desk.jury("judge error.c").exits(1).says("CE").says(r"one\xfftwo");
    desk.jury("judge overflows.c").exits(1).says("WA");
    desk.write("odd.xyz", "")
        .jury("judge odd.xyz right.c")
        .exits(2)
        .says("no known language")
        .says("AC");
}

#[test]
fn input_and_output_files_serve_only_where_the_problem_allows_them() {
    let Some(desk) = sum::problem() else { return };
    let reopened =
        |calls: &str| solution("").replace("static long", &format!("{calls} static long"));
    desk.write("in/1.c", reopened(r#"freopen("input.txt", "r", stdin);"#));
    desk.write(
        "in/2.c",
        reopened(r#"freopen("input.txt", "r", stdin); freopen("output.txt", "w", stdout);"#),
    );
    desk.write(
        "in/3.c",
        reopened("\n#ifndef ONLINE_JUDGE\nfreopen(\"mine.txt\", \"r\", stdin);\n#endif\n"),
    );
    assert_eq!(verdicts(&desk.json("judge in", 1)), ["RE", "RE", "AC"]);
    desk.edit(
        "problem.toml",
        "format = 1",
        "input-file = \"input.txt\"\noutput-file = \"output.txt\"",
    );
    desk.json("judge in", 0);
}

#[test]
fn a_submission_can_neither_read_nor_include_an_answer() {
    let Some(desk) = sum::problem() else { return };
    let answer = desk.path("samples/1.ans").display().to_string();
    desk.write(
        "reads.c",
        c(&format!(r#"FILE *f = fopen("{answer}", "r"); putchar(f ? getc(f) : '0');"#)),
    );
    desk.write("includes.c", c(&format!("printf(\"%d\",\n#include \"{answer}\"\n);")));
    assert_eq!(verdicts(&desk.json("judge reads.c includes.c --test 1", 1)), ["WA", "CE"]);
    desk.json("judge reads.c --test 1 --no-sandbox", 0);
}

#[test]
fn a_checker_that_crashes_on_one_submission_does_not_stop_the_rest() {
    let Some(desk) = sum::problem() else { return };
    desk.write("check.c", checker("if (output < 0) abort(); return output != answer;"))
        .write("negative.c", solution("sum = -5;"));
    desk.edit("problem.toml", "format = 1", "checker = \"check.c\"");
    assert_eq!(verdicts(&desk.json("judge negative.c right.c", 3)), ["JE", "AC"]);
}

#[test]
fn a_language_can_have_more_time() {
    let Some(desk) = sum::problem() else { return };
    desk.write("steady.c", solution(&busy(0.25)))
        .jury("judge steady.c --test 1 --time-limit 200ms")
        .exits(1)
        .says("TLE");
    desk.write(".config/jurykit/languages.toml", "[c]\ntime-multiplier = 3\n");
    desk.jury("judge steady.c --test 1 --time-limit 200ms").exits(0);
}

#[test]
fn run_shows_the_output_and_how_the_program_ended() {
    let desk = Desk::new();
    desk.write(
        "echo.rs",
        "fn main() { print!(\"{}\", std::io::read_to_string(std::io::stdin()).unwrap()); }",
    )
    .write("in.txt", "hello\n");
    assert_eq!(desk.jury("run echo.rs --input in.txt").exits(0).stdout, "hello\n");
    assert_eq!(desk.json("run echo.rs --input in.txt", 0)["output"]["text"], "hello\n");
    desk.write("in.txt", b"\xff")
        .jury("run echo.rs --input in.txt")
        .exits(1)
        .says("RE")
        .says("panicked");
}

#[test]
fn java_and_python_submissions_are_taken_as_contestants_write_them() {
    let Some(desk) = sum::problem().filter(|_| has(&["javac", "python3"])) else {
        return;
    };
    desk.write("in/a b.py", "\u{feff}input()\r\nprint(sum(map(int, input().split())), end=' ')");
    let java = "package my.task;\r\npublic class Solver { public static void main(String[] x) { \
                var in = new java.util.Scanner(System.in); System.out.print(in.nextInt() * 0 + in.nextLong() + in.nextLong()); } }";
    desk.write("in/17.java", java).json("judge in --test 1", 0);
}

#[test]
fn no_link_leads_out_of_the_submissions_folder() {
    let Some(desk) = sum::problem() else { return };
    desk.write("sent/own.c", solution("sum++;")).write("private/notes.c", "a secret");
    for (link, target) in [("copy.c", "../right.c"), ("more", "../private"), ("alias.c", "own.c")] {
        std::os::unix::fs::symlink(target, desk.path("sent").join(link)).unwrap();
    }
    for paths in ["sent", "sent/alias.c sent/copy.c sent/more sent/own.c"] {
        let result = desk.json(&format!("judge {paths}"), 1);
        let column = |list: &str, key: &str| -> Vec<_> {
            result[list].as_array().unwrap().iter().map(|item| item[key].clone()).collect()
        };
        assert_eq!(column("results", "source"), ["sent/alias.c", "sent/own.c"]);
        assert_eq!(column("ignored", "path"), ["sent/copy.c", "sent/more"]);
    }
    desk.write("sent/ann/notes.c", solution("sum++;"));
    for paths in ["sent/ann/ sent/more/", "sent/ann/notes.c sent/more/notes.c"] {
        let result = desk.json(&format!("judge {paths}"), 1);
        assert_eq!(result["results"].as_array().unwrap().len(), 1, "{paths}");
        assert_eq!(result["results"][0]["source"], "sent/ann/notes.c");
    }
}

#[test]
fn names_in_another_encoding_stay_apart_and_many_files_break_their_own_limit() {
    use std::os::unix::ffi::OsStrExt;

    let Some(desk) = sum::problem() else { return };
    let litter = r#"char name[9]; for (int i = 0; i < 1500; i++) sprintf(name, "%d", i), fclose(fopen(name, "w"));"#;
    desk.write("sent/litter.c", solution(litter));
    for name in [b"\xc0.c", b"\xc1.c"] {
        std::fs::write(desk.path("sent").join(std::ffi::OsStr::from_bytes(name)), solution(""))
            .unwrap();
    }
    desk.jury("judge sent --csv marks.csv").exits(1);
    for text in [r"sent/\xc0.c", r"sent/\xc1.c"] {
        assert!(desk.read("marks.csv").contains(text), "{text}");
    }
    desk.jury("judge sent/litter.c").exits(1).says("more than 1000 files");
}
