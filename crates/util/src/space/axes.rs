//! Lets one function serve points with two and with three coordinates.

use super::{Point, Point3};

/// The working part of [`Place`](super::Place), which other crates cannot name.
pub trait Axes: Copy + Eq {
    /// How many coordinates there are.
    const AXES: usize;

    /// Combines the two coordinates on each axis.
    fn zip(self, other: Self, combine: impl Fn(i64, i64) -> i64) -> Self;

    /// The coordinate on an axis, for changing. The `x` axis is 0.
    fn axis_mut(&mut self, axis: usize) -> &mut i64;

    /// The coordinate on an axis.
    #[inline]
    fn axis(mut self, axis: usize) -> i64 {
        *self.axis_mut(axis)
    }

    /// Changes the coordinate on each axis.
    fn map(self, change: impl Fn(i64) -> i64) -> Self {
        self.zip(self, |coordinate, _| change(coordinate))
    }
}

impl Axes for Point {
    const AXES: usize = 2;

    fn zip(self, other: Self, combine: impl Fn(i64, i64) -> i64) -> Self {
        Self::new(combine(self.x, other.x), combine(self.y, other.y))
    }

    #[inline]
    fn axis_mut(&mut self, axis: usize) -> &mut i64 {
        [&mut self.x, &mut self.y][axis]
    }
}

impl Axes for Point3 {
    const AXES: usize = 3;

    fn zip(self, other: Self, combine: impl Fn(i64, i64) -> i64) -> Self {
        Self::new(combine(self.x, other.x), combine(self.y, other.y), combine(self.z, other.z))
    }

    #[inline]
    fn axis_mut(&mut self, axis: usize) -> &mut i64 {
        [&mut self.x, &mut self.y, &mut self.z][axis]
    }
}
