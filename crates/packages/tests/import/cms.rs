//! CMS's `italy_yaml` layout.

use jurykit_problem::Delivery;

use super::*;

/// A task with three tests, these lines in its `task.yaml` and these further files.
fn cms(yaml: &str, more: &Files) -> Bench {
    let yaml = format!("name: fish\ntitle: Fish\ntime_limit: 1.5\nmemory_limit: 64\n{yaml}");
    let base = [
        ("task.yaml", yaml.as_str()),
        ("input/input0.txt", "0\n"),
        ("input/input1.txt", "1\n"),
        ("input/input2.txt", "2\n"),
        ("output/output0.txt", "a\n"),
        ("output/output1.txt", "b\n"),
        ("output/output2.txt", "c\n"),
    ];
    Bench::folder(&[&base, more].concat())
}

#[test]
fn a_bare_task_has_the_defaults_of_cms() {
    let outcome = cms("", &[("testo/testo.pdf", "%PDF")]).import();
    assert_eq!(outcome.imported.format, "cms");
    assert_eq!(outcome.standard_checker(), "lcmp");
    assert_eq!(outcome.groups(), ["all 100 Each secret-* []"]);
    outcome.has_line(r#"input-file = "input.txt""#);
    outcome.has_line(r#"memory-limit = "64MiB""#);
    assert_eq!(outcome.read("statement.it.pdf"), "%PDF");
    assert!(!cms("infile: ''\noutfile:", &[]).import().manifest().contains("put-file"));
}

#[test]
fn gen_gives_the_subtasks_and_the_tests_that_are_missing() {
    let list =
        "# size\r\n#ST: 30\r\n1\r\n2 # small\r\n\r\n# ST: 70\r\n3\r\n4 x\r\n#COPY: gen/last.txt";
    let files = [("gen/GEN", list), ("gen/generator.py", ""), ("gen/last.txt", "9\n")];
    cms("", &files).loses("no `sol/solution`");
    let outcome = cms("", &[&files[..], &[("sol/solution.py", "")]].concat()).import();
    assert_eq!(outcome.tests()[3..], [r#"secret-003: ["4", "x"] > ?"#, "secret-004: 9 > ?"]);
    assert_eq!(outcome.groups()[0], "subtask1 30 All secret-000,secret-001 []");
    cms("", &[("gen/GEN", "1\n2 #ST: 5")]).refuses("line 2");
}

#[test]
fn subtasks_are_given_by_counts_or_by_patterns() {
    let scored =
        |kind, list| cms(&format!("score_type: {kind}\nscore_type_parameters: {list}"), &[]);
    for list in ["[[40, 1], [60, 2]]", "[[40, '000'], [60, '\\d+[12]$']]"] {
        assert_eq!(
            scored("GroupMin", list).import().groups(),
            ["subtask1 40 All secret-000 []", "subtask2 60 All secret-001,secret-002 []"]
        );
    }
    assert_eq!(scored("Sum", "5").import().groups(), ["all 15 Each secret-* []"]);
    scored("GroupThreshold", "[[100, 3, 0.5]]").loses("GroupThreshold");
    scored("GroupMin", "[[100, '(']]").refuses("score_type_parameters");
}

#[test]
fn graders_and_checkers_are_known_by_their_names() {
    let outcome = cms(
        "",
        &[
            ("sol/grader.cpp", "#ifdef EVAL\n"),
            ("sol/other.cpp", ""),
            ("att/grader.cpp", ""),
            ("cor/correttore", "\x7fELF"),
            ("cor/correttore.cpp", ""),
        ],
    )
    .import();
    outcome.has_line(r#"checker = { source = "checker/correttore.cpp", protocol = "cms" }"#);
    outcome.has_line(r#"public = ["attachments/grader.cpp"]"#);
    outcome.has_line(r#""solutions/other.cpp" = "AC or rejected""#);
    assert_eq!(outcome.read("graders/cpp/grader.cpp"), "#define EVAL 1\n#ifdef EVAL\n");
    assert_eq!(cms("output_only: True", &[]).import().problem.delivery, Delivery::OutputOnly);
}

#[test]
fn what_the_engine_cannot_do_as_cms_does_is_a_loss() {
    let manager = ("check/manager.cpp", "");
    let stub = ("sol/stub.cpp", "");
    cms("user_io: std_io", &[manager, stub]).import().has_line("[graders.cpp]");
    cms("", &[manager, stub]).loses("fifo_io");
    cms("num_processes: 2", &[manager]).loses("num_processes");
    cms("", &[("check/checker", "\x7fELF")]).loses("has no source");
    cms("output_only_testcases: '1,2'", &[]).loses("never both");
    cms("n_input: 4", &[]).loses("input3.txt");
}

#[test]
fn a_python_grader_that_our_export_has_packed_is_unpacked() {
    let packed = r#"import runpy

Importer("catch", ["run", "net"], {
    "run": b"import catch\nprint(\"a\")\n",
    "net": b"",
}).start()
"#;
    let outcome = cms("", &[("sol/grader.py", packed)]).import();
    outcome.has_line(r#"files = ["graders/python/run.py", "graders/python/net.py"]"#);
    outcome.has_line(r#"solution-name = "catch""#);
    assert_eq!(outcome.read("graders/python/run.py"), "import catch\nprint(\"a\")\n");
}

#[test]
fn a_time_limit_beyond_all_reason_is_refused() {
    Bench::folder(&[("task.yaml", "name: a\ntime_limit: 1e30"), ("input/input0.txt", "")])
        .refuses("time_limit");
}
