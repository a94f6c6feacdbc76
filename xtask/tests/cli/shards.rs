//! `--shard` and `report`.

use crate::desk::Desk;
use crate::judge::verdicts;
use crate::sum::{self, solution};

fn run_shards(desk: &Desk, line: &str) {
    for index in 1..=3 {
        desk.write(
            &format!("{index}.json"),
            desk.jury(&format!("{line} --shard {index}/3 --json")).stdout,
        );
    }
}

#[test]
fn shards_together_run_each_case_once() {
    let Some(desk) = sum::problem() else { return };
    run_shards(&desk, "stress right.c --cases 100");
    assert_eq!(desk.json("report 3.json 1.json 2.json", 0)["cases"], 100);
    desk.jury("report 1.json 3.json").exits(1).says("2/3");
    desk.write("2.json", desk.jury("stress overflows.c --cases 2 --shard 2/3 --json").stdout);
    desk.jury("report 1.json 2.json 3.json").exits(2).says("different candidates");
    desk.jury("stress right.c --shard 0/3").exits(2);
}

#[test]
fn merged_shards_give_the_find_of_a_whole_run_on_another_machine() {
    let Some(desk) = sum::problem() else { return };
    desk.write("rare.c", solution("if (sum % 31 == 17) sum = 0;"));
    let whole = desk.json("stress rare.c --seed 5 --cases 900", 1);
    run_shards(&desk, "stress rare.c --seed 5 --cases 900");
    std::fs::remove_dir_all(desk.path("finds")).unwrap();
    let merged = desk.json("report 1.json 2.json 3.json --html page.html", 1);
    for key in ["case", "input_text"] {
        assert_eq!(merged["failures"][0][key], whole["failures"][0][key]);
    }
    assert_eq!(merged["failures"].as_array().unwrap().len(), 1);
}

#[test]
fn judge_splits_by_submission() {
    let Some(desk) = sum::problem() else { return };
    for (number, twist) in ["", "sum++;", "abort();", ""].iter().enumerate() {
        desk.write(&format!("in/{number}.c"), solution(twist));
    }
    run_shards(&desk, "judge in");
    assert_eq!(verdicts(&desk.json("report 2.json 3.json 1.json", 1)), ["AC", "WA", "RE", "AC"]);
    desk.write("2.json", "{\"format\": 1").jury("report 1.json 2.json").exits(2).says("2.json");
}
