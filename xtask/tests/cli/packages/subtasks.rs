//! Groups keep their points, scoring and dependencies.

use std::fs::{self, File};
use std::process::Command;

use super::fixtures::{self, Fixture, double, printing};
use super::protocols::{Judge, setting};
use super::{Package, consumers, has_basics};

/// Tests with n in 1..=4 are `small`, those up to 8 `medium`, and 9, 10, 11 and 1000 `large`.
fn grouped() -> Fixture {
    let groups = r#"
[groups]
small = { points = 20, require = "n <= 4" }
medium = { points = 40, require = "n <= 8", depends = ["small"] }
large = { points = 40, require = "n >= 9", scoring = "each" }

[tests]"#;
    let solutions = "\"wrong.cpp\" = { score = 20, expect = 'WA', groups = { small = 'AC', large = 'WA' } }\n\
                     \"gaps.cpp\" = { score = 30, expect = 'WA or RE' }";
    double("double")
        .changing("\n[tests]", groups)
        .changing("\"wrong.cpp\" = \"WA\"", solutions)
        .with("wrong.cpp", &printing("n < 5 ? 2 * n : 0"))
        .with("gaps.cpp", &printing("n == 2 || n == 10 ? 0 : 2 * n"))
}

/// The same with a checker that gives `wrong.cpp` half the points wherever it is wrong.
fn scored() -> Fixture {
    let fixture = fixtures::with_cpp_checker(grouped()).changing("score = 20", "score = 60");
    fixture.with("wrong.cpp", &printing("n < 5 ? 2 * n : n"))
}

fn assert_problemtools_scores(fixture: &Fixture, scores: [(&str, u32); 3]) {
    let report = Package::export(&fixture.folder, "kattis").verifyproblem();
    for (name, score) in scores {
        let is_its_line =
            |line: &str| line.contains(name) && line.contains(&format!("OK: AC ({score})"));
        assert!(report.lines().any(is_its_line), "{report}");
    }
}

#[test]
fn problemtools_gives_the_scores_that_we_do() {
    if consumers::are_installed() {
        assert_problemtools_scores(
            &grouped(),
            [("right.cpp", 100), ("wrong.cpp", 20), ("gaps.cpp", 30)],
        );
        assert_problemtools_scores(
            &scored(),
            [("right.cpp", 100), ("wrong.cpp", 60), ("gaps.cpp", 30)],
        );
    }
}

#[test]
fn dmoj_skips_a_batch_whose_dependency_failed_and_takes_partial_scores() {
    if consumers::are_installed() {
        let fixture = scored();
        let package = Package::export(&fixture.folder, "dmoj");
        // The sample; small; medium, which holds small's tests too; and large, a batch for each test.
        let expected = "AC AC WA -- -- -- -- -- -- -- -- -- -- AC WA AC AC";
        assert_eq!(package.dmoj(&fixture.source("gaps.cpp")).join(" "), expected);
        assert_eq!(package.dmoj(&fixture.source("wrong.cpp")), ["AC"; 17]);
        let config = package.read("init.yml");
        let points =
            config.lines().filter_map(|line| line.strip_prefix("- points: ")?.split(' ').next());
        assert_eq!(points.collect::<Vec<_>>(), ["0", "20", "40", "10", "10", "10", "10"]);
    }
}

#[test]
fn bapctools_takes_the_groups_once_the_points_are_gone() {
    if consumers::are_installed() {
        let package = Package::export(&grouped().folder, "icpc");
        let medium = package.read("data/secret/02-medium/test_group.yaml");
        assert!(
            medium.starts_with(
                "max_score: 40\nscore_aggregation: pass-fail\nrequire_pass:\n- secret/01-small\n"
            ),
            "{medium}"
        );
        assert!(package.bt("validate").1.contains("unrecognized value for `type`: scoring"));
        for path in package.list("").iter().filter(|path| path.ends_with(".yaml")) {
            let yaml = package.read(path).replace("scoring", "pass-fail");
            let is_about_points = |line: &str| {
                ["score", "require_pass", "- secret/"].iter().any(|it| line.contains(it))
            };
            let lines = yaml.split_inclusive('\n').filter(|line| !is_about_points(line));
            fs::write(package.root.join(path), lines.collect::<String>()).unwrap();
        }
        let report = package.bt("validate").1;
        let complaints =
            report.lines().filter(|line| line.contains("secret/") || line.contains("SKIPPED"));
        let repeated: Vec<bool> =
            complaints.map(|line| line.contains("Duplicate test case")).collect();
        assert_eq!(repeated, [true; 4], "{report}");
        let (is_as_expected, report) = package.bt("run");
        assert!(is_as_expected && report.contains(" WA "), "{report}");
    }
}

#[test]
fn a_polygon_group_leaves_out_the_tests_of_its_dependency() {
    if consumers::are_installed() {
        let package = Package::export(&grouped().folder, "polygon");
        let xml = package.read("problem.xml");
        let counts = ["samples", "small", "medium", "large"]
            .map(|name| xml.matches(&format!("group=\"{name}\" points")).count());
        assert_eq!(counts, [1, 4, 4, 4]);
        assert!(
            xml.contains("<dependency group=\"small\"/>")
                && xml.contains("\"large\" points=\"10.0\""),
            "{xml}"
        );
        let report = package.p2d().verifyproblem();
        assert!(report.contains("OK: AC"), "{report}");
    }
}

#[test]
fn cms_gets_patterns_of_tests_and_partial_scores() {
    if has_basics() {
        let judge = Judge::install(Package::export(&scored().folder, "cms"));
        let subtasks = [
            (0, "000"),
            (20, "001|002|003|004"),
            (40, "001|002|003|004|005|006|007|008"),
            (10, "009"),
            (10, "010"),
            (10, "011"),
            (10, "012"),
        ];
        let subtasks =
            subtasks.map(|(points, tests)| format!("- - {points}\n  - ^({tests})$\n")).concat();
        let yaml = judge.package.read("task.yaml");
        assert!(yaml.ends_with(&subtasks), "{yaml}");
        assert_eq!(judge.check(0, b"21\n"), Some(0.5));
    }
}

#[test]
fn ejudge_gets_ranges_of_tests_and_says_that_partial_scores_are_lost() {
    if has_basics() {
        let judge = Judge::install(Package::export(&scored().folder, "ejudge"));
        let valuer =
            judge.package.read("valuer.cfg").split_whitespace().collect::<Vec<_>>().join(" ");
        let groups = "# samples group 0 { tests 1-1; score 0; } # small group 1 { tests 2-5; score 20; } \
                      # medium group 2 { tests 6-13; score 40; requires 1; } \
                      # large group 3 { tests 14-17; test_score 10; test_all; }";
        assert_eq!((&*valuer, judge.tests.len()), (groups, 17));
        assert_eq!(setting(&judge.package.read("problem.cfg"), "full_score =").unwrap(), "100");
        assert_eq!(judge.check(0, b"21\n"), Some(0.0));
        assert!(judge.package.warnings.contains("no partial scores"));
    }
}

#[test]
fn domjudge_gets_only_the_group_settings_that_it_knows() {
    if has_basics() {
        let judge = Judge::install(Package::export(&scored().folder, "domjudge"));
        assert!(
            judge.package.read("data/secret/03-large/testdata.yaml").contains("accept_score: 10\n")
        );
        assert!(judge.package.warnings.contains("DOMjudge 10"));
    }
}

#[test]
fn a_validator_program_gets_its_groups_own_arguments() {
    if has_basics() {
        let validator = "import sys\nsys.exit(43 if any(int(input()) > int(bound) for bound in sys.argv[1:]) else 42)\n";
        let fixture = grouped()
            .with("validate.py", validator)
            .changing(
                "reference =",
                "validator = { source = \"validate.py\", protocol = \"kattis\" }\nreference =",
            )
            .changing("\"n <= 4\"", "\"n <= 4\", validator-args = \"4\"");
        let judge = Judge::install(Package::export(&fixture.folder, "ejudge"));
        let validate = |program: &str, group: &str| {
            let input = File::open(&judge.tests[12][0]).unwrap();
            let mut validator = Command::new(judge.package.root.join(program));
            validator.args(["--group", group]).stdin(input).output().unwrap().status.code()
        };
        for program in ["validator", "validator2"] {
            assert_eq!(
                [validate(program, "small"), validate(program, "medium")],
                [Some(3), Some(0)],
                "{program}"
            );
        }
    }
}
