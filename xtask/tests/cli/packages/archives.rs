//! The ZIP itself, the statements in it, and what is said of all that it lacks.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;

use super::fixtures::{self, double, printing};
use super::protocols::setting;
use super::{FORMATS, Package, consumers, has_basics, judges, jury_package, refusal, text};
use jurykit_testing::has;

#[test]
#[ignore = "left to CI"]
fn exporting_twice_gives_the_same_bytes_even_from_another_odd_folder() {
    if has_basics() {
        let [first, second] =
            ["my problems", "другие"].map(|parent| double(&format!("{parent}/задача (1)")));
        for format in FORMATS {
            let [first, second] =
                [&first, &second].map(|fixture| Package::export(&fixture.folder, format));
            assert!(fs::read(&first.zip).unwrap() == fs::read(second.zip).unwrap(), "{format}");
            assert!(
                first.zip.file_name().unwrap().is_ascii()
                    && first.list("").iter().all(|path| path.is_ascii())
            );
        }
    }
}

#[test]
fn text_order_is_the_order_of_the_tests() {
    if has_basics() {
        let package = Package::export(&double("double").folder, "kattis");
        let names = package.list("data/secret");
        let inputs = names.iter().filter(|name| name.ends_with(".in"));
        let inputs: String =
            inputs.map(|name| package.read(&format!("data/secret/{name}"))).collect();
        assert_eq!(inputs, "1\n2\n3\n4\n5\n6\n7\n8\n9\n10\n11\n1000\n");
        assert_eq!(names[1], "01-n1.in");
    }
}

#[test]
#[ignore = "left to CI"]
fn scripts_can_be_run_and_links_become_files() {
    if has_basics() {
        let fixture = fixtures::with_rust_checker(double("double")).with("elsewhere.txt", "22\n");
        symlink("../elsewhere.txt", fixture.source("samples/2.in")).unwrap();
        let package = Package::export(&fixture.folder, "icpc");
        let metadata = |path| fs::symlink_metadata(package.root.join(path)).unwrap();
        assert_eq!(metadata("output_validator/build").permissions().mode() & 0o777, 0o755);
        let sample = format!("data/sample/{}", package.list("data/sample")[3]);
        assert!(metadata(&sample).is_file());
        assert_eq!(package.read(&sample), "22\n");
        if consumers::are_installed() {
            package.assert_judged_by_its_tool("right.cpp", "wrong.cpp");
        }
    }
}

#[test]
fn a_problem_that_fails_verify_is_not_packaged() {
    if has_basics() {
        let fixture = double("double").with("wrong.cpp", &printing("n + n"));
        assert!(refusal(&fixture.folder, "plain", 1).contains("wrong.cpp"));
    }
}

#[test]
fn an_export_that_is_cut_short_leaves_the_earlier_zip() {
    if has_basics() {
        let fixture = double("double");
        let package = Package::export(&fixture.folder, "plain");
        let before = fs::read(&package.zip).unwrap();
        let jury = jury_package(&fixture.folder, "plain", package.scratch.path());
        // As on a full disk, no file may grow past 2 KiB.
        let mut limited = Command::new("sh");
        limited
            .args(["-c", "trap '' XFSZ; ulimit -f 4; exec \"$0\" \"$@\""])
            .arg(jury.get_program())
            .args(jury.get_args());
        let output = limited
            .envs(jury.get_envs().filter_map(|(key, value)| Some((key, value?))))
            .output()
            .unwrap();
        assert!(text(&output).contains("double-plain.zip: cannot write it"), "{}", text(&output));
        assert_eq!(fs::read(&package.zip).unwrap(), before);
        assert_eq!(fs::read_dir(&package.scratch).unwrap().count(), 2);
    }
}

#[test]
fn the_contestants_archive_has_nothing_secret() {
    if has_basics() {
        let package = Package::export(&double("double").folder, "samples");
        assert_eq!(package.list(""), ["01.ans", "01.in", "statement.en.html", "statement.ru.html"]);
        let english = package.read("statement.en.html");
        let russian = package.read("statement.ru.html");
        assert!(
            english.contains("<h1>Double &amp; &lt;more&gt;: &quot;100%&quot;</h1>")
                && !english.contains("Jury")
        );
        assert!(
            russian.contains("<h2>Входные данные</h2>") && russian.contains("<mn>1000</mn>"),
            "{russian}"
        );
    }
}

#[test]
fn what_a_format_cannot_say_is_kept_elsewhere_or_named() {
    if !has_basics() {
        return;
    }
    let solutions =
        "[solutions]\n\"either.cpp\" = \"AC or TLE\"\n\"brute.cpp\" = { only = \"n < 5\" }";
    let fixture =
        double("double").changing("[solutions]", &format!("time-factor = 1.25\n{solutions}"));
    let fixture =
        fixture.with("either.cpp", &printing("2 * n")).with("brute.cpp", &printing("2 * n"));
    fs::remove_dir_all(fixture.source("samples")).unwrap();
    for (format, path, expected) in [
        ("kattis", "", "either.cpp is left out: the format cannot expect `AC or TLE`"),
        ("kattis", "", "ask its staff for 1.5 s"),
        ("icpc", "problem.yaml", "time_limit: 1.5\n  time_resolution: 0.5\n"),
        (
            "icpc",
            "submissions/submissions.yaml",
            "mixed/either.cpp:\n  permitted:\n  - AC\n  - TLE\n",
        ),
        ("icpc", "problem.yaml", "time_multipliers:\n    ac_to_time_limit: 1.25\n"),
        ("domjudge", "submissions/mixed/either.cpp", "// @EXPECTED_RESULTS@: CORRECT, TIMELIMIT\n"),
        ("polygon", "problem.xml", "tag=\"time-limit-exceeded-or-accepted\""),
        ("dmoj", "", "enter 1.5 s and 262144 KB"),
        ("plain", "solutions/expected.txt", "either.cpp: AC or TLE\n"),
    ] {
        let package = Package::export(&fixture.folder, format);
        let found = if path.is_empty() { package.warnings.clone() } else { package.read(path) };
        assert!(found.contains(expected), "{format}: {found}");
        assert!(
            package.warnings.contains("brute.cpp is left out")
                && package.warnings.contains("no samples")
        );
    }
}

#[test]
fn an_answer_over_the_output_limit_and_a_lack_of_programs_are_named() {
    if has_basics() {
        let manifest = "output-limit = '1KiB'\n[tests]\nlong = { file = 'long.in' }\n";
        let fixture = double("double").with("problem.toml", manifest);
        let fixture = fixture.with("long.in", "1\n").with("long.ans", &"2\n".repeat(1000));
        for name in ["input.spec", "statement.en.md", "statement.ru.md"] {
            fs::remove_file(fixture.source(name)).unwrap();
        }
        let warnings = Package::export(&fixture.folder, "kattis").warnings;
        for text in ["2000 bytes is over the output limit", "nothing validates", "no solution is"] {
            assert!(warnings.contains(text), "{text}: {warnings}");
        }
    }
}

#[test]
fn settings_stay_within_what_the_judge_takes() {
    if has_basics() {
        let fixture = double(&"long".repeat(10)).checked_by("'lines'");
        let config = Package::export(&fixture.folder, "ejudge").read("problem.cfg");
        assert_eq!(setting(&config, "short_name =").unwrap().len(), 31);
        // The adapter copies an output of up to 64 MiB.
        let yaml = Package::export(&fixture.folder, "kattis").read("problem.yaml");
        assert_eq!(setting(&yaml, "validation_output:").unwrap(), "72");
    }
}

#[test]
fn russian_headings_get_a_font_that_has_their_letters() {
    if has_basics() {
        let package = Package::export(&double("double").folder, "kattis");
        let font = r"\renewcommand{\sfdefault}{\rmdefault}";
        assert!(package.read("problem_statement/problem.ru.tex").starts_with(font));
        assert!(!package.read("problem_statement/problem.en.tex").contains(font));
    }
}

#[test]
#[ignore = "slow"]
fn a_pdf_is_the_problems_own_or_typeset() {
    if !has_basics() {
        return;
    }
    let picture =
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><circle r="9"/></svg>"#;
    let statement = "![доска](доска.svg) #panic() $\\sum_{i=1}^n \\frac{\\sqrt{a_i}}{2}$\n\n|а|б|\n|-|-|\n|`1`|*2*|\n\n3. x\n";
    let fixture = double("double").with("доска.svg", picture).with("statement.en.md", statement);
    if judges().join("typst/bin/typst").exists() || has(&["typst"]) {
        let package = Package::export(&fixture.folder, "cms");
        assert!(!package.warnings.contains("PDF"), "{}", package.warnings);
        assert!(
            fs::read(package.root.join("statement/statement.pdf")).unwrap().starts_with(b"%PDF")
        );
    }
    let fixture = fixture.with("statement.en.pdf", "%PDF own");
    assert_eq!(Package::export(&fixture.folder, "cms").read("statement/statement.pdf"), "%PDF own");
    for name in ["statement.en.pdf", "statement.en.md"] {
        fs::remove_file(fixture.source(name)).unwrap();
    }
    let package = Package::export(&fixture.with("statement.en.tex", "Double it.").folder, "cms");
    for advice in ["add statement.en.pdf", "cmsImportTask --no-statement"] {
        assert!(package.warnings.contains(advice), "{}", package.warnings);
    }
}
