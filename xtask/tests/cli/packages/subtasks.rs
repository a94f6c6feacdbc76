//! Groups as the judges' tools and validators read them.

use std::fs::{self, File};
use std::process::Command;

use super::fixtures::{Fixture, double, printing};
use super::protocols::Judge;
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

#[test]
#[ignore = "slow"]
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
    if has_basics() {
        let xml = Package::export(&grouped().folder, "polygon").read("problem.xml");
        let counts = ["samples", "small", "medium", "large"]
            .map(|name| xml.matches(&format!("group=\"{name}\" points")).count());
        assert_eq!(counts, [1, 4, 4, 4]);
        assert!(
            xml.contains("<dependency group=\"small\"/>")
                && xml.contains("\"large\" points=\"10.0\""),
            "{xml}"
        );
    }
}

#[test]
#[ignore = "left to CI"]
fn p2d_converts_a_polygon_package_with_groups() {
    if consumers::are_installed() {
        let report = Package::export(&grouped().folder, "polygon").p2d().verifyproblem();
        assert!(report.contains("OK: AC"), "{report}");
    }
}

#[test]
#[ignore = "left to CI"]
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
