//! Results to show. `text` goes wherever a user's or a contestant's own words can.

use jurykit_results::Document;
use jurykit_results::difference::{Difference, Excerpt};
use serde_json::{Value, json};

/// Would break out of HTML, drive a terminal, or run as a formula.
pub const HOSTILE: &str = "=1+1\"'></pre></code></template><script>document.title='pwned'</script><img src=x>&lt;\x1b[2J\u{9b}\u{202e}\r漢字";

pub fn document(command: &str, mut result: Value) -> Document {
    result["format"] = json!(1);
    result["command"] = json!(command);
    Document::parse(&result.to_string()).unwrap()
}

fn excerpt(text: &str) -> Value {
    let mut excerpt = json!(Excerpt::of(text.as_bytes()));
    if text == HOSTILE {
        // As a forged file would have it, not escaped.
        excerpt["text"] = json!(text);
    }
    excerpt
}

fn notices(text: &str) -> Value {
    json!([{ "level": "finding", "kind": "unexpected", "problem": "sum", "message": text }])
}

pub fn cell(verdict: &str, message: &str, answer: &str, output: &str) -> Value {
    let evidence = json!({
        "output": excerpt(output),
        "stderr": excerpt(if verdict == "RE" { message } else { "" }),
        "difference": Difference::between(answer.as_bytes(), output.as_bytes()),
    });
    json!({
        "verdict": verdict, "time_ms": 12, "wall_ms": 13, "memory_kib": 2048, "message": message, "reused": false,
        "score": if verdict == "AC" { 1.0 } else { 0.0 },
        "evidence": (verdict != "AC").then_some(evidence),
    })
}

/// A solution that ran on tests named `t1`, `t2`, ….
pub fn row(name: &str, expected: &str, cells: Vec<Value>) -> Value {
    let decisive = cells.iter().position(|cell| cell["verdict"] != "AC").unwrap_or(0);
    let Value::Object(cell) = cells[decisive].clone() else { unreachable!() };
    json!({
        "source": name, "name": name, "expected": expected, "as_expected": cell["verdict"] == expected,
        "verdict": cell["verdict"], "test": format!("t{}", decisive + 1), "message": cell["message"],
        "time_ms": 12, "memory_kib": 2048, "time_limit_ms": 2000, "groups": [], "cells": cells,
    })
}

fn reach(text: &str) -> Value {
    json!([{
        "name": text, "range": "1..9", "least": "1", "greatest": "5",
        "hits_low": true, "hits_high": false, "least_position": 0.0, "greatest_position": 0.5,
    }])
}

pub fn overview(text: &str, tests: usize, input: &str) -> Value {
    let input = excerpt(input);
    let test = |number| {
        json!({
            "name": format!("t{number}"), "origin": text, "sample": false, "groups": [],
            "input": input, "answer": excerpt("3\n"), "reach": reach(text),
        })
    };
    json!({
        "problem": "sum", "title": text, "time_limit_ms": 2000, "memory_limit_kib": 262_144,
        "tests": (1..=tests).map(test).collect::<Vec<_>>(), "groups": [], "notices": [],
    })
}

fn rows(text: &str, tests: usize) -> Vec<Value> {
    let failing_third = |verdict| {
        (1..=tests)
            .map(|test| cell(if test == 3 { verdict } else { "AC" }, text, "3\n", text))
            .collect()
    };
    let mut broken = row(
        "broken.cpp",
        "AC",
        vec![cell("CE", &format!("In function main:\nx.cpp:1: error: {text}"), "", "")],
    );
    (broken["cells"], broken["test"]) = (json!([]), Value::Null);
    vec![
        row("right.cpp", "AC", failing_third("AC")),
        row("wrong.py", "WA", failing_third("WA")),
        row(text, "AC", failing_third("RE")),
        broken,
    ]
}

pub fn verify(text: &str, tests: usize) -> Document {
    let mut problem = overview(text, tests, text);
    problem["solutions"] = json!(rows(text, tests));
    problem["bounds"] = reach(text);
    problem["timing"] = json!({
        "slowest_right": { "solution": "right.cpp", "test": "t1", "time_ms": 12, "stopped": false },
        "suggested_ms": 1000,
    });
    document("verify", json!({ "problems": [problem], "notices": notices(text) }))
}

pub fn judge(text: &str) -> Document {
    let mut judge = overview(text, 4, text);
    judge["groups"] = json!([{ "name": text, "points": 100.0 }]);
    judge["results"] = json!(rows(text, 4));
    judge["results"][0]["score"] = json!(100.0);
    judge["results"][0]["groups"] = json!([{ "verdict": "AC", "points": 100.0 }]);
    document("judge", judge)
}

pub fn stress(text: &str) -> Document {
    let tried = |name: &str, expected: &str, verdict: &str| {
        json!({
            "candidate": name, "name": name, "expected": expected, "as_expected": expected == verdict,
            "verdict": verdict, "cases": 1200, "message": "",
        })
    };
    let failure = |name: &str, expected: bool| {
        let mut failure = json!({
            "problem": "sum", "candidate": name, "expected": expected, "flaky": false, "case": 6, "seed": 9,
            "origin": text, "input": "finds/1/input.txt", "input_text": excerpt("2\n1 2\n"),
            "answer_text": excerpt("3\n"), "repeat": format!("jury shrink {name}"),
            "shrunk": { "from_bytes": 5000, "attempts": 40, "out_of_time": false },
        });
        let Value::Object(run) = cell("WA", text, "3\n", "4\n") else { unreachable!() };
        failure.as_object_mut().unwrap().extend(run);
        failure
    };
    let candidates = [
        tried("right.cpp", "AC", "AC"),
        tried("wrong.py", "WA", "WA"),
        tried("rare.py", "WA", "AC"),
        tried(text, "AC", "WA"),
    ];
    document(
        "stress",
        json!({
            "seed": 7, "cases": 1200, "seconds": 1.5, "notices": [],
            "searches": [{
                "problem": "sum", "cases": 1200, "seconds": 1.5, "largest_bytes": 5000, "unanswered": 0, "dropped": 0,
                "candidates": candidates,
            }],
            "failures": [failure("wrong.py", true), failure(text, false)],
        }),
    )
}

pub fn diff(message: &str, answer: &str, output: &str) -> Document {
    let difference = Difference::between(answer.as_bytes(), output.as_bytes());
    document(
        "diff",
        json!({ "verdict": "WA", "checker": "tokens", "message": message, "score": 0.0, "difference": difference }),
    )
}

pub fn audit(text: &str) -> Document {
    let change = json!({ "line": 7, "column": 3, "what": text, "before": format!("a < b // {text}"), "after": "a <= b" });
    let hole = |kind: &str, closed_by: Option<&str>| {
        json!({
            "kind": kind, "problem": "sum", "rule": "some-rule", "message": format!("{text}\nWhat to do."), "source": "sum.cpp",
            "change": (kind == "tests").then_some(&change), "input": "cache/1", "input_text": excerpt("2\n1 2\n"),
            "answer_text": excerpt("3\n"), "output_text": excerpt(text), "verdict": "WA", "reason": text, "closed_by": closed_by,
        })
    };
    let solution = json!({
        "source": text, "name": text, "mutants": 50, "unbuilt": 3, "killed": 43, "wrong": 2,
        "unproven": [change], "alike": [change], "untried": 0,
    });
    document(
        "audit",
        json!({
            "seed": 7, "holes": [hole("tests", None), hole("tests", Some("hole-1"))], "suspicions": [hole("checker", None)], "notices": [],
            "problems": [{
                "problem": "sum", "title": text, "seconds": 9.0, "tests": 5, "cases": 800, "checker_probes": 30,
                "validator_probes": 0, "solutions": [solution], "spare_tests": [text], "added_tests": ["hole-1"],
            }],
        }),
    )
}

/// One result of every command.
pub fn all(text: &str) -> Vec<Document> {
    let ran = json!({
        "source": text, "verdict": "RE", "message": text, "time_ms": 1, "wall_ms": 2, "memory_kib": 3,
        "output": excerpt(text), "stderr": excerpt(text),
    });
    vec![
        verify(text, 60),
        judge(text),
        stress(text),
        audit(text),
        diff(text, &"1 2 3 ".repeat(50), &("1 2 3 ".repeat(40) + text)),
        document(
            "validate",
            json!({ "inputs": [{ "input": text, "valid": false, "error": { "message": text } }] }),
        ),
        document("run", ran),
    ]
}
