//! Finding `problem.xml`, and reading the values in it.

use jurykit_problem::{Error, Result};

use crate::import::package::Package;
use crate::xml::Element;

/// The package's `problem.xml`. Olympiads' archives rename it when that name is another judge's.
pub(super) fn descriptor(package: &Package) -> Option<&'static str> {
    ["problem.xml.polygon", "problem.xml"].into_iter().find(|path| package.has(path))
}

pub(super) fn malformed(package: &Package, message: impl std::fmt::Display) -> Error {
    package.error(descriptor(package).unwrap_or_default(), message)
}

pub(super) fn number(package: &Package, what: &str, text: Option<&str>) -> Result<Option<f64>> {
    let Some(text) = text else { return Ok(None) };
    match text.trim().parse() {
        Ok(number) if (0.0..1e15).contains(&number) => Ok(Some(number)),
        _ => Err(malformed(
            package,
            format!("{what} is {text:?}, which is not a number of 0 or more"),
        )),
    }
}

/// The file that a testset's pattern, such as `tests/%02d`, gives for a test, if it is there.
pub(super) fn test_file(
    package: &Package,
    testset: &Element,
    kind: &str,
    number: usize,
) -> Option<String> {
    let (before, rest) = testset.text_of(&format!("{kind}-path-pattern"))?.split_once('%')?;
    let (width, after) = rest.split_once('d')?;
    let width = usize::from(width.parse::<u8>().unwrap_or(0));
    package.existing(format!("{before}{number:0width$}{after}").replace('\\', "/"))
}
