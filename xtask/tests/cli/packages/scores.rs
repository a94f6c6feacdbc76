//! Every judge gives a solution the points that we do. `package` verifies a problem first, so each
//! score that a manifest states here is known to be ours.

use std::fs;
use std::path::PathBuf;

use super::fixtures::{Fixture, double, printing};
use super::protocols::{Judge, compile};
use super::{Package, consumers, has_basics, refusal};
use crate::desk::Desk;

/// The sample is 21, and the other tests are 1, 2, 5, 6, 9 and 1000.
const GROUPS: &str = r#"
[groups]
examples = { tests = ["1"] }
small = { points = 20, require = "n <= 4" }
medium = { points = 20, require = "n <= 8", depends = ["small"] }
large = { points = 40, require = "n >= 9", scoring = "each" }
last = { points = 20, tests = ["n5", "n6"], scoring = "each", depends = ["examples", "large"] }
"#;

/// A solution that prints `output`. A scoring checker gives half marks for n in place of 2n.
struct Solution {
    name: &'static str,
    output: &'static str,
    with_halves: f64,
    without: f64,
}

const SOLUTIONS: [Solution; 5] = [
    Solution { name: "full", output: "2 * n", with_halves: 100.0, without: 100.0 },
    Solution { name: "late", output: "n < 5 ? 2 * n : n", with_halves: 50.0, without: 20.0 },
    Solution {
        name: "early",
        output: "n == 2 || n == 5 || n == 21 ? n : 2 * n",
        with_halves: 65.0,
        without: 40.0,
    },
    Solution {
        name: "gaps",
        output: "n == 6 || n == 9 ? 0 : 2 * n",
        with_halves: 40.0,
        without: 40.0,
    },
    Solution {
        name: "sample",
        output: "n == 21 || n == 2 ? 0 : 2 * n",
        with_halves: 40.0,
        without: 40.0,
    },
];

/// Its score follows more debugging text than a pipe holds, on the same line. On the sample, which is
/// worth nothing, even the jury's answer earns only half, and a wrong one a tenth.
const CHECKER: &str = r#"#include <fstream>
#include <iostream>
int main(int, char** argv) {
    int n = 0, found = 0;
    std::string answer;
    std::ifstream(argv[1]) >> n;
    std::ifstream(argv[2]) >> found;
    getline(std::ifstream(argv[3]), answer, '\0');
    if (n == 21 && found == 0) return std::cerr << "partially correct (10)", 10;
    if (n == 21) return std::cerr << "partially correct (50)", 50;
    if (std::to_string(found) + "\n" == answer) return 0;
    std::cerr << std::string(200000, '.');
    if (found == n) return std::cerr << "partially correct (50) not doubled", 50;
    return std::cerr << "wrong answer", 1;
}
"#;

const PYTHON_CHECKER: &str = "import sys\nn, found = int(open(sys.argv[1]).read()), input()\n\
    if found not in (str(n), str(2 * n)): sys.exit(43)\n\
    open(sys.argv[3] + 'score.txt', 'w').write(str(4 if n == 21 else 4 * int(found) / n))\nsys.exit(42)\n";

/// Tells n, and scores the reply out of 8. It demands that its input be as it was written.
const INTERACTOR: &str = r#"#include <fstream>
#include <iostream>
int main(int, char** argv) {
    int n = 0, found = 0;
    std::string rest;
    if (std::ifstream(argv[1]) >> n >> rest) return 3;
    std::cout << n << std::endl;
    std::cin >> found;
    std::ofstream(argv[2]) << "done\n";
    if (found != n && found != 2 * n) return 1;
    std::cerr << "points " << 4 * found / n;
    return 7;
}
"#;

/// Accepts exactly what that interactor writes.
const LAST_WORD: &str = "#include <fstream>\nint main(int, char** argv) {\n    std::string all;\n    \
    getline(std::ifstream(argv[2]), all, '\\0');\n    return all != \"done\\n\";\n}\n";

struct Contest {
    fixture: Fixture,
    scores: [f64; 5],
}

impl Contest {
    /// `judging` is what the manifest says of the checker and the interactor.
    fn new(judging: &str, score: fn(&Solution) -> f64) -> Contest {
        let mut manifest =
            format!("time-limit = '2s'\n{judging}\nreference = 'right.cpp'\n[tests]\n");
        for n in [1, 2, 5, 6, 9, 1000] {
            manifest += &format!("n{n} = {{ set = 'n={n}' }}\n");
        }
        manifest += &format!("{GROUPS}[solutions]\n");
        let mut fixture = double("double");
        for solution in &SOLUTIONS {
            let file = format!("{}.cpp", solution.name);
            manifest += &format!("'{file}' = {{ score = {} }}\n", score(solution));
            fixture = fixture.with(&file, &printing(solution.output));
        }
        Contest {
            fixture: fixture.with("problem.toml", &manifest),
            scores: SOLUTIONS.each_ref().map(score),
        }
    }

    fn with_halves(judging: &str, files: &[(&str, &str)]) -> Contest {
        let mut contest = Contest::new(judging, |solution| solution.with_halves);
        for (name, text) in files {
            contest.fixture = contest.fixture.with(name, text);
        }
        contest
    }

    fn interactive(checker: &str) -> Contest {
        let judging = format!("interactor = {{ source = 'talk.cpp', full-score = 8 }}\n{checker}");
        let contest =
            Contest::with_halves(&judging, &[("talk.cpp", INTERACTOR), ("check.cpp", LAST_WORD)]);
        fs::remove_file(contest.fixture.source("samples/1.ans")).unwrap();
        contest
    }

    fn sources(&self) -> [PathBuf; 5] {
        SOLUTIONS.map(|solution| self.fixture.source(&format!("{}.cpp", solution.name)))
    }

    fn assert_scored_by_rule(&self, formats: &[&'static str]) {
        if !has_basics() {
            return;
        }
        let binaries =
            self.sources().map(|source| compile(&source, &source.with_extension(""), "c++17"));
        for format in formats {
            let judge = Judge::install(Package::export(&self.fixture.folder, format));
            assert_eq!(
                binaries.each_ref().map(|binary| judge.score(binary)),
                self.scores,
                "{format}"
            );
        }
    }

    fn assert_scored_by_problemtools(&self) {
        if consumers::are_installed() {
            let report = Package::export(&self.fixture.folder, "kattis").verifyproblem();
            for (solution, score) in SOLUTIONS.iter().zip(self.scores) {
                let name = format!("/{}.cpp", solution.name);
                let is_its_line = |line: &str| {
                    line.contains(&name) && line.contains(&format!("OK: AC ({score})"))
                };
                assert!(report.lines().any(is_its_line), "{name}: {report}");
            }
        }
    }

    fn assert_scored_by_dmoj(&self) {
        if consumers::are_installed() {
            let package = Package::export(&self.fixture.folder, "dmoj");
            assert_eq!(self.sources().map(|source| package.dmoj(&source).points), self.scores);
        }
    }

    /// Polygon runs no package, so our own import stands in for the judges that read them.
    fn assert_scored_once_imported(&self, format: &'static str) {
        if has_basics() {
            let package = Package::export(&self.fixture.folder, format);
            let desk = Desk::new();
            desk.jury(&format!("import '{}' --out again", package.zip.display())).exits(0);
            let result = desk.json("verify again", 0);
            let rows = result["problems"][0]["solutions"].as_array().unwrap();
            let score_of = |solution: Solution| {
                let row = rows.iter().find(|row| row["name"] == format!("{}.cpp", solution.name));
                row.unwrap()["score"].as_f64().unwrap()
            };
            assert_eq!(SOLUTIONS.map(score_of), self.scores, "{format}");
        }
    }
}

#[test]
#[ignore = "left to CI"]
fn groups_of_both_kinds_keep_their_points_and_dependencies() {
    if !has_basics() {
        return;
    }
    let contest = Contest::new("checker = 'lines'", |solution| solution.without);
    contest.assert_scored_by_rule(&["domjudge", "icpc", "cms", "ejudge"]);
    contest.assert_scored_once_imported("polygon");
    let xml = Package::export(&contest.fixture.folder, "polygon").read("problem.xml");
    assert_eq!(xml.matches("tag=\"rejected\"").count(), 4, "a score alone must do for a tag");
}

#[test]
#[ignore = "left to CI"]
fn the_judges_own_tools_give_those_points_even_after_a_failed_sample() {
    let contest = Contest::new("checker = 'lines'", |solution| solution.without);
    contest.assert_scored_by_problemtools();
    contest.assert_scored_by_dmoj();
}

#[test]
#[ignore = "left to CI"]
fn a_checkers_partial_scores_are_paid_but_pass_no_dependency() {
    let contest = Contest::with_halves("checker = 'check.cpp'", &[("check.cpp", CHECKER)]);
    contest.assert_scored_by_rule(&["domjudge", "cms"]);
}

#[test]
#[ignore = "slow"]
fn a_checkers_partial_scores_reach_the_other_formats() {
    let contest = Contest::with_halves("checker = 'check.cpp'", &[("check.cpp", CHECKER)]);
    contest.assert_scored_by_rule(&["icpc", "ejudge"]);
    contest.assert_scored_by_dmoj();
    contest.assert_scored_by_problemtools();
    contest.assert_scored_once_imported("polygon");
    contest.assert_scored_once_imported("plain");
}

#[test]
#[ignore = "slow"]
fn an_interactors_partial_scores_reach_judges_that_give_it_no_arguments() {
    Contest::interactive("").assert_scored_by_rule(&["domjudge", "cms", "ejudge"]);
}

#[test]
#[ignore = "slow"]
fn an_interactors_partial_scores_reach_the_other_formats() {
    let contest = Contest::interactive("");
    contest.assert_scored_by_rule(&["icpc"]);
    contest.assert_scored_by_dmoj();
    contest.assert_scored_by_problemtools();
    contest.assert_scored_once_imported("polygon");
}

#[test]
#[ignore = "slow"]
fn an_interactors_partial_score_outlasts_the_checker_after_it() {
    let contest = Contest::interactive("checker = 'check.cpp'");
    contest.assert_scored_by_rule(&["icpc", "ejudge"]);
    contest.assert_scored_by_problemtools();
}

#[test]
#[ignore = "slow"]
fn a_score_file_from_python_is_scaled_for_each_judge() {
    let judging = "checker = { source = 'check.py', protocol = 'kattis', full-score = 8 }";
    let contest = Contest::with_halves(judging, &[("check.py", PYTHON_CHECKER)]);
    contest.assert_scored_by_rule(&["domjudge", "icpc", "cms", "ejudge"]);
}

#[test]
fn a_score_that_the_judge_would_change_is_refused() {
    if !has_basics() {
        return;
    }
    let groups = "[groups]\na = { points = 70, scoring = 'each' }\nb-c = { points = 2.5 }\n[tests]";
    let fixture = double("double").changing("[tests]", groups);
    assert!(refusal(&fixture.folder, "ejudge", 2).contains("a multiple of 12"));
    assert!(refusal(&fixture.folder, "icpc", 2).contains("group b-c is worth 2.5"));
    let warnings = Package::export(&fixture.folder, "polygon").warnings;
    for warning in ["group b-c: ejudge takes only", "group a: ejudge's importer would cut"] {
        assert!(warnings.contains(warning), "{warnings}");
    }

    let interactor = "import sys\nprint(open(sys.argv[1]).read(), flush=True)\ninput()\n\
                      open(sys.argv[3] + 'score.txt', 'w').write('1')\nsys.exit(42)\n";
    let manifest =
        "interactor = { source = 'talk.py', protocol = 'kattis' }\nreference = 'right.cpp'";
    let fixture = fixture.with("talk.py", interactor).with("problem.toml", manifest);
    for format in ["cms", "dmoj"] {
        assert!(refusal(&fixture.folder, format, 2).contains("write no score file"), "{format}");
    }
    let fixture = fixture.changing("'kattis'", "'kattis', partial-scores = false");
    let warnings = Package::export(&fixture.folder, "cms").warnings;
    assert!(warnings.contains("talk.py needs a second process"), "{warnings}");
}
