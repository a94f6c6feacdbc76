//! Comparing numbers within a tolerance.

use super::compare::Pair;
use crate::Checked;
use crate::reader::{is_integer, parse_real};
use crate::text::contrast;

/// The settings of the `floats` checker.
///
/// Where the answer has a finite number, the output must have one within either tolerance. Other
/// tokens are compared as text. After `floats:` come, with commas between them, a tolerance for
/// both kinds (`1e-6`) or for one (`abs=1e-6`, `rel=1e-9`), and perhaps `ignore-case`.
///
/// ```
/// use jurykit_checkers::{Floats, Standard};
///
/// let floats = Floats { absolute: Some(1e-4), relative: None, ignore_case: true };
/// assert_eq!("floats:abs=1e-4,ignore-case".parse(), Ok(Standard::Floats(floats)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Floats {
    /// The largest error allowed.
    pub absolute: Option<f64>,
    /// The largest error allowed, as a fraction of the jury's number.
    pub relative: Option<f64>,
    /// Whether ASCII letters in words may be in either case.
    pub ignore_case: bool,
}

impl Floats {
    /// An absolute or relative error of at most `tolerance`.
    pub const fn within(tolerance: f64) -> Self {
        Self { absolute: Some(tolerance), relative: Some(tolerance), ignore_case: false }
    }

    /// Whether `found` is near enough to `expected`. A number exactly at the tolerance is; one that
    /// is not finite never is.
    pub fn allows(&self, found: f64, expected: f64) -> bool {
        let allowed =
            f64::max(self.absolute.unwrap_or(0.0), self.relative.unwrap_or(0.0) * expected.abs());
        // Decimals round as they are parsed, so that 0.100001 - 0.1 comes out above 1e-6. The cap
        // keeps this allowance from outgrowing a tolerance that is fine for numbers so large.
        let rounding =
            f64::min(4.0 * f64::EPSILON * expected.abs().max(found.abs()), allowed / 1024.0);
        found.is_finite() && expected.is_finite() && (found - expected).abs() <= allowed + rounding
    }

    pub(super) fn check(&self, pair: Pair) -> Checked {
        let mut unequal_integers = None;
        let mut accepted = pair.sequence(
            "a token",
            |_| true,
            |found, expected| {
                if found == expected {
                    return true;
                }
                let Some(number) = parse_real(expected) else {
                    return self.ignore_case && found.eq_ignore_ascii_case(expected);
                };
                if is_integer(found) && is_integer(expected) {
                    unequal_integers.get_or_insert((expected, found));
                }
                parse_real(found).is_some_and(|found| self.allows(found, number))
            },
        )?;
        if let Some((expected, found)) = unequal_integers {
            accepted.message += &format!(
                "; warning: the tolerance let unequal integers pass ({}); if they are meant exactly, write a checker",
                contrast(expected, found)
            );
        }
        Ok(accepted)
    }

    pub(super) fn parse(settings: &str) -> Result<Self, String> {
        let error = || {
            format!(
                "cannot read `floats:{settings}`; write it as floats:1e-6, floats:abs=1e-6, floats:rel=1e-6 \
                 or floats:abs=1e-6,rel=1e-9, and add ,ignore-case for words in either case"
            )
        };
        let set = |tolerance: &mut Option<f64>, text: &str| {
            let value =
                parse_real(text.as_bytes()).filter(|value| *value >= 0.0 && tolerance.is_none());
            *tolerance = Some(value.ok_or_else(error)?);
            Ok::<_, String>(())
        };
        let mut floats = Self { absolute: None, relative: None, ignore_case: false };
        for setting in settings.split(',').map(str::trim) {
            match setting.split_once('=') {
                Some(("abs", value)) => set(&mut floats.absolute, value)?,
                Some(("rel", value)) => set(&mut floats.relative, value)?,
                None if setting == "ignore-case" => floats.ignore_case = true,
                _ => set(&mut floats.absolute, setting).and(set(&mut floats.relative, setting))?,
            }
        }
        floats.absolute.or(floats.relative).map(|_| floats).ok_or_else(error)
    }

    pub(super) fn settings(&self) -> String {
        let tolerance = match (self.absolute, self.relative) {
            (Some(absolute), Some(relative)) if absolute == relative => format!("{absolute:e}"),
            (Some(absolute), Some(relative)) => format!("abs={absolute:e},rel={relative:e}"),
            (None, Some(relative)) => format!("rel={relative:e}"),
            (absolute, None) => format!("abs={:e}", absolute.unwrap_or(0.0)),
        };
        tolerance + if self.ignore_case { ",ignore-case" } else { "" }
    }
}
