//! What one file defines, and what it takes from others, as far as its words tell.

use crate::Language;
use crate::language::Family;
use jurykit_text::code::{is_word, tokens, without_digit_separators};
use jurykit_text::inner_path;
use std::collections::BTreeSet;

/// In Java, Kotlin and Go, what follows one of these is a name that other files can use.
const DEFINING_WORDS: [&str; 8] =
    ["class", "interface", "enum", "record", "object", "fun", "func", "type"];
/// A line that starts with one of these names modules.
const IMPORTING_WORDS: [&str; 5] = ["import ", "from ", "mod ", "pub mod ", "pub(crate) mod "];
/// In Python, Rust and JavaScript, a line that starts with one of these defines a function.
const FUNCTION_WORDS: [&str; 4] = ["def ", "fn ", "pub fn ", "function "];
/// The usual ways for a script to read its input.
const READING_IDIOMS: [&str; 4] = ["input(", "stdin", "open(", "readFileSync("];

#[derive(Debug, Default)]
pub(super) struct Outline {
    /// Whether it has the function where a compiled program starts.
    pub has_main: bool,
    /// Whether it is a script that reads the input, as a whole solution does.
    pub reads_input: bool,
    /// The files that it includes, and the modules that it imports.
    pub imports: BTreeSet<String>,
    /// The functions and classes that it offers to other sources.
    defines: BTreeSet<String>,
    /// All its words, in a language where a name needs no import.
    words: BTreeSet<String>,
}

impl Outline {
    /// A file in no language is taken for a header.
    pub fn of(text: &str, language: Option<&Language>) -> Outline {
        match language {
            None => Outline { imports: included_files(text), ..Outline::default() },
            Some(language) if language.family == Family::C => Outline::of_c(text),
            Some(language) if language.compiles_all_sources() => Outline::of_classes(text),
            Some(language) if language.id() == "pascal" => Outline::of_pascal(text),
            Some(language) if language.family == Family::Rust => {
                Outline { has_main: text.contains("fn main("), ..Outline::of_module(text) }
            }
            Some(_) => Outline {
                reads_input: READING_IDIOMS.iter().any(|idiom| text.contains(idiom)),
                ..Outline::of_module(text)
            },
        }
    }

    fn of_module(text: &str) -> Outline {
        let defined_function = |line: &str| {
            let rest = FUNCTION_WORDS.iter().find_map(|word| line.strip_prefix(word))?;
            words(rest).into_iter().next()
        };
        Outline {
            imports: text.lines().flat_map(imported_modules).collect(),
            defines: text.lines().filter_map(defined_function).collect(),
            ..Outline::default()
        }
    }

    fn of_pascal(text: &str) -> Outline {
        let mut imports = BTreeSet::new();
        for statement in text.split(';') {
            let words = words(statement).into_iter();
            for unit in words.skip_while(|word| !word.eq_ignore_ascii_case("uses")).skip(1) {
                // The compiler looks for a unit's file in small letters too.
                imports.extend([unit.to_lowercase(), unit]);
            }
        }
        let is_unit = words(text).iter().any(|word| word.eq_ignore_ascii_case("implementation"));
        Outline { has_main: !is_unit, imports, ..Outline::default() }
    }

    fn of_c(text: &str) -> Outline {
        let lines = text.lines().filter(|line| !line.trim_start().starts_with('#'));
        let code = without_digit_separators(&lines.collect::<Vec<_>>().join("\n"));
        let tokens = tokens(&code);
        Outline {
            // Its body may come late, as in `auto main() -> int {`.
            has_main: tokens.windows(2).any(|pair| pair == ["main", "("]),
            imports: included_files(text),
            defines: c_functions(&tokens),
            words: tokens.into_iter().map(String::from).collect(),
            ..Outline::default()
        }
    }

    fn of_classes(text: &str) -> Outline {
        let tokens = tokens(text);
        let definitions = tokens.windows(2).filter(|pair| DEFINING_WORDS.contains(&pair[0]));
        let names = definitions.map(|pair| pair[1]).filter(|name| name.starts_with(is_word));
        let is_main = |words: &[&str]| matches!(words, ["void" | "fun" | "func", "main", "("]);
        Outline {
            has_main: tokens.windows(3).any(is_main),
            defines: names.map(String::from).collect(),
            words: tokens.into_iter().map(String::from).collect(),
            ..Outline::default()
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
        Some(inner_path::name(path).to_owned())
    };
    text.lines().filter_map(included).collect()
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
    let line = before(before(line, "#"), "//").trim_start();
    if let Some(path) = quoted_module(line) {
        return words(path);
    }
    let Some(rest) = IMPORTING_WORDS.iter().find_map(|word| line.strip_prefix(word)) else {
        return Vec::new();
    };
    let without_aliases = |list: &str| -> Vec<String> {
        list.split([',', ';']).flat_map(|item| words(before(item, " as "))).collect()
    };
    let from_package = line.strip_prefix("from ").and_then(|rest| rest.split_once(" import "));
    let Some((package, names)) = from_package else {
        return without_aliases(rest);
    };
    let mut modules = words(package);
    let prefix = modules.last().map(|package| format!("{package}/")).unwrap_or_default();
    modules.extend(without_aliases(names).iter().map(|name| format!("{prefix}{name}")));
    modules
}

/// The path that a line of JavaScript imports.
fn quoted_module(line: &str) -> Option<&str> {
    const QUOTES: [char; 2] = ['\'', '"'];
    let (_, rest) = line.split_once("require(").or_else(|| line.split_once(" from "))?;
    rest.trim_start().strip_prefix(QUOTES)?.split(QUOTES).next()
}

/// All of `text`, if it has no `mark`.
fn before<'a>(text: &'a str, mark: &str) -> &'a str {
    text.split_once(mark).map_or(text, |(start, _)| start)
}

fn words(text: &str) -> Vec<String> {
    let words = text.split(|c| !is_word(c) && c != '-');
    words.filter(|word| !word.is_empty()).map(String::from).collect()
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
        ("} from \"./tree\";", &["tree"]),
        ("import a from 'fs'", &["fs"]),
        ("import bisect as b, sys  # read a line", &["bisect", "sys"]),
        ("yield from a", &[]),
        ("important = 1", &[]),
    ] {
        assert_eq!(imported_modules(line), modules, "{line}");
    }
}
