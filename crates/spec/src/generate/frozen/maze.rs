//! Grids of walls and corridors.

use jurykit_generators::Random;

use super::variant::VariantChoices;
use crate::model::Variant;

/// Steps down and to the right, in the order in which they are tried.
type Directions = [(isize, isize); 4];

// A digger that prefers some directions makes one long corridor, which winds to and fro.
const ACROSS_FIRST: Directions = [(0, 1), (0, -1), (1, 0), (-1, 0)];
const DOWN_FIRST: Directions = [(1, 0), (-1, 0), (0, 1), (0, -1)];

/// Row after row, whether each cell is a wall. The corridors join the two opposite corners.
pub(super) fn draw_maze(
    variant: Variant,
    rows: usize,
    columns: usize,
    random: &mut Random,
) -> Vec<bool> {
    let mut is_wall = vec![true; rows * columns];
    if is_wall.is_empty() {
        return is_wall;
    }
    let choices = &mut VariantChoices::of(variant);
    let preferred = choices.pick(&[None, None, Some(ACROSS_FIRST), Some(DOWN_FIRST)]);
    dig(&mut is_wall, columns, preferred, random);
    // With an even number of rows or columns, the last corner is no room.
    is_wall[rows * columns - 1] = false;
    is_wall[(rows - 1) / 2 * 2 * columns + columns - 1] = false;

    // Holes make cycles, and many shortest ways.
    if let Some(one_in) = choices.pick(&[None, None, Some(20), Some(3)]) {
        is_wall.iter_mut().for_each(|is_wall| *is_wall &= !random.chance(1, one_in));
    }
    is_wall
}

/// Digs into each room from one other, depth first. Rooms are the cells whose row and column are even.
fn dig(is_wall: &mut [bool], columns: usize, preferred: Option<Directions>, random: &mut Random) {
    let rows = is_wall.len() / columns;
    let mut trail = vec![(0_usize, 0_usize)];
    is_wall[0] = false;
    while let Some(&(row, column)) = trail.last() {
        let mut directions = preferred.unwrap_or(ACROSS_FIRST);
        if preferred.is_none() {
            random.shuffle(&mut directions);
        }
        let mut rooms = directions.into_iter().filter_map(|(down, right)| {
            Some((row.checked_add_signed(2 * down)?, column.checked_add_signed(2 * right)?))
        });
        match rooms.find(|&(r, c)| r < rows && c < columns && is_wall[r * columns + c]) {
            Some((next_row, next_column)) => {
                is_wall[next_row * columns + next_column] = false;
                is_wall[(row + next_row) / 2 * columns + (column + next_column) / 2] = false;
                trail.push((next_row, next_column));
            }
            None => trail.truncate(trail.len() - 1),
        }
    }
}
