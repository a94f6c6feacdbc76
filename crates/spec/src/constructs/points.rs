//! `convex(x, y)` and `no_three_in_line(x, y)`: properties of a list of points.

use jurykit_generators::Random;

use super::construct::{Check, Construct, ListSite};
use super::structure::Structure;
use super::syntax::{Arguments, Syntax};
use crate::bounds::Plan;
use crate::error::{Error, Fault};
use crate::model::{Expr, Model, Op, VarId};
use crate::values::State;

pub(super) const SYNTAX: Syntax = Syntax {
    names: &["convex", "no_three_in_line"],
    parse,
    after_field: None,
    cpp_support: CPP_SUPPORT,
};

/// Bringing the direction between two points to its lowest terms costs about this many steps.
const STEPS_FOR_A_PAIR: usize = 8;

#[derive(Debug)]
struct Points {
    property: Property,
    coordinates: [VarId; 2],
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Property {
    /// They are the corners of a strictly convex polygon, counter-clockwise.
    Convex,
    /// They are all different too.
    NoThreeInLine,
}

type Vector = [i128; 2];

fn parse(arguments: &mut dyn Arguments) -> Result<Structure, Error> {
    let name = arguments.name().to_owned();
    let property = if name == "convex" { Property::Convex } else { Property::NoThreeInLine };
    let coordinates = arguments.two_lists_of_numbers(&format!("write `{name}(x, y)`"))?;
    Ok(Structure::new(Points { property, coordinates }))
}

fn from_to([x, y]: Vector, [other_x, other_y]: Vector) -> Result<Vector, Fault> {
    Ok([Op::Sub.apply(other_x, x)?, Op::Sub.apply(other_y, y)?])
}

/// Every corner turns left, and the sides go round just once, which those of a star do not.
fn check_convex(points: &[Vector]) -> Result<Check, Fault> {
    let count = points.len();
    let mut rounds = 0;
    for corner in 0..count {
        let before = from_to(points[(corner + count - 1) % count], points[corner])?;
        let after = from_to(points[corner], points[(corner + 1) % count])?;
        if Op::Mul.apply(before[0], after[1])? <= Op::Mul.apply(before[1], after[0])? {
            return Ok(Check::BrokenAt(corner));
        }
        rounds += usize::from(before < [0, 0] && after > [0, 0]);
    }
    Ok(if rounds == 1 { Check::Holds } else { Check::Broken })
}

/// No point sees two earlier ones along one line. This takes O(n² log n).
fn check_no_three_in_line(points: &[Vector], state: &mut State) -> Result<Check, Fault> {
    let mut directions = Vec::new();
    for (place, &point) in points.iter().enumerate() {
        state.take_steps(STEPS_FOR_A_PAIR * place)?;
        directions.clear();
        for &earlier in &points[..place] {
            let [x, y] = from_to(point.min(earlier), point.max(earlier))?;
            match Op::Gcd.apply(x, y)? {
                0 => return Ok(Check::BrokenAt(place)),
                divisor => directions.push([x / divisor, y / divisor]),
            }
        }
        directions.sort_unstable();
        if directions.windows(2).any(|pair| pair[0] == pair[1]) {
            return Ok(Check::BrokenAt(place));
        }
    }
    Ok(Check::Holds)
}

impl Construct for Points {
    fn name(&self) -> &'static str {
        match self.property {
            Property::Convex => "convex",
            Property::NoThreeInLine => "no_three_in_line",
        }
    }

    fn lists(&self) -> &[VarId] {
        &self.coordinates
    }

    fn operands(&self) -> &[Expr] {
        &[]
    }

    fn check(&self, state: &mut State) -> Result<Check, Fault> {
        let [xs, ys] = self.coordinates.map(|list| state.numbers(list));
        let points: Vec<Vector> = xs.into_iter().zip(ys).map(|(x, y)| [x, y]).collect();
        match self.property {
            Property::Convex => check_convex(&points),
            Property::NoThreeInLine => check_no_three_in_line(&points, state),
        }
    }

    fn cpp(&self, _model: &Model, lists: &[String], _operands: &[String]) -> String {
        format!("is_{}({})", self.name(), lists.join(", "))
    }

    fn implies(&self, site: &ListSite, _plan: &Plan) -> Expr {
        match self.property {
            Property::Convex => Expr::Const(3).at_most(site.count.clone()),
            Property::NoThreeInLine => Expr::TRUE,
        }
    }

    /// Draws all the points again, in the largest square that the bounds hold.
    fn mend(&self, state: &mut State, plan: &Plan, random: &mut Random) -> Option<()> {
        let [across, up] = self.coordinates.map(|list| plan.bounds_of_list(state, list));
        let side = across.high.saturating_sub(across.low).min(up.high.saturating_sub(up.low));
        let square = 0..=side.clamp(0, (i64::MAX / 4).into()) as i64;
        let count = state.list(self.coordinates[0]).len();
        let points = match self.property {
            Property::Convex => random.convex_polygon(count, square).ok()?,
            Property::NoThreeInLine => random.points_in_general_position(count, square).ok()?,
        };
        let [xs, ys] = self.coordinates;
        state.replace_all(xs, points.iter().map(|&(x, _)| across.low + i128::from(x)));
        state.replace_all(ys, points.iter().map(|&(_, y)| up.low + i128::from(y)));
        Some(())
    }

    fn is_met_by_mending(&self) -> bool {
        true
    }
}

const CPP_SUPPORT: &str = r"//? is_convex(
// Every corner turns left, and the sides go round just once.
inline bool is_convex(const vector<Int>& x, const vector<Int>& y) {
    const std::pair<Int, Int> none(0, 0);
    size_t n = x.size(), rounds = 0;
    for (size_t at = 0; at < n; ++at) {
        const size_t last = (at + n - 1) % n, next = (at + 1) % n;
        const std::pair<Int, Int> before(x[at] - x[last], y[at] - y[last]);
        const std::pair<Int, Int> after(x[next] - x[at], y[next] - y[at]);
        if (before.first * after.second <= before.second * after.first) return false;
        rounds += before < none && none < after;
    }
    return rounds == 1;
}

//? is_no_three_in_line(
inline bool is_no_three_in_line(const vector<Int>& x, const vector<Int>& y) {
    for (size_t at = 0; at < x.size(); ++at) {
        vector<std::pair<Int, Int>> directions;
        for (size_t earlier = 0; earlier < at; ++earlier, take_step()) {
            const Int across = x[at] - x[earlier], up = y[at] - y[earlier];
            Int divisor = common_divisor(across, up);
            if (!divisor) return false;
            if (across < 0 || (!across && up < 0)) divisor = 0 - divisor;
            directions.emplace_back(across / divisor, up / divisor);
        }
        std::sort(directions.begin(), directions.end());
        if (std::adjacent_find(directions.begin(), directions.end()) != directions.end()) return false;
    }
    return true;
}
";
