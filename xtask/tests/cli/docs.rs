//! The commands in the manual run as they are written.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::desk::{Desk, Ran, checkout};
use jurykit_testing::has;

/// A page's fenced blocks: the line before each, its language, and its text.
fn blocks(page: &str) -> Vec<(String, String, String)> {
    let text = fs::read_to_string(checkout().join(page)).unwrap();
    let parts: Vec<&str> = text.split("```").collect();
    let block = |pair: &[&str]| {
        let (language, body) = pair[1].split_once('\n').unwrap();
        (
            pair[0].trim_end().lines().last().unwrap_or_default().to_owned(),
            language.to_owned(),
            body.to_owned(),
        )
    };
    parts.chunks_exact(2).map(block).collect()
}

fn shell(desk: &Desk, script: &str) -> Ran {
    let binaries = Path::new(env!("CARGO_BIN_EXE_jury")).parent().unwrap();
    let mut command = Command::new("bash");
    desk.surround(command.args(["-c", script]));
    command
        .env("PATH", format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap()))
        .output()
        .unwrap()
        .into()
}

#[test]
#[ignore = "left to CI"]
fn the_tutorial_leads_to_a_package() {
    if !has(&["python3"]) {
        return;
    }
    let mut script = "set -e\n".to_owned();
    for (before, language, body) in blocks("docs/tutorial.md") {
        script += &match language.as_str() {
            "sh" => body,
            _ => format!("cat >{} <<'END'\n{body}END\n", before.rsplit('`').nth(1).unwrap()),
        };
    }
    let desk = Desk::new();
    shell(&desk, &script).exits(0);
    assert!(desk.path("diameter/dist/diameter.zip").exists());
}

/// A desk with the files that the manual's examples name.
fn readers_desk() -> Desk {
    let desk = Desk::new();
    let dominoes = checkout().join("problems/dominoes");
    let copy = |name: &str| fs::read_to_string(dominoes.join(name)).unwrap();
    std::os::unix::fs::symlink(&dominoes, desk.path("dominoes")).unwrap();
    let echo = "#include <cstdio>\nint main() { scanf(\"%*d %*d \"); for (int c; (c = getchar()) > 0;) putchar(c); }";
    desk.write("mine.cpp", echo).write("submissions/mine.cpp", echo);
    desk.write("brute.py", copy("solutions/snake.py"))
        .write("input.spec", copy("input.spec"))
        .write("gen.py", "print('2 1\\n01\\n01')");
    for name in ["input.txt", "big.txt", "sample.txt"] {
        desk.write(name, "2 1\n01\n01\n");
    }
    desk.write("answer.txt", "01\n10\n").write("output.txt", "01\n01\n");
    desk
}

#[test]
#[ignore = "slow"]
fn the_commands_of_the_reference_pages_run() {
    if !has(&["g++", "python3"]) {
        return;
    }
    let desk = readers_desk();
    let blocks = ["stress", "infer", "judging", "problems", "audit"]
        .into_iter()
        .flat_map(|page| blocks(&format!("docs/{page}.md")));
    let scripts: String =
        blocks.filter(|(_, _, body)| body.starts_with("jury ")).map(|(_, _, body)| body).collect();
    assert!(scripts.lines().count() > 10);
    for line in scripts.lines() {
        let ran = shell(&desk, line);
        assert!(matches!(ran.code, Some(0 | 1)), "{line}\n{}", ran.stderr);
    }
}

#[test]
#[ignore = "slow"]
fn the_recipe_for_gnu_parallel_merges_its_shards() {
    if !has(&["g++", "parallel"]) {
        return;
    }
    let (_, _, recipe) = blocks("docs/stress.md")
        .into_iter()
        .find(|(_, _, body)| body.starts_with("parallel"))
        .unwrap();
    shell(&readers_desk(), &recipe).exits(1).says("too heavy").omits("missing");
}
