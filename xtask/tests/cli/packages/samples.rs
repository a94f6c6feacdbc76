//! What contestants get of an interactive problem: dialogues and attachments, and nothing private.

use std::os::unix::fs::symlink;

use super::fixtures::{self, Fixture, double};
use super::{Package, has_basics, refusal};

/// The sample's secret is 21, which its hand-written dialogue does not give away.
fn with_written_dialogue() -> Fixture {
    fixtures::guess()
        .with("samples/1.interaction", "\u{feff}>7\r\n<-1\r\n\r\n>8 & more\r\n<0")
        .with("attachments/tool.py", "print()\n")
}

#[test]
fn contestants_get_the_written_dialogue_or_else_the_references() {
    if !has_basics() {
        return;
    }
    let fixture = with_written_dialogue().with("samples/2.in", "250\n");
    let package = Package::export(&fixture.folder, "samples");
    let pages = ["statement.en.html", "statement.ru.html"];
    assert_eq!(
        package.list(""),
        [&["01.interaction", "02.interaction", "attachments/tool.py"], &pages[..]].concat()
    );
    assert_eq!(package.read("01.interaction"), ">7\n<-1\n>8 & more\n<0\n");
    assert_eq!(package.read("02.interaction"), ">500\n<1\n>250\n<0\n");
    assert!(package.read(pages[0]).contains("<code>8 &amp; more\n</code>"));

    let fixture = fixture.with("samples/1.interaction", ">7\n-1\n");
    assert!(refusal(&fixture.folder, "samples", 2).contains("line 2 does not say who is speaking"));
}

#[test]
#[ignore = "left to CI"]
fn no_judge_is_told_to_show_an_interactors_input() {
    if !has_basics() {
        return;
    }
    let fixture = with_written_dialogue();
    let icpc = Package::export(&fixture.folder, "icpc");
    assert_eq!(icpc.read("data/sample/01-1.interaction"), ">7\n<-1\n>8 & more\n<0\n");
    assert_eq!(icpc.read("data/sample/01-1.in.download"), "-1\n0\n");
    assert_eq!(icpc.read("data/sample/01-1.ans.download"), "7\n8 & more\n");
    assert_eq!(icpc.list("attachments"), ["tool.py"]);

    let domjudge = Package::export(&fixture.folder, "domjudge");
    assert!(domjudge.list("data/sample").is_empty());
    assert_eq!(domjudge.read("data/secret/01-1.in"), "21\n");
    assert!(domjudge.read("problem_statement/problem.html").contains("8 &amp; more"));
    assert_eq!(domjudge.list("attachments"), ["statement.ru.html", "tool.py"]);

    let polygon = Package::export(&fixture.folder, "polygon");
    assert_eq!(polygon.read("statements/english/example.01"), "\n-1\n\n0\n");
    let xml = polygon.read("problem.xml");
    assert!(!xml.contains("sample=") && xml.contains("files/attachments/tool.py"), "{xml}");
}

#[test]
fn attachments_fit_the_judge_and_no_link_leads_out_of_the_problem() {
    if !has_basics() {
        return;
    }
    let fixture = double("double")
        .with("../private.txt", "private")
        .with("attachments/my tool.py", "tool")
        .with("attachments/cases/1.txt", "case");
    symlink("../../private.txt", fixture.source("attachments/out.txt")).unwrap();
    symlink("..", fixture.source("attachments/everything")).unwrap();
    symlink("../right.cpp", fixture.source("attachments/in.cpp")).unwrap();
    let package = Package::export(&fixture.folder, "samples");
    assert_eq!(package.list("attachments"), ["cases/1.txt", "in.cpp", "my tool.py"]);
    assert!(package.warnings.contains("attachments/out.txt is left out"), "{}", package.warnings);
    let package = Package::export(&fixture.folder, "kattis");
    assert_eq!(package.list("attachments"), ["cases.zip", "in.cpp", "my_tool.py"]);

    let fixture = fixtures::guess().with("../private.txt", "<private");
    symlink("../../private.txt", fixture.source("samples/1.interaction")).unwrap();
    let package = Package::export(&fixture.folder, "samples");
    assert!(package.read("01.interaction").starts_with(">500\n"));
}
