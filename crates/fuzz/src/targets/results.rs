//! Differences between outputs, and saved results.

use jurykit_checkers::decode;
use jurykit_report::{contest_lines, csv, html};
use jurykit_results::difference::{Difference, Excerpt};
use jurykit_results::{DiffResult, Document, Output, merge_shards};
use serde_json::{Value, json};

use crate::{checkout, parts};

/// Terminals that show differences one above the other, and side by side.
const WIDTHS: [usize; 2] = [40, 160];

/// Takes an answer and an output. A difference is found just if they differ, and it can be shown.
pub fn difference(bytes: &[u8]) {
    let [answer, output] = parts::first(bytes);
    Excerpt::of(output).preview();
    Excerpt::tail(output);
    let difference = Difference::between(answer, output);
    assert_eq!(difference.is_some(), decode(answer) != decode(output));
    show(vec![Document::Diff(DiffResult { difference, ..saved_diff() })]);
}

fn saved_diff() -> DiffResult {
    let saved = include_str!("../../../../xtask/tests/frozen/format-1/results/diff.json");
    serde_json::from_str(saved).unwrap()
}

pub fn difference_seeds() -> Vec<Vec<u8>> {
    let long_line = "12 ".repeat(200);
    vec![
        parts::join(&["1 2\n3 4\n5\n", "1 2\r\n3  5\n\n5\n6"]),
        parts::join(&["да\t漢字 0.5\n", "Да 漢\u{1b}[0m 0.51\n"]),
        parts::join(&[format!("{long_line}1\n"), format!("{long_line}2\n")]),
    ]
}

/// Takes saved results. Those that open can be saved and opened again, merged, and shown.
pub fn saved(bytes: &[u8]) {
    let files = parts::all(bytes).into_iter();
    let documents: Vec<Document> = files.flat_map(Document::parse_all).flatten().collect();
    for document in &documents {
        Document::parse(&serde_json::to_string(document).unwrap()).unwrap();
    }
    if !documents.is_empty() {
        show(merge_shards(documents));
    }
}

pub fn saved_seeds() -> Vec<Vec<u8>> {
    let mut seeds = Vec::new();
    for file in checkout::files("xtask/tests/frozen", &[".json"]) {
        let mut document: Value = serde_json::from_slice(&file).unwrap();
        seeds.push(document.to_string().into_bytes());
        if document["command"] == "stress" || document["command"] == "judge" {
            let shards = [1, 2].map(|index| {
                document["shard"] = json!({ "index": index, "count": 2 });
                document.to_string()
            });
            seeds.push(parts::join(&shards));
        }
    }
    seeds
}

fn show(documents: Vec<Document>) {
    html(&documents);
    for document in &documents {
        if let Document::Judge(judged) = document {
            csv(judged);
        }
    }
    let output = Output { documents, ..Output::default() };
    output.level();
    jurykit_report::json("report", &output);
    for width in WIDTHS {
        let screen = jurykit_report::text(&output, width) + &contest_lines(&output, width);
        let is_ours = |c: char| !c.is_control() || c == '\n' || c == '\u{1b}';
        assert!(screen.chars().all(is_ours), "a control character gets through: {screen:?}");
    }
}
