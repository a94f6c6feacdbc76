//! `jury import`, followed by `jury verify`.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use jurykit_problem::{Problem, files};
use serde_json::Value;

use crate::desk::{Desk, checkout};
use crate::sum::{SPIN, c, checker, generator, solution};
use jurykit_testing::has;

const HUGE: &str = "3\n1000000000 1000000000 1000000000\n";
const MANIFEST: &str = "original/problem.toml";

/// What `verify` says of each solution, by its name.
pub type Rows = BTreeMap<String, Value>;

pub fn rows(result: &Value) -> Rows {
    let rows = result["problems"][0]["solutions"].as_array().unwrap().iter();
    rows.map(|row| (row["name"].as_str().unwrap().to_owned(), row.clone())).collect()
}

pub fn column(rows: &Rows, key: &str) -> Vec<String> {
    rows.iter().map(|(name, row)| format!("{name} {}", row[key]).replace('"', "")).collect()
}

#[test]
fn a_kattis_package_with_subtasks_gets_its_declared_verdicts_and_scores() {
    if !has(&["gcc"]) {
        return;
    }
    // Like many, this validator fails unless it is told its group's bound.
    let validator = c(r#"int n, most; long long a;
        if (argc != 2 || sscanf(argv[1], "most=%d", &most) != 1 || scanf("%d", &n) != 1) return 43;
        while (n--) if (scanf("%lld", &a) != 1 || a > most) return 43;
        return 42;"#);
    let output_validator = c(r#"long long output, answer;
        if (scanf("%lld", &output) != 1 || fscanf(fopen(argv[2], "r"), "%lld", &answer) != 1) return 43;
        return output == answer ? 42 : 43;"#);
    let group = |points, most| {
        format!("accept_score: {points}\ngrader_flags: min\ninput_validator_flags: most={most}\n")
    };
    let desk = Desk::new();
    desk.write("in/problem.yaml", "type: scoring\nvalidation: custom\nlicense: cc0\n")
        .write("in/.timelimit", "0.5\n")
        .write(
            "in/data/testdata.yaml",
            "grader_flags: ignore_sample\ninput_validator_flags: most=2\n",
        )
        .write("in/data/sample/1.in", "2\n1 2\n")
        .write("in/data/sample/1.ans", "3\n")
        .write("in/data/secret/a/testdata.yaml", group(30, 9))
        .write("in/data/secret/a/1.in", "1\r\n9\r\n")
        .write("in/data/secret/a/1.ans", "9\r\n")
        .write("in/data/secret/b/testdata.yaml", group(70, 1_000_000_000))
        .write("in/data/secret/b/1.in", HUGE)
        .write("in/data/secret/b/1.ans", "3000000000\n")
        .write("in/input_validators/validate.c", validator)
        .write("in/output_validators/equal/equal.c", output_validator)
        .write("in/submissions/accepted/right.c", solution(""))
        .write("in/submissions/partially_accepted/overflows.c", solution("sum = (int)sum;"))
        .write("in/submissions/time_limit_exceeded/spins.c", solution(SPIN))
        .write("in/submissions/run_time_error/aborts.c", solution("abort();"));

    desk.jury("import in --out sum").exits(0).says("`license`").says("CRLF");
    let rows = rows(&desk.json("verify sum", 0));
    assert_eq!(
        column(&rows, "verdict"),
        ["aborts.c RE", "overflows.c WA", "right.c AC", "spins.c TLE"]
    );
    assert_eq!(rows["overflows.c"]["score"], 30.0);
    assert_eq!(rows["right.c"]["score"], 100.0);
}

#[test]
fn verify_generates_the_tests_that_a_polygon_package_lacks() {
    if !has(&["gcc"]) {
        return;
    }
    let xml = r#"<problem><judging><testset name="tests">
          <time-limit>1000</time-limit><input-path-pattern>tests/%02d</input-path-pattern>
          <tests><test sample="true"/><test cmd="gen 1"/><test cmd="gen 2"/></tests>
        </testset></judging>
        <files><executables><executable><source path="files/gen.c"/></executable></executables></files>
        <assets><checker><source path="files/check.c"/></checker><solutions>
          <solution tag="main"><source path="solutions/right.c"/></solution>
          <solution tag="wrong-answer"><source path="solutions/overflows.c"/></solution>
        </solutions></assets></problem>"#;
    let desk = Desk::new();
    desk.write("in/problem.xml", xml)
        .write("in/tests/01", HUGE)
        .write("in/files/gen.c", generator())
        .write("in/files/check.c", checker("return output != answer;"))
        .write("in/solutions/right.c", solution(""))
        .write("in/solutions/overflows.c", solution("sum = (int)sum;"));

    desk.jury("import in --out sum").exits(0);
    assert!(!desk.path("sum/digests.toml").exists());
    assert_eq!(
        column(&rows(&desk.json("verify sum", 0)), "verdict"),
        ["overflows.c WA", "right.c AC"]
    );
    assert!(desk.read("sum/digests.toml").contains("secret-03"));
}

/// Writes a Polygon package of "add two numbers", with these tests, assets and programs.
fn write_polygon(desk: &Desk, tests: &str, assets: &str, programs: &[(&str, &str)]) {
    let mut sources = String::new();
    for (name, text) in programs {
        desk.write(&format!("in/{name}"), text);
        sources += &format!(r#"<executable><source path="{name}"/></executable>"#);
    }
    let xml = format!(
        r#"<problem><judging><testset name="tests"><time-limit>5000</time-limit>
        <input-path-pattern>tests/%02d</input-path-pattern><tests>{tests}</tests></testset></judging>
        <files><executables>{sources}</executables></files>
        <assets>{assets}<solutions>
          <solution tag="main"><source path="sum.py"/></solution>
          <solution tag="rejected"><source path="first.py"/></solution>
        </solutions></assets></problem>"#
    );
    desk.write("in/problem.xml", xml)
        .write("in/sum.py", "print(sum(map(int, input().split())))")
        .write("in/first.py", "print(input().split()[0])");
}

#[test]
fn pipes_and_generators_of_several_tests_give_polygons_tests() {
    if !has(&["python3"]) {
        return;
    }
    let tests = r#"<test cmd="one 4 | twice"/><test cmd="two" from-file="2"/><test cmd="two" from-file="3"/>"#;
    let generators = [
        ("one.py", "import sys\nprint(sys.argv[1], 1)"),
        ("twice.py", "print(*[2 * int(word) for word in input().split()])"),
        ("two.py", "for name in '23': print(name, 1, file=open(name, 'w'))"),
    ];
    let desk = Desk::new();
    write_polygon(&desk, tests, "", &generators);
    desk.jury("import in --out sum").exits(0);
    desk.jury("gen sum --out made").exits(0);
    let inputs = [1, 2, 3].map(|number| desk.read(&format!("made/secret-0{number}.in")));
    assert_eq!(inputs, ["8 2\n", "2 1\n", "3 1\n"]);

    desk.edit("sum/problem.toml", r#"from-file = "3""#, r#"from-file = "4""#);
    desk.jury("gen sum --out made").exits(3).says("wrote no file `4`");
}

#[test]
fn a_polygon_checkers_points_are_absolute_in_any_language() {
    if !has(&["python3"]) {
        return;
    }
    let checker = "import sys\nprint('points', open(sys.argv[2]).read(), file=sys.stderr)\nexit(7)";
    let tests = r#"<test points="20"/><test points="80"/>"#;
    let assets = r#"<checker><source path="check.py"/></checker>"#;
    let desk = Desk::new();
    write_polygon(&desk, tests, assets, &[("check.py", checker)]);
    desk.write("in/tests/01", "10 10\n").write("in/tests/02", "39 41\n");
    desk.jury("import in --out sum").exits(0);
    let scores = column(&rows(&desk.json("verify sum", 0)), "score");
    assert_eq!(scores, ["first.py 49.0", "sum.py 100.0"]);
}

#[test]
fn a_stock_checker_judges_what_an_interactor_wrote() {
    if !has(&["g++", "python3"]) {
        return;
    }
    let interactor = "import sys\nprint(open(sys.argv[1]).read(), flush=True)\nopen(sys.argv[2], 'w').write(input())";
    let assets =
        r#"<checker name="std::ncmp.cpp"/><interactor><source path="talk.py"/></interactor>"#;
    let desk = Desk::new();
    write_polygon(&desk, "<test/>", assets, &[("talk.py", interactor)]);
    desk.write("in/tests/01", "1 2\n");
    desk.jury("import in --out sum").exits(0);
    let verdicts = column(&rows(&desk.json("verify sum", 0)), "verdict");
    assert_eq!(verdicts, ["first.py WA", "sum.py AC"]);
}

#[test]
fn each_group_is_checked_with_its_own_flags() {
    if !has(&["g++", "python3"]) {
        return;
    }
    // The first flags match standard checkers. The second need the format's own validator.
    for (strict_flags, spaced_score) in
        [("case_sensitive", 100), ("case_sensitive space_change_sensitive float_tolerance 0.1", 40)]
    {
        let desk = Desk::new();
        desk.write("in/problem.yaml", "type: scoring\n")
            .write("in/.timelimit", "5\n")
            .write("in/data/testdata.yaml", "on_reject: continue\n")
            .write("in/submissions/accepted/right.py", "print('Yes 1')")
            .write("in/submissions/other/spaced.py", "print('Yes  1')")
            .write("in/submissions/other/upper.py", "print('YES 1')")
            .write("in/submissions/other/wrong.py", "print('Yes 1.5')");
        for (group, points, flags) in [("a", 40, ""), ("b", 60, strict_flags)] {
            let settings = format!("accept_score: {points}\noutput_validator_flags: {flags}\n");
            desk.write(&format!("in/data/secret/{group}/testdata.yaml"), settings)
                .write(&format!("in/data/secret/{group}/1.in"), "1\n")
                .write(&format!("in/data/secret/{group}/1.ans"), "Yes 1\n");
        }
        desk.jury("import in --out yes").exits(0);
        desk.jury("verify yes").exits(0).omits("duplicate");
        let spaced = format!("spaced.py {spaced_score}.0");
        assert_eq!(
            column(&rows(&desk.json("verify yes", 0)), "score"),
            ["right.py 100.0", &spaced, "upper.py 40.0", "wrong.py 0.0"]
        );
    }
}

#[test]
fn losses_stop_an_import_all_at_once_unless_they_are_allowed() {
    let desk = Desk::new();
    desk.write("in/problem.yaml", "languages: [c]\nlicense: cc0\n")
        .write("in/include/cpp/words.txt", "")
        .write("in/data/secret/1.in", "1\n")
        .write("in/data/secret/1.ans", "1\n");
    let stopped = desk.jury("import in --out new");
    stopped.exits(2).says("languages").says("include/").says("--allow-loss").omits("license");
    assert_eq!(fs::read_dir(&desk.folder).unwrap().count(), 1);

    let result = desk.json("import in --out new --allow-loss", 0);
    let notices = result["notices"].as_array().unwrap();
    let kinds: Vec<&Value> = notices.iter().map(|notice| &notice["kind"]).collect();
    assert_eq!(kinds, ["not-imported"; 3]);
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "left to CI"]
fn thousands_of_packed_tests_need_little_memory() {
    if !has(&["python3"]) {
        return;
    }
    let pack = "import zipfile\n\
        with zipfile.ZipFile('in.zip', 'w', zipfile.ZIP_DEFLATED) as archive:\n  \
          for number in range(18000): archive.writestr(f\"{number // 2}.{['in', 'ans'][number % 2]}\", '1')";
    let script = r#"python3 -c "$1" && ulimit -v 300000 && exec "$0" import in.zip --out new"#;
    let desk = Desk::new();
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_jury"), pack]);
    desk.surround(&mut shell);
    crate::desk::Ran::from(shell.output().unwrap()).exits(0).says("9,000 tests");
}

#[test]
fn what_an_interrupted_import_left_does_not_block_the_next() {
    let desk = Desk::new();
    desk.write("in/1.in", "1\n").write("in/1.out", "1\n");
    desk.write("new/.jury-unfinished-abcdef/problem/tests/1.in", "");
    desk.jury("import in --out new").exits(0);
    assert!(!desk.path("new/.jury-unfinished-abcdef").exists());
}

#[test]
fn a_refused_import_exits_with_2_and_changes_nothing() {
    let desk = Desk::new();
    desk.write("in/1.in", "1\n")
        .write("in/1.out", "1\n")
        .write("mine/notes.txt", "mine")
        .write("cut.zip", "PK");
    desk.jury("import in --out mine").exits(2).says("not an empty folder");
    desk.jury("import cut.zip --out new").exits(2).says("not a whole ZIP");
    desk.jury("import absent --out new").exits(2).says("absent");
    assert_eq!(fs::read_dir(desk.path("mine")).unwrap().count(), 1);
    assert_eq!(fs::read_dir(&desk.folder).unwrap().count(), 3);
}

/// Copies a shipped problem to `original`.
///
/// An unoptimised `jury` takes minutes to pack the largest tests, so it gets a copy without them,
/// and without the solutions that only they defeat. `cargo test --release` keeps everything.
fn copy_shipped(desk: &Desk, name: &str) {
    let shipped = Problem::open(&checkout().join("problems").join(name)).unwrap();
    for folder in ["", "samples", "solutions"] {
        let paths = files::list(&shipped.folder.join(folder)).unwrap();
        for path in paths.iter().filter(|path| path.is_file()) {
            let copy = Path::new("original").join(folder).join(files::name(path));
            desk.write(copy.to_str().unwrap(), fs::read(path).unwrap());
        }
    }
    fs::remove_file(desk.path("original/digests.toml")).unwrap();
    desk.edit(MANIFEST, "../..", checkout().to_str().unwrap());
    if !cfg!(debug_assertions) {
        return;
    }
    let remove = |is_unwanted: &dyn Fn(&str) -> bool| {
        let manifest = desk.read(MANIFEST);
        let lines = manifest.split_inclusive('\n');
        let kept = lines.filter(|line| !line.split(" = ").next().is_some_and(is_unwanted));
        desk.write(MANIFEST, kept.collect::<String>());
    };
    let is_large =
        |name: &str| shipped.digests.tests.get(name).is_some_and(|test| test.bytes > 10_000);
    remove(&|key| is_large(key) || is_large(&format!("{key}-1")));
    let result: Value = serde_json::from_str(&desk.jury("--json verify original").stdout).unwrap();
    for (name, row) in rows(&result) {
        remove(&|key| row["as_expected"] == false && key.ends_with(&format!("/{name}\"")));
    }
}

/// Whether a test is a sample, its input and its answer.
type Test = (bool, Vec<u8>, Vec<u8>);

/// Verifies a problem, and returns its tests in order and its solutions' rows.
fn tests_and_rows(desk: &Desk, problem: &str) -> (Vec<Test>, Rows) {
    let result = desk.json(&format!("verify {problem}"), 0);
    desk.jury(&format!("gen {problem} --out {problem}-tests")).exits(0);
    let tests = result["problems"][0]["tests"].as_array().unwrap();
    let tests = tests.iter().map(|test| {
        let stem = format!("{problem}-tests/{}", test["name"].as_str().unwrap());
        let read = |extension| fs::read(desk.path(&format!("{stem}.{extension}"))).unwrap();
        (test["sample"] == true, read("in"), read("ans"))
    });
    (tests.collect(), rows(&result))
}

fn survives_export_and_import(name: &str) {
    if !has(&["g++", "python3"]) {
        return;
    }
    let desk = Desk::new();
    copy_shipped(&desk, name);
    let (tests_before, rows_before) = tests_and_rows(&desk, "original");
    for format in ["kattis", "icpc", "domjudge", "polygon", "plain"] {
        let exported = desk.jury(&format!("package original --format {format} --out {format}-zip"));
        let zip = exported.exits(0).stdout.lines().find(|line| line.ends_with(".zip")).unwrap();
        desk.jury(&format!("import '{zip}' --out {format}")).exits(0);

        let (tests, rows) = tests_and_rows(&desk, format);
        assert!(tests == tests_before, "{format} changes the tests");
        assert!(rows.values().any(|row| row["verdict"] == "WA"));
        for (name, before) in &rows_before {
            match rows.get(name) {
                Some(after) => {
                    assert_eq!(after["verdict"], before["verdict"], "{name} in {format}")
                }
                None => _ = exported.says(&format!("solution {name} is left out")),
            }
        }
    }
}

#[test]
#[ignore = "slow"]
fn dominoes_survives_export_and_import() {
    survives_export_and_import("dominoes");
}

#[test]
#[ignore = "slow"]
fn radix_sort_survives_export_and_import() {
    survives_export_and_import("radix-sort");
}

#[test]
#[ignore = "slow"]
fn tuple_sort_survives_export_and_import() {
    survives_export_and_import("tuple-sort");
}
