//! `joined(row, "#", "ST")` and `joined(row, "#", 1, 1, n, m)`: some cells of a grid can reach each
//! other, by steps to a side that avoid the walls.

use std::collections::VecDeque;

use jurykit_generators::Random;
use jurykit_text::cpp_literal;

use super::construct::{Check, Construct};
use super::structure::Structure;
use super::syntax::{Arguments, Syntax};
use crate::bounds::Plan;
use crate::error::{Error, Fault};
use crate::model::{Expr, Model, VarId};
use crate::values::State;

pub(super) const SYNTAX: Syntax =
    Syntax { names: &["joined"], parse, after_field: None, cpp_support: CPP_SUPPORT };

const USAGE: &str = "write `joined(row, \"#\", \"ST\")`: the rows, the walls, and the letters of \
    the cells to join; or give the row and the column of each cell, as in `joined(row, \"#\", 1, 1, n, m)`";

#[derive(Debug)]
struct Joined {
    rows: VarId,
    walls: Vec<u8>,
    /// The cells to join are those with these letters, and those at these rows and columns.
    marks: Vec<u8>,
    places: Vec<Expr>,
}

fn parse(arguments: &mut dyn Arguments) -> Result<Structure, Error> {
    let rows = arguments.list()?;
    arguments.comma().map_err(|error| error.help(USAGE))?;
    let walls = arguments.letters()?.unwrap_or_default().into_bytes();
    let mut joined = Joined { rows, walls, marks: Vec::new(), places: Vec::new() };
    while arguments.has_more() {
        arguments.comma()?;
        match arguments.letters()? {
            Some(marks) => joined.marks.extend(marks.bytes()),
            None => joined.places.push(arguments.integer()?),
        }
    }
    let has_cells = !joined.marks.is_empty() || !joined.places.is_empty();
    let is_whole = has_cells && !joined.walls.is_empty() && joined.places.len().is_multiple_of(2);
    if !is_whole || !arguments.model().vars[rows].is_text() {
        return Err(arguments.error("`joined` takes rows, walls and cells".to_owned()).help(USAGE));
    }
    Ok(Structure::new(joined))
}

/// A grid, row after row.
struct Grid {
    cells: Vec<u8>,
    width: usize,
    /// The cells to join.
    targets: Vec<usize>,
}

/// How a cell is reached from the first target through the fewest walls.
#[derive(Clone, Copy)]
struct Way {
    walls: u32,
    from: usize,
}

impl Joined {
    /// `None` if the rows differ in length, or a cell lies outside them.
    fn grid(&self, state: &mut State) -> Result<Option<Grid>, Fault> {
        let places = self.places.iter().map(|place| state.eval(place));
        let places: Vec<i128> = places.collect::<Result<_, _>>()?;
        let rows: Vec<&[u8]> =
            state.list(self.rows).map(|at| state.columns[self.rows].text(at)).collect();
        let width = rows.first().map_or(0, |row| row.len());
        if rows.iter().any(|row| row.len() != width) {
            return Ok(None);
        }
        let from_zero =
            |place: i128, count: usize| usize::try_from(place - 1).ok().filter(|&at| at < count);
        let mut targets = Vec::new();
        for pair in places.chunks(2) {
            match (from_zero(pair[0], rows.len()), from_zero(pair[1], width)) {
                (Some(row), Some(column)) => targets.push(row * width + column),
                _ => return Ok(None),
            }
        }
        let cells = rows.concat();
        targets.extend((0..cells.len()).filter(|&cell| self.marks.contains(&cells[cell])));
        state.take_steps(cells.len())?;
        Ok(Some(Grid { cells, width, targets }))
    }

    /// By cell. A free cell goes to the front of the queue, so each is first met by a best way.
    fn ways(&self, Grid { cells, width, targets }: &Grid) -> Vec<Way> {
        let cost = |cell: usize| u32::from(self.walls.contains(&cells[cell]));
        let mut ways = vec![Way { walls: u32::MAX, from: 0 }; cells.len()];
        let Some(&first) = targets.first() else { return ways };
        ways[first] = Way { walls: cost(first), from: first };
        let mut queue = VecDeque::from([first]);
        while let Some(cell) = queue.pop_front() {
            let left = (cell % width > 0).then(|| cell - 1);
            let right = (cell % width + 1 < *width).then_some(cell + 1);
            let below = Some(cell + width).filter(|&below| below < cells.len());
            for next in [left, right, below, cell.checked_sub(*width)].into_iter().flatten() {
                if ways[next].walls == u32::MAX {
                    ways[next] = Way { walls: ways[cell].walls + cost(next), from: cell };
                    if cost(next) == 0 { queue.push_front(next) } else { queue.push_back(next) }
                }
            }
        }
        ways
    }
}

impl Construct for Joined {
    fn name(&self) -> &'static str {
        "joined"
    }

    fn lists(&self) -> &[VarId] {
        std::slice::from_ref(&self.rows)
    }

    fn operands(&self) -> &[Expr] {
        &self.places
    }

    fn check(&self, state: &mut State) -> Result<Check, Fault> {
        let Some(grid) = self.grid(state)? else { return Ok(Check::Broken) };
        let ways = self.ways(&grid);
        let cut_off = grid.targets.iter().find(|&&target| ways[target].walls > 0);
        Ok(Check::unless_broken_at(cut_off.map(|cell| cell / grid.width)))
    }

    fn cpp(&self, _model: &Model, lists: &[String], operands: &[String]) -> String {
        let [walls, marks] = [&self.walls, &self.marks].map(|letters| cpp_literal(letters));
        format!("are_joined({}, {walls}, {marks}, {{{}}})", lists[0], operands.join(", "))
    }

    /// Takes away the fewest walls on the way to each cell.
    fn mend(&self, state: &mut State, _plan: &Plan, _random: &mut Random) -> Option<()> {
        let mut letters = state.model.vars[self.rows].pattern()?.alphabet();
        letters.retain(|letter| !self.walls.contains(letter));
        // A dot is free by custom, and a mark may be one that has to stay rare.
        let free = letters.into_iter().min_by_key(|it| (*it != b'.', self.marks.contains(it)))?;
        let grid = self.grid(state).ok()??;
        let mut ways = self.ways(&grid);
        let first_row = state.cells[self.rows].start;
        for &target in &grid.targets {
            let mut cell = target;
            while std::mem::take(&mut ways[cell].walls) > 0 {
                if self.walls.contains(&grid.cells[cell]) {
                    let row = state.column(self.rows).text_mut(first_row + cell / grid.width);
                    row[cell % grid.width] = free;
                }
                cell = ways[cell].from;
            }
        }
        state.forget(self.rows);
        Some(())
    }

    fn is_met_by_mending(&self) -> bool {
        true
    }
}

const CPP_SUPPORT: &str = r"//? are_joined(
// Whether the cells with these marks, and those at these rows and columns, can reach each other.
inline bool are_joined(const vector<string>& rows, const string& walls, const string& marks,
        const vector<Int>& places) {
    const size_t width = rows.empty() ? 0 : rows[0].size();
    string cells;
    for (const string& row : rows) {
        if (row.size() != width) return false;
        cells += row;
    }
    vector<size_t> targets, reached;
    for (size_t at = 0; at < places.size(); at += 2) {
        const Int row = places[at], column = places[at + 1];
        if (row < 1 || Int(rows.size()) < row || column < 1 || Int(width) < column) return false;
        targets.push_back(size_t(row.raw - 1) * width + size_t(column.raw - 1));
    }
    for (size_t cell = 0; cell < cells.size(); ++cell)
        if (marks.find(cells[cell]) != string::npos) targets.push_back(cell);
    vector<bool> is_reached(cells.size());
    auto reach = [&](size_t cell) {
        if (is_reached[cell] || walls.find(cells[cell]) != string::npos) return;
        is_reached[cell] = true;
        reached.push_back(cell);
    };
    if (!targets.empty()) reach(targets[0]);
    for (size_t done = 0; done < reached.size(); ++done) {
        const size_t cell = reached[done];
        if (cell % width > 0) reach(cell - 1);
        if (cell % width + 1 < width) reach(cell + 1);
        if (cell >= width) reach(cell - width);
        if (cell + width < cells.size()) reach(cell + width);
    }
    for (size_t target : targets)
        if (!is_reached[target]) return false;
    return true;
}
";
