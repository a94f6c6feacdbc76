//! Contests, and what their contestants read.

use std::path::PathBuf;
use std::{env, fs};

use jurykit_testing::has;
use serde_json::json;

use crate::desk::{Desk, Ran};

const CONTEST: &str = r#"title = { en = "Cup <b>#panic()", ru = "Кубок" }
date = 2026-03-14
time-limit = "5s"

[problems]
X = "zebra"
Y = "apple"
"#;

const MANIFEST: &str = r#"name = { en = "Echo & co", ru = "Эхо" }
reference = "echo.py"

[tests]
secret = { set = "n=987654" }

[groups]
all = { points = 100, require = "n <= 999000" }
"#;

const STATEMENT: &str =
    "Print $n$. <!-- private --> <script>\n\n![](dot.svg)\n\n## Notes\n\nEasy.\n";
const PICTURE: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>"#;

/// Two problems, which the contest lists against the order of their names.
fn contest() -> Desk {
    let desk = Desk::new();
    desk.write("cup/contest.toml", CONTEST);
    for problem in ["cup/zebra", "cup/apple"] {
        for (name, text) in [
            ("problem.toml", MANIFEST),
            ("input.spec", "line n: 1..10^6\n"),
            ("echo.py", "print(input())"),
            ("samples/1.in", "4242\n"),
            ("samples/1.ans", "4242\n"),
            ("statement.en.md", STATEMENT),
            ("statement.ru.md", "Выведите $n$.\n\n{{subtasks}}\n"),
            ("dot.svg", PICTURE),
        ] {
            desk.write(&format!("{problem}/{name}"), text);
        }
    }
    desk
}

fn without_tools(desk: &Desk, line: &str) -> Ran {
    desk.command(line).env("PATH", "").output().unwrap().into()
}

#[track_caller]
fn assert_in_order(page: &str, texts: &[&str]) {
    let mut rest = page;
    for text in texts {
        rest = rest.split_once(text).unwrap_or_else(|| panic!("no {text:?} in turn: {page}")).1;
    }
}

#[test]
fn a_page_needs_no_tool_and_holds_nothing_private() {
    let desk = contest();
    without_tools(&desk, "booklet cup --out cup.html --strict").exits(0);
    let page = desk.read("cup.html");
    let cover = ["Cup &lt;b&gt;", "14 March 2026"];
    let problem = ["Problem X. Echo &amp; co", "5 seconds", "data:image/svg", "4242", "Notes"];
    assert_in_order(&page, &[&cover[..], &problem, &["Problem Y."]].concat());
    for absent in ["private", "987654", "<script"] {
        assert!(!page.contains(absent), "{absent} in {page}");
    }

    let result = desk.json("booklet cup/contest.toml --out ru.html --lang ru", 0);
    assert_eq!(result["problems"][0], json!({ "letter": "X", "problem": "zebra", "title": "Эхо" }));
    let texts = ["14 марта 2026 года", "Задача X. Эхо", "5 секунд", "Подзадача", "Пример"];
    assert_in_order(&desk.read("ru.html"), &texts);
}

#[test]
fn one_problem_has_no_title_page_and_an_editorial_no_examples() {
    let desk = contest();
    desk.jury("booklet cup/apple --out one.html").exits(0);
    let page = desk.read("one.html");
    assert!(page.contains("Problem Y.") && !page.contains("<section"), "{page}");

    desk.jury("booklet cup --out why.html --editorial").exits(2).says("no editorial.en.md");
    desk.write("cup/apple/editorial.en.md", "Just print it.");
    desk.jury("booklet cup --out why.html --editorial").exits(0).says("zebra: it has no editorial");
    let page = desk.read("why.html");
    assert!(page.contains("Just print it.") && !page.contains("4242"), "{page}");
}

#[test]
fn a_booklet_that_cannot_be_made_is_refused_with_the_reason() {
    let desk = contest();
    desk.jury("booklet cup --out cup.txt").exits(2).says(".pdf or .html");
    desk.jury("booklet cup --out cup.html --lang de").exits(2).says("another language: en, ru");
    without_tools(&desk, "booklet cup --out cup.pdf").exits(2).says("typst is not installed");
    desk.write("cup/apple/statement.de.html", "mine");
    desk.jury("booklet cup --out cup/apple/statement.de.html").exits(2).says("own file");
    for (from, to, complaint) in [
        ("\"apple\"", "\"appel\"", "did you mean `apple`?"),
        ("\"apple\"", "\"zebra\"", "already problem X"),
        ("2026-03-14", "7", "contest.toml:2:8: this is not a date"),
    ] {
        desk.write("cup/contest.toml", CONTEST.replace(from, to));
        desk.jury("booklet cup --out cup.html").exits(2).says(complaint);
    }
    assert!(!desk.path("cup.html").exists());
}

#[test]
fn typst_makes_a_pdf_of_hostile_text_in_both_languages() {
    let own_typst = PathBuf::from(env::var_os("JURY_JUDGES").unwrap_or_default()).join("typst/bin");
    if !own_typst.exists() && !has(&["typst"]) {
        return;
    }
    let path = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths(env::split_paths(&path).chain([own_typst])).unwrap();
    let desk = contest();
    let maths = r"$$\sum_{i=1}^n \left\lfloor \frac{\hat a_i}{2} \right\rfloor \bmod \texttt{p}$$";
    let cases = r"$\begin{cases} 1 & \text{\#panic()} \\ \sqrt[3]{x} \end{cases}$";
    let array = r"$\begin{array}{|r|l|} \hline 1 & 2 \\ 3 \\ \hline \end{array} \begin{matrix}\end{matrix}$";
    let marks =
        r"$\boxed{\left| \cancel x \middle| \textbf{я} \right|} \sum\limits_{\substack{a \\ b}}^n$";
    let statement = format!("#panic() ] `#panic()` {maths} {cases} {array} {marks}");
    desk.write("cup/zebra/statement.en.md", statement);
    desk.write("cup/zebra/samples/1.ans", format!("\"]#panic()\0{}", "x".repeat(300)));
    for language in ["en", "ru"] {
        let mut jury =
            desk.command(&format!("booklet cup --out cup.pdf --lang {language} --strict"));
        Ran::from(jury.env("PATH", &path).output().unwrap()).exits(0);
        let pdf = fs::read(desk.path("cup.pdf")).unwrap();
        // A title page, and one for each problem.
        assert!(pdf.starts_with(b"%PDF") && String::from_utf8_lossy(&pdf).contains("/Count 3"));
    }
    desk.write("cup/apple/dot.svg", "no picture");
    let mut jury = desk.command("booklet cup --out cup.pdf");
    Ran::from(jury.env("PATH", &path).output().unwrap()).exits(2).says("cup/apple/dot.svg");
}

#[test]
fn an_interactive_example_is_a_dialogue_without_the_interactors_input() {
    if !has(&["python3"]) {
        return;
    }
    let desk = Desk::new();
    let interactor = "import sys\nprint('hello', flush=True)\ninput()\nsys.exit(42)";
    desk.write("talk/interactor.py", interactor)
        .write("talk/right.py", "input()\nprint('goodbye')")
        .write("talk/samples/1.in", "31337\n")
        .write("talk/statement.en.md", "Be polite.")
        .write(
            "talk/problem.toml",
            "reference = 'right.py'\ninteractor = { source = 'interactor.py', protocol = 'kattis' }",
        );
    desk.jury("booklet talk --out talk.html").exits(0).says("the time limit is a guess");
    let page = desk.read("talk.html");
    assert_in_order(&page, &["interactive", "hello", "goodbye"]);
    assert!(!page.contains("31337"));
}

#[test]
fn a_command_on_a_contest_keeps_its_order_and_ends_with_a_line_for_each_problem() {
    if !has(&["python3"]) {
        return;
    }
    let desk = contest();
    desk.write("cup/apple/samples/1.in", "0\n").write("cup/draft/problem.toml", "format = 1");
    for line in ["verify cup", "gen cup --out made", "package cup --samples-only"] {
        let ran = desk.jury(line);
        ran.exits(1).says("cup/draft is left out");
        let last_lines: Vec<&str> = ran.stdout.lines().rev().take(2).collect();
        assert!(last_lines[1].starts_with("✓ X  zebra"), "{}", ran.stdout);
        assert!(last_lines[0].starts_with("✗ Y  apple  test"), "{}", ran.stdout);
    }
    let mut by_letter = desk.command("verify X");
    Ran::from(by_letter.current_dir(desk.path("cup")).output().unwrap()).exits(0).omits("apple");
}
