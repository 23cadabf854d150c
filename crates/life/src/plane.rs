//! The plane, and what Life needs of a rectangle on it beyond what [`Bounds`] has.

use util::{Bounds, Point};

use crate::error::{Error, Result};
use crate::limits::PLANE_LEVEL;

/// What stands for an empty plane.
pub const ONE_CELL: Bounds = Bounds { min: Point::ORIGIN, max: Point::ORIGIN };

/// The rectangle whose top-left cell is `min`. A side of 0 makes it empty.
#[inline]
pub fn rectangle(min: Point, width: usize, height: usize) -> Bounds {
    Bounds { min, max: Point { x: min.x + (width as i64 - 1), y: min.y + (height as i64 - 1) } }
}

/// A rectangle around the origin, where pattern files have a grid with edges.
pub fn centred(width: usize, height: usize) -> Bounds {
    rectangle(-Point::new((width / 2) as i64, (height / 2) as i64), width, height)
}

/// The square of 2^`level` cells a side whose top-left cell is `min`.
#[inline]
pub fn square(min: Point, level: u32) -> Bounds {
    rectangle(min, 1 << level, 1 << level)
}

/// The square of 2^`level` cells a side around the centre of the plane. The centre is the top-left
/// corner of the cell 0,1, as in Golly, so that a quadtree has the squares of a macrocell file.
pub fn around_centre(level: u32) -> Bounds {
    let half = 1 << (level - 1);
    square(Point::new(-half, 1 - half), level)
}

pub trait Rectangle: Sized {
    fn width(self) -> usize;
    fn height(self) -> usize;
    fn holds(self, other: Self) -> bool;
    fn moved(self, by: Point) -> Self;
    /// The smallest rectangle that holds both.
    fn union(self, other: Self) -> Self;
    /// Refuses a rectangle that reaches past the plane.
    fn on_the_plane(self) -> Result<Self>;
}

impl Rectangle for Bounds {
    fn width(self) -> usize {
        self.size().x as usize
    }

    fn height(self) -> usize {
        self.size().y as usize
    }

    fn holds(self, other: Self) -> bool {
        self.union(other) == self
    }

    fn moved(self, by: Point) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    fn union(self, other: Self) -> Self {
        Self {
            min: Self::between(self.min, other.min).min,
            max: Self::between(self.max, other.max).max,
        }
    }

    #[inline(never)]
    fn on_the_plane(self) -> Result<Self> {
        if around_centre(PLANE_LEVEL).holds(self) { Ok(self) } else { Err(Error::OffThePlane) }
    }
}
