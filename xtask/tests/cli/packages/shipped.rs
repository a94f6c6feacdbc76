//! The three shipped problems in every format: a right solution is accepted and a wrong one is not.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::Command;
use std::sync::Mutex;

use super::protocols::{Judge, STOOD_IN_FOR, compile};
use super::{Package, consumers, has_basics};
use crate::desk::checkout;

/// Each problem, with a right and a wrong solution in C++.
const PROBLEMS: [[&str; 3]; 3] = [
    ["dominoes", "lightest-column.cpp", "short-buffer.cpp"],
    ["radix-sort", "files.cpp", "unstable.cpp"],
    ["tuple-sort", "packed.cpp", "compares-prefix.cpp"],
];

fn folder(problem: &str) -> PathBuf {
    checkout().join("problems").join(problem)
}

/// One at a time, so that only the first pays for verifying the problem.
fn export(problem: &str, format: &'static str) -> Package {
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock();
    Package::export(&folder(problem), format)
}

fn are_judged_by_the_tool_for(format: &'static str) {
    if consumers::are_installed() {
        for [problem, right, wrong] in PROBLEMS {
            export(problem, format).assert_judged_by_its_tool(right, wrong);
        }
    }
}

#[test]
#[ignore = "slow"]
fn problemtools_judges_them_as_we_do() {
    are_judged_by_the_tool_for("kattis");
}

#[test]
#[ignore = "slow"]
fn bapctools_judges_them_as_we_do() {
    are_judged_by_the_tool_for("icpc");
}

#[test]
#[ignore = "slow"]
fn problemtools_judges_them_as_we_do_after_p2d() {
    are_judged_by_the_tool_for("polygon");
}

#[test]
#[ignore = "slow"]
fn dmoj_judges_them_as_we_do() {
    are_judged_by_the_tool_for("dmoj");
}

#[test]
#[ignore = "slow"]
fn the_other_judges_protocols_give_our_verdicts() {
    if !has_basics() {
        return;
    }
    let scratch = tempfile::tempdir().unwrap();
    for [problem, right, wrong] in PROBLEMS {
        let build = |name| {
            compile(
                &folder(problem).join("solutions").join(name),
                &scratch.path().join(name),
                "c++17",
            )
        };
        let right = build(right);
        let wrong = build(wrong);
        for format in STOOD_IN_FOR {
            let judge = Judge::install(export(problem, format));
            assert!(judge.accepts(&right) && !judge.accepts(&wrong), "{problem} for {format}");
            let differs = |[input, answer]: &[PathBuf; 2]| {
                let output =
                    Command::new(&right).stdin(File::open(input).unwrap()).output().unwrap();
                output.stdout != fs::read(answer).unwrap()
            };
            // Otherwise a plain comparison would pass for the domino checker.
            assert!(problem != "dominoes" || judge.tests.iter().any(differs));
        }
    }
}
