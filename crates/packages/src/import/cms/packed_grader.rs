//! A grader in Python that our own export has packed into the one file that CMS takes.

use crate::import::content::Content;
use crate::import::draft::{Draft, Grader};

/// Takes the grader's modules out of this file, if it is such a one.
pub(super) fn unpack(draft: &mut Draft, path: &str) {
    let text = draft.package.skim(path);
    let Some(Packed { solution_name, modules }) = parse(&text) else { return };
    let mut files = Vec::new();
    for (name, source) in modules {
        files.push(draft.add(&format!("graders/python/{name}.py"), Content::Made(source)));
    }
    draft.package.dismiss(path);
    draft.graders.insert("python".to_owned(), Grader::new(files, solution_name));
}

struct Packed<'t> {
    solution_name: &'t str,
    /// Names and sources. The program starts in the first.
    modules: Vec<(&'t str, Vec<u8>)>,
}

/// The file ends in `Importer("SOLUTION", ...`, and then a line `"MODULE": b"SOURCE",` for each module.
fn parse(text: &str) -> Option<Packed<'_>> {
    let (_, call) = text.split_once("\nImporter(\"")?;
    let (solution_name, _) = call.split_once('"')?;
    let mut modules = Vec::new();
    for line in call.lines().filter_map(|line| line.strip_prefix("    \"")) {
        let (name, literal) = line.strip_suffix("\",")?.split_once("\": b\"")?;
        if name.contains('/') {
            return None;
        }
        modules.push((name, unescape(literal)?));
    }
    if modules.is_empty() { None } else { Some(Packed { solution_name, modules }) }
}

/// Undoes `escape_ascii`.
fn unescape(mut literal: &str) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    while let Some((plain, escaped)) = literal.split_once('\\') {
        bytes.extend(plain.bytes());
        let (code, rest) =
            escaped.split_at_checked(if escaped.starts_with('x') { 3 } else { 1 })?;
        bytes.push(match code.as_bytes() {
            b"n" => b'\n',
            b"r" => b'\r',
            b"t" => b'\t',
            [itself] => *itself,
            _ => u8::from_str_radix(&code[1..], 16).ok()?,
        });
        literal = rest;
    }
    bytes.extend(literal.bytes());
    Some(bytes)
}

#[test]
fn every_byte_comes_back() {
    let bytes: Vec<u8> = (0..=u8::MAX).collect();
    assert_eq!(unescape(&bytes.escape_ascii().to_string()), Some(bytes));
    assert_eq!(unescape(r"cut \x4"), None);
}
