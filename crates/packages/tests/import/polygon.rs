use super::*;

const GENERATOR: &str = r#"<files><resources><file path="files/testlib.h"/></resources>
    <executables><executable><source path="files/gen.cpp"/></executable></executables></files>"#;

#[test]
fn a_full_package_keeps_its_files_and_notes_the_commands() {
    let assets = r#"<assets>
        <checker name="std::rcmp6.cpp"><source path="files/check.cpp"/><copy path="check.cpp"/></checker>
        <validators><validator><source path="files/v.cpp"/><testset>
          <input-path-pattern>files/tests/%02d</input-path-pattern><tests><test verdict="invalid"/></tests>
        </testset></validator></validators>
        <solutions>
          <solution tag="time-limit-exceeded-or-accepted"><source path="solutions/slow.py"/></solution>
          <solution tag="main"><source path="solutions/ok.cpp"/></solution>
          <solution tag="accepted"><source path="solutions/old.py" type="python.2"/></solution>
          <solution tag="rejected"><source path="solutions/gone.cpp"/></solution>
        </solutions></assets>"#;
    let empty = [
        "files/testlib.h",
        "files/gen.cpp",
        "files/check.cpp",
        "check.cpp",
        "files/v.cpp",
        "files/tests/01",
        "solutions/slow.py",
        "solutions/ok.cpp",
        "solutions/ok.cpp.desc",
        "solutions/old.py",
        "doall.sh",
    ];
    let files = [
        &empty.map(|path| (path, ""))[..],
        &[("tests/01.a", "2\n"), ("tests/02", "7\n"), ("tests/02.a", "8\n")],
    ]
    .concat();
    let tests = r#"<tests><test sample="true"/><test cmd="gen 7"/></tests>"#;
    let outcome = polygon(tests, &format!("{GENERATOR}{assets}"), &files).import();
    let expected = r#"format = 1
name = { ru = "A & \"B\"" }
time-limit = "1.5s"
memory-limit = "256MiB"
input-file = "sum.in"
checker = "rcmp6"
validator = "jury/v.cpp"
reference = "solutions/ok.cpp"
include = ["jury"]

[generators]
gen = "jury/gen.cpp"

[solutions]
"solutions/slow.py" = "AC or TLE"

[tests]
secret-02 = { file = "tests/secret/02.in" } # gen 7

[checks]
invalid-inputs = ["checks/validator/01"]
"#;
    assert_eq!(outcome.manifest(), expected);
    assert_eq!(outcome.tests(), ["01: 1 > 2", "secret-02: 7 > 8"]);
    outcome.reports("old.py", "not built in");
    outcome.reports("gone.cpp", "lacks it");
    assert!(outcome.imported.dropped.last().unwrap().starts_with("doall.sh: not copied"));
}

#[test]
fn a_standard_package_has_its_tests_generated() {
    let tests = r#"<tests><test/><test cmd="gen.exe  #5 &quot;a b&quot; \d"/>
        <test cmd="gen" from-file="3"/><test cmd="gen 4 | gen 5"/></tests>"#;
    let outcome =
        polygon(tests, &GENERATOR.replace("gen.cpp", "gen.py"), &[("files/gen.py", "")]).import();
    assert_eq!(outcome.tests()[1], r##"secret-02: ["#5", "a b", "\\d"] > ?"##);
    outcome.has_line(r#"secret-03 = { run = "gen", from-file = "3" }"#);
    outcome.has_line(r#"secret-04 = { run = "gen 4", pipe = ["gen 5"] }"#);
}

const CHECKER: &str = r#"<assets><checker><source path="check.py"/></checker></assets>"#;

#[test]
fn a_checkers_points_are_out_of_what_each_test_is_worth() {
    let testset = r#"<tests><test sample="true"/><test points="20"/>
        <test group="a" points="30"/><test group="a"/><test group="b" points="25"/><test group="b" points="25"/></tests>
        <groups><group name="a" points-policy="complete-group"/>
        <group name="b" points-policy="complete-group"/></groups>"#;
    let names = ["tests/02", "tests/03", "tests/04", "tests/05", "tests/06", "check.py"];
    let outcome = polygon(testset, CHECKER, &names.map(|name| (name, "1\n"))).import();
    let full_scores = outcome.overrides(|it| it.full_score.unwrap_or(0.0));
    assert_eq!(full_scores, [0.0, 20.0, 30.0, 30.0, 25.0, 25.0]);
    outcome.has_line(r#"checker = "jury/check.py""#);
}

#[test]
fn points_as_per_cent_are_the_checkers_own_scale() {
    let xml = format!(
        r#"<problem><judging treat-points-from-checker-as-percent="true"><testset>
        <input-path-pattern>%d</input-path-pattern><tests><test points="7"/></tests>
        </testset></judging>{CHECKER}</problem>"#
    );
    let outcome = Bench::folder(&[("problem.xml", &xml), ("1", ""), ("check.py", "")]).import();
    outcome.has_line(
        r#"checker = { source = "jury/check.py", full-score = 100, partial-scores = true }"#,
    );
    assert_eq!(outcome.overrides(|it| it.full_score), [None]);
}

#[test]
fn a_checker_that_asks_for_the_group_is_told() {
    let testset = r#"<tests><test group="a"/></tests>"#;
    let told = |source| {
        let outcome = polygon(testset, CHECKER, &[("check.py", source)]).import();
        outcome.overrides(|it| it.checker_args.join(" "))
    };
    assert_eq!([told("checker.group()"), told("")], [["--group a"], [""]]);
}

#[test]
fn an_interactive_problem_keeps_its_stock_checker_its_example_and_its_attachments() {
    let rest = r#"<files><attachments><file path="files/tool.py"/></attachments></files>
        <assets><checker name="std::ncmp.cpp"/><interactor><source path="i.py"/></interactor></assets>"#;
    let files = [
        ("i.py", ""),
        ("files/tool.py", "tool"),
        ("statements/english/example.01", "5\n\nno\n"),
        ("statements/english/example.01.a", "\n? 1\n"),
    ];
    let outcome = polygon(r#"<tests><test sample="true"/></tests>"#, rest, &files).import();
    outcome.has_line(r#"checker = "jury/check.cpp""#);
    assert_eq!(outcome.read("samples/01.interaction"), "<5\n>? 1\n<no\n");
    assert_eq!(outcome.read("attachments/tool.py"), "tool");
}

#[test]
fn groups_keep_their_points_and_dependencies() {
    let testset = r#"<tests><test sample="true" group="0"/><test group="hard" points="10"/><test group="hard" points="20"/>
        <test group="1" points="5"/><test group="1" points="5"/><test group="1" points="60"/></tests>
        <groups><group name="1" points-policy="each-test"/>
        <group name="hard" points-policy="complete-group"><dependencies><dependency group="1"/></dependencies></group></groups>"#;
    let solutions = r#"<assets><solutions><solution tag="rejected"><source path="a.py"/>
        <extra-tags><extra-tag group="hard" tag="wrong-answer"/></extra-tags></solution></solutions></assets>"#;
    let files = ["tests/02", "tests/03", "tests/04", "tests/05", "tests/06", "a.py"]
        .map(|path| (path, path));
    let outcome = polygon(testset, solutions, &files).import();
    let groups = [
        "0 0 Each 01 []",
        "1-1 10 Each group1-04,group1-05 []",
        "1-2 60 Each group1-06 []",
        "hard 30 All hard-* [1, 2]",
    ];
    assert_eq!(outcome.groups(), groups);
    outcome.has_line(r#"validator-args = "--group 1""#);
    outcome.has_line(r#""solutions/a.py" = { expect = "rejected", groups = { hard = "WA" } }"#);
}

#[test]
fn a_statement_loses_its_frame_and_keeps_its_pictures() {
    let tex = "\\begin{problem}{Sum}{}{}{1 second}{}\nAdd. \\includegraphics{a.png}\n\\InputFile\nTwo numbers.\n\
               \\Example\n\\begin{example}\n\\exmpfile{example.01}{example.01.a}%\n\\end{example}\n\\end{problem}\n";
    let statements = r#"<statements><statement language="english" path="statements/english/problem.tex"/>
        <statement language="english" path="statements/.pdf/english/problem.pdf"/></statements>"#;
    let files = [
        ("statements/english/problem.tex", tex),
        ("statements/english/a.png", "png"),
        ("statements/.pdf/english/problem.pdf", "pdf"),
    ];
    let outcome = polygon(ONE_TEST, statements, &files).import();
    assert_eq!(
        outcome.read("statement.en.tex"),
        "Add. \\includegraphics{a.png}\n\\section*{Input}\nTwo numbers.\n"
    );
    assert_eq!(outcome.read("a.png") + &outcome.read("statement.en.pdf"), "pngpdf");
}

#[test]
fn a_validators_tests_lose_their_crlf_and_must_be_invalid_for_the_whole_problem() {
    let assets = r#"<assets><validators><validator><source path="v.cpp"/><testset>
        <input-path-pattern>files/%d</input-path-pattern>
        <tests><test verdict="invalid"/><test verdict="invalid" testset="pretests"/></tests>
        </testset></validator></validators></assets>"#;
    let files = [("v.cpp", ""), ("files/1", "0\r\n"), ("files/2", "9\r\n")];
    let outcome = polygon(ONE_TEST, assets, &files).import();
    outcome.has_line(r#"invalid-inputs = ["checks/validator/1"]"#);
    assert_eq!(outcome.read("checks/validator/1"), "0\n");
}

#[test]
fn attachments_keep_their_subfolders() {
    let path = "files/attachments/cpp/grader.h";
    let listed = format!(r#"<files><attachments><file path="{path}"/></attachments></files>"#);
    assert_eq!(
        polygon(ONE_TEST, &listed, &[(path, "h")]).import().read("attachments/cpp/grader.h"),
        "h"
    );
}

#[test]
fn a_broken_descriptor_is_refused_with_the_place() {
    let described = |xml: &str| Bench::folder(&[("problem.xml", xml)]);
    described("").refuses("problem.xml: line 1: the file is empty");
    described("<problem>\n<judging>\n</problem>").refuses("problem.xml: line 3");
    described("<problem/>").refuses("not Polygon's");
    described(&"<a>".repeat(100_000)).refuses("nest over 64 deep");
    polygon(r#"<tests><test points="NaN"/></tests>"#, "", &[]).refuses("not a number");
}
