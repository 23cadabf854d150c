//! Places and directions on a plane.

use std::fmt;

use super::arithmetic::arithmetic;
use crate::math::{gap, gcd, sum};

/// A place or a direction. As on a page, `x` grows to the right and `y` downwards.
///
/// ```
/// # use util::Point;
/// let mut at = Point::new(1, 1) + Point::RIGHT * 3;
/// at -= -Point::DOWN;
/// assert_eq!(at, Point::new(4, 2));
/// assert_eq!(at.to_string(), "4,2");
/// assert_eq!([at, at / 2].iter().sum::<Point>(), Point::from([6, 3]));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Point {
    /// The column.
    pub x: i64,
    /// The row.
    pub y: i64,
}

impl Point {
    /// The top-left cell of a grid.
    ///
    /// ```
    /// # use util::Point;
    /// assert_eq!(Point::ORIGIN, Point::new(0, 0));
    /// ```
    pub const ORIGIN: Self = Self::new(0, 0);

    /// One row up.
    ///
    /// ```
    /// # use util::Point;
    /// assert_eq!(Point::new(5, 5) + Point::UP, Point::new(5, 4));
    /// ```
    pub const UP: Self = Self::new(0, -1);

    /// One column to the right.
    ///
    /// ```
    /// # use util::Point;
    /// assert_eq!(Point::new(5, 5) + Point::RIGHT, Point::new(6, 5));
    /// ```
    pub const RIGHT: Self = Self::new(1, 0);

    /// One row down.
    ///
    /// ```
    /// # use util::Point;
    /// assert_eq!(Point::new(5, 5) + Point::DOWN, Point::new(5, 6));
    /// ```
    pub const DOWN: Self = Self::new(0, 1);

    /// One column to the left.
    ///
    /// ```
    /// # use util::Point;
    /// assert_eq!(Point::new(5, 5) + Point::LEFT, Point::new(4, 5));
    /// ```
    pub const LEFT: Self = Self::new(-1, 0);

    /// The four straight directions, clockwise from up.
    ///
    /// ```
    /// # use util::Point;
    /// assert_eq!(Point::DIRECTIONS4[1], Point::RIGHT);
    /// ```
    pub const DIRECTIONS4: [Self; 4] = [Self::UP, Self::RIGHT, Self::DOWN, Self::LEFT];

    /// The straight and the diagonal directions, clockwise from up.
    ///
    /// ```
    /// # use util::Point;
    /// assert_eq!(Point::DIRECTIONS8[1], Point::UP + Point::RIGHT);
    /// ```
    pub const DIRECTIONS8: [Self; 8] = [
        Self::UP,
        Self::new(1, -1),
        Self::RIGHT,
        Self::new(1, 1),
        Self::DOWN,
        Self::new(-1, 1),
        Self::LEFT,
        Self::new(-1, -1),
    ];

    /// The point in column `x` of row `y`.
    ///
    /// ```
    /// # use util::Point;
    /// assert_eq!(Point::new(3, -4), Point { x: 3, y: -4 });
    /// ```
    #[inline]
    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    /// The direction that one of `^v<>` or `UDLR` stands for.
    ///
    /// ```
    /// # use util::Point;
    /// assert_eq!(Point::direction('^'), Some(Point::UP));
    /// assert_eq!(Point::direction('L'), Some(Point::LEFT));
    /// assert_eq!(Point::direction('.'), None);
    /// ```
    #[inline]
    pub const fn direction(symbol: char) -> Option<Self> {
        match symbol {
            '^' | 'U' => Some(Self::UP),
            'v' | 'D' => Some(Self::DOWN),
            '<' | 'L' => Some(Self::LEFT),
            '>' | 'R' => Some(Self::RIGHT),
            _ => None,
        }
    }

    /// The direction that one of `NESW` stands for. North is up.
    ///
    /// ```
    /// # use util::Point;
    /// assert_eq!(Point::compass('W'), Some(Point::LEFT));
    /// assert_eq!(Point::compass('L'), None);
    /// ```
    #[inline]
    pub const fn compass(letter: char) -> Option<Self> {
        match letter {
            'N' => Some(Self::UP),
            'E' => Some(Self::RIGHT),
            'S' => Some(Self::DOWN),
            'W' => Some(Self::LEFT),
            _ => None,
        }
    }

    /// A quarter turn anticlockwise.
    ///
    /// ```
    /// # use util::Point;
    /// assert_eq!(Point::UP.turn_left(), Point::LEFT);
    /// ```
    #[inline]
    #[must_use]
    #[track_caller]
    pub const fn turn_left(self) -> Self {
        let [x, y] = self.wide();
        Self::exact([y, -x])
    }

    /// A quarter turn clockwise.
    ///
    /// ```
    /// # use util::Point;
    /// assert_eq!(Point::UP.turn_right(), Point::RIGHT);
    /// ```
    #[inline]
    #[must_use]
    #[track_caller]
    pub const fn turn_right(self) -> Self {
        let [x, y] = self.wide();
        Self::exact([-y, x])
    }

    /// The number of straight steps to `other`.
    ///
    /// ```
    /// # use util::Point;
    /// assert_eq!(Point::new(1, 1).manhattan(Point::new(-2, 5)), 7);
    /// ```
    #[inline]
    #[track_caller]
    pub const fn manhattan(self, other: Self) -> i64 {
        sum(gap(self.x, other.x), gap(self.y, other.y))
    }

    /// The number of steps to `other` when a step may be diagonal.
    ///
    /// ```
    /// # use util::Point;
    /// assert_eq!(Point::new(1, 1).chebyshev(Point::new(-2, 5)), 4);
    /// ```
    #[inline]
    #[track_caller]
    pub fn chebyshev(self, other: Self) -> i64 {
        gap(self.x, other.x).max(gap(self.y, other.y))
    }

    /// Each coordinate as -1, 0 or 1. So `(to - from).signum()` is one step from `from` towards
    /// `to`.
    ///
    /// ```
    /// # use util::Point;
    /// assert_eq!(Point::new(7, -2).signum(), Point::RIGHT + Point::UP);
    /// ```
    #[inline]
    #[must_use]
    pub const fn signum(self) -> Self {
        Self::new(self.x.signum(), self.y.signum())
    }

    /// The place that this point comes to in a room whose opposite edges are joined. Panics if the
    /// room has no cells.
    ///
    /// ```
    /// # use util::Point;
    /// assert_eq!(Point::new(-1, 9).wrap(11, 7), Point::new(10, 2));
    /// ```
    #[inline]
    #[must_use]
    #[track_caller]
    pub const fn wrap(self, width: i64, height: i64) -> Self {
        assert!(width > 0 && height > 0, "there are no cells to wrap around");
        Self::new(self.x.rem_euclid(width), self.y.rem_euclid(height))
    }

    /// The points that lie exactly on the line from here to `end`, both ends included.
    ///
    /// ```
    /// # use util::Point;
    /// assert_eq!(Point::new(3, 3).line_to(Point::new(3, 0)).count(), 4);
    /// let slanted: Vec<_> = Point::ORIGIN.line_to(Point::new(4, 2)).collect();
    /// assert_eq!(slanted, [Point::ORIGIN, Point::new(2, 1), Point::new(4, 2)]);
    /// ```
    #[inline]
    pub fn line_to(self, end: Self) -> impl DoubleEndedIterator<Item = Self> {
        let steps = self.steps_to(end);
        // Each point lies between the ends and so fits in `i64`. A sum that wraps on the way
        // therefore still gives the right point.
        let stride = |from: i64, to: i64| {
            let size = (from.abs_diff(to) / steps.max(1)) as i64;
            if from <= to { size } else { size.wrapping_neg() }
        };
        let step = Self::new(stride(self.x, end.x), stride(self.y, end.y));
        let along = |start: i64, step: i64, count: u128| {
            start.wrapping_add(step.wrapping_mul(count as i64))
        };
        let counts = 0..u128::from(steps) + 1;
        counts
            .map(move |count| Self::new(along(self.x, step.x, count), along(self.y, step.y, count)))
    }

    /// How many steps from point to point go along the line from here to `end`.
    #[inline]
    pub(crate) fn steps_to(self, end: Self) -> u64 {
        let width = self.x.abs_diff(end.x);
        let height = self.y.abs_diff(end.y);
        // Level, upright and diagonal lines need no division.
        if width == 0 || height == 0 || width == height {
            return width.max(height);
        }
        gcd([width, height])
    }

    /// The four points that share a side with this one.
    ///
    /// ```
    /// # use util::Point;
    /// assert!(Point::new(2, 2).neighbours4().contains(&Point::new(2, 1)));
    /// ```
    #[inline]
    pub fn neighbours4(self) -> [Self; 4] {
        Self::DIRECTIONS4.map(|direction| self.plus(direction))
    }

    /// The eight points that share a side or a corner with this one.
    ///
    /// ```
    /// # use util::Point;
    /// assert!(Point::new(2, 2).neighbours8().contains(&Point::new(1, 1)));
    /// ```
    #[inline]
    pub fn neighbours8(self) -> [Self; 8] {
        Self::DIRECTIONS8.map(|direction| self.plus(direction))
    }
}

arithmetic!(Point { x, y }: 2);

impl From<[i64; 2]> for Point {
    #[inline]
    fn from([x, y]: [i64; 2]) -> Self {
        Self::new(x, y)
    }
}

impl From<(i64, i64)> for Point {
    #[inline]
    fn from((x, y): (i64, i64)) -> Self {
        Self::new(x, y)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}
