//! A module for each judge. To add one, write its `FORMAT` and list it here.

mod cms;
mod dmoj;
mod domjudge;
mod ejudge;
mod family;
mod icpc;
mod kattis;
mod legacy;
mod legacy_groups;
mod plain;
mod polygon;

use super::format::Format;

const FORMATS: [&Format; 8] = [
    &kattis::FORMAT,
    &icpc::FORMAT,
    &domjudge::FORMAT,
    &polygon::FORMAT,
    &dmoj::FORMAT,
    &ejudge::FORMAT,
    &cms::FORMAT,
    &plain::FORMAT,
];

/// The format that `--format` names.
pub fn format_named(name: &str) -> Result<&'static Format, String> {
    let found = FORMATS.into_iter().find(|format| format.judge.name.eq_ignore_ascii_case(name));
    found.ok_or_else(|| {
        let known = FORMATS.map(|format| format.judge.name).join(", ");
        format!("`{name}` is not a package format; the formats are {known}")
    })
}
