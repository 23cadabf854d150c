//! Rectangles and boxes.

use super::axes::Axes;
use super::points::Points;
use super::{Point, Point3};
use crate::math::{exact, gap, product, sum};

/// A rectangle of [`Point`]s or a box of [`Point3`]s. Both corners are inside. The bounds are empty
/// if `min` is beyond `max` on some axis.
///
/// ```
/// # use util::{Bounds, Point};
/// let bounds = Bounds::of([Point::new(2, 5), Point::new(-1, 6)]).unwrap();
/// assert_eq!(bounds, Bounds { min: Point::new(-1, 5), max: Point::new(2, 6) });
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bounds<P = Point> {
    /// The corner with the lowest coordinates.
    pub min: P,
    /// The corner with the highest coordinates.
    pub max: P,
}

impl<P: Place> Bounds<P> {
    /// The smallest bounds that hold both `a` and `b`, whichever corners they are.
    ///
    /// ```
    /// # use util::{Bounds, Point};
    /// assert_eq!(Bounds::between(Point::new(4, 0), Point::new(1, 2)).min, Point::new(1, 0));
    /// ```
    pub fn between(a: P, b: P) -> Self {
        Self { min: a.zip(b, i64::min), max: a.zip(b, i64::max) }
    }

    /// The smallest bounds that hold all `points`, if there are any.
    ///
    /// ```
    /// # use util::{Bounds, Point3};
    /// let cubes = vec![Point3::new(1, 9, 1), Point3::new(3, 2, 1)];
    /// assert_eq!(Bounds::of(&cubes).unwrap().max, Point3::new(3, 9, 1));
    /// assert_eq!(Bounds::of(&cubes[..0]), None);
    /// ```
    pub fn of(points: impl IntoIterator<Item = impl AsRef<P>>) -> Option<Self> {
        let mut points = points.into_iter();
        let first = *points.next()?.as_ref();
        let mut bounds = Self { min: first, max: first };
        for point in points {
            bounds.min = bounds.min.zip(*point.as_ref(), i64::min);
            bounds.max = bounds.max.zip(*point.as_ref(), i64::max);
        }
        Some(bounds)
    }

    /// Whether `point` is inside.
    ///
    /// ```
    /// # use util::{Bounds, Point};
    /// let bounds = Bounds::between(Point::ORIGIN, Point::new(2, 2));
    /// assert!(bounds.contains(Point::new(2, 0)) && !bounds.contains(Point::new(3, 0)));
    /// ```
    pub fn contains(self, point: P) -> bool {
        let is_within =
            |axis| (self.min.axis(axis)..=self.max.axis(axis)).contains(&point.axis(axis));
        (0..P::AXES).all(is_within)
    }

    /// How many points there are along each axis: the width, the height and so on. Panics if one
    /// of them is beyond `i64`.
    ///
    /// ```
    /// # use util::{Bounds, Point};
    /// assert_eq!(Bounds::between(Point::new(-1, 0), Point::new(1, 0)).size(), Point::new(3, 1));
    /// ```
    pub fn size(self) -> P {
        self.max.zip(self.min, |max, min| exact((i128::from(max) - i128::from(min) + 1).max(0)))
    }

    /// How many points are inside: the area or the volume. Panics if that is beyond `i64`.
    ///
    /// ```
    /// # use util::{Bounds, Point3};
    /// assert_eq!(Bounds::between(Point3::ORIGIN, Point3::new(1, 2, 3)).count(), 24);
    /// ```
    #[doc(alias = "area", alias = "volume")]
    #[track_caller]
    pub fn count(self) -> i64 {
        if self.is_empty() {
            return 0;
        }
        let size = self.size();
        let mut count = 1;
        for axis in 0..P::AXES {
            count = product(count, size.axis(axis));
        }
        count
    }

    /// Whether no point is inside.
    ///
    /// ```
    /// # use util::{Bounds, Point};
    /// assert!(Bounds::between(Point::ORIGIN, Point::RIGHT).grow(-1).is_empty());
    /// ```
    pub fn is_empty(self) -> bool {
        (0..P::AXES).any(|axis| self.min.axis(axis) > self.max.axis(axis))
    }

    /// These bounds with `margin` more on every side. A negative margin shrinks them. Panics if a
    /// corner goes beyond `i64`.
    ///
    /// ```
    /// # use util::{Bounds, Point};
    /// assert_eq!(Bounds::between(Point::ORIGIN, Point::ORIGIN).grow(1).count(), 9);
    /// ```
    #[must_use]
    pub fn grow(self, margin: i64) -> Self {
        let moved = |corner: P, by: i128| corner.map(|at| exact(i128::from(at) + by));
        Self { min: moved(self.min, -i128::from(margin)), max: moved(self.max, margin.into()) }
    }

    /// The part that is also inside `other`, if there is one.
    ///
    /// ```
    /// # use util::{Bounds, Point};
    /// let square = |low, high| Bounds::between(Point::new(low, low), Point::new(high, high));
    /// assert_eq!(square(0, 5).intersection(square(4, 9)), Some(square(4, 5)));
    /// assert_eq!(square(0, 3).intersection(square(4, 9)), None);
    /// ```
    pub fn intersection(self, other: Self) -> Option<Self> {
        let min = self.min.zip(other.min, i64::max);
        let max = self.max.zip(other.max, i64::min);
        let common = Self { min, max };
        if common.is_empty() { None } else { Some(common) }
    }

    /// The part that is outside `other`, as up to four rectangles or six boxes that do not overlap.
    ///
    /// ```
    /// # use util::{Bounds, Point3};
    /// let cube = Bounds::between(Point3::ORIGIN, Point3::new(2, 2, 2));
    /// let shell = cube.difference(cube.grow(-1));
    /// assert_eq!((shell.len(), shell.iter().map(|piece| piece.count()).sum()), (6, 26));
    /// ```
    #[inline]
    pub fn difference(self, other: Self) -> Vec<Self> {
        let Some(common) = self.intersection(other) else {
            return if self.is_empty() { Vec::new() } else { vec![self] };
        };
        // On each axis, cut off what lies before the common part, and what lies after it.
        let mut rest = self;
        let mut pieces = Vec::with_capacity(2 * P::AXES);
        for axis in 0..P::AXES {
            if rest.min.axis(axis) < common.min.axis(axis) {
                let [before, kept] = rest.cut(axis, common.min.axis(axis));
                pieces.push(before);
                rest = kept;
            }
            if common.max.axis(axis) < rest.max.axis(axis) {
                let [kept, after] = rest.cut(axis, common.max.axis(axis) + 1);
                pieces.push(after);
                rest = kept;
            }
        }
        pieces
    }

    /// These bounds halved on every axis that is longer than 1: up to four rectangles or eight
    /// boxes, in reading order. A single point gives itself, so a search must stop there.
    ///
    /// ```
    /// # use util::{Bounds, Point3};
    /// let slab = Bounds::between(Point3::ORIGIN, Point3::new(2, 3, 0));
    /// assert!(slab.split().iter().map(|piece| piece.count()).eq([4, 2, 4, 2]));
    /// ```
    pub fn split(self) -> Vec<Self> {
        if self.is_empty() {
            return Vec::new();
        }
        let mut pieces = Vec::with_capacity(1 << P::AXES);
        pieces.push(self);
        for axis in 0..P::AXES {
            let first = self.min.axis(axis);
            let last = self.max.axis(axis);
            if first == last {
                continue;
            }
            // Each piece keeps its lower half, and the upper halves follow in the same order.
            let middle = first.wrapping_add_unsigned(last.abs_diff(first) / 2) + 1;
            for index in 0..pieces.len() {
                let [lower, upper] = pieces[index].cut(axis, middle);
                pieces[index] = lower;
                pieces.push(upper);
            }
        }
        pieces
    }

    /// The point inside that is nearest to `point`. Panics if the bounds are empty.
    ///
    /// ```
    /// # use util::{Bounds, Point};
    /// let room = Bounds::between(Point::ORIGIN, Point::new(4, 4));
    /// assert_eq!(room.nearest(Point::new(9, 2)), Point::new(4, 2));
    /// ```
    #[track_caller]
    pub fn nearest(self, point: P) -> P {
        assert!(!self.is_empty(), "empty bounds have no nearest point");
        point.zip(self.min, i64::max).zip(self.max, i64::min)
    }

    /// The number of straight steps between `point` and the [`nearest`](Self::nearest) one inside.
    ///
    /// ```
    /// # use util::{Bounds, Point3};
    /// let cube = Bounds::between(Point3::ORIGIN, Point3::new(4, 4, 4));
    /// assert_eq!(cube.manhattan(Point3::new(6, 2, -1)), 3);
    /// assert_eq!(cube.manhattan(Point3::new(1, 2, 3)), 0);
    /// ```
    #[doc(alias = "distance")]
    #[track_caller]
    pub fn manhattan(self, point: P) -> i64 {
        let nearest = self.nearest(point);
        let mut steps = 0;
        for axis in 0..P::AXES {
            steps = sum(steps, gap(point.axis(axis), nearest.axis(axis)));
        }
        steps
    }

    /// Every point inside, in reading order: `x` changes fastest.
    ///
    /// ```
    /// # use util::{Bounds, Point};
    /// let mut points = Bounds::between(Point::new(1, 1), Point::new(2, 2)).points();
    /// assert_eq!(points.nth(2), Some(Point::new(1, 2)));
    /// ```
    pub fn points(self) -> impl Iterator<Item = P> {
        Points::new(self.min, self.max)
    }

    /// The part whose coordinate on `axis` is below `at`, and the rest. Neither part may be empty.
    fn cut(self, axis: usize, at: i64) -> [Self; 2] {
        let mut low = self;
        *low.max.axis_mut(axis) = at - 1;
        let mut high = self;
        *high.min.axis_mut(axis) = at;
        [low, high]
    }
}

/// [`Point`] or [`Point3`]: what [`Bounds`] can be made of. No other type can be added.
///
/// ```
/// # use util::{Bounds, Place, Point};
/// fn shell<P: Place>(bounds: Bounds<P>) -> i64 {
///     bounds.count() - bounds.grow(-1).count()
/// }
/// assert_eq!(shell(Bounds::between(Point::ORIGIN, Point::new(2, 2))), 8);
/// ```
pub trait Place: Axes {}
impl Place for Point {}
impl Place for Point3 {}
