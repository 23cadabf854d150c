//! How a grid of any size fits a picture.
//!
//! ```text
//! cells ── so many a side make one ──▶ dots ── each so many a side ──▶ pixels of a GIF
//!                                        └──── two make one ─────────▶ characters on a terminal
//! ```

use util::Point;

/// The size of a dot, in cells and in pixels.
#[derive(Clone, Copy)]
pub struct Scale {
    /// The cells along the side of a dot.
    pub zoom: i64,
    /// The pixels along the side of a dot.
    pub pixels: i64,
}

impl Scale {
    /// The scale for a GIF of about 800 pixels a side. A small grid makes a smaller GIF.
    pub fn for_gif(cells: Point) -> Self {
        const SIDE: i64 = 800;
        const LARGEST_DOT: i64 = 16;
        let longest = cells.x.max(cells.y).max(1);
        let zoom = divide_rounding_up(longest, SIDE);
        let pixels = (SIDE / longest).clamp(1, LARGEST_DOT);
        Self { zoom, pixels }
    }

    /// The scale for a terminal of `size` characters, whose first line holds the status.
    pub fn for_screen(cells: Point, size: Point) -> Self {
        let dots_across = size.x.max(1);
        let dots_down = 2 * (size.y - 1).max(1);
        let zoom_across = divide_rounding_up(cells.x, dots_across);
        let zoom_down = divide_rounding_up(cells.y, dots_down);
        Self { zoom: zoom_across.max(zoom_down).max(1), pixels: 1 }
    }

    /// The dots that so many cells take.
    pub fn dots(self, cells: Point) -> Point {
        Point::new(divide_rounding_up(cells.x, self.zoom), divide_rounding_up(cells.y, self.zoom))
    }
}

/// Neither number may be negative.
fn divide_rounding_up(count: i64, by: i64) -> i64 {
    (count as u64).div_ceil(by as u64) as i64
}
