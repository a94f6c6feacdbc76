//! A Java solution under a file name of our choosing.
//!
//! jurykit finds `main` in any class of any package. Judges demand that a public class be named as
//! its file is, and run the class of that name.

use std::ops::Range;

use jurykit_runner::java::Outline;
use jurykit_text::code::tokens;

/// What no class may be called.
const RESERVED: &str = "_ abstract assert boolean break byte case catch char class const continue \
    default do double else enum extends false final finally float for goto if implements import \
    instanceof int interface java long native new null package permits private protected public \
    record return sealed short static strictfp super switch synchronized this throw throws \
    transient true try var void volatile while yield";

/// A name for the source's file and class that is like `wanted`, and clashes with nothing.
pub(super) fn class_name(source: &str, wanted: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let outline = Outline::of(source);
    let tokens = tokens(source);
    let mut name = identifier(wanted);
    let clashes = |name: &str| {
        // Where letter case does not count, two classes would share one file.
        let is_used = tokens.iter().any(|token| token.eq_ignore_ascii_case(name));
        let is_reserved = RESERVED.split(' ').any(|word| word == name);
        is_reserved || (is_used && !runs_as(&outline, name))
    };
    while is_taken(&name) || clashes(&name) {
        name.push('_');
    }
    name
}

/// A file's safe name, made fit for a class.
pub(super) fn identifier(name: &str) -> String {
    let name = name.replace('-', "_");
    if name.starts_with(|first: char| first.is_ascii_alphabetic()) {
        return name;
    }
    format!("solution{name}")
}

/// Whether the source, as it is, compiles in `NAME.java` and starts in the class `NAME`.
fn runs_as(outline: &Outline, name: &str) -> bool {
    outline.package.is_empty()
        && outline.public.is_none_or(|public| public == name)
        && outline.main_class().is_none_or(|main| main == name)
}

/// The source, changed as little as lets it start in the class `name`.
pub(super) fn starting_in(source: &str, name: &str) -> String {
    let outline = Outline::of(source);
    if runs_as(&outline, name) {
        return source.to_owned();
    }
    let mut changed = source.to_owned();
    for range in package_and_public(source).into_iter().rev() {
        changed.replace_range(range, "");
    }
    let main = outline.main_class().or(outline.public).unwrap_or_default();
    changed + &starter(name, main)
}

/// A class `name` that starts the class `main`.
pub(super) fn starter(name: &str, main: &str) -> String {
    format!(include_str!("templates/starter.java"), name = name, main = main)
}

/// The class that a source starts in, with its package, if it has a `main`.
pub(super) fn full_main_class(source: &str) -> Option<String> {
    let outline = Outline::of(source);
    Some(outline.qualified(outline.main_class()?))
}

/// Where the package is declared, and where a class at the top is called public.
fn package_and_public(source: &str) -> Vec<Range<usize>> {
    let mut ranges = Vec::new();
    let mut depth = 0;
    let mut package_start = None;
    for token in tokens(source) {
        let start = token.as_ptr().addr() - source.as_ptr().addr();
        let end = start + token.len();
        match token {
            "{" => depth += 1,
            "}" => depth -= 1,
            "public" if depth == 0 => ranges.push(start..end),
            "package" if depth == 0 => package_start = Some(start),
            ";" => ranges.extend(package_start.take().map(|start| start..end)),
            _ => {}
        }
    }
    ranges
}

#[test]
fn a_file_keeps_its_name_unless_no_class_could_have_it() {
    let source = "public class Main { public static void main(String[] words) { Scanner in; } }";
    for (wanted, name) in [
        ("Main", "Main"),
        ("fast", "fast"),
        ("two-pointers", "two_pointers"),
        ("1", "solution1"),
        ("long", "long_"),
        ("main", "main_"),
        ("Scanner", "Scanner_"),
        ("taken", "taken_"),
    ] {
        assert_eq!(class_name(source, wanted, |name| name == "taken"), name);
    }
    assert_eq!(starting_in(source, "Main"), source);
}
