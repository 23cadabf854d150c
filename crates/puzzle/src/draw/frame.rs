//! One frame of an animation.

use util::{Grid, Point};

use super::{Canvas, Ink, Scale};

/// A picture of a rectangle of cells on a plane.
pub struct Frame {
    /// One ink for each square of `zoom` cells a side.
    pub inks: Grid<Ink>,
    /// The cells along the side of such a square.
    pub zoom: i64,
    /// The top-left cell. Frames line up by it, so a view that widens does not jump.
    pub corner: Point,
    /// The width and the height, in cells.
    pub size: Point,
    pub look: Look,
}

/// What kind of picture a frame is.
pub enum Look {
    /// A solver's own grid. Each of `kinds` is an index into `texts`, which a terminal shows.
    Cells { kinds: Grid<u8>, texts: Vec<String> },
    /// A view of a world at some step, with a line of status for a terminal.
    View { step: u64, status: String },
    /// A finished picture, which a GIF takes pixel for pixel.
    Pixels,
}

impl Frame {
    /// A frame with one ink for each cell, whose top-left cell is the origin.
    pub(super) fn at_origin(inks: Grid<Ink>, look: Look) -> Self {
        let size = Point::new(inks.width() as i64, inks.height() as i64);
        Self { inks, zoom: 1, corner: Point::ORIGIN, size, look }
    }

    /// The dots of a rectangle that holds this frame. `corner` and `size` count in cells. A dot is
    /// dead only if all of its cells are.
    pub fn dots(&self, corner: Point, size: Point, scale: Scale) -> Grid<Ink> {
        let size_in_dots = scale.dots(size);
        let mut dots = Grid::new(size_in_dots.x as usize, size_in_dots.y as usize, Ink::DEAD);
        let offset = self.corner - corner;
        for (square, &ink) in self.inks.iter() {
            if ink != Ink::DEAD {
                let cell = offset + square * self.zoom;
                dots[cell / scale.zoom] = ink;
            }
        }
        dots
    }
}

impl From<Canvas> for Frame {
    fn from(canvas: Canvas) -> Self {
        Self::at_origin(canvas.0, Look::Pixels)
    }
}
