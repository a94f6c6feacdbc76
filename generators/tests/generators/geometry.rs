use std::ops::RangeInclusive;

use jurykit_generators::{Point, Random};

use crate::all_different;

const WIDEST: RangeInclusive<i64> = i64::MIN..=-1;

fn turn(a: Point, b: Point, c: Point) -> i128 {
    let from_a = |p: Point| (i128::from(p.0 - a.0), i128::from(p.1 - a.1));
    from_a(b).0 * from_a(c).1 - from_a(b).1 * from_a(c).0
}

fn within(points: &[Point], range: &RangeInclusive<i64>) -> bool {
    points.iter().all(|(x, y)| range.contains(x) && range.contains(y))
}

#[test]
fn no_three_points_lie_on_a_line() {
    let mut random = Random::new(1);
    for (n, range) in [(0, 5..=5), (1, 5..=5), (2, 0..=1), (7, -4..=5), (41, 1..=41), (30, WIDEST)]
    {
        for _ in 0..10 {
            let points = random.points_in_general_position(n, range.clone()).unwrap();
            assert!(points.len() == n && within(&points, &range) && all_different(&points));
            for (i, j) in (0..n).flat_map(|i| (0..i).map(move |j| (i, j))) {
                assert!(points[..j].iter().all(|&c| turn(points[i], points[j], c) != 0));
            }
        }
    }
}

#[test]
fn polygons_are_strictly_convex_however_tight_the_range() {
    let mut random = Random::new(1);
    let small = (3..=12).flat_map(|n| (9..60).map(move |side| (n, -4..=side - 4)));
    let large = [(1000, 0..=5000), (1000, WIDEST), (50_000, -1_000_000_000..=1_000_000_000)];
    for (n, range) in small.chain([(3, 0..=1), (4, 0..=1), (8, 0..=3)]).chain(large) {
        let polygon = random.convex_polygon(n, range.clone()).unwrap();
        assert!(polygon.len() == n && within(&polygon, &range));
        let at = |i: usize| polygon[i % n];
        assert!((0..n).all(|i| turn(at(i), at(i + 1), at(i + 2)) > 0), "{n} in {range:?}");
        // A star turns left all the way too, but has several lowest corners.
        assert_eq!((0..n).filter(|&i| at(i) > at(i + 1) && at(i + 1) < at(i + 2)).count(), 1);
    }
}

#[test]
fn figures_without_room_are_errors() {
    let mut random = Random::new(1);
    assert!(random.convex_polygon(2, 0..=100).is_err());
    assert!(random.convex_polygon(3, 0..=0).is_err());
    assert!(random.convex_polygon(3, i64::MIN..=i64::MAX).is_err());
    assert!(random.convex_polygon(9, 0..=3).unwrap_err().to_string().contains("at most 8"));
    assert!(random.points_in_general_position(2, 0..=0).is_err());
    assert!(random.points_in_general_position(8, 1..=10).is_err());
}
