//! Small problems, each with something that is hard to export.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

pub struct Fixture {
    _parent: TempDir,
    pub folder: PathBuf,
}

impl Fixture {
    pub fn with(self, path: &str, text: &str) -> Fixture {
        let path = self.folder.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
        self
    }

    /// Replaces a part of `problem.toml`.
    pub fn changing(self, old: &str, new: &str) -> Fixture {
        let manifest = fs::read_to_string(self.folder.join("problem.toml")).unwrap();
        assert!(manifest.contains(old), "{old}");
        self.with("problem.toml", &manifest.replace(old, new))
    }

    pub fn checked_by(self, checker: &str) -> Fixture {
        self.changing("checker = \"tokens\"", &format!("checker = {checker}"))
    }

    pub fn source(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }
}

/// The problem in C++ that `jury new` makes with this flag.
pub fn new(flag: &str) -> Fixture {
    let parent = tempfile::tempdir().unwrap();
    let folder = parent.path().join("fresh");
    let mut jury = Command::new(env!("CARGO_BIN_EXE_jury"));
    let output = jury.arg("new").arg(&folder).args([flag, "--lang", "cpp"]).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    Fixture { folder, _parent: parent }
}

/// A solution that reads n and prints an expression of it.
pub fn printing(expression: &str) -> String {
    format!(
        "#include <cstdio>\nint main() {{ int n; scanf(\"%d\", &n); printf(\"%d\\n\", {expression}); }}\n"
    )
}

/// Given n, print 2n. It has one sample and twelve other tests.
pub fn double(name: &str) -> Fixture {
    let parent = tempfile::tempdir().unwrap();
    let tests: String = (1..=11).map(|n| format!("n{n} = {{ set = \"n={n}\" }}\n")).collect();
    let manifest = format!(
        r#"format = 1
name = {{ en = "Double & <more>: \"100%\"", ru = "Удвоение" }}
time-limit = "1.5s"
checker = "tokens"
reference = "right.cpp"

[solutions]
"wrong.cpp" = "WA"

[tests]
{tests}largest = {{ set = "n=1000" }}
"#
    );
    Fixture { folder: parent.path().join(name), _parent: parent }
        .with("problem.toml", &manifest)
        .with("input.spec", "line n: 1..1000\n")
        .with("samples/1.in", "21\n")
        .with("samples/1.ans", "42\n")
        .with(
            "statement.en.md",
            "Double it.<!-- Jury: too easy? -->\n\n## Input\n\n${{n}}$\n\n## Output\n\n$2n$\n",
        )
        .with(
            "statement.ru.md",
            "Удвойте.\n\n## Входные данные\n\n${{n}}$\n\n## Выходные данные\n\n$2n$\n",
        )
        .with("right.cpp", &printing("2 * n"))
        .with("wrong.cpp", &printing("n < 5 ? 2 * n : n"))
}

/// Speaks testlib's protocol, takes 2n or -2n, gives half the points for n, and crashes on 666.
/// It finds one header beside it and one through `include`, and falls off the end of `main`.
pub fn with_cpp_checker(fixture: Fixture) -> Fixture {
    let checker = r#"#include "verdicts.h"
#include <numbers.h>
int main(int, char* argv[]) {
    long n = number(argv[1]), found = number(argv[2]), expected = number(argv[3]);
    if (found == 666) abort();
    if (found == n) quit(7, "points 0.5 not doubled");
    if (labs(found) != expected) quit(1, "wrong answer not the double");
}
"#;
    let verdicts = "#pragma once\n#include <numbers.h>\nvoid quit(int status, const char* why) { fputs(why, stderr); std::exit(status); }\n";
    let numbers = "#pragma once\r\n#include <cstdio>\r\n#include <cstdlib>\r\n\
                   long number(const char* path) { long n = 0; fscanf(fopen(path, \"r\"), \"%ld\", &n); return n; }";
    fixture
        .checked_by("\"jury/check.cpp\"\ninclude = [\"headers\"]")
        .with("jury/check.cpp", checker)
        .with("jury/verdicts.h", verdicts)
        .with("headers/numbers.h", numbers)
}

/// Speaks Kattis's protocol, takes 2n or -2n, and writes its message without looking.
pub fn with_kattis_checker(fixture: Fixture) -> Fixture {
    let checker = r#"#include <cstdio>
#include <cstdlib>
#include <string>
int main(int, char** argv) {
    long found = 0, expected = 0;
    scanf("%ld", &found), fscanf(fopen(argv[2], "r"), "%ld", &expected);
    if (found == 666) return 0;
    fputs("compared\n", fopen((std::string(argv[3]) + "judgemessage.txt").c_str(), "w"));
    return labs(found) == expected ? 42 : 43;
}
"#;
    fixture
        .checked_by(r#"{ source = "check.cpp", protocol = "kattis" }"#)
        .with("check.cpp", checker)
}

/// Speaks testlib's protocol, takes 2n or -2n if its argument allows, and imports a module.
pub fn with_python_checker(fixture: Fixture) -> Fixture {
    let checker = "import sys\nfrom reading import number\n\nfound, expected = map(number, sys.argv[2:4])\n\
                   assert found != 666 and sys.argv[4:] == ['любой знак?']\nsys.exit(abs(found) != expected)\n";
    let reading = "def number(path):\n    word = open(path, 'rb').read().strip()\n    \
                   return int(word) if word.lstrip(b'-').isdigit() and len(word) < 9 else 0\n";
    let fixture = fixture.checked_by(r#"{ source = "check.py", args = "'любой знак?'" }"#);
    fixture.with("check.py", checker).with("reading.py", reading)
}

/// Speaks testlib's protocol, takes 2n or -2n, and has no twin.
pub fn with_rust_checker(fixture: Fixture) -> Fixture {
    let checker = r#"fn main() {
    let number = |index| std::fs::read_to_string(std::env::args().nth(index)?).ok()?.trim().parse::<i32>().ok();
    assert_ne!(number(2), Some(666));
    std::process::exit((number(2).map(i32::wrapping_abs) != number(3)).into());
}
"#;
    fixture.checked_by("\"check.rs\"").with("check.rs", checker)
}

/// Find n by halving: the solution guesses, and hears -1, 0 or 1. The interactor speaks testlib's
/// protocol, allows 20 guesses, and leaves its output file empty.
pub fn guess() -> Fixture {
    let interactor = r#"#include <fstream>
#include <iostream>
std::ofstream log_file;
int main(int, char** argv) {
    int n, guess = 0, count = 0;
    std::ifstream(argv[1]) >> n;
    log_file.open(argv[2]);
    while (guess != n) {
        if (++count > 20 || !(std::cin >> guess)) return std::cerr << "wrong answer not found", 1;
        std::cout << (guess > n) - (guess < n) << std::endl;
    }
    /* log */
}
"#;
    let guessing = |guess: &str| {
        format!(
            "#include <cstdio>\nint main() {{\n    for (int low = 1, high = 1000, said = 1, guess; said;) {{\n        \
             printf(\"%d\\n\", guess = {guess}), fflush(stdout);\n        if (scanf(\"%d\", &said) != 1 || guess == 15) break;\n        \
             if (said < 0) low = guess + 1; else high = guess - 1;\n    }}\n}}\n"
        )
    };
    let fixture =
        double("guess").changing("reference =", "interactor = \"interactor.cpp\"\nreference =");
    fs::remove_file(fixture.source("samples/1.ans")).unwrap();
    fixture
        .with("interactor.cpp", interactor)
        .with("right.cpp", &guessing("(low + high) / 2").replace(" || guess == 15", ""))
        .with("wrong.cpp", &guessing("low"))
}
