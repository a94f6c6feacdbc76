//! Points with integer coordinates. No step uses reals, whose rounding differs between machines.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use crate::error::{check_size, ensure};
use crate::{Error, Random, previous_prime};

/// The coordinates x and y.
pub type Point = (i64, i64);

impl Random {
    /// Draws `n` different points with no three on a line, in expected O(n).
    ///
    /// Both coordinates lie in `range`. The points are a uniform choice from a parabola modulo
    /// p under a random affine map, where p is the largest prime up to the number of values in
    /// the range. They cover the square evenly, but not every valid set can come up.
    ///
    /// # Errors
    /// If `n` exceeds p, or the range is empty or spans 2^63 or more.
    pub fn points_in_general_position(
        &mut self,
        n: usize,
        range: RangeInclusive<i64>,
    ) -> Result<Vec<Point>, Error> {
        let (low, side) = square(&range)?;
        let Some(p) = previous_prime(side as u64 + 1) else {
            ensure!(n <= 1, "cannot place {n} different points with coordinates in {range:?}");
            return Ok(vec![(low, low); n]);
        };
        ensure!(
            n as u64 <= p,
            "can place at most {p} points in general position with coordinates in {range:?}, not {n}"
        );
        // Points on a line stay on one modulo p, where a line meets a parabola at most twice.
        let spare = side - (p - 1) as i64;
        let corner = (low + self.int(0..=spare), low + self.int(0..=spare));
        let p = u128::from(p);
        let [a, b, c, d, e, f] = loop {
            let map = [(); 6].map(|()| self.int(0..=p - 1));
            if map[0] * map[4] % p != map[1] * map[3] % p {
                break map;
            }
        };
        let point = |t: u128| {
            let square = t * t % p;
            let x = (a * t + b * square + c) % p;
            let y = (d * t + e * square + f) % p;
            (corner.0 + x as i64, corner.1 + y as i64)
        };
        Ok(self.distinct(n, 0..=p - 1)?.into_iter().map(point).collect())
    }

    /// Draws a strictly convex polygon of `n` vertices, counter-clockwise from a random one, in
    /// O(n log n).
    ///
    /// Both coordinates lie in `range`. The vertices are a uniform choice from a somewhat larger
    /// polygon drawn by Valtr's method or, where the range is too tight for that, from one made
    /// of the shortest sides there are. A range of s values has room for about 3.5 · s^(2/3).
    ///
    /// ```
    /// # let mut random = jurykit_generators::Random::new(1);
    /// assert_eq!(random.convex_polygon(100, -1000..=1000)?.len(), 100);
    /// assert!(random.convex_polygon(100, -10..=10).is_err());
    /// # Ok::<(), jurykit_generators::Error>(())
    /// ```
    ///
    /// # Errors
    /// If `n` is below 3 or finds no room, or the range is empty or spans 2^63 or more.
    pub fn convex_polygon(
        &mut self,
        n: usize,
        range: RangeInclusive<i64>,
    ) -> Result<Vec<Point>, Error> {
        let (low, side) = square(&range)?;
        ensure!(n >= 3, "a polygon has at least 3 vertices, not {n}");
        check_size(n, "vertices")?;
        let shortest = shortest_sides(n.div_ceil(4), side);
        ensure!(
            n <= 4 * shortest.len(),
            "can place at most {} vertices of a convex polygon with coordinates in {range:?}, not {n}",
            4 * shortest.len()
        );
        // Parallel sides merge, so draw some to spare.
        let across = self.round_trip(n + n / 2, side);
        let mut up = self.round_trip(n + n / 2, side);
        self.shuffle(&mut up);
        let mut vertices = polygon(across.into_iter().zip(up).collect());
        if vertices.len() < n {
            let turns = shortest.iter().flat_map(|&(x, y)| [(x, y), (-y, x), (-x, -y), (y, -x)]);
            vertices = polygon(turns.collect());
        }

        let mut kept = self.distinct(n, 0..=vertices.len() - 1)?;
        kept.sort_unstable();
        kept.rotate_left(self.index(n));
        let (left, x) = self.placement(vertices.iter().map(|vertex| vertex.0), side);
        let (bottom, y) = self.placement(vertices.iter().map(|vertex| vertex.1), side);
        let place = |(u, v): Point| (low + (u - left + x), low + (v - bottom + y));
        Ok(kept.into_iter().map(|index| place(vertices[index])).collect())
    }

    /// `steps` moves along `0..=side` that go out to the farthest of some random stops and back.
    fn round_trip(&mut self, steps: usize, side: i64) -> Vec<i64> {
        let mut stops = self.ints(steps, 0..=side);
        stops.sort_unstable();
        let mut out = stops[0];
        let mut back = stops[0];
        let end = stops[steps - 1];
        let mut moves = Vec::with_capacity(steps);
        for &stop in &stops[1..steps - 1] {
            moves.push(if self.chance(1, 2) {
                stop - std::mem::replace(&mut out, stop)
            } else {
                std::mem::replace(&mut back, stop) - stop
            });
        }
        moves.extend([end - out, back - end]);
        moves
    }

    /// The least of the `coordinates`, and a uniform place for it that keeps all in `0..=side`.
    fn placement(&mut self, coordinates: impl Iterator<Item = i64>, side: i64) -> (i64, i64) {
        let (least, most) = coordinates.fold((0, 0), |(lo, hi), x| (x.min(lo), x.max(hi)));
        (least, self.int(0..=side - (most - least)))
    }
}

/// The low end of `range` and the distance to its high end.
fn square(range: &RangeInclusive<i64>) -> Result<(i64, i64), Error> {
    match range.end().checked_sub(*range.start()) {
        Some(side @ 0..) => Ok((*range.start(), side)),
        _ => Err(Error::new(format!("the coordinates {range:?} must span from 0 to 2^63 - 1"))),
    }
}

/// Up to `count` of the shortest vectors of different directions within a quarter turn: as many
/// as leave the polygon of their four rotations within a square of this `side`.
fn shortest_sides(count: usize, side: i64) -> Vec<Point> {
    let vectors = (1..).flat_map(|length| (0..length).map(move |y| (length - y, y)));
    let mut room = side;
    let fits = |&(x, y): &Point| {
        room -= x + y;
        room >= 0
    };
    vectors.filter(|&(x, y)| gcd(x, y) == 1).take(count).take_while(fits).collect()
}

fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// The corners of the convex polygon with these sides, which sum to zero. One is the origin.
fn polygon(mut sides: Vec<Point>) -> Vec<Point> {
    sides.retain(|&side| side != (0, 0));
    sides.sort_unstable_by(by_angle);
    let mut at = (0, 0);
    let walk = |parallel: &[Point]| {
        at = parallel.iter().fold(at, |(x, y), side| (x + side.0, y + side.1));
        at
    };
    sides.chunk_by(|a, b| by_angle(a, b).is_eq()).map(walk).collect()
}

/// Counter-clockwise from the positive x axis.
fn by_angle(a: &Point, b: &Point) -> Ordering {
    let is_below = |&(x, y): &Point| (y, x) < (0, 0);
    let turn = || (i128::from(a.1) * i128::from(b.0)).cmp(&(i128::from(a.0) * i128::from(b.1)));
    is_below(a).cmp(&is_below(b)).then_with(turn)
}
