//! The judges' own tools.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use super::{Package, has_basics, judges, succeed, text, unzip};
use jurykit_testing::skip;

/// Whether to run every solution and typeset the statements, which takes `.ci/judges --tex` and time.
pub fn is_thorough() -> bool {
    env::var_os("JURY_JUDGES_THOROUGH").is_some()
}

fn tool(path: &str) -> PathBuf {
    judges().join(path.replace('/', "/bin/"))
}

pub fn are_installed() -> bool {
    let tools = ["problemtools/verifyproblem", "bapctools/bt", "p2d/p2d", "dmoj/dmoj-cli"];
    let missing = tools.map(tool).into_iter().find(|tool| !tool.is_file());
    missing
        .inspect(|tool| skip(&format!("{} is missing; see .ci/judges", tool.display())))
        .is_none()
        && has_basics()
}

/// The testlib.h that p2d carries, which speaks Kattis's protocol whoever calls it.
pub fn testlib_for_domjudge() -> PathBuf {
    let script = "import p2d.p2d; print(p2d.p2d.TESTLIB_PATH)";
    succeed(Command::new(tool("p2d/python")).args(["-c", script])).trim().into()
}

/// `dmoj-cli`, made to print what each test earns.
const DMOJ_CLI_WITH_POINTS: &str = "
import sys, dmoj.cli, dmoj.judge
report_result = dmoj.judge.Judge._ipc_result
def report_points(judge, report, batch, number, result):
    report(f'earned {batch} {result.points}')
    report_result(judge, report, batch, number, result)
dmoj.judge.Judge._ipc_result = report_points
sys.exit(dmoj.cli.main())
";

/// What DMOJ makes of a solution.
pub struct Graded {
    /// One for each test.
    pub verdicts: Vec<String>,
    pub points: f64,
}

impl Package {
    fn command(&self, path: &str) -> Command {
        let mut command = Command::new(tool(path));
        // BAPCtools remembers in which folder it saw each problem.
        command
            .current_dir(&self.root)
            .env("TMPDIR", self.scratch.path())
            .env("XDG_CONFIG_HOME", self.scratch.path());
        command
    }

    /// Deletes the other submissions, to save time.
    pub fn keep_submissions(&self, names: &[&str]) {
        for path in self.list("submissions") {
            let kept = path.ends_with(".yaml")
                || names.iter().any(|name| path.ends_with(&format!("/{name}")));
            if !kept && !is_thorough() {
                fs::remove_file(self.root.join("submissions").join(path)).unwrap();
            }
        }
    }

    /// Runs `verifyproblem`, which must find no errors, and returns its report.
    pub fn verifyproblem(&self) -> String {
        let mut command = self.command("problemtools/verifyproblem");
        // On a loaded machine, a limit worked out from quick solutions could be too tight.
        command.arg(&self.root).args(["-t", if is_thorough() { "2" } else { "10" }]);
        if self.format == "polygon" {
            // p2d leaves out the validators and the statement.
            command.args(["-p", "submissions"]);
        } else if !is_thorough() {
            command.args(["-p", "config", "data", "validators", "graders", "submissions"]);
        }
        succeed(&mut command)
    }

    /// Runs a command of BAPCtools, and returns whether it had nothing to complain of, and its report.
    pub fn bt(&self, action: &str) -> (bool, String) {
        let output = self.command("bapctools/bt").args([action, "--no-bar"]).output().unwrap();
        (output.status.success(), text(&output))
    }

    /// Converts a Polygon package to DOMjudge's format, in place.
    pub fn p2d(mut self) -> Package {
        let converted = self.scratch.path().join("converted.zip");
        let mut p2d = self.command("p2d/p2d");
        succeed(
            p2d.args(["--code", "A", "--output-limit", "64", "-y", "-o"])
                .arg(&converted)
                .arg(&self.zip),
        );
        self.root = unzip(&converted, &self.scratch.path().join("converted"));
        // problemtools knows only four kinds of submission.
        for kind in ["mixed", "rejected"] {
            fs::remove_dir_all(self.root.join("submissions").join(kind)).ok();
        }
        self
    }

    /// Submits a C++ solution to DMOJ, and returns what it gets.
    pub fn dmoj(&self, solution: &Path) -> Graded {
        let compiler = succeed(Command::new("sh").args(["-c", "command -v g++"]));
        let compiler = compiler.trim();
        let storage = self.root.with_file_name("*");
        let config = self.scratch.path().join("judge.yml");
        let settings = format!(
            "compiler_time_limit: 120\nproblem_storage_globs: [{storage:?}]\nruntime: {{g++: {compiler}, g++17: {compiler}}}\n"
        );
        fs::write(&config, settings).unwrap();
        let mut dmoj = self.command("dmoj/python");
        dmoj.args(["-c", DMOJ_CLI_WITH_POINTS]).arg("-c").arg(config).args([
            "-e",
            "CPP17",
            "--no-ansi",
            "--skip-self-test",
            "--",
            "submit",
        ]);
        dmoj.arg(self.root.file_name().unwrap())
            .arg("CPP17")
            .arg(solution)
            .args(["-tl", "10", "-ml", "262144"]);
        let report = succeed(&mut dmoj);
        // It exits with 0 whatever happens.
        let cases = report
            .lines()
            .filter_map(|line| line.split_once("est case ")?.1.split_whitespace().nth(1));
        let verdicts: Vec<String> = cases.map(str::to_owned).collect();
        assert!(!verdicts.is_empty() && !report.contains("Traceback"), "{report}");
        // Its site gives a batch the least of its tests' points.
        let mut batches: BTreeMap<&str, f64> = BTreeMap::new();
        for (batch, points) in
            report.lines().filter_map(|line| line.strip_prefix("earned ")?.split_once(' '))
        {
            let least = batches.entry(batch).or_insert(f64::INFINITY);
            *least = least.min(points.parse().unwrap());
        }
        Graded { verdicts, points: batches.values().sum() }
    }

    /// Has the format's own tool judge two of the problem's solutions, named by their files.
    pub fn assert_judged_by_its_tool(self, right: &str, wrong: &str) {
        match self.format {
            "kattis" | "polygon" => {
                let package = if self.format == "polygon" { self.p2d() } else { self };
                package.keep_submissions(&[right, wrong]);
                let report = package.verifyproblem();
                for (name, verdict) in [(right, "OK: AC"), (wrong, "OK: WA")] {
                    assert!(
                        report.lines().any(|line| line.contains(name) && line.contains(verdict)),
                        "{report}"
                    );
                }
            }
            "icpc" => {
                self.keep_submissions(&[right, wrong]);
                let (is_valid, report) = self.bt("validate");
                assert!(is_valid, "{report}");
                let (is_as_expected, report) = self.bt("run");
                assert!(is_as_expected, "{report}");
                for (name, verdict) in [(right, " AC "), (wrong, " WA ")] {
                    assert!(
                        report.lines().any(|line| line.contains(name) && line.contains(verdict)),
                        "{report}"
                    );
                }
            }
            _ => {
                let [right, wrong] = [right, wrong]
                    .map(|name| self.dmoj(&self.root.join("solutions").join(name)).verdicts);
                assert_eq!(right, vec!["AC"; self.list("tests").len() / 2]);
                assert!(wrong.contains(&"WA".to_owned()), "{wrong:?}");
            }
        }
    }
}
