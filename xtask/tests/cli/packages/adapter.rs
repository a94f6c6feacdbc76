//! The C++ adapter reads a program's ending as the engine does, on each test by that test's rule.

use jurykit_engine::{Answer, Case, Mode, Session, Settings, check, with_jury};
use jurykit_problem::Problem;
use jurykit_results::Verdict;
use jurykit_runner::{Containment, Stop};

use super::fixtures::{Fixture, double, printing};
use super::protocols::{Judge, Share};
use super::{Package, consumers, has_basics, refusal};

/// Acts out the output that it is given: `@STATUS WHERE TEXT`. It accepts any other.
const ACTOR: &str = r#"#include <fstream>
#include <iostream>
int main(int argc, char** argv) {
    bool is_cms = argc > 4;
    bool is_kattis = std::string(argv[3]).back() == '/';
    std::ifstream file(argv[is_cms ? 3 : 2]);
    std::istream& script = is_kattis ? std::cin : file;
    int status;
    std::string where, text;
    if (script.get() != '@') {
        if (is_cms) std::cout << 1;
        return is_kattis ? 42 : 0;
    }
    script >> status >> where;
    getline(script.ignore(), text, '\0');
    if (where == "err") std::cerr << text;
    else if (where == "out") std::cout << text;
    else std::ofstream(argv[3] + where) << text;
    return status;
}
"#;

const TESTLIB_ENDINGS: [&str; 31] = [
    "@0 err ok",
    "@0 err ",
    "@0 err wrong answer but accepted",
    "@1 err wrong answer",
    "@1 err Traceback (most recent call last):",
    "@1 err wrong answer, found\nTraceback (most recent call last):",
    "@2 err ",
    "@3 err FAIL",
    "@8 err unexpected eof",
    "@8 err ",
    "@42 err ",
    "@7 err points 0.5",
    "@7 out points 0.25 on the other stream",
    "@7 err points 1",
    "@7 err points 0",
    "@7 err points 4.0000001",
    "@7 err points 50",
    "@7 err points -1",
    "@7 err points nan",
    "@7 err points 0.5x",
    "@7 err points 0.1 so far\npoints 0.75",
    "@7 err 3 points read... points 0.5 found points 1",
    "@7 err points 0.5 found partially correct (7)",
    "@10 err partially correct (10)",
    "@60 err NOISEpartially correct (10)",
    "@0 err partially correct (0)",
    "@1 err partially correct (1)",
    "@1 err wrong answer found partially correct (1)",
    "@0 err ok found\npartially correct (0)",
    "@100 err partially correct (100)",
    "@300 err partially correct (300)",
];

const KATTIS_ENDINGS: [&str; 9] = [
    "@42 err ",
    "@43 score.txt 4",
    "@0 err ",
    "@42 score.txt 1\n",
    "@42 score.txt 0",
    "@42 score.txt 5",
    "@42 score.txt half",
    "@42 score.txt ",
    "@42 score_multiplier.txt 0.5",
];

const CMS_ENDINGS: [&str; 8] = [
    "@0 out 1.0\n",
    "@0 out 0.25\n1",
    "@0 out 0",
    "@0 out 2",
    "@0 out half",
    "@0 err ok",
    "@0 err Judge Failure",
    "@1 out 1",
];

/// What the engine makes of these outputs.
fn our_shares(fixture: &Fixture, outputs: &[String]) -> Vec<Share> {
    let settings = Settings {
        cache: env!("CARGO_TARGET_TMPDIR").into(),
        jobs: 1,
        containment: Containment::Off,
        sanitize: false,
        languages: None,
    };
    let session = Session::new(settings, Stop::default(), |_| {});
    let problem = Problem::open(&fixture.folder).unwrap();
    let case = Case::new(b"1\n".to_vec().into(), Answer::Unchecked(b"2\n".to_vec().into()));
    let share_of = |output: &String| {
        let output = output.clone().into_bytes().into();
        let judgement = with_jury(&session, &problem, |jury| {
            check(jury, &mut session.worker(), &case, &output, Mode::Fresh)
        });
        let judgement = judgement.unwrap();
        (judgement.verdict != Verdict::JE).then_some(judgement.score)
    };
    outputs.iter().map(share_of).collect()
}

fn assert_agreement(settings: &str, endings: &[&str]) {
    let manifest = format!(
        "checker = {{ source = 'act.cpp', {settings} }}\nreference = 'right.cpp'\n\
         [tests]\none = {{ set = 'n=1' }}\n[groups]\nall = {{ points = 100 }}\n"
    );
    let fixture = double("double").with("problem.toml", &manifest);
    let fixture = fixture.with("act.cpp", &format!("// It may give a score.\n{ACTOR}"));
    let noise = "debugging ".repeat(50_000);
    let outputs: Vec<String> =
        endings.iter().map(|ending| ending.replace("NOISE", &noise)).collect();
    // CMS is told the share itself.
    let judge = Judge::install(Package::export(&fixture.folder, "cms"));
    for (output, ours) in outputs.iter().zip(our_shares(&fixture, &outputs)) {
        assert_eq!(judge.check(1, output.as_bytes()), ours, "{settings}: {output:.60}");
    }
}

#[test]
#[ignore = "left to CI"]
fn the_adapter_and_the_engine_give_every_ending_the_same_score() {
    if has_basics() {
        assert_agreement("protocol = 'testlib'", &TESTLIB_ENDINGS);
        assert_agreement("full-score = 4, partial-scores = true", &TESTLIB_ENDINGS);
        assert_agreement(
            "protocol = 'kattis', full-score = 4, partial-scores = false",
            &KATTIS_ENDINGS,
        );
    }
}

#[test]
fn they_agree_on_a_checker_that_speaks_cms() {
    if has_basics() {
        assert_agreement("protocol = 'cms', args = 'cms', partial-scores = true", &CMS_ENDINGS);
    }
}

#[test]
#[ignore = "slow"]
fn they_agree_on_partial_scores_in_a_file() {
    if has_basics() {
        assert_agreement("protocol = 'kattis', full-score = 4", &KATTIS_ENDINGS);
    }
}

/// After the sample come two tests with n = 1, each judged in its own way, and one with n = 3.
fn overridden(checker: &str, first: &str, second: &str) -> Fixture {
    let manifest = format!(
        "checker = '{checker}'\nreference = 'right.cpp'\n[tests]\none = {{ set = 'n=1', {first} }}\n\
         two = {{ set = 'n=1', {second} }}\nthree = {{ set = 'n=3' }}\n"
    );
    double("double").with("problem.toml", &manifest)
}

#[test]
#[ignore = "left to CI"]
fn a_test_keeps_its_own_standard_checker() {
    if !has_basics() {
        return;
    }
    let fixture = overridden("tokens", "checker = 'floats:abs=0.5'", "checker = 'floats:abs=0.1'");
    for format in ["domjudge", "cms"] {
        let judge = Judge::install(Package::export(&fixture.folder, format));
        let shares = [(1, "2.3"), (2, "2.3"), (2, "2.01"), (3, "6.01"), (3, "6")]
            .map(|(test, output)| judge.check(test, output.as_bytes()).unwrap());
        assert_eq!(shares, [1.0, 0.0, 1.0, 0.0, 1.0], "{format}");
    }

    let fixture = fixture.changing("set = 'n=1'", "sample = true, set = 'n=1'");
    assert!(refusal(&fixture.folder, "plain", 2).contains("sample two has another's input"));
}

#[test]
#[ignore = "slow"]
fn the_judges_tools_keep_a_tests_own_standard_checker() {
    if consumers::are_installed() {
        let solutions = "[solutions]\n'near.cpp' = 'AC'\n'wrong.cpp' = 'WA'\n[tests]";
        let with_fraction = |digits| {
            printing("2 * n, n == 1 ? \"FRACTION\" : \"\"")
                .replace("%d\\n", "%d%s\\n")
                .replace("FRACTION", digits)
        };
        let fixture =
            overridden("tokens", "checker = 'floats:abs=0.5'", "checker = 'floats:abs=0.1'")
                .changing("[tests]", solutions)
                .with("near.cpp", &with_fraction(".01"))
                .with("wrong.cpp", &with_fraction(".3"));
        for format in ["kattis", "polygon", "dmoj"] {
            Package::export(&fixture.folder, format)
                .assert_judged_by_its_tool("near.cpp", "wrong.cpp");
        }
    }
}

#[test]
fn a_test_keeps_its_own_arguments_and_full_score() {
    if has_basics() {
        let checker = "import sys\nif open(sys.argv[2]).read() != 'half': sys.exit(0)\n\
                       print('points', *sys.argv[4:] or [0.5], file=sys.stderr)\nsys.exit(7)\n";
        let fixture = overridden("check.py", "checker-args = '0.25'", "full-score = 4");
        let judge =
            Judge::install(Package::export(&fixture.with("check.py", checker).folder, "plain"));
        assert_eq!([1, 2, 3].map(|test| judge.check(test, b"half").unwrap()), [0.25, 0.125, 0.5]);
    }
}
