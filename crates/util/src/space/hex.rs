//! Places and directions on a floor of hexagons.

use super::arithmetic::arithmetic;
use crate::math::{difference, exact, sum};

/// A hexagon, or a step between hexagons, in axial coordinates.
///
/// A floor is laid in one of two ways, which differ only in the names of the steps:
///
/// ```text
///    pointy tops: rows             flat tops: columns
///
///    nw 0,-1    ne 1,-1                  n 0,-1
///                               nw -1,0          ne 1,-1
/// w -1,0     0,0     e 1,0                0,0
///                               sw -1,1          se 1,0
///    sw -1,1    se 0,1                   s 0,1
/// ```
///
/// ```
/// # use util::Hex;
/// let end: Hex = Hex::parse_flat("ne,ne,s,s")?.iter().sum();
/// assert_eq!(end.distance(Hex::ORIGIN), 2);
/// # Ok::<(), util::parse::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Hex {
    /// Grows to the right. With flat tops, `q` is the column.
    pub q: i64,
    /// Grows downwards. With pointy tops, `r` is the row.
    pub r: i64,
}

impl Hex {
    /// Where paths start.
    ///
    /// ```
    /// # use util::Hex;
    /// assert_eq!(Hex::DIRECTIONS.iter().sum::<Hex>(), Hex::ORIGIN);
    /// ```
    pub const ORIGIN: Self = Self::new(0, 0);

    /// The six steps, clockwise from north-east.
    ///
    /// ```
    /// # use util::Hex;
    /// assert_eq!(Hex::parse_pointy("ne e se sw w nw")?, Hex::DIRECTIONS);
    /// # Ok::<(), util::parse::Error>(())
    /// ```
    pub const DIRECTIONS: [Self; 6] = [
        Self::new(1, -1),
        Self::new(1, 0),
        Self::new(0, 1),
        Self::new(-1, 1),
        Self::new(-1, 0),
        Self::new(0, -1),
    ];

    /// The hexagon with these coordinates.
    ///
    /// ```
    /// # use util::Hex;
    /// assert_eq!(Hex::new(1, 0) * 2 + Hex::new(0, -1), Hex::new(2, -1));
    /// ```
    #[inline]
    pub const fn new(q: i64, r: i64) -> Self {
        Self { q, r }
    }

    /// The number of steps to `other`.
    ///
    /// ```
    /// # use util::Hex;
    /// assert_eq!(Hex::new(3, -3).distance(Hex::ORIGIN), 3);
    /// assert_eq!(Hex::new(3, 3).distance(Hex::ORIGIN), 6);
    /// ```
    #[inline]
    #[track_caller]
    pub const fn distance(self, other: Self) -> i64 {
        // Each step changes two of q, r and q + r by one, so the largest change counts the steps.
        let q = difference(self.q, other.q);
        let r = difference(self.r, other.r);
        let steps = larger(larger(q.unsigned_abs(), r.unsigned_abs()), sum(q, r).unsigned_abs());
        exact(steps as i128)
    }

    /// A sixth of a turn anticlockwise.
    ///
    /// ```
    /// # use util::Hex;
    /// assert_eq!(Hex::DIRECTIONS[1].turn_left(), Hex::DIRECTIONS[0]);
    /// ```
    #[inline]
    #[must_use]
    #[track_caller]
    pub const fn turn_left(self) -> Self {
        let [q, r] = self.wide();
        Self::exact([q + r, -q])
    }

    /// A sixth of a turn clockwise.
    ///
    /// ```
    /// # use util::Hex;
    /// assert_eq!(Hex::DIRECTIONS[1].turn_right(), Hex::DIRECTIONS[2]);
    /// ```
    #[inline]
    #[must_use]
    #[track_caller]
    pub const fn turn_right(self) -> Self {
        let [q, r] = self.wide();
        Self::exact([-r, q + r])
    }

    /// The six hexagons that touch this one.
    ///
    /// ```
    /// # use util::Hex;
    /// assert!(Hex::new(2, 2).neighbours().contains(&Hex::new(3, 1)));
    /// ```
    #[inline]
    pub fn neighbours(self) -> [Self; 6] {
        Self::DIRECTIONS.map(|direction| self.plus(direction))
    }
}

/// `a.max(b)`, for a `const fn`.
#[inline]
const fn larger(a: u64, b: u64) -> u64 {
    if a < b { b } else { a }
}

arithmetic!(Hex { q, r }: 2);
