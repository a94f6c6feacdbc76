//! `sorted(a)` and `reversed(a)`: a list never falls, or never rises.

use std::cmp::Ordering;

use super::construct::{Check, Construct, ListSite};
use super::structure::Structure;
use super::syntax::Syntax;
use crate::bounds::{Layout, Plan};
use crate::error::Fault;
use crate::model::{Expr, Model, Order, VarId};
use crate::values::State;

pub(super) const SYNTAX: Syntax = Syntax {
    names: &["sorted", "reversed"],
    parse: |arguments| {
        let list = arguments.list()?;
        Ok(named(arguments.name(), list))
    },
    after_field: Some(named),
    cpp_support: CPP_SUPPORT,
};

#[derive(Debug)]
struct Sorted {
    list: VarId,
    order: Order,
}

fn named(name: &str, list: VarId) -> Structure {
    let order = if name == "reversed" { Order::Descending } else { Order::Ascending };
    Structure::new(Sorted { list, order })
}

impl Construct for Sorted {
    fn name(&self) -> &'static str {
        match self.order {
            Order::Ascending => "sorted",
            Order::Descending => "reversed",
        }
    }

    fn lists(&self) -> &[VarId] {
        std::slice::from_ref(&self.list)
    }

    fn operands(&self) -> &[Expr] {
        &[]
    }

    fn check(&self, state: &mut State) -> Result<Check, Fault> {
        let wrong = match self.order {
            Order::Ascending => Ordering::Greater,
            Order::Descending => Ordering::Less,
        };
        let mut places = 1..state.list(self.list).len();
        let first_wrong = places.find(|&at| state.compare_items(self.list, at - 1, at) == wrong);
        Ok(Check::unless_broken_at(first_wrong))
    }

    fn cpp(&self, _model: &Model, lists: &[String], _operands: &[String]) -> String {
        format!("is_ordered({}, {})", lists[0], self.order == Order::Descending)
    }

    /// Values that nothing ties to their places are sorted once they are drawn. Other numbers are
    /// drawn in order, each bounded by the one before.
    fn lay_out(&self, site: &ListSite, plan: &mut Plan) -> Option<Layout> {
        let var = self.list;
        let order = self.order;
        if plan.is_movable(site.model, var, site.outermost) {
            // Sorting across turns may undo what a rule within a turn has seen.
            let spans_turns = site.model.nesting(var, site.block).count() > 1;
            plan.needs_reading_back |= spans_turns;
            return Some(Layout::SortAfterwards { var, order });
        }
        if site.model.vars[var].pattern().is_some() {
            return None;
        }
        plan.draws[var].order = Some(order);
        Some(Layout::InOrder { var, count: site.known_count() })
    }

    fn only_orders(&self) -> bool {
        true
    }
}

const CPP_SUPPORT: &str = r"//? is_ordered(
template <class Value>
bool is_ordered(const vector<Value>& list, bool descending) {
    return descending ? std::is_sorted(list.rbegin(), list.rend())
        : std::is_sorted(list.begin(), list.end());
}
";
