//! The `constants` of `problem.yaml`, which the judge puts into programs, settings and statements.

use std::collections::HashMap;
use std::sync::LazyLock;

use jurykit_problem::Result;
use regex::bytes::{Captures, Regex};
use serde_json::Value;

use crate::import::package::{Package, stem_and_extension};
use crate::import::settings::{Settings, scalar};
use crate::import::sources::pattern;

/// A constant is a number or a word. A long one could swell a small file without bound.
const MAX_BYTES: usize = 1000;
const PROGRAM_FOLDERS: [&str; 6] = [
    "input_validators",
    "input_format_validators",
    "output_validator",
    "output_validators",
    "submissions",
    "generators",
];

/// How a constant is used in any file, and how else in TeX.
static IN_BRACES: LazyLock<Regex> = LazyLock::new(|| pattern(r"\{\{([\w.]+)\}\}"));
static IN_TEX: LazyLock<Regex> = LazyLock::new(|| pattern(r"\\constant\{([\w.]+)\}"));

/// Values, by `NAME` and by `NAME.VARIANT`.
#[derive(Default)]
pub(super) struct Constants(HashMap<Vec<u8>, String>);

impl Constants {
    pub fn read(settings: &mut Settings) -> Result<Constants> {
        let mut table = settings.table("constants")?;
        let mut values = HashMap::new();
        for name in table.keys() {
            let variants = match table.take(&name).unwrap_or_default() {
                Value::Object(variants) => variants,
                value => [("value".to_owned(), value)].into_iter().collect(),
            };
            for (variant, value) in variants {
                let value = scalar(&value).filter(|value| value.len() <= MAX_BYTES);
                let value = value.ok_or_else(|| table.error(&name, "should be one short value"))?;
                let value = without_digit_separators(value);
                if variant == "value" {
                    values.insert(name.clone().into_bytes(), value.clone());
                }
                values.insert(format!("{name}.{variant}").into_bytes(), value);
            }
        }
        Ok(Constants(values))
    }

    /// Puts the values into every file of the package in which the judge would.
    pub fn apply(&self, package: &mut Package) -> Result<()> {
        if self.0.is_empty() {
            return Ok(());
        }
        let paths = package.below("").filter(|path| takes_constants(path));
        for path in paths.map(str::to_owned).collect::<Vec<_>>() {
            let written = package.peek(&path);
            let mut filled = self.replace(&written, &IN_BRACES);
            if path.ends_with(".tex") {
                filled = self.replace(&filled, &IN_TEX);
            }
            if filled != written {
                package.write(&path, &filled)?;
            }
        }
        Ok(())
    }

    pub fn fill(&self, text: &str) -> String {
        String::from_utf8_lossy(&self.replace(text.as_bytes(), &IN_BRACES)).into_owned()
    }

    /// Replaces each use of a known constant. The text is bytes, as a source may be in any encoding.
    fn replace(&self, text: &[u8], usage: &Regex) -> Vec<u8> {
        let value =
            |found: &Captures| self.0.get(&found[1]).map_or(&found[0], String::as_bytes).to_vec();
        usage.replace_all(text, value).into_owned()
    }
}

fn takes_constants(path: &str) -> bool {
    let (_, extension) = stem_and_extension(path);
    match path.split('/').next().unwrap_or("") {
        "data" => extension == "yaml",
        "statement" | "problem_statement" => ["md", "tex"].contains(&extension),
        folder => PROGRAM_FOLDERS.contains(&folder) && !["in", "ans", "out"].contains(&extension),
    }
}

/// YAML reads `100_000` as a number, which a judge then writes without the underscore.
fn without_digit_separators(value: String) -> String {
    let plain = value.replace('_', "");
    let is_number = !value.starts_with('_') && plain.parse::<i128>().is_ok();
    if is_number { plain } else { value }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_known_names_are_replaced_and_only_once() {
        let values = [("n", "5"), ("n.tex", "five"), ("again", "{{n}}")];
        let constants = Constants(values.map(|(name, value)| (name.into(), value.into())).into());
        for (text, filled) in [
            ("{{n}} {{n.tex}}", "5 five"),
            ("int a[1] = {{{n}}};", "int a[1] = {5};"),
            ("{{m}} {{ n }} {{n", "{{m}} {{ n }} {{n"),
            ("{{again}}", "{{n}}"),
        ] {
            assert_eq!(constants.fill(text), filled);
        }
    }
}
