//! A statement's own places for its examples and subtasks, in each form that judges get.

use std::fs;

use super::fixtures::double;
use super::{Package, has_basics};

#[test]
fn each_form_places_the_examples_and_the_subtasks() {
    if !has_basics() {
        return;
    }
    let statement = "First\n\n{{examples}}\n\nSecond\n\n{{subtasks}}\n";
    let fixture = double("double").with("statement.en.md", statement);
    let manifest = fs::read_to_string(fixture.source("problem.toml")).unwrap();
    let fixture = fixture.with("problem.toml", &(manifest + "\n[groups.all]\npoints = 73\n"));
    for (format, file, example) in [
        ("icpc", "statement/problem.en.tex", r"\remainingsamples"),
        ("polygon", "statements/english/problem.tex", r"\exmpfile"),
        ("dmoj", "statement.en.md", "Sample input 1"),
        ("samples", "statement.en.html", "Sample input 1"),
    ] {
        let text = Package::export(&fixture.folder, format).read(file);
        let places = ["First", example, "Second", "Points", "73"].map(|it| text.rfind(it));
        assert!(places[0].is_some() && places.is_sorted(), "{text}");
    }
}
