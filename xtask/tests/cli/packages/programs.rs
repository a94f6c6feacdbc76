//! A checker or interactor gives the same verdicts, whatever its language and protocol and the judge's.

use std::fs;

use super::fixtures::{self, Fixture, double};
use super::protocols::{Judge, STOOD_IN_FOR, compile};
use super::{Package, consumers, has_basics, refusal};

/// The fixtures' checkers all take 2n and -2n, and fail on 666.
fn assert_checks(fixture: &Fixture, formats: &[&'static str]) {
    for format in formats {
        let judge = Judge::install(Package::export(&fixture.folder, format));
        let outputs: [&[u8]; 5] = [b"42\n", b"-42", b"43\n", b"\x80\xff", b"666\n"];
        let shares = outputs.map(|output| judge.check(0, output));
        assert_eq!(shares, [Some(1.0), Some(1.0), Some(0.0), Some(0.0), None], "{format}");
    }
}

/// The right solution becomes one that only the problem's own checker accepts.
fn assert_tools_judge(fixture: Fixture, formats: &[&'static str]) {
    if consumers::are_installed() {
        let fixture = fixture.with("negated.cpp", &fixtures::printing("-2 * n"));
        let fixture = fixture.changing("[solutions]", "[solutions]\n\"negated.cpp\" = \"AC\"");
        for format in formats {
            Package::export(&fixture.folder, format)
                .assert_judged_by_its_tool("negated.cpp", "wrong.cpp");
        }
    }
}

#[test]
#[ignore = "slow"]
fn a_testlib_style_checker_travels_with_its_headers() {
    if has_basics() {
        assert_checks(&fixtures::with_cpp_checker(double("double")), &STOOD_IN_FOR);
    }
}

#[test]
#[ignore = "slow"]
fn a_kattis_checker_works_on_other_judges() {
    if has_basics() {
        let fixture = fixtures::with_kattis_checker(double("double"));
        assert_checks(&fixture, &STOOD_IN_FOR);
        assert_tools_judge(fixture, &["dmoj", "polygon"]);
    }
}

#[test]
#[ignore = "slow"]
fn a_python_checker_keeps_its_modules_and_arguments_and_its_crash_is_the_jurys() {
    if has_basics() {
        let fixture = fixtures::with_python_checker(double("double"));
        assert_checks(&fixture, &["domjudge", "cms"]);
        assert!(refusal(&fixture.folder, "dmoj", 2).contains("twin"));
        assert_tools_judge(fixture, &["polygon"]);
    }
}

#[test]
#[ignore = "left to CI"]
fn a_rust_checker_with_no_twin_goes_as_a_binary_or_is_refused() {
    if has_basics() {
        let fixture = fixtures::with_rust_checker(double("double"));
        assert_checks(&fixture, &STOOD_IN_FOR);
        for format in ["kattis", "polygon", "dmoj"] {
            let message = refusal(&fixture.folder, format, 2);
            assert!(message.contains("check.rs") && message.contains("twin"), "{message}");
        }
    }
}

#[test]
#[ignore = "slow"]
fn a_checker_on_testlib_itself_is_left_for_p2d_to_adapt() {
    if !consumers::are_installed() {
        return;
    }
    let checker = "#include \"testlib.h\"\nint main(int argc, char* argv[]) {\n    registerTestlibCmd(argc, argv);\n    \
                   quitf(abs(ouf.readInt()) == ans.readInt() ? _ok : _wa, \"compared\");\n}\n";
    // The few lines of testlib that this checker uses. p2d swaps in the real header.
    let header = "#include <cstdio>\n#include <cstdlib>\nenum { _ok, _wa };\n\
                  struct { FILE* file; int readInt() { int n = 0; fscanf(file, \"%d\", &n); return n; } } ouf, ans;\n\
                  void registerTestlibCmd(int, char** argv) { ouf.file = fopen(argv[2], \"r\"), ans.file = fopen(argv[3], \"r\"); }\n\
                  void quitf(int verdict, const char*) { exit(verdict); }\n";
    let fixture = double("double")
        .checked_by("\"check.cpp\"")
        .with("check.cpp", checker)
        .with("testlib.h", header);
    let package = Package::export(&fixture.folder, "polygon");
    assert_eq!(
        [package.read("files/check.cpp"), package.read("files/testlib.h")],
        [checker, header]
    );
    assert_tools_judge(fixture, &["polygon"]);
}

#[test]
#[ignore = "slow"]
fn the_real_testlib_works_inside_the_adapter() {
    if consumers::are_installed() {
        let checker = "#include \"testlib.h\"\nint main(int argc, char* argv[]) {\n    registerTestlibCmd(argc, argv);\n    \
                       int found = ouf.readInt();\n    if (found == 666) quitf(_fail, \"cursed\");\n    \
                       quitf(abs(found) == ans.readInt() ? _ok : _wa, \"compared\");\n}\n";
        let fixture =
            double("double").checked_by(r#"{ source = "check.cpp", protocol = "kattis" }"#);
        let header = fs::read_to_string(consumers::testlib_for_domjudge()).unwrap();
        assert_checks(&fixture.with("check.cpp", checker).with("testlib.h", &header), &["ejudge"]);
    }
}

#[test]
#[ignore = "slow"]
fn a_standard_checker_is_the_judges_own_where_that_means_the_same() {
    if consumers::are_installed() {
        let loose = fixtures::printing("2 * n").replace("%d\\n", "%d.0004\\n");
        let fixture = double("double").checked_by("\"floats:abs=1e-3\"").with("loose.cpp", &loose);
        let fixture = fixture.changing("[solutions]", "[solutions]\n\"loose.cpp\" = \"AC\"");
        for format in ["kattis", "icpc"] {
            let package = Package::export(&fixture.folder, format);
            assert!(!package.list("").iter().any(|path| path.starts_with("output_validator")));
            package.assert_judged_by_its_tool("loose.cpp", "wrong.cpp");
        }
    }
}

#[test]
#[ignore = "slow"]
fn an_interactor_works_on_every_judge() {
    if !has_basics() {
        return;
    }
    let fixture = fixtures::guess();
    let [right, wrong] = ["right", "wrong"].map(|name| {
        compile(
            &fixture.source(&format!("{name}.cpp")),
            &fixture.folder.with_file_name(name),
            "c++17",
        )
    });
    for format in STOOD_IN_FOR {
        let judge = Judge::install(Package::export(&fixture.folder, format));
        assert!(judge.accepts(&right) && !judge.accepts(&wrong), "{format}");
    }
    for format in
        ["kattis", "icpc", "polygon", "dmoj"].into_iter().filter(|_| consumers::are_installed())
    {
        Package::export(&fixture.folder, format)
            .assert_judged_by_its_tool("right.cpp", "wrong.cpp");
    }
}

#[test]
#[ignore = "slow"]
fn a_checker_after_an_interactor_has_the_last_word_or_the_export_is_refused() {
    if !consumers::are_installed() {
        return;
    }
    let checker = "#include <cstdio>\nint main(int, char** argv) {\n    int count = 99;\n    \
                   fscanf(fopen(argv[2], \"r\"), \"%d\", &count);\n    return count > 10;\n}\n";
    let fixture = fixtures::guess().checked_by("\"check.cpp\"").with("check.cpp", checker);
    let interactor = fs::read_to_string(fixture.source("interactor.cpp")).unwrap();
    let fixture =
        fixture.with("interactor.cpp", &interactor.replace("/* log */", "log_file << count;"));
    // The interactor accepts this one, which wastes two guesses.
    let wasteful = fs::read_to_string(fixture.source("right.cpp")).unwrap();
    let wasteful = wasteful.replace(
        "main() {",
        "main() {\n    printf(\"0\\n0\\n\"), fflush(stdout), scanf(\"%*d %*d\");",
    );
    let fixture = fixture.with("wrong.cpp", &wasteful);
    Package::export(&fixture.folder, "kattis").assert_judged_by_its_tool("right.cpp", "wrong.cpp");
    for format in ["domjudge", "dmoj", "cms"] {
        assert!(refusal(&fixture.folder, format, 2).contains("no checker after an interactor"));
    }
}
