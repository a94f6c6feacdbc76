//! `new`, `--watch`, and the commands about the tool itself.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::desk::{Desk, Ran};
use crate::sum::{self, solution};
use jurykit_testing::has;

fn a_new_problem_passes_at_once(lang: &str) {
    for flag in ["", "--interactive"] {
        let desk = Desk::new();
        desk.jury(&format!("new fresh --lang {lang} {flag}")).exits(0);
        desk.jury("verify fresh --strict").exits(0);
        desk.jury("stress fresh --cases 50").exits(0);
        desk.jury("package fresh --format kattis").exits(0);
        desk.jury("new fresh").exits(2).says("exists");
    }
}

#[test]
#[ignore = "left to CI"]
fn a_new_rust_problem_passes_at_once() {
    a_new_problem_passes_at_once("rust");
}

#[test]
#[ignore = "left to CI"]
fn a_new_cpp_problem_passes_at_once() {
    if has(&["g++"]) {
        a_new_problem_passes_at_once("cpp");
    }
}

#[test]
#[ignore = "left to CI"]
fn a_new_python_problem_passes_at_once() {
    if has(&["python3"]) {
        a_new_problem_passes_at_once("python");
    }
}

fn new_task_types_pass(lang: &str, commands: &[&str]) {
    for flag in ["--two-pass", "--output-only"] {
        let desk = Desk::new();
        desk.jury(&format!("new . --lang {lang} {flag}")).exits(0);
        for command in commands {
            desk.jury(command).exits(0);
        }
    }
}

#[test]
#[ignore = "left to CI"]
fn new_two_pass_and_output_only_problems_are_verified_at_once() {
    if has(&["python3"]) {
        new_task_types_pass("python", &["verify --strict"]);
    }
}

#[test]
#[ignore = "slow"]
fn new_two_pass_and_output_only_problems_pass_in_cpp_and_rust() {
    if has(&["g++"]) {
        for lang in ["cpp", "rust"] {
            new_task_types_pass(lang, &["verify --strict", "stress --cases 20"]);
        }
    }
}

#[test]
fn watch_runs_again_on_a_save() {
    let Some(desk) = sum::problem() else { return };
    let (reader, writer) = std::io::pipe().unwrap();
    let mut child = desk
        .command("verify --watch")
        .stdout(writer.try_clone().unwrap())
        .stderr(Stdio::from(writer))
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(reader).lines().map(Result::unwrap);
    let mut round = || {
        lines.by_ref().take_while(|line| !line.starts_with("waiting")).collect::<Vec<_>>().join(" ")
    };
    let first = round();
    desk.write("overflows.c", solution(""));
    let second = round();
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(
        !first.contains("no test catches") && second.contains("no test catches"),
        "{first}\n{second}"
    );
}

#[test]
fn doctor_completions_and_the_schema_describe_the_tool() {
    let desk = Desk::new();
    let doctor = desk.json("doctor", 0);
    assert!(
        doctor["languages"]
            .as_array()
            .unwrap()
            .iter()
            .any(|it| it["language"] == "rust" && it["found"].is_string())
    );
    desk.jury("completions bash").exits(0).says("--update-digests");
    let schema: serde_json::Value = serde_json::from_str(&desk.jury("schema").stdout).unwrap();
    assert!(
        schema["properties"]["time-limit"]["description"].is_string()
            && schema["additionalProperties"] == false
    );
}

#[test]
fn json_is_printed_even_for_a_mistake_in_the_arguments() {
    let desk = Desk::new();
    assert_eq!(desk.json("stress --no-such-flag", 2)["format"], 1);
    assert_eq!(desk.json("stress nothing.cpp", 2)["failures"], serde_json::json!([]));
}

#[test]
fn two_problems_are_never_packaged_under_one_name() {
    let desk = Desk::new();
    for name in ["a-b", "ab"] {
        desk.jury(&format!("new {name} --lang rust")).exits(0);
    }
    desk.jury("package --format icpc").exits(2).says("would both be ab.zip");
}

#[test]
fn a_program_that_is_named_as_it_would_be_run_gets_a_hint() {
    let desk = Desk::new();
    desk.write("mine.cpp", "").write("brute.py", "").write("in.txt", "1\n");
    desk.jury("stress mine --ref brute.py --like in.txt").exits(2).says("did you mean mine.cpp?");
    desk.jury("stress mine.cpp --ref 'python3 brute.py' --like in.txt")
        .exits(2)
        .says("did you mean brute.py?");
    desk.jury("run mine.cpp in.txt").exits(2).says("--input FILE");
}

#[test]
fn a_command_that_lacks_a_flag_says_which_to_add() {
    let desk = Desk::new();
    desk.jury("new p --many-answers --lang python").exits(0);
    desk.jury("package p").exits(2).says("--format kattis");
    desk.jury("gen p").exits(2).says("--out DIR").says("--seed N");
    desk.jury("suite").exits(2).says("the problems here are p");

    desk.write("p/input.txt", "").write("one.spec", "line n: 1..9");
    assert_eq!(desk.jury("gen --spec one.spec --set n=7").exits(0).stdout, "7\n");
    let mut diff = desk.command("diff input.txt input.txt");
    let inside = Ran::from(diff.current_dir(desk.path("p")).output().unwrap());
    inside.exits(0).says("not by output.spec");
}
