//! Graders, passes, outputs and folders in Kattis and Polygon packages.

use jurykit_problem::Delivery;

use super::*;

#[test]
fn included_files_become_graders_that_look_for_the_submissions_name() {
    let outcome = kattis(
        "languages: [cpp, python3]",
        &[
            ("include/cpp/driver.cpp", "int main() {}"),
            ("include/cpp/a.cpp", ""),
            ("include/cpp/sub/fish.h", ""),
            ("include/default/__main__.py", "import sys\nfrom fish import catch"),
            ("include/default/other.cpp", ""),
            ("attachments/__main__.py", ""),
            ("submissions/accepted/a.java", ""),
            ("submissions/accepted/two/fish.py", ""),
            ("submissions/accepted/two/net.py", ""),
        ],
    )
    .import();
    assert!(outcome.manifest().contains("[graders.cpp]\nfiles = [\"graders/cpp/driver.cpp\", "));
    assert_eq!(outcome.read("graders/cpp/sub/fish.h"), "");
    outcome.has_line(r#"solution-name = "fish""#);
    outcome.has_line(r#"public = ["attachments/__main__.py"]"#);
    outcome.has_line(r#"reference = "solutions/accepted/two""#);
    outcome.reports("a.java", "has no grader");
}

#[test]
fn a_header_alone_is_a_grader_too() {
    let outcome = kattis("", &[("include/cpp/oracle.h", "")]).import();
    outcome.has_line(r#"files = ["graders/cpp/oracle.h"]"#);
}

#[test]
fn sources_that_are_linked_stay_a_folder() {
    let files = [
        ("output_validator/check.cpp", "int main() {}"),
        ("output_validator/read.cpp", ""),
        ("output_validator/build", "g++ -DN=5 check.cpp read.cpp -o run"),
    ];
    let outcome = kattis(NEW, &files).import();
    outcome.has_line(r#"checker = { source = "checker", protocol = "kattis" }"#);
    assert_eq!(outcome.read("checker/read.cpp"), "#define N 5\n");
    kattis(NEW, &[&files[..], &[("output_validator/spare.cpp", "")]].concat()).loses("only some");
}

#[test]
fn kattis_has_two_passes_unless_it_says_otherwise() {
    let validator = [("output_validators/v.py", "")];
    for (yaml, passes) in [
        ("validation: custom multi-pass", 2),
        ("type: [multi-pass, interactive]\nlimits: {validation_passes: 5}", 5),
    ] {
        assert_eq!(kattis(yaml, &validator).import().problem.delivery, Delivery::Passes(passes));
    }
    kattis("type: [multi-pass, submit-answer]", &validator).refuses("cannot be both");
}

#[test]
fn submitted_answers_are_named_after_their_tests() {
    let outcome = kattis(
        "type: submit-answer",
        &[
            ("data/secret/large/1-b.in", "3\n"),
            ("submissions/accepted/all/1.ans", "2\n"),
            ("submissions/accepted/all/1-b.txt", "4\n"),
            ("data/secret/large/2-max-n.in", "5\n"),
            ("submissions/accepted/all/max-n.out", "6\n"),
            ("submissions/wrong_answer/program.py", ""),
        ],
    )
    .import();
    assert_eq!(outcome.problem.delivery, Delivery::OutputOnly);
    assert_eq!(outcome.read("solutions/accepted/all/secret-1.out"), "2\n");
    assert_eq!(outcome.read("solutions/accepted/all/large-1-b.out"), "4\n");
    assert_eq!(outcome.read("solutions/accepted/all/large-2-max-n.out"), "6\n");
    outcome.has_line(r#""solutions/wrong_answer/program.py" = "WA""#);
}

#[test]
fn polygons_resources_for_solutions_become_graders() {
    let resource =
        |path| format!(r#"<file path="{path}"><assets><asset name="solution"/></assets></file>"#);
    let files = [("grader.cpp", ""), ("fish.h", ""), ("run.py", "import solution")];
    let resources = files.map(|(path, _)| resource(path)).concat();
    let rest = format!("<files><resources>{resources}</resources></files>");
    let outcome = polygon(ONE_TEST, &rest, &files).import();
    outcome.has_line(r#"files = ["graders/cpp/grader.cpp", "graders/cpp/fish.h"]"#);
    outcome.has_line(r#"files = ["graders/python/run.py"]"#);
}

#[test]
fn a_polygon_solution_in_pascal_keeps_its_dialect() {
    let solutions = r#"<assets><solutions><solution tag="main"><source path="a.dpr"/></solution>
        </solutions></assets>"#;
    let outcome = polygon(ONE_TEST, solutions, &[("a.dpr", "begin end.")]).import();
    outcome.has_line(r#"reference = "solutions/a.dpr""#);
    assert_eq!(outcome.read("solutions/a.dpr"), "{$mode delphi}begin end.");
}

#[test]
fn polygons_interactor_talks_to_the_second_run_only_if_it_lists_its_runs() {
    let twice = |assets: &str| {
        let rest = format!(r#"<tags><tag value="run-twice"/></tags><assets>{assets}</assets>"#);
        polygon(ONE_TEST, &rest, &[("a.cpp", "")])
    };
    let checker = r#"<checker><source path="a.cpp"/></checker>"#;
    let with_runs = |runs: &str| {
        twice(&format!(r#"{checker}<interactor><source path="a.cpp"/>{runs}</interactor>"#))
    };
    assert_eq!(twice(checker).import().problem.delivery, Delivery::Passes(2));
    for (runs, first_pass_only) in [("", true), ("<runs><run>1</run><run>2</run></runs>", false)] {
        let outcome = with_runs(runs).import();
        assert_eq!(outcome.problem.delivery, Delivery::Passes(2));
        assert_eq!(outcome.problem.task.interactor().unwrap().first_pass_only, first_pass_only);
    }
    with_runs("<runs><run>2</run></runs>").loses("<runs>");
    twice("").loses("the input of the second pass");
}
