//! `diff`, and output at a terminal's edges.

use std::process::Stdio;

use crate::desk::{Desk, Ran};

#[test]
fn the_verdict_is_the_checkers() {
    let desk = Desk::new();
    desk.write("answer", "1.5 YES\n")
        .write("spaced", "1.5\nYES")
        .write("lower", "1.5 yes\n")
        .write("near", "1.5000001 YES\n");
    let cases = [
        ("spaced", "", 0),
        ("spaced", "--checker lines", 1),
        ("lower", "", 1),
        ("lower", "--checker ignore-case", 0),
        ("near", "--checker wcmp", 1),
        ("near", "--checker floats:1e-6", 0),
    ];
    for (output, flags, code) in cases {
        desk.jury(&format!("diff answer {output} {flags}")).exits(code);
    }
    desk.jury("diff answer lower").says("case");
    desk.jury("diff answer lower --checker token").exits(2).says("tokens");
    assert!(desk.json("diff answer missing", 2)["error"].as_str().unwrap().contains("missing"));
}

#[test]
fn output_is_read_as_its_author_meant() {
    let desk = Desk::new();
    let utf16: Vec<u8> =
        "\u{feff}да 1\r\n2\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    desk.write("answer", "да 1\n2\n")
        .write("utf16", utf16)
        .write("marked", "\u{feff}да 1\r\n2\r\n");
    for output in ["utf16", "marked"] {
        desk.jury(&format!("diff answer {output} --checker exact")).exits(0);
    }
}

#[test]
fn a_mismatch_deep_in_one_line_is_shown_briefly_at_any_width() {
    let desk = Desk::new();
    let line = |word| format!("{}{word} {}\n", "7 ".repeat(89_999), "7 ".repeat(10_000));
    desk.write("answer", line("right")).write("output", line("wrong"));
    let ran = desk.jury("diff answer output");
    assert!(ran.exits(1).says("wrong").omits("\x1b").stdout.len() < 2000);
    Ran::from(desk.command("diff answer output").env("COLUMNS", "10").output().unwrap()).exits(1);
}

#[test]
fn a_difference_of_ten_megabytes_is_short_and_says_how_much_is_hidden() {
    let desk = Desk::new();
    let lines = |digit: &str| format!("{}\n", digit.repeat(99)).repeat(100_000);
    desk.write("answer", lines("1")).write("output", lines("2"));
    assert!(desk.jury("diff answer output").exits(1).says("more lines").stdout.len() < 4000);
}

#[test]
fn a_reader_that_leaves_early_causes_no_panic() {
    let desk = Desk::new();
    desk.write("big.spec", "line a[500000]: 1..9\n");
    let mut child = desk
        .command("gen --spec big.spec --seed 1")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    assert_eq!(Ran::from(child.wait_with_output().unwrap()).exits(0).stderr, "");
}

#[test]
fn any_optimal_domino_arrangement_is_right_and_a_wrong_one_is_explained() {
    let desk = Desk::new();
    desk.write("in", "2 1\n01\n01\n")
        .write("one", "10\n01\n")
        .write("other", "01\n10\n")
        .write("heavy", "01\n01\n");
    for output in ["one", "other"] {
        desk.jury(&format!("diff @/problems/dominoes {output} --input in")).exits(0);
    }
    desk.jury("diff @/problems/dominoes heavy --input in").exits(1).says("column 2");
    desk.jury("diff @/problems/dominoes heavy --test example-2").exits(1);
}

#[test]
fn output_that_cannot_be_written_is_an_error() {
    let desk = Desk::new();
    let Ok(full) = std::fs::File::options().write(true).open("/dev/full") else {
        return jurykit_testing::skip("there is no /dev/full");
    };
    Ran::from(desk.command("schema").stdout(full).output().unwrap()).exits(2).says("cannot write");
}
