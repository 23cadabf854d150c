//! Rectangles on the plane.

use util::Point;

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
