//! Output-only problems, on the template of `jury new --output-only`.

use std::io::{Cursor, Write};
use std::os::unix::fs::symlink;

use jurykit_testing::has;
use serde_json::json;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::desk::Desk;

const BEST_PAIRS: &str = "3\n1 2 3 3 2 1\n";
const BEST_HALVES: &str = "2\n1 1 2 2\n";

fn problem() -> Option<Desk> {
    let desk = Desk::new();
    desk.jury("new . --output-only --lang python").exits(0);
    has(&["python3"]).then_some(desk)
}

fn zipped(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn each_folder_or_zip_of_a_class_is_one_submission_with_its_own_score() {
    let Some(desk) = problem() else { return };
    desk.write("class/ann/halves.out", format!("\u{feff}{}", BEST_HALVES.replace('\n', "\r\n")))
        .write("class/ann/notes.txt", "")
        .write(
            "class/bob.zip",
            zipped(&[("out/output_001.txt", BEST_PAIRS), ("out/.DS_Store", "")]),
        )
        .write("class/cat/sent/pairs.ans", "6\n1 2 3 4 5 6\n")
        .write("class/dan.zip", "not an archive");
    let document = desk.json("judge class", 1);
    let results = document["results"].as_array().unwrap();
    let scores: Vec<_> = results.iter().map(|result| result["score"].as_f64().unwrap()).collect();
    assert_eq!(scores, [20.0, 20.0, 10.0, 0.0]);
    assert_eq!(results[0]["message"], "there is no output for this test, such as pairs.out");
    // The sample is in no group, so its output is not asked for.
    assert_eq!(results[0]["cells"][0], json!(null));

    let ran = desk.jury("judge class");
    ran.says("notes.txt (it names no test)").says("cannot read class/dan.zip").omits("DS_Store");
    ran.says("class/ann has no output for pairs, smallest, medium, largest");
}

#[test]
fn a_changed_output_is_judged_anew_and_a_link_or_a_flood_is_not_read() {
    let Some(desk) = problem() else { return };
    let score = || desk.json("judge sent", 1)["results"][0]["score"].clone();
    desk.write("sent/halves.out", "4\n1 2 3 4\n");
    assert_eq!(score(), 10.0);
    desk.write("sent/halves.out", BEST_HALVES);
    symlink(desk.path("solutions/by-hand/pairs.out"), desk.path("sent/pairs.out")).unwrap();
    assert_eq!(score(), 20.0);

    desk.edit("problem.toml", "format = 1", "output-limit = '64KiB'");
    desk.write("flood.zip", zipped(&[("pairs.out", &" ".repeat(1 << 20))]));
    desk.jury("judge flood.zip").exits(1).says("OLE");
}

#[test]
fn a_reference_may_be_outputs_that_are_made_once_the_inputs_are_known() {
    let Some(desk) = problem() else { return };
    desk.jury("gen --out made").exits(0);
    desk.write("best/pairs.out", BEST_PAIRS).write("best/halves.out", BEST_HALVES);
    desk.edit("problem.toml", "\"solutions/right.py\"", "\"best\"");
    desk.jury("verify").exits(3).says("best has no output for test smallest");
    desk.jury("gen --out inputs").exits(0);
    assert!(desk.path("inputs/medium.in").exists() && !desk.path("inputs/medium.ans").exists());

    for test in ["smallest", "medium", "largest"] {
        desk.write(&format!("best/{test}.out"), desk.read(&format!("made/{test}.ans")));
    }
    assert_eq!(desk.json("verify", 0)["problems"][0]["solutions"][0]["score"], 100.0);
    for command in ["stress solutions/right.py", "suite"] {
        desk.jury(command).exits(2).says("answer no new input");
    }
}

#[test]
fn the_reference_may_score_in_part_but_no_other_solution_that_is_expected_to_pass() {
    let desk = Desk::new();
    let manifest = "format = 1\noutput-only = true\nreference = 'best'\n\
                    checker = { source = 'check.py', protocol = 'cms' }\n\
                    [tests]\na = { file = 'a.in' }\n[groups]\nall = { points = 100 }\n";
    desk.write("problem.toml", manifest).write("a.in", "1\n").write("best/a.out", "0.75\n");
    desk.write("check.py", "import sys\nprint(open(sys.argv[3]).read().strip())\n");
    if !has(&["python3"]) {
        return;
    }
    assert_eq!(desk.json("verify", 0)["problems"][0]["solutions"][0]["score"], 75.0);
    desk.jury("judge best").exits(1);
    desk.write("other/a.out", "0.75\n");
    desk.write("problem.toml", format!("{manifest}[solutions]\nother = 'AC'\n"));
    desk.jury("verify").exits(1).says("other should be AC");
}

#[test]
fn one_output_is_a_submission_that_lacks_the_others() {
    let Some(desk) = problem() else { return };
    desk.write("pairs.out", BEST_PAIRS).write("halves.out", BEST_HALVES);
    assert_eq!(desk.json("judge pairs.out", 1)["results"][0]["score"], 20.0);
    desk.jury("judge pairs.out --test pairs").exits(0);
}

#[test]
fn outputs_are_never_taken_for_a_program() {
    let Some(desk) = problem() else { return };
    for command in ["run solutions/by-hand", "stress solutions/by-hand"] {
        desk.jury(command).exits(2).says("this command needs a program");
    }
}

#[test]
fn a_program_that_makes_outputs_has_the_jurys_time() {
    let Some(desk) = problem() else { return };
    desk.edit("problem.toml", "format = 1", "time-limit = '1ms'\njury-time-limit = '20s'");
    assert_eq!(desk.json("verify", 0)["problems"][0]["solutions"][0]["time_limit_ms"], 20_000);
}

#[test]
fn reports_show_no_limits_and_no_times() {
    let Some(desk) = problem() else { return };
    for command in ["verify", "judge solutions/by-hand"] {
        let ran = desk.jury(&format!("{command} --html page.html"));
        ran.says("6 tests, output only").omits(" ms").omits("iB").omits("slowest");
        let page = desk.read("page.html");
        assert!(page.contains("output only") && !page.contains("each run, against the limit"));
    }
}
