//! The standard checkers as judges have them: built in where the meaning is the same, else in C++.

use jurykit_checkers::{Floats, Standard, Testlib};

/// Starts the first line of an exported checker, which goes on to name it for an import.
pub(crate) const MARK: &str = "// jurykit standard checker: ";
const TEMPLATE: &str = include_str!("templates/standard.cpp");
/// What testlib adds to a tolerance, to allow for rounding.
const TESTLIB_ROUNDING: f64 = 1e-15;

/// The checker as self-contained C++ with testlib's protocol. An import reads its first line.
pub(crate) fn cpp(standard: Standard) -> String {
    format!("{MARK}{standard}\n{}", cpp_defaulting_to(standard))
}

/// The same without that line, as [`arguments`] may make it another checker on some tests.
pub(super) fn cpp_defaulting_to(standard: Standard) -> String {
    let Comparison { kind, absolute, relative, ignore_case, like_testlib } = comparison(standard);
    let settings = format!(
        "string kind = \"{kind}\";\ndouble absolute = {absolute:e}, relative = {relative:e};\n\
         bool ignore_case = {ignore_case}, like_testlib = {like_testlib};\n"
    );
    TEMPLATE.replace("@SETTINGS@", &settings)
}

/// The further arguments that turn the C++ checker into this one.
pub(super) fn arguments(standard: Standard) -> Vec<String> {
    let Comparison { kind, absolute, relative, ignore_case, like_testlib } = comparison(standard);
    let line = format!("--compare {kind} {absolute:e} {relative:e} {ignore_case} {like_testlib}");
    line.split(' ').map(str::to_owned).collect()
}

/// How the C++ checker compares. The fields are its global variables.
#[derive(Default)]
struct Comparison {
    kind: String,
    absolute: f64,
    relative: f64,
    ignore_case: bool,
    like_testlib: bool,
}

fn comparison(standard: Standard) -> Comparison {
    let mut comparison = Comparison {
        kind: standard.to_string(),
        ignore_case: ignores_case(standard),
        like_testlib: matches!(standard, Standard::Testlib(_)),
        ..Comparison::default()
    };
    if let Standard::Floats(floats) = standard {
        comparison.kind = "floats".to_owned();
        comparison.absolute = floats.absolute.unwrap_or(0.0);
        comparison.relative = floats.relative.unwrap_or(0.0);
        comparison.ignore_case = floats.ignore_case;
    } else if let Some(tolerance) = tolerance(standard) {
        comparison.kind = "reals".to_owned();
        comparison.absolute = tolerance + TESTLIB_ROUNDING;
        comparison.relative = comparison.absolute;
    }
    comparison
}

fn tolerance(standard: Standard) -> Option<f64> {
    match standard {
        Standard::Testlib(Testlib::Rcmp4) => Some(1e-4),
        Standard::Testlib(Testlib::Rcmp6) => Some(1e-6),
        Standard::Testlib(Testlib::Rcmp9) => Some(1e-9),
        _ => None,
    }
}

fn ignores_case(standard: Standard) -> bool {
    use {Standard::*, jurykit_checkers::Testlib::*};
    matches!(standard, IgnoreCase | YesNo | Standard::Testlib(Yesno | Nyesno))
}

/// The flags that make Kattis's default validator accept the same outputs, if any do.
pub(super) fn kattis_flags(standard: Standard) -> Option<Vec<String>> {
    let floats = match standard {
        Standard::Floats(floats) => floats,
        _ if ignores_case(standard) => return Some(Vec::new()),
        Standard::Tokens
        | Standard::Integers
        | Standard::Testlib(Testlib::Wcmp | Testlib::Ncmp | Testlib::Hcmp) => {
            return Some(vec!["case_sensitive".to_owned()]);
        }
        _ => Floats::within(tolerance(standard)?),
    };
    let mut flags = Vec::new();
    if !floats.ignore_case {
        flags.push("case_sensitive".to_owned());
    }
    for (kind, tolerance) in [("absolute", floats.absolute), ("relative", floats.relative)] {
        if let Some(tolerance) = tolerance {
            flags.push(format!("float_{kind}_tolerance"));
            flags.push(format!("{tolerance:e}"));
        }
    }
    Some(flags)
}

/// Polygon's name for the stock checker with the same verdicts.
pub(super) fn polygon_name(standard: Standard) -> Option<String> {
    match standard {
        Standard::Tokens => Some("std::wcmp.cpp".to_owned()),
        Standard::Testlib(_) => Some(format!("std::{standard}.cpp")),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::process::Command;

    use jurykit_checkers::Protocol;
    use proptest::prelude::*;
    use proptest::strategy::ValueTree;
    use proptest::test_runner::TestRunner;

    use super::*;

    /// An output and an answer that mostly differ in a token or a gap, if at all.
    fn texts() -> impl Strategy<Value = [Vec<u8>; 2]> {
        let families: [&[&str]; 4] = [
            &[
                "1",
                "1",
                "0",
                "-0",
                "01",
                "+1",
                "-7",
                "9223372036854775808",
                "-9223372036854775808",
                "-",
                "1\0",
            ],
            &[
                "0.1",
                "0.100001",
                "0.100002",
                "1e-1",
                ".1",
                "0.1e",
                "1e9",
                "1000000900",
                "nan",
                "1e999",
                "0x1",
            ],
            &["yes", "YES", "no", "No", "maybe"],
            &["a", "A", "b", "я", "𝄞", ""],
        ];
        let gap = || {
            prop::sample::select(
                &[" ", " ", "\n", "\n", "\r\n", " \n", "\n\n", "\x0b", "\r", ""][..],
            )
        };
        let pieces = prop::sample::select(families.to_vec()).prop_flat_map(move |family| {
            let token = || prop::sample::select(family);
            prop::collection::vec((token(), gap(), token(), gap(), 0..10), 0..4)
        });
        (pieces, 0..12).prop_map(|(pieces, form)| {
            let answer: String = pieces.iter().flat_map(|piece| [piece.0, piece.1]).collect();
            let changed =
                pieces.iter().map(|&(token, gap, other_token, other_gap, change)| match change {
                    0 | 1 => [other_token, gap].concat(),
                    2 | 3 => [token, other_gap].concat(),
                    4 => String::new(),
                    5 => [token, gap, other_token, other_gap].concat(),
                    _ => [token, gap].concat(),
                });
            let mut changed: Vec<String> = changed.collect();
            changed.rotate_left(usize::from(form == 3 && pieces.len() > 1));
            let marked = format!("\u{feff}{}", changed.concat());
            let output = match form {
                0 => marked.into_bytes(),
                1 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
                2 => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
                _ => changed.concat().into_bytes(),
            };
            [output, answer.into_bytes()]
        })
    }

    #[test]
    fn the_cpp_checkers_give_the_verdicts_of_the_built_in_ones() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        fs::write(path("check.cpp"), cpp(Standard::Tokens)).unwrap();
        let flags = ["-std=c++11", "-Wall", "-Wextra", "-Werror", "check.cpp", "-o", "check"];
        if !jurykit_testing::has(&["g++"]) {
            return;
        }
        let status = Command::new("g++").args(flags).current_dir(&folder).status().unwrap();
        assert!(status.success());
        let mut runner = TestRunner::deterministic();
        let texts = texts();
        let cases = ProptestConfig::default().cases / 2;
        for name in
            Standard::NAMES.iter().chain(&["floats:abs=1e-6,ignore-case", "floats:rel=1e-6"])
        {
            let standard: Standard = name.parse().unwrap();
            let mut command = Command::new(path("check"));
            command
                .args([path("answer"), path("output"), path("answer")])
                .args(arguments(standard));
            for _ in 0..cases {
                let [output, answer] = texts.new_tree(&mut runner).unwrap().current();
                fs::write(path("output"), &output).unwrap();
                fs::write(path("answer"), &answer).unwrap();
                let run = command.output().unwrap();
                // Overwriting a file makes some file systems wait for the disk.
                fs::remove_file(path("output")).and(fs::remove_file(path("answer"))).unwrap();
                let message = String::from_utf8(run.stderr).unwrap();
                assert_eq!(
                    Protocol::Testlib.outcome(run.status.code().unwrap(), &message, None).verdict,
                    standard.check(&output, &answer).verdict,
                    "{name}: output `{}`, answer `{}`",
                    output.escape_ascii(),
                    answer.escape_ascii(),
                );
            }
        }
    }
}
