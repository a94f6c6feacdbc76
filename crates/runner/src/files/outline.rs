//! What one file defines, and what it takes from others, as far as its words tell.

use crate::Language;
use crate::java::{is_word, tokens};
use crate::language::Family;
use std::collections::BTreeSet;

/// In Java, Kotlin and Go, what follows one of these is a name that other files can use.
const DEFINING_WORDS: [&str; 8] =
    ["class", "interface", "enum", "record", "object", "fun", "func", "type"];
/// A line that starts with one of these names modules.
const IMPORTING_WORDS: [&str; 6] = ["import ", "from ", "mod ", "pub mod ", "uses ", "Uses "];

#[derive(Debug, Default)]
pub(super) struct Outline {
    /// Whether it has the function where a compiled program starts.
    pub has_main: bool,
    /// The files that it includes, and the modules that it imports.
    pub imports: BTreeSet<String>,
    /// The functions and classes that it offers to the sources that are compiled with it.
    defines: BTreeSet<String>,
    words: BTreeSet<String>,
}

impl Outline {
    /// A file in no language is taken for a header.
    pub fn of(text: &str, language: Option<&Language>) -> Outline {
        match language {
            None => Outline { imports: included_files(text), ..Outline::default() },
            Some(language) if language.family == Family::C => Outline::of_c(text),
            Some(language) if language.compiles_all_sources() => Outline::of_classes(text),
            Some(language) => Outline {
                has_main: language.family == Family::Rust && text.contains("fn main("),
                imports: text.lines().flat_map(imported_modules).collect(),
                ..Outline::default()
            },
        }
    }

    fn of_c(text: &str) -> Outline {
        let lines = text.lines().filter(|line| !line.trim_start().starts_with('#'));
        let code = without_digit_separators(&lines.collect::<Vec<_>>().join("\n"));
        let tokens = tokens(&code);
        let defines = c_functions(&tokens);
        Outline {
            has_main: defines.contains("main"),
            imports: included_files(text),
            defines,
            words: tokens.into_iter().map(String::from).collect(),
        }
    }

    fn of_classes(text: &str) -> Outline {
        let tokens = tokens(text);
        let definitions = tokens.windows(2).filter(|pair| DEFINING_WORDS.contains(&pair[0]));
        let names = definitions.map(|pair| pair[1]).filter(|name| name.starts_with(is_word));
        let is_main = |words: &[&str]| matches!(words, ["void" | "fun" | "func", "main", "("]);
        Outline {
            has_main: tokens.windows(3).any(is_main),
            imports: BTreeSet::new(),
            defines: names.map(String::from).collect(),
            words: tokens.into_iter().map(String::from).collect(),
        }
    }

    /// Whether it mentions what `other` defines.
    pub fn calls(&self, other: &Outline) -> bool {
        !self.rivals(other) && !self.words.is_disjoint(&other.defines)
    }

    /// Whether the two define the same name, as two solutions to one problem do.
    pub fn rivals(&self, other: &Outline) -> bool {
        !self.defines.is_disjoint(&other.defines)
    }
}

/// The names, without folders, of the files that a C or C++ text includes.
pub(crate) fn included_files(text: &str) -> BTreeSet<String> {
    let included = |line: &str| {
        let directive = line.trim_start().strip_prefix('#')?.trim_start();
        let path = directive.strip_prefix("include")?.split(['"', '<', '>']).nth(1)?;
        path.rsplit('/').next().map(String::from)
    };
    text.lines().filter_map(included).collect()
}

/// The apostrophe in `1'000` would be taken for the start of a character.
fn without_digit_separators(code: &str) -> String {
    let mut kept = String::new();
    for piece in code.split_inclusive('\'') {
        let last_word = piece.trim_end_matches('\'').rsplit(|c| !is_word(c)).next().unwrap_or("");
        let is_character = kept.ends_with('\'') && piece.len() <= "\\377'".len();
        if last_word.starts_with(|c: char| c.is_ascii_digit()) && !is_character {
            kept += piece.trim_end_matches('\'');
        } else {
            kept += piece;
        }
    }
    kept
}

/// The words that are followed by brackets and then a body.
fn c_functions(tokens: &[&str]) -> BTreeSet<String> {
    const STATEMENTS: [&str; 6] = ["if", "for", "while", "switch", "catch", "constexpr"];
    let mut functions = BTreeSet::new();
    let mut before_open_brackets = Vec::new();
    for window in tokens.windows(3) {
        if window[1] == "(" {
            before_open_brackets.push(window[0]);
        } else if window[1] == ")"
            && let Some(name) = before_open_brackets.pop()
            && ["{", "const", "noexcept"].contains(&window[2])
            && name.starts_with(is_word)
            && !STATEMENTS.contains(&name)
        {
            functions.insert(name.to_owned());
        }
    }
    functions
}

/// The modules that a line may import. What Python takes from a package is `package/name`, since
/// `from math import gcd` has nothing to do with a `gcd.py`.
fn imported_modules(line: &str) -> Vec<String> {
    let words = |text: &str| -> Vec<String> {
        let words = text.split(|c| !is_word(c) && c != '-');
        words.filter(|word| !word.is_empty()).map(String::from).collect()
    };
    let line = line.trim_start();
    if let Some((_, argument)) = line.split_once("require(") {
        return words(argument.split(')').next().unwrap_or_default());
    }
    let Some(rest) = IMPORTING_WORDS.iter().find_map(|word| line.strip_prefix(word)) else {
        return Vec::new();
    };
    let Some((package, names)) = rest.split_once(" import ") else {
        return words(rest);
    };
    let mut modules = words(package);
    let prefix = modules.last().map(|package| format!("{package}/")).unwrap_or_default();
    modules.extend(words(names).iter().map(|name| format!("{prefix}{name}")));
    modules
}

#[test]
fn only_a_function_with_a_body_is_defined() {
    let outline = Outline::of_c(
        "#define rep(i) {\nint far(int); int n = 1'000; char c = '0';
        int near(int (*f)(int)) { if (n) { far(1); } } // int gone() {\nsigned main() {}",
    );
    assert_eq!(Vec::from_iter(outline.defines), ["main", "near"]);
}

#[test]
fn modules_are_read_from_the_imports_of_each_language() {
    for (line, modules) in [
        ("import a, b.c", &["a", "b", "c"][..]),
        ("from math import gcd", &["math", "math/gcd"]),
        ("  from . import near", &["near"]),
        ("pub mod tree;", &["tree"]),
        ("const sum = require('./my-sum');", &["my-sum"]),
        ("important = 1", &[]),
    ] {
        assert_eq!(imported_modules(line), modules, "{line}");
    }
}
