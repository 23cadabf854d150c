//! Measures a region, which is a set of cells, or a loop, which is a list of corners.

mod crossing;
mod strips;

use strips::{runs, sum_over_strips};

use crate::Point;
use crate::math::exact;

/// The length of the fence around a region, and around its holes.
///
/// ```
/// # use util::{Point, shape};
/// assert_eq!(shape::perimeter([Point::ORIGIN, Point::RIGHT]), 6);
/// ```
pub fn perimeter(region: impl IntoIterator<Item = impl AsRef<Point>>) -> usize {
    // Each row of a region leaves it as often as it enters, and so does each column.
    let entries = sum_over_strips(region, |strip, left| {
        let from_the_left = runs(left.cells, strip.cells);
        let from_above = strip.fenced_on_top().count_ones();
        from_the_left + from_above
    });
    2 * entries
}

/// The number of straight stretches in the fence around a region, and around its holes.
///
/// ```
/// # use util::{Point, shape};
/// assert_eq!(shape::sides([Point::ORIGIN, Point::RIGHT]), 4);
/// assert_eq!(shape::sides([Point::ORIGIN, Point::RIGHT, Point::DOWN]), 6);
/// ```
pub fn sides(region: impl IntoIterator<Item = impl AsRef<Point>>) -> usize {
    // A level stretch is a run of cells that all have a fence on top, or all have one below.
    let level = sum_over_strips(region, |strip, left| {
        let on_top = runs(left.fenced_on_top(), strip.fenced_on_top());
        let below = runs(left.fenced_below(), strip.fenced_below());
        on_top + below
    });
    // Level and upright stretches take turns, so there are as many of each.
    2 * level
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

/// How many points lie inside such a loop as [`on_loop`] takes, and not on it. The time follows
/// the number of corners, not the area. Panics if the loop touches itself, or if the count is beyond
/// `i64`.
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
    let too_large = "the area of the loop does not fit in i128";
    let mut signed_area = 0_i128;
    for (from, to) in edges(corners) {
        let triangle = times(from.x, to.y) - times(to.x, from.y);
        signed_area = signed_area.checked_add(triangle).expect(too_large);
    }
    let twice_area = signed_area.checked_abs().expect(too_large);
    if twice_area == 0 {
        return 0;
    }
    // Pick's theorem: area = inside + on / 2 - 1.
    exact((twice_area - steps_around(corners)) / 2 + 1)
}

#[inline]
fn steps_around(corners: &[Point]) -> i128 {
    edges(corners).map(|(from, to)| i128::from(from.steps_to(to))).sum()
}

/// The lines of a loop, with the one from the last corner to the first at the end.
#[inline]
fn edges(corners: &[Point]) -> impl Iterator<Item = (Point, Point)> {
    let lines = corners.windows(2).map(|pair| (pair[0], pair[1]));
    let closing = corners.last().copied().zip(corners.first().copied());
    lines.chain(closing)
}
