//! Every exported program compiles under the name and the standard that its judge will use.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use jurykit_testing::has;

use super::fixtures::{double, printing};
use super::{Package, has_basics, refusal, succeed};

#[test]
#[ignore = "left to CI"]
fn java_runs_as_the_class_that_its_file_is_named_after() {
    if !has_basics() || !has(&["javac", "java"]) {
        return;
    }
    let main = "public static void main(String[] words) { \
                System.out.println(2 * new java.util.Scanner(System.in).nextInt()); }";
    let layouts = [
        ("fast.java", format!("public class Main {{ {main} }}")),
        (
            "two-step.java",
            format!(
                "package a.b;\npublic final class Main {{ private static class In {{ {main} }} }}"
            ),
        ),
        (
            "long.java",
            format!("/* public class X */ class Helper {{}}\nclass Task {{ {main} }} // end"),
        ),
    ];
    let mut fixture =
        double("double").with("problem.toml", "reference = 'right.cpp'\n[solutions]\n");
    for (name, source) in &layouts {
        fixture = fixture
            .with(name, source)
            .changing("[solutions]", &format!("[solutions]\n'{name}' = 'AC'"));
    }
    let fixture = fixture
        .with("Shared.java", "class Shared {}")
        .with("split.java", &format!("class Main extends Shared {{ {main} }}"))
        .changing("[solutions]", "[solutions]\n'split.java' = 'AC'");
    let package = Package::export(&fixture.folder, "kattis");
    assert!(package.warnings.contains("split.java is left out"), "{}", package.warnings);
    for class in ["fast", "two_step", "long_"] {
        let folder = tempfile::tempdir().unwrap();
        let source = package.root.join(format!("submissions/accepted/{class}.java"));
        succeed(Command::new("javac").arg("-d").arg(folder.path()).arg(source));
        let input = File::open(fixture.source("samples/1.in")).unwrap();
        assert_eq!(
            succeed(Command::new("java").arg("-cp").arg(folder.path()).arg(class).stdin(input)),
            "42\n"
        );
    }
}

#[test]
#[ignore = "left to CI"]
fn a_judge_that_assumes_cpp17_is_told_of_cpp20() {
    if !has_basics() {
        return;
    }
    let modern = "template <class T> concept Any = true;\n";
    let fixture = double("double")
        .with(
            "problem.toml",
            "checker = 'check.cpp'\nreference = 'right.cpp'\n[solutions]\n'old.cpp' = 'AC'",
        )
        .with("check.cpp", &format!("{modern}int main() {{}}\n"))
        .with("old.cpp", &printing("2 * n"))
        .with("right.cpp", &format!("{modern}{}", printing("2 * n")));

    let ejudge = Package::export(&fixture.folder, "ejudge");
    succeed(Command::new("make").arg("check").current_dir(&ejudge.root));
    // ejudge makes its own Makefile, and keeps only what follows this line.
    let makefile = ejudge.read("Makefile");
    let (_, kept) = makefile.split_once("### END ejudge auto-generated makefile ###").unwrap();
    assert!(kept.contains("CXXLIBCHECKERFLAGS += -std=gnu++20"));

    assert!(Package::export(&fixture.folder, "dmoj").read("init.yml").contains("lang: CPP20"));
    let xml = Package::export(&fixture.folder, "polygon").read("problem.xml");
    assert_eq!([xml.matches("g++20").count(), xml.matches("g++17").count()], [2, 2], "{xml}");
    for (format, warning) in
        [("plain", "check.cpp needs C++20"), ("domjudge", "right.cpp needs C++20")]
    {
        let warnings = Package::export(&fixture.folder, format).warnings;
        assert!(warnings.contains(warning) && !warnings.contains("old.cpp"), "{warnings}");
    }
}

#[test]
fn a_lack_of_static_libraries_is_named() {
    if has_basics() {
        let compiler = "#!/bin/sh\ncase \" $* \" in *' -static '*) echo 'ld returned 1' >&2; exit 1;; esac\nexec g++ \"$@\"\n";
        let fixture = double("double").with("c++", compiler);
        fs::set_permissions(fixture.source("c++"), Permissions::from_mode(0o755)).unwrap();
        let build = format!("'{} -o {{binary}} {{source}}'", fixture.source("c++").display());
        let fixture =
            fixture.changing("[tests]", &format!("[languages.cpp]\nbuild = {build}\n[tests]"));
        let message = refusal(&fixture.folder, "cms", 2);
        assert!(message.contains("glibc-static") && !message.contains("twin"), "{message}");
    }
}
