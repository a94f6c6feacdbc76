//! `disjoint(l, r)`: no two intervals share a point. In `disjoint(l, r, 0)` they may touch.

use jurykit_generators::Random;

use super::construct::{Check, Construct};
use super::structure::Structure;
use super::syntax::{Arguments, Syntax};
use crate::bounds::Plan;
use crate::error::{Error, Fault};
use crate::model::{Expr, Model, Op, VarId};
use crate::values::State;

pub(super) const SYNTAX: Syntax =
    Syntax { names: &["disjoint"], parse, after_field: None, cpp_support: CPP_SUPPORT };

#[derive(Debug)]
struct Disjoint {
    ends: [VarId; 2],
    /// The least distance from the end of one to the start of the next.
    gap: Expr,
}

fn parse(arguments: &mut dyn Arguments) -> Result<Structure, Error> {
    let usage = "write `disjoint(l, r)`, or `disjoint(l, r, 0)` if the intervals may touch";
    let ends = arguments.two_lists_of_numbers(usage)?;
    let mut gap = Expr::Const(1);
    if arguments.has_more() {
        arguments.comma()?;
        let unit = arguments.model().vars[ends[0]].unit();
        gap = arguments.integer()?.with(Op::Mul, Expr::Const(unit));
    }
    Ok(Structure::new(Disjoint { ends, gap }))
}

/// The places of some intervals, from left to right.
fn in_order(starts: &[i128], ends: &[i128]) -> Vec<usize> {
    let mut places: Vec<usize> = (0..starts.len()).collect();
    places.sort_by_key(|&place| (starts[place], ends[place]));
    places
}

impl Construct for Disjoint {
    fn name(&self) -> &'static str {
        "disjoint"
    }

    fn lists(&self) -> &[VarId] {
        &self.ends
    }

    fn operands(&self) -> &[Expr] {
        std::slice::from_ref(&self.gap)
    }

    fn check(&self, state: &mut State) -> Result<Check, Fault> {
        let gap = state.eval(&self.gap)?;
        let [starts, ends] = self.ends.map(|list| state.numbers(list));
        for pair in in_order(&starts, &ends).windows(2) {
            if Op::Sub.apply(starts[pair[1]], ends[pair[0]])? < gap {
                return Ok(Check::BrokenAt(pair[0].max(pair[1])));
            }
        }
        Ok(Check::Holds)
    }

    fn cpp(&self, _model: &Model, lists: &[String], operands: &[String]) -> String {
        format!("are_disjoint({}, {})", lists.join(", "), operands[0])
    }

    /// The starts are moved just far enough apart, and each interval that then reaches the next
    /// ends somewhere before it.
    fn mend(&self, state: &mut State, plan: &Plan, random: &mut Random) -> Option<()> {
        let gap = state.eval(&self.gap).ok()?;
        let [mut starts, mut ends] = self.ends.map(|list| state.numbers(list));
        let [of_starts, of_ends] = self.ends.map(|list| plan.bounds_of_list(state, list));
        let shortest = of_ends.low.checked_sub(of_starts.low)?.max(0);
        let stride = shortest.checked_add(gap)?;
        let order = in_order(&starts, &ends);
        let old_starts = starts.clone();

        let mut earliest = of_starts.low;
        for &place in &order {
            starts[place] = starts[place].max(earliest);
            earliest = starts[place].checked_add(stride)?;
        }
        let mut latest_end = of_ends.high;
        for &place in order.iter().rev() {
            let start = starts[place].min(latest_end.checked_sub(shortest)?).min(of_starts.high);
            let possible = start + shortest..=latest_end;
            let end = start.checked_add(ends[place].checked_sub(old_starts[place])?)?;
            starts[place] = Some(start).filter(|&start| start >= of_starts.low)?;
            ends[place] = if possible.contains(&end) { end } else { random.int(possible) };
            latest_end = start.checked_sub(gap)?.min(of_ends.high);
        }
        state.replace_all(self.ends[0], starts);
        state.replace_all(self.ends[1], ends);
        Some(())
    }

    fn is_met_by_mending(&self) -> bool {
        true
    }
}

const CPP_SUPPORT: &str = r"//? are_disjoint(
inline bool are_disjoint(const vector<Int>& starts, const vector<Int>& ends, Int gap) {
    vector<std::pair<Int, Int>> intervals;
    for (size_t i = 0; i < starts.size(); ++i) intervals.emplace_back(starts[i], ends[i]);
    std::sort(intervals.begin(), intervals.end());
    for (size_t i = 1; i < intervals.size(); ++i)
        if (intervals[i].first - intervals[i - 1].second < gap) return false;
    return true;
}
";
