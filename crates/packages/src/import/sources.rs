//! What the names and the words of a package's sources tell about them.

use regex::bytes::{Regex, RegexBuilder};

use super::package::{Package, name, stem_and_extension};

/// One of our own regular expressions, for a source in any encoding.
pub(super) fn pattern(text: &str) -> Regex {
    RegexBuilder::new(text).unicode(false).build().expect("the pattern is well formed")
}

pub(super) fn is_header(path: &str) -> bool {
    jurykit_problem::files::is_header(path.as_ref())
}

/// The source that has the earliest of these names, with or without its extension.
pub(super) fn named<'a>(sources: &[&'a str], names: &[&str]) -> Option<&'a str> {
    names.iter().find_map(|wanted| {
        let has_it = |source: &&str| [name(source), stem_and_extension(source).0].contains(wanted);
        sources.iter().copied().find(has_it)
    })
}

pub(super) fn only_one_with_main<'a>(package: &Package, sources: &[&'a str]) -> Option<&'a str> {
    let has_main = |source: &&str| {
        let text = package.skim(source);
        ["main(", "main (", "__main__"].iter().any(|word| text.contains(word))
    };
    let found: Vec<&str> = sources.iter().copied().filter(has_main).collect();
    if let [only] = found[..] { Some(only) } else { None }
}

/// Whether a source brings in a module or a file of this name.
pub(super) fn imports(text: &str, module: &str) -> bool {
    const IMPORTING_WORDS: [&str; 6] =
        ["import", "import_module", "include", "mod", "uses", "require"];
    text.lines().any(|line| {
        let words: Vec<&str> = line.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
        words.contains(&module) && IMPORTING_WORDS.iter().any(|word| words.contains(word))
    })
}
