//! BAPCtools' `generators.yaml`. The names and seeds here are those that `bt generate` gives.

use super::*;

fn generated(yaml: &str, more: &Files) -> Bench {
    let base = [
        ("problem.yaml", "problem_format_version: 2025-09\nconstants: {most: 9}"),
        ("generators/generators.yaml", yaml),
        ("generators/gen.py", ""),
        ("submissions/accepted/a.cpp", ""),
        ("submissions/accepted/b.py", ""),
    ];
    Bench::folder(&[&base, more].concat())
}

const ORDINARY: &str = "
solution: /submissions/accepted/b.py
data:
  sample:
    data:
      - '': {in: 1 2, ans: '3'}
  secret:
    data:
      - big: gen.py {{most}} 'a b'
      - random: {generate: 'gen.py {count} {seed}', count: 2}
      - salted: {generate: 'gen.py {seed:1}', random_salt: pepper}
      - manual: {copy: manual/tricky}
";
const MANUAL: [(&str, &str); 2] =
    [("generators/manual/tricky.in", "5\n"), ("generators/manual/tricky.ans", "6\n")];

#[test]
fn the_listed_tests_get_their_names_seeds_and_reference() {
    let outcome = generated(ORDINARY, &MANUAL).import();
    let tests = [
        "1: 1 2 > 3",
        r#"secret-2-big: ["9", "a b"] > ?"#,
        r#"secret-3-random-1: ["1", "1179768031"] > ?"#,
        r#"secret-4-random-2: ["2", "1816721587"] > ?"#,
        r#"secret-5-salted: ["1369056193"] > ?"#,
        "secret-6-manual: 5 > 6",
    ];
    assert_eq!(outcome.tests(), tests);
    outcome.has_line(r#"reference = "solutions/accepted/b.py""#);
    assert_eq!(outcome.imported.dropped, [""; 0]);
}

#[test]
fn only_the_tests_that_data_lacks_are_generated() {
    let present = [("data/secret/2-big.in", "7\n"), ("data/secret/05-salted.in", "8\n")];
    let tests = generated(ORDINARY, &[MANUAL, present].concat()).import().tests();
    assert_eq!(tests[1..3], ["secret-05-salted: 8 > ?", "secret-2-big: 7 > ?"]);
    assert_eq!(tests.len(), 6);
}

#[test]
fn groups_keep_their_settings_and_included_tests() {
    let yaml = "
generators: {pair: [start.py, gen.py]}
data:
  secret:
    data:
      - small: {test_group.yaml: {max_score: 40}, data: {one: pair 1}}
      - large: {test_group.yaml: {max_score: 60}, include: [small], data: {two: pair 2}}
";
    let scoring = ("problem.yaml", "problem_format_version: 2025-09\ntype: scoring");
    let outcome = generated(yaml, &[scoring, ("generators/start.py", "import gen")]).import();
    let groups = ["1-small 40 All 1-small-* []", "2-large 60 All 1-small-*,2-large-* []"];
    assert_eq!(outcome.groups(), groups);
    outcome.has_line(r#"pair-files = "generators/pair-files/start.py""#);
}

#[test]
fn what_only_bapctools_can_make_stops_the_import_with_advice() {
    for entry in [
        "gen.py {name}",
        "gone.py",
        "{generate: 'gen.py {seed}', retries: 5}",
        "{generate: gen.py, solution: /generators/gen.py}",
        "{generate: gen.py, count: 1000000}",
        "{copy: gone}",
        "{include: [nothing]}",
    ] {
        let yaml = format!("data:\n  secret:\n    data:\n      a: {entry}\n");
        generated(&yaml, &[("data/sample/1.in", "1\n")]).loses("bt generate");
    }
}

#[test]
fn a_file_stands_for_a_listed_test_only_if_bapctools_numbering_alone_differs() {
    for (data, file, tests) in [
        ("{n-100000: gen.py}", "n-5", 2),
        ("{1-a: gen.py}", "2-a", 2),
        ("{'1': gen.py}", "2", 2),
        ("[n-100000: gen.py]", "1-n-5", 2),
        ("[n-100000: gen.py]", "07-n-100000", 1),
        ("['': gen.py]", "07", 1),
        ("{g1: {data: {a: gen.py}}}", "g2/a", 2),
        ("[g: {data: [a: gen.py]}]", "02-g/03-a", 1),
        ("{a: {generate: gen.py, count: [7]}}", "a-07", 1),
        ("{a: {generate: gen.py, count: [7]}}", "a-8", 2),
        ("[a: {generate: gen.py, count: 1}]", "2-a", 1),
    ] {
        let yaml = format!("data: {{secret: {{data: {data}}}}}");
        let outcome = generated(&yaml, &[(&format!("data/secret/{file}.in"), "1\n")]).import();
        assert_eq!(outcome.imported.tests, tests, "{data} beside {file}");
    }
}

#[test]
fn a_generator_gets_only_the_arguments_that_its_script_passes_on() {
    let files = [("generators/g/g.py", ""), ("generators/g/run", "python3 g.py $1")];
    let outcome = generated("data: {secret: {data: {a: g 1 2}}}", &files).import();
    assert_eq!(outcome.tests(), [r#"secret-a: ["1"] > ?"#]);
}
