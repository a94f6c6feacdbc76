//! The cache saves work, and never changes a result.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::Value;

use crate::desk::{Desk, Ran};
use crate::sum::{self, busy, checker, solution};
use jurykit_testing::has;

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}

/// For each solution, whether its run on the first test came from the cache.
fn reused(result: &Value) -> Vec<bool> {
    result["problems"][0]["solutions"]
        .as_array()
        .unwrap()
        .iter()
        .map(|row| row["cells"][0]["reused"] == true)
        .collect()
}

#[test]
fn with_nothing_changed_verify_starts_no_program() {
    let Some(desk) = sum::problem().filter(|_| has(&["strace"])) else {
        return;
    };
    desk.edit("problem.toml", "[tests]", "[tests]\nown = { run = \"gen.c {seed}\" }").edit(
        "problem.toml",
        "format = 1",
        "checker = \"check.c\"",
    );
    desk.write("check.c", checker("return output != answer;")).jury("verify").exits(0);
    let mut traced = Command::new("strace");
    desk.surround(traced.args([
        "-f",
        "-e",
        "trace=execve",
        "-o",
        "trace",
        env!("CARGO_BIN_EXE_jury"),
        "verify",
    ]));
    Ran::from(traced.output().unwrap()).exits(0);
    assert_eq!(desk.read("trace").matches("execve(").count(), 1, "{}", desk.read("trace"));
}

#[test]
fn an_edit_runs_again_only_what_depends_on_it() {
    let Some(desk) = sum::problem_on(Desk::with_own_cache()) else {
        return;
    };
    assert_eq!(reused(&desk.json("verify", 0)), [false, false]);
    desk.write("twist.h", "sum = 0;").write("overflows.c", solution("\n#include \"twist.h\"\n"));
    assert_eq!(reused(&desk.json("verify", 0)), [true, false]);
    assert_eq!(reused(&desk.write("twist.h", "").json("verify", 1)), [true, false]);
    desk.write("twist.h", "sum = 0;").json("verify", 0);

    desk.write("check.c", checker("return 0;")).edit(
        "problem.toml",
        "format = 1",
        "checker = \"check.c\"",
    );
    assert_eq!(reused(&desk.json("verify", 1)), [true, true]);
}

#[test]
fn a_new_answer_or_argument_of_the_checker_is_judged_anew() {
    let Some(desk) = sum::problem() else { return };
    desk.write("check.c", checker("return llabs(output - answer) > atoi(argv[4]);"));
    desk.edit("problem.toml", "format = 1", "checker = { source = 'check.c', args = '1' }");
    let judge = "judge more.c --test 1";
    desk.write("more.c", solution("sum++;")).jury(judge).exits(0);
    desk.edit("problem.toml", "args = '1'", "args = '0'").jury(judge).exits(1);
    desk.write("samples/1.ans", "4\n").jury(judge).exits(0);
}

#[test]
fn an_answer_follows_its_input_and_the_header_of_the_reference() {
    let Some(desk) = sum::problem() else { return };
    let answer = || {
        desk.jury("gen --out made --test smallest").exits(0);
        desk.read("made/smallest.ans")
    };
    desk.write("right.c", solution("\n#include \"twist.h\"\n")).write("twist.h", "");
    assert_eq!(answer(), "0\n");
    desk.edit("problem.toml", "n=1 a=min", "n=1 a=5");
    assert_eq!(answer(), "5\n");
    desk.write("twist.h", "sum++;");
    assert_eq!(answer(), "6\n");
}

#[test]
fn another_build_of_jury_reuses_no_verdict() {
    let Some(desk) = sum::problem_on(Desk::with_own_cache()) else { return };
    desk.jury("verify --test 1").exits(0);
    desk.jury("verify --test 1").exits(0).says("Reused");
    // A build is known by the size and the date of its file, so a copy counts as another build.
    let copied = Command::new("cp").arg(env!("CARGO_BIN_EXE_jury")).arg(desk.path("jury")).status();
    assert!(copied.unwrap().success());
    let mut other = Command::new(desk.path("jury"));
    desk.surround(other.args(["verify", "--test", "1"]));
    Ran::from(other.output().unwrap()).exits(0).omits("Reused");
}

#[test]
fn a_verdict_follows_the_time_limit_down_and_up() {
    let Some(desk) = sum::problem() else { return };
    desk.write("steady.c", solution(&busy(0.3)));
    for (limit, code) in [("2s", 0), ("100ms", 1), ("2s", 0)] {
        desk.jury(&format!("judge steady.c --test 1 --time-limit {limit}")).exits(code);
    }
}

#[test]
fn a_damaged_cache_is_made_again() {
    let Some(desk) = sum::problem_on(Desk::with_own_cache()) else {
        return;
    };
    desk.jury("verify").exits(0);
    for path in files_in(&desk.cache()) {
        let bytes = fs::read(&path).unwrap();
        fs::write(&path, &bytes[..bytes.len() / 2]).unwrap();
    }
    desk.jury("verify").exits(0);
    for path in files_in(&desk.cache().join("data")) {
        fs::write(&path, vec![b'7'; fs::read(&path).unwrap().len()]).unwrap();
    }
    desk.write("other.c", solution(";")).jury("judge other.c").exits(0);
}

#[test]
fn killed_and_simultaneous_runs_leave_nothing_wrong_behind() {
    let Some(desk) = sum::problem_on(Desk::with_own_cache()) else {
        return;
    };
    let start =
        || desk.command("verify").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    for pause in [10, 40, 90, 160, 250] {
        let mut child = start();
        std::thread::sleep(Duration::from_millis(pause));
        child.kill().unwrap();
        child.wait().unwrap();
    }
    for child in [start(), start(), start()] {
        Ran::from(child.wait_with_output().unwrap()).exits(0);
    }
}

#[test]
fn the_cache_keeps_under_its_cap_and_clean_empties_it() {
    let Some(desk) = sum::problem_on(Desk::with_own_cache()) else {
        return;
    };
    let size =
        || files_in(&desk.cache()).iter().map(|path| path.metadata().unwrap().len()).sum::<u64>();
    Ran::from(desk.command("verify").env("JURY_CACHE_SIZE", "100KiB").output().unwrap()).exits(0);
    assert!(size() <= 100 << 10);
    desk.jury("verify").exits(0);
    assert!(size() > 100 << 10);
    desk.write("../cache/mine.txt", "mine").jury("clean").exits(0);
    assert_eq!((size(), desk.read("../cache/mine.txt")), (0, "mine".to_owned()));
}
