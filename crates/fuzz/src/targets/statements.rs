//! Statements in Markdown, and the dialogues of their examples.

use std::fs;

use jurykit_problem::Problem;
use jurykit_statements::{Booklet, Chapter, Document, Example, Interaction, Speaker};
use quick_xml::events::Event;

use crate::{checkout, parts};

/// The files of a problem with something for each kind of quote. The statement goes last.
const PROBLEM: &str = r#"problem.toml
format = 1
[groups]
small = { points = 30, require = "n <= 100" }
full = { points = 70, depends = ["small"], description = "$a$ is *any*" }
====
input.spec
const MOD = 10^9 + 7
let width: 1..20
line n: 1..10^6, m: 1..n, x: 0..1 decimals 2
line a[n]: -9..9
line s: /[ab]{width}/
====
board.png
====
statement.en.md
"#;

/// Takes a statement. Its page is well-formed XML, as `typst` needs, and has no script.
pub fn statement(markdown: &[u8]) {
    let folder = tempfile::tempdir().unwrap();
    parts::write_folder(folder.path(), PROBLEM.as_bytes());
    fs::write(folder.path().join("statement.en.md"), markdown).unwrap();
    let problem = Problem::open(folder.path()).unwrap();
    let Ok(document) = Document::read(&problem, &problem.statements[0]) else { return };
    let examples = vec![Example::Files { input: b"1 2\n".into(), output: b"3\n".into() }];
    document.markdown(&examples, '$');
    document.tex(|_| String::new());
    document.lines_with_stray_dollars();

    let booklet = Booklet::new("en", vec![Chapter::new(&problem, document, examples)]);
    let Ok(page) = booklet.page() else { return };
    let body = &page[page.find("<body>").unwrap()..page.rfind("</html>").unwrap()];
    assert!(!body.contains("<script"), "{body}");
    assert!(!body.contains(jurykit_text::is_barred_from_markup), "{body:?}");
    assert_well_formed(body);
}

fn assert_well_formed(xml: &str) {
    let mut reader = quick_xml::Reader::from_str(xml);
    loop {
        match reader.read_event() {
            Ok(Event::Eof) => return,
            Ok(Event::Start(tag) | Event::Empty(tag)) => {
                assert!(tag.attributes().all(|attribute| attribute.is_ok()), "{xml}");
            }
            Ok(_) => {}
            Err(error) => panic!("{error}\n{xml}"),
        }
    }
}

pub fn statement_seeds() -> Vec<Vec<u8>> {
    checkout::files("problems", &["statement.en.md", "statement.ru.md"])
}

/// Takes an `.interaction` file or a transcript. A dialogue reads back as it was written out.
pub fn dialogue(bytes: &[u8]) {
    Example::Dialogue(Interaction::of_transcript(bytes)).into_columns();

    let folder = tempfile::tempdir().unwrap();
    let read = |bytes: &[u8]| {
        let path = folder.path().join("1.interaction");
        fs::write(&path, bytes).unwrap();
        Interaction::read(&path)
    };
    let Ok(dialogue) = read(bytes) else { return };
    dialogue.said_by(Speaker::Solution);
    let written = dialogue.to_string();
    assert_eq!(read(written.as_bytes()).unwrap().to_string(), written);
}

pub fn dialogue_seeds() -> Vec<Vec<u8>> {
    vec!["<10\r\n>? 5\n\n<НЕТ\n---\n<\n>! 7".into(), "< 1\n> 2\n[9 bytes left out]\n".into()]
}
