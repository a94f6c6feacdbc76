//! `problem.toml`, `contest.toml` and `input.spec`, as people write and save them.

use crate::desk::Desk;
use crate::sum;

#[test]
fn a_mistake_is_named_with_its_place() {
    let desk = Desk::new();
    desk.write("input.spec", sum::SPEC).write("a.c", "");
    let mistakes = [
        ("format = 1\ntime_limt = \"1s\"", "problem.toml:2:1", "did you mean `time-limit`"),
        ("time-limit = \"2 parsecs\"", ":1:14", "such as `2s`"),
        ("time-limit = 2", ":1:14", "string"),
        ("format = 2\nnovelty = 1", ":1:10", "newer"),
        ("", "problem.toml", "empty"),
        ("reference = \"b.c\"", ":1:13", "does not exist"),
        ("checker = \"tokns\"", ":1:11", "tokens"),
        ("[solutions]\n\"a.c\" = { onyl = \"n < 3\" }", ":2:11", "did you mean `only`"),
        ("[solutions]\n\"a.c\" = \"WRONG\"", ":2:9", "not a verdict"),
        ("[tests]\nt = { set = \"n=1 b=2\" }", ":2:18", "`b`"),
        ("[tests]\nt = { set = \"n=1\", run = \"a.c\" }", ":2:5", "exactly one"),
        ("[tests]\nt = { run = \"a.c\", count = 3 }", ":2:28", "{seed}"),
        ("[tests]\nt = { set = \"n=1\", count = 99999999 }", ":2:28", "10000"),
        ("[tests]\na = { set = \"n=1\" }\nA = { set = \"n=2\" }", ":3:5", "two tests"),
        ("[tests]\ncon = { set = \"n=1\" }", ":2:7", "Windows"),
        ("[tests]\n\"../x\" = { set = \"n=1\" }", ":2:10", "cannot be a name"),
        ("[groups]\na = { depends = [\"b\"] }\nb = {}", ":2:17", "no earlier group"),
        ("[languages.c]\ncolour = 1", "problem.toml", "colour"),
    ];
    for (manifest, place, what) in mistakes {
        desk.write("problem.toml", manifest).jury("verify").exits(2).says(place).says(what);
    }
    desk.write("problem.toml", "format = 1").write("input.spec", "line n: 1..5\nline a[k]: 1..5\n");
    desk.jury("verify").exits(2).says("input.spec:2:8");
}

#[test]
fn files_saved_by_other_editors_give_the_same_tests() {
    let Some(desk) = sum::problem() else { return };
    desk.jury("verify").exits(0);
    let windows = |text: &str| format!("\u{feff}\r\n{}\r\n\r\n", text.replace('\n', "\r\n"));
    let utf16 =
        |text: &str| windows(text).encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    desk.write("digests.toml", windows(&desk.read("digests.toml")))
        .write("samples/.1.in.swp", "")
        .write("samples/1.in~", "");
    desk.write("problem.toml", windows(sum::MANIFEST))
        .write("input.spec", utf16(sum::SPEC))
        .jury("verify --strict")
        .exits(0);
    desk.write("problem.toml", utf16(sum::MANIFEST))
        .write("input.spec", windows(sum::SPEC))
        .jury("verify --strict")
        .exits(0);
    desk.write("problem.toml", b"name = \"\xd1\xf3\xec\xec\xe0\"")
        .jury("verify")
        .exits(2)
        .says("UTF-8");
}

#[test]
fn a_broken_link_is_named() {
    let Some(desk) = sum::problem() else { return };
    std::os::unix::fs::symlink("nowhere", desk.path("samples/2.in")).unwrap();
    desk.jury("verify").exits(2).says("samples/2.in");
}

#[test]
fn a_contest_gives_defaults_and_one_broken_problem_does_not_stop_the_rest() {
    let desk = Desk::new();
    for name in ["a", "b"] {
        desk.jury(&format!("new {name} --lang rust")).exits(0);
    }
    desk.edit("a/problem.toml", "time-limit = \"1s\"\n", "")
        .write("contest.toml", "time-limit = \"3s\"\n")
        .write("c/problem.toml", "oops");
    let result = desk.json("verify --test 1", 2);
    assert_eq!(
        (&result["problems"][0]["time_limit_ms"], &result["problems"][1]["time_limit_ms"]),
        (&3000.into(), &1000.into())
    );
    desk.jury("verify d").exits(2).says("a, b, c");
    desk.write("contest.toml", "reference = \"x\"")
        .jury("verify a")
        .exits(2)
        .says("contest.toml:1");
}
