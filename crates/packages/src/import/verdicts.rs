//! What a package says of a solution's verdicts.

use std::collections::BTreeSet;

use jurykit_results::Verdict::{self, AC, CE, MLE, OLE, PE, RE, TLE, WA};

const FAILURES: [Verdict; 6] = [WA, PE, TLE, RE, MLE, OLE];

pub(super) type Verdicts = BTreeSet<Verdict>;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Expected {
    /// Some test must get one of these, unless `AC` is among them.
    pub required: Verdicts,
    /// Further verdicts that a test may get.
    pub also: Verdicts,
}

impl Expected {
    pub fn one_of(required: &[Verdict]) -> Expected {
        Expected { required: required.iter().copied().collect(), also: Verdicts::new() }
    }

    pub fn rejected() -> Expected {
        Expected::one_of(&FAILURES)
    }

    pub fn anything() -> Expected {
        Expected::one_of(&[&FAILURES[..], &[AC]].concat())
    }

    /// The same, but with these verdicts tolerated on single tests.
    pub fn tolerating(self, others: &Verdicts) -> Expected {
        let mut also: Verdicts = others.iter().copied().filter(|verdict| *verdict != AC).collect();
        // `rejected` is shorter than a list of all the other failures.
        if !covers_failures(&also) || covers_failures(&self.required) {
            also.retain(|verdict| !self.required.contains(verdict));
        }
        Expected { also, ..self }
    }

    pub fn must_pass(&self) -> bool {
        *self == Expected::one_of(&[AC])
    }
}

/// `WA` stands for `PE` as well.
fn is_implied(verdict: &Verdict, verdicts: &Verdicts) -> bool {
    *verdict == PE && verdicts.contains(&WA)
}

fn covers_failures(verdicts: &Verdicts) -> bool {
    FAILURES.iter().all(|verdict| verdicts.contains(verdict) || is_implied(verdict, verdicts))
}

/// Verdicts as a manifest writes them.
pub(super) fn words(verdicts: &Verdicts) -> String {
    let rejected = covers_failures(verdicts);
    let mut words = Vec::new();
    for verdict in [AC].into_iter().chain(FAILURES).chain([CE]) {
        let is_summed_up = rejected && FAILURES.contains(&verdict);
        if verdicts.contains(&verdict) && !is_summed_up && !is_implied(&verdict, verdicts) {
            words.push(verdict.to_string());
        }
    }
    if rejected {
        words.push("rejected".to_owned());
    }
    words.join(" or ")
}
