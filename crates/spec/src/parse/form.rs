//! Keeping what later passes need to know of how a rule was written.

use crate::model::{Expr, Form, Limits, Op, Shown, SumLimit};

/// Parts of the current rule, each with its text.
#[derive(Default)]
pub(super) struct Spellings<'a> {
    /// Each call of `sum`.
    pub sums: Vec<(Expr, &'a str)>,
    /// Each inequality, with the text of what it says of its smaller side: `<= 50` both for
    /// `x <= 50` and for `50 >= x`.
    pub upper_limits: Vec<(Expr, String)>,
    /// The names, items and calls in it, for its message.
    pub values: Vec<Shown>,
}

impl Spellings<'_> {
    pub fn form_of(&self, test: &Expr) -> Form {
        // A chain such as `1 <= sum(n) <= 50` is a conjunction.
        let limit = test.conjuncts().into_iter().find_map(|part| self.sum_limit(part));
        limit.map_or(Form::Other, Form::SumLimit)
    }

    fn sum_limit(&self, comparison: &Expr) -> Option<SumLimit> {
        let (_, written) = self.upper_limits.iter().find(|(known, _)| known == comparison)?;
        let Limits { subject, most, .. } = comparison.limits().into_iter().next()?;
        subject.as_fold(Op::Add)?;
        let (sum, name) = self.sums.iter().find(|(sum, _)| sum == subject)?;
        Some(SumLimit {
            name: (*name).to_owned(),
            written: written.clone(),
            sum: sum.clone(),
            most: most?,
        })
    }
}
