//! `distinct(a, b, …)`: no two places agree in all of the lists.

use super::construct::{Check, Construct, ListSite};
use super::structure::Structure;
use super::syntax::Syntax;
use crate::bounds::{Drawn, Layout, Plan};
use crate::error::Fault;
use crate::model::{Expr, Model, Op, VarId};
use crate::values::State;

pub(super) const SYNTAX: Syntax = Syntax {
    names: &["distinct"],
    parse: |arguments| Ok(Structure::new(Distinct { lists: arguments.lists()? })),
    after_field: Some(|_, field| Structure::new(Distinct { lists: vec![field] })),
    cpp_support: CPP_SUPPORT,
};

/// No list has 2^40 items, so more different values than that need not be counted. Stopping there
/// keeps the product over a few lists within 128 bits.
const PLENTY_BITS: i128 = 40;

#[derive(Debug)]
struct Distinct {
    lists: Vec<VarId>,
}

impl Construct for Distinct {
    fn name(&self) -> &'static str {
        "distinct"
    }

    fn lists(&self) -> &[VarId] {
        &self.lists
    }

    fn operands(&self) -> &[Expr] {
        &[]
    }

    fn check(&self, state: &mut State) -> Result<Check, Fault> {
        let count = self.lists.iter().map(|&list| state.list(list).len()).min().unwrap_or(0);
        Ok(Check::no_repeat(count, |a, b| state.compare_rows(&self.lists, a, b)))
    }

    fn cpp(&self, _model: &Model, lists: &[String], _operands: &[String]) -> String {
        let ranks: Vec<_> = lists.iter().map(|list| format!("ranks({list})")).collect();
        format!("are_distinct({{{}}})", ranks.join(", "))
    }

    /// There must be as many different tuples as places.
    fn implies(&self, site: &ListSite, plan: &Plan) -> Expr {
        let mut choices: Vec<_> =
            self.lists.iter().map(|&list| different_values(site, plan, list)).collect();
        if let [u, v] = self.lists[..]
            && are_never_equal(site.model, u, v)
        {
            choices[1] = choices[1].clone().plus(-1);
        }
        let tuples = choices.into_iter().fold(Expr::Const(1), |all, more| all.with(Op::Mul, more));
        site.count.clone().at_most(tuples)
    }

    /// One list of numbers with fixed bounds is drawn whole. Any other is drawn item by item, and
    /// an item that completes a known tuple is drawn again.
    fn lay_out(&self, site: &ListSite, plan: &mut Plan) -> Option<Layout> {
        let var = self.lists.iter().copied().max()?;
        let draw = &mut plan.draws[var];
        let is_one_list_of_numbers =
            self.lists.len() == 1 && site.model.vars[var].pattern().is_none();
        let has_fixed_choices = draw.has_only_bounds()
            && draw.drawn == Drawn::OneByOne
            && site.knows(&draw.low)
            && site.knows(&draw.high);
        if is_one_list_of_numbers
            && has_fixed_choices
            && let Some(count) = site.known_count()
        {
            draw.drawn = Drawn::AsDistinctList;
            return Some(Layout::Distinct { var, count });
        }
        draw.unique_tuples.push(self.lists.clone());
        Some(Layout::ForgetTuples { var, tuple: draw.unique_tuples.len() - 1 })
    }

    fn distinct_list(&self) -> Option<VarId> {
        if let [list] = self.lists[..] { Some(list) } else { None }
    }
}

/// Whether two variables of one range must differ, as the ends of a directed edge do.
fn are_never_equal(model: &Model, u: VarId, v: VarId) -> bool {
    let first = &model.vars[u];
    let second = &model.vars[v];
    if first.low != second.low || first.high != second.high {
        return false;
    }
    let differ = |a, b| Expr::Var(a).with(Op::Differ, Expr::Var(b));
    let spellings = [differ(u, v), differ(v, u)];
    model.rules().any(|(block, rule)| {
        model.encloses(block, first.block) && spellings.contains(rule.test.for_each_item())
    })
}

/// At least as many as the different values that a list can hold, or else more than any count.
fn different_values(site: &ListSite, plan: &Plan, list: VarId) -> Expr {
    let draw = &plan.draws[list];
    // Bounds that change from item to item count at their widest.
    let widest = plan.span(site.model, &Expr::Var(list));
    let low = if site.knows(&draw.low) { draw.low.clone() } else { Expr::Const(widest.low) };
    let high = if site.knows(&draw.high) { draw.high.clone() } else { Expr::Const(widest.high) };
    let count = match site.model.vars[list].pattern() {
        None => high.with(Op::Sub, low.plus(-1)).raised_to(0),
        Some(pattern) => {
            // A shorter string counts as one that is padded with one more letter.
            let letters = pattern.alphabet().len() + usize::from(!pattern.is_rigid());
            let bits_of_a_letter = i128::from(letters.max(2).ilog2());
            let length = high.capped_at(PLENTY_BITS / bits_of_a_letter).raised_to(0);
            Expr::Const(letters as i128).with(Op::Pow, length)
        }
    };
    count.capped_at(1 << PLENTY_BITS)
}

const CPP_SUPPORT: &str = r"//? are_distinct(
// Whether no two places agree in all the lists.
inline bool are_distinct(std::initializer_list<vector<size_t>> lists) {
    vector<size_t> tuples(lists.begin()->size());
    for (const vector<size_t>& list : lists) {
        vector<std::pair<size_t, size_t>> longer;
        for (size_t i = 0; i < list.size(); ++i) longer.emplace_back(tuples[i], list[i]);
        tuples = ranks(longer);
    }
    return tuples.empty() || *std::max_element(tuples.begin(), tuples.end()) + 1 == tuples.size();
}
";
