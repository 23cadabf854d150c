//! Measures a region, which is a set of cells, or a loop, which is a list of corners.

mod crossing;
mod tiles;

use tiles::Tiles;

use crate::Point;
use crate::math::{exact, gcd};

/// The length of the fence around a region, and around its holes.
///
/// ```
/// # use util::{Point, shape};
/// assert_eq!(shape::perimeter([Point::ORIGIN, Point::RIGHT]), 6);
/// ```
pub fn perimeter(region: impl IntoIterator<Item = impl AsRef<Point>>) -> usize {
    // Each row of a region leaves it as often as it enters, and so does each column.
    let tiles = Tiles::new(region);
    let panels = |out| tiles.count(|place, cells| cells & !tiles.beside(place, out));
    2 * (panels(Point::RIGHT) + panels(Point::DOWN))
}

/// The number of straight stretches in the fence around a region, and around its holes.
///
/// ```
/// # use util::{Point, shape};
/// assert_eq!(shape::sides([Point::ORIGIN, Point::RIGHT]), 4);
/// assert_eq!(shape::sides([Point::ORIGIN, Point::RIGHT, Point::DOWN]), 6);
/// ```
pub fn sides(region: impl IntoIterator<Item = impl AsRef<Point>>) -> usize {
    // Each stretch has one last panel, beyond which the fence does not go on.
    let tiles = Tiles::new(region);
    let last_panels = |out: Point| {
        let along = out.turn_right();
        tiles.count(|place, cells| {
            let goes_on = tiles.beside(place, along) & !tiles.beside(place, along + out);
            cells & !tiles.beside(place, out) & !goes_on
        })
    };
    // Level and upright stretches take turns, so there are as many of each.
    2 * (last_panels(Point::UP) + last_panels(Point::DOWN))
}

/// How many steps from point to point go once round the loop that joins `corners` by straight
/// lines, the last to the first. Points along its lines may be listed too, and the first again.
/// Panics if the count is beyond `i64`.
///
/// ```
/// # use util::{Point, shape};
/// let square = [[0, 0], [3, 0], [3, 3], [0, 3]].map(Point::from);
/// assert_eq!(shape::on_loop(&square), 12);
/// ```
#[inline]
#[track_caller]
pub fn on_loop(corners: &[Point]) -> i64 {
    exact(steps_around(corners))
}

/// How many points lie inside such a loop as [`on_loop`] takes, and not on it. The time does not
/// depend on its size. Panics if the loop touches itself, or if the count is beyond `i64`.
///
/// ```
/// # use util::{Point, shape};
/// let square = [[0, 0], [3, 0], [3, 3], [0, 3]].map(Point::from);
/// assert_eq!(shape::inside_loop(&square), 4);
/// ```
#[inline]
#[track_caller]
pub fn inside_loop(corners: &[Point]) -> i64 {
    if let Some(((a, b), (c, d))) = crossing::find(edges(corners)) {
        panic!("the loop touches itself: the line from {a} to {b} meets the line from {c} to {d}");
    }
    // The shoelace formula: each edge spans a signed triangle with the origin.
    let times = |a: i64, b: i64| i128::from(a) * i128::from(b);
    let mut triangles = edges(corners).map(|(from, to)| times(from.x, to.y) - times(to.x, from.y));
    let sum = triangles.try_fold(0, i128::checked_add).and_then(i128::checked_abs);
    let twice_area = sum.expect("the area of the loop does not fit in i128");
    if twice_area == 0 {
        return 0;
    }
    // Pick's theorem: area = inside + on / 2 - 1.
    exact((twice_area - steps_around(corners)) / 2 + 1)
}

#[inline]
fn steps_around(corners: &[Point]) -> i128 {
    edges(corners).map(|(from, to)| gcd(to.wide_minus(from))).sum()
}

#[inline]
fn edges(corners: &[Point]) -> impl Iterator<Item = (Point, Point)> {
    (0..corners.len()).map(|index| (corners[index], corners[(index + 1) % corners.len()]))
}
