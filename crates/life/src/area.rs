//! Rectangles on the plane.

use crate::error::{Error, Result};
use util::Point;

/// The "endless" plane is 2^62 cells a side, the most at which no width can overflow.
pub const PLANE_LEVEL: u32 = usize::BITS - 2;

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    pub corner: Point,
    pub width: usize,
    pub height: usize,
}

impl Area {
    pub fn sized(width: usize, height: usize) -> Self {
        Self { corner: Point::ORIGIN, width, height }
    }

    /// From `corner` up to, but without, `end`.
    pub fn between(corner: Point, end: Point) -> Self {
        Self { corner, width: (end.x - corner.x) as usize, height: (end.y - corner.y) as usize }
    }

    /// The square of 2^`level` cells a side at `corner`.
    pub fn square(corner: Point, level: u32) -> Self {
        Self { corner, width: 1 << level, height: 1 << level }
    }

    /// Such a square around the centre of the plane. That is the top-left corner of the cell 0,1, as
    /// in Golly, so that a quadtree has the squares of a macrocell file.
    pub fn around_centre(level: u32) -> Self {
        let half = 1 << (level - 1);
        Self::square(Point::new(-half, 1 - half), level)
    }

    /// Refuses an area that reaches past the plane.
    pub fn on_the_plane(self) -> Result<Self> {
        if Self::around_centre(PLANE_LEVEL).holds(self) {
            Ok(self)
        } else {
            Err(Error::OffThePlane)
        }
    }

    pub fn contains(self, at: Point) -> bool {
        (self.corner.x..self.end().x).contains(&at.x)
            && (self.corner.y..self.end().y).contains(&at.y)
    }

    pub fn holds(self, other: Self) -> bool {
        let (end, other_end) = (self.end(), other.end());
        (self.corner.x <= other.corner.x && other_end.x <= end.x)
            && (self.corner.y <= other.corner.y && other_end.y <= end.y)
    }

    pub fn meets(self, other: Self) -> bool {
        let (end, other_end) = (self.end(), other.end());
        (self.corner.x < other_end.x && other.corner.x < end.x)
            && (self.corner.y < other_end.y && other.corner.y < end.y)
    }

    pub fn end(self) -> Point {
        self.corner + Point::new(self.width as i64, self.height as i64)
    }

    pub fn moved(self, by: Point) -> Self {
        Self { corner: self.corner + by, ..self }
    }

    pub fn padded(self, margin: i64) -> Self {
        Self::between(
            self.corner - Point::new(margin, margin),
            self.end() + Point::new(margin, margin),
        )
    }

    pub fn union(self, other: Self) -> Self {
        let ([a, b], [c, d]) = ([self.corner, other.corner], [self.end(), other.end()]);
        Self::between(
            Point::new(a.x.min(b.x), a.y.min(b.y)),
            Point::new(c.x.max(d.x), c.y.max(d.y)),
        )
    }
}
