//! Verdicts, and what a setter expects of a solution.

use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// How one run of a solution was judged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[allow(clippy::upper_case_acronyms, reason = "these are the names that every judge uses")]
pub enum Verdict {
    /// Accepted.
    AC,
    /// Wrong answer.
    WA,
    /// Presentation error: the output is malformed.
    PE,
    /// Time limit exceeded.
    TLE,
    /// Memory limit exceeded.
    MLE,
    /// Output limit exceeded.
    OLE,
    /// Runtime error.
    RE,
    /// Compilation error.
    CE,
    /// The jury's own fault.
    JE,
}

impl Verdict {
    const FAILURES: [Verdict; 6] = [Self::WA, Self::PE, Self::TLE, Self::MLE, Self::OLE, Self::RE];

    /// Whether it rests on a measurement of time or memory, which another run may not repeat.
    pub fn is_by_measurement(self) -> bool {
        matches!(self, Verdict::TLE | Verdict::MLE)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}"))
    }
}

/// The verdicts that a solution may get, such as `WA` or `AC or TLE`.
///
/// Any test may pass. Unless `AC` is listed, some test must fail.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Expectation(BTreeSet<Verdict>);

impl Expectation {
    /// Passes every test.
    pub fn accepted() -> Expectation {
        Expectation([Verdict::AC].into())
    }

    /// May pass or fail in any way.
    pub fn anything() -> Expectation {
        Expectation(Verdict::FAILURES.into_iter().chain([Verdict::AC]).collect())
    }

    /// The verdicts listed.
    pub fn verdicts(&self) -> impl Iterator<Item = Verdict> {
        self.0.iter().copied()
    }

    /// Whether one test may get this verdict. Many judges have no `PE`, so `WA` covers it.
    pub fn allows(&self, verdict: Verdict) -> bool {
        verdict == Verdict::AC
            || self.0.contains(&verdict)
            || verdict == Verdict::PE && self.0.contains(&Verdict::WA)
    }

    /// Whether some test must fail.
    pub fn must_fail(&self) -> bool {
        !self.0.contains(&Verdict::AC)
    }

    /// Whether every test must pass.
    pub fn must_pass(&self) -> bool {
        *self == Expectation::accepted()
    }
}

impl FromStr for Expectation {
    type Err = String;

    fn from_str(text: &str) -> Result<Expectation, String> {
        let mut verdicts = BTreeSet::new();
        for word in text.to_uppercase().split(" OR ").map(str::trim) {
            let mut known = Verdict::FAILURES.into_iter().chain([Verdict::AC, Verdict::CE]);
            match known.find(|verdict| verdict.to_string() == word) {
                Some(verdict) => verdicts.extend([verdict]),
                None if word == "REJECTED" => verdicts.extend(Verdict::FAILURES),
                None => {
                    return Err(format!(
                        "`{word}` is not a verdict: use AC, WA, PE, TLE, MLE, OLE, RE, CE or rejected, \
                         or several joined by `or`"
                    ));
                }
            }
        }
        Ok(Expectation(verdicts))
    }
}

impl fmt::Display for Expectation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let any_failure = Verdict::FAILURES.iter().all(|verdict| self.0.contains(verdict));
        let named =
            self.verdicts().filter(|verdict| !any_failure || !Verdict::FAILURES.contains(verdict));
        let mut words: Vec<String> = named.map(|verdict| verdict.to_string()).collect();
        if any_failure {
            words.push("rejected".to_owned());
        }
        f.pad(&words.join(" or "))
    }
}

impl TryFrom<String> for Expectation {
    type Error = String;

    fn try_from(text: String) -> Result<Expectation, String> {
        text.parse()
    }
}

impl From<Expectation> for String {
    fn from(expectation: Expectation) -> String {
        expectation.to_string()
    }
}
