//! Places and directions in space.

use std::fmt;

use super::arithmetic::arithmetic;
use crate::math::{difference, exact, gap, product, sum};

/// A place or a direction in three dimensions.
///
/// ```
/// # use util::Point3;
/// let at = Point3::new(1, 2, 3) * 2 - Point3::from([0, 0, 1]);
/// assert_eq!(at.to_string(), "2,4,5");
/// assert_eq!([at, -at].iter().sum::<Point3>(), Point3::ORIGIN);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Point3 {
    /// The first coordinate.
    pub x: i64,
    /// The second coordinate.
    pub y: i64,
    /// The third coordinate.
    pub z: i64,
}

impl Point3 {
    /// Zero on every axis.
    ///
    /// ```
    /// # use util::Point3;
    /// assert_eq!(Point3::new(1, 2, 3).manhattan(Point3::ORIGIN), 6);
    /// ```
    pub const ORIGIN: Self = Self::new(0, 0, 0);

    /// One step forwards and one backwards along `x`, then `y`, then `z`.
    ///
    /// ```
    /// # use util::Point3;
    /// assert_eq!(Point3::DIRECTIONS6[5], Point3::new(0, 0, -1));
    /// ```
    pub const DIRECTIONS6: [Self; 6] = [
        Self::new(1, 0, 0),
        Self::new(-1, 0, 0),
        Self::new(0, 1, 0),
        Self::new(0, -1, 0),
        Self::new(0, 0, 1),
        Self::new(0, 0, -1),
    ];

    /// The point with these coordinates.
    ///
    /// ```
    /// assert_eq!(util::Point3::new(1, 2, 3).z, 3);
    /// ```
    #[inline]
    pub const fn new(x: i64, y: i64, z: i64) -> Self {
        Self { x, y, z }
    }

    /// The coordinates, for treating each axis alike.
    ///
    /// ```
    /// assert_eq!(util::Point3::new(1, -2, 3).to_array().map(i64::abs), [1, 2, 3]);
    /// ```
    #[inline]
    pub const fn to_array(self) -> [i64; 3] {
        [self.x, self.y, self.z]
    }

    /// The number of straight steps to `other`.
    ///
    /// ```
    /// # use util::Point3;
    /// assert_eq!(Point3::new(1, 1, 1).manhattan(Point3::new(-2, 5, 1)), 7);
    /// ```
    #[inline]
    #[track_caller]
    pub const fn manhattan(self, other: Self) -> i64 {
        sum(sum(gap(self.x, other.x), gap(self.y, other.y)), gap(self.z, other.z))
    }

    /// The square of the straight-line distance to `other`. The square sorts as the distance does,
    /// and is exact.
    ///
    /// ```
    /// # use util::Point3;
    /// assert_eq!(Point3::new(1, 1, 1).distance_squared(Point3::new(-2, 5, 1)), 25);
    /// ```
    #[inline]
    #[track_caller]
    pub fn distance_squared(self, other: Self) -> i64 {
        let x = difference(self.x, other.x);
        let y = difference(self.y, other.y);
        let z = difference(self.z, other.z);
        sum(sum(product(x, x), product(y, y)), product(z, z))
    }

    /// Each coordinate as -1, 0 or 1.
    ///
    /// ```
    /// # use util::Point3;
    /// assert_eq!(Point3::new(7, 0, -2).signum(), Point3::new(1, 0, -1));
    /// ```
    #[inline]
    #[must_use]
    pub const fn signum(self) -> Self {
        Self::new(self.x.signum(), self.y.signum(), self.z.signum())
    }

    /// The dot product, which is 0 for directions at a right angle.
    ///
    /// ```
    /// # use util::Point3;
    /// assert_eq!(Point3::new(1, 2, 3).dot(Point3::new(3, 0, -1)), 0);
    /// ```
    #[inline]
    #[track_caller]
    pub const fn dot(self, other: Self) -> i64 {
        let [a, b, c] = self.wide();
        let [x, y, z] = other.wide();
        // A sum that saturates stays far beyond `i64`, whatever is added to it.
        exact((a * x).saturating_add(b * y).saturating_add(c * z))
    }

    /// The cross product, which is at a right angle to both.
    ///
    /// ```
    /// # use util::Point3;
    /// assert_eq!(Point3::new(1, 0, 0).cross(Point3::new(0, 1, 0)), Point3::new(0, 0, 1));
    /// ```
    #[inline]
    #[must_use]
    #[track_caller]
    pub const fn cross(self, other: Self) -> Self {
        let [a, b, c] = self.wide();
        let [x, y, z] = other.wide();
        Self::exact([b * z - c * y, c * x - a * z, a * y - b * x])
    }

    /// The six points that share a face with this one.
    ///
    /// ```
    /// # use util::Point3;
    /// assert!(Point3::new(2, 2, 2).neighbours6().contains(&Point3::new(2, 2, 1)));
    /// ```
    #[inline]
    pub fn neighbours6(self) -> [Self; 6] {
        Self::DIRECTIONS6.map(|direction| self.plus(direction))
    }

    /// The 26 points that share a face, an edge or a corner with this one.
    ///
    /// ```
    /// # use util::Point3;
    /// assert!(Point3::new(2, 2, 2).neighbours26().contains(&Point3::new(1, 3, 1)));
    /// ```
    #[inline]
    pub fn neighbours26(self) -> [Self; 26] {
        // These two corners panic at the ends of `i64`, so the points between them need no checks.
        let min = self.plus(Self::new(-1, -1, -1));
        let max = self.plus(Self::new(1, 1, 1));
        let mut neighbours = [self; 26];
        let mut count = 0;
        for z in [min.z, self.z, max.z] {
            for y in [min.y, self.y, max.y] {
                for x in [min.x, self.x, max.x] {
                    let point = Self::new(x, y, z);
                    if point != self {
                        neighbours[count] = point;
                        count += 1;
                    }
                }
            }
        }
        neighbours
    }

    /// A quarter turn about the `x` axis, which takes `y` to `z`.
    ///
    /// ```
    /// # use util::Point3;
    /// assert_eq!(Point3::new(5, 1, 0).rotate_x(), Point3::new(5, 0, 1));
    /// ```
    #[inline]
    #[must_use]
    #[track_caller]
    pub const fn rotate_x(self) -> Self {
        let [x, y, z] = self.wide();
        Self::exact([x, -z, y])
    }

    /// A quarter turn about the `y` axis, which takes `z` to `x`.
    ///
    /// ```
    /// # use util::Point3;
    /// assert_eq!(Point3::new(0, 5, 1).rotate_y(), Point3::new(1, 5, 0));
    /// ```
    #[inline]
    #[must_use]
    #[track_caller]
    pub const fn rotate_y(self) -> Self {
        let [x, y, z] = self.wide();
        Self::exact([z, y, -x])
    }

    /// A quarter turn about the `z` axis, which takes `x` to `y`.
    ///
    /// ```
    /// # use util::Point3;
    /// assert_eq!(Point3::new(1, 0, 5).rotate_z(), Point3::new(0, 1, 5));
    /// ```
    #[inline]
    #[must_use]
    #[track_caller]
    pub const fn rotate_z(self) -> Self {
        let [x, y, z] = self.wide();
        Self::exact([-y, x, z])
    }

    /// Where the 24 rotations of a cube take this point, starting with the point itself. An index
    /// means the same rotation for every point, so it turns a whole shape.
    ///
    /// ```
    /// # use util::Point3;
    /// let shape = [Point3::new(1, 2, 3), Point3::new(0, 0, 1)];
    /// let turned = shape.map(|point| point.rotations()[7]);
    /// assert_ne!(turned, shape);
    /// assert_eq!(turned[0].distance_squared(turned[1]), shape[0].distance_squared(shape[1]));
    /// ```
    #[inline]
    pub fn rotations(self) -> [Self; 24] {
        // Bring each of the six faces to the front, then spin about the axis through the front.
        let mut all = [self; 24];
        let mut count = 0;
        for front in [self, self.rotate_y(), self.rotate_z()] {
            for mut point in [front, front.rotate_y().rotate_y()] {
                for _ in 0..4 {
                    all[count] = point;
                    count += 1;
                    point = point.rotate_x();
                }
            }
        }
        all
    }
}

arithmetic!(Point3 { x, y, z }: 3);

impl From<[i64; 3]> for Point3 {
    #[inline]
    fn from([x, y, z]: [i64; 3]) -> Self {
        Self::new(x, y, z)
    }
}

impl From<(i64, i64, i64)> for Point3 {
    #[inline]
    fn from((x, y, z): (i64, i64, i64)) -> Self {
        Self::new(x, y, z)
    }
}

impl fmt::Display for Point3 {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{},{}", self.x, self.y, self.z)
    }
}
