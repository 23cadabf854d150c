//! How a grid of any size fits a picture.
//!
//! ```text
//! cells ── so many a side make one ──▶ dots ── each so many a side ──▶ pixels of a GIF
//!                                        └──── two make one ─────────▶ characters on a terminal
//! ```

use util::Point;

#[derive(Clone, Copy)]
pub struct Scale {
    /// The cells along the side of a dot.
    pub zoom: i64,
    /// The pixels along the side of a dot.
    pub pixels: i64,
}

impl Scale {
    /// For a GIF of about 800 pixels a side. A small grid makes a smaller one.
    pub fn for_gif(cells: Point) -> Self {
        const SIDE: i64 = 800;
        const LARGEST_DOT: i64 = 16;
        let longest = cells.x.max(cells.y).max(1);
        Self { zoom: divided(longest, SIDE), pixels: (SIDE / longest).clamp(1, LARGEST_DOT) }
    }

    /// For a terminal of `size` characters, below a line of status.
    pub fn for_screen(cells: Point, size: Point) -> Self {
        let room = Point::new(size.x.max(1), 2 * (size.y - 1).max(1));
        Self { zoom: divided(cells.x, room.x).max(divided(cells.y, room.y)).max(1), pixels: 1 }
    }

    /// The dots that so many cells take.
    pub fn dots(self, cells: Point) -> Point {
        Point::new(divided(cells.x, self.zoom), divided(cells.y, self.zoom))
    }
}

/// The quotient, rounded up.
fn divided(count: i64, by: i64) -> i64 {
    (count as u64).div_ceil(by as u64) as i64
}
