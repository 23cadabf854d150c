//! One frame of an animation.

use std::fmt::Debug;

use util::{Grid, Point};

use super::{Canvas, Ink, Scale};

/// A picture of a rectangle of cells on a plane.
pub struct Frame {
    /// One ink for each square of `zoom` cells a side.
    pub inks: Grid<Ink>,
    pub zoom: i64,
    /// The top-left cell. Frames line up by it, so a view that widens does not jump.
    pub corner: Point,
    /// The width and the height, in cells.
    pub size: Point,
    pub look: Look,
}

pub enum Look {
    /// A solver's own grid. Each of `kinds` is an index into `texts`, which a terminal shows.
    Cells { kinds: Grid<u8>, texts: Vec<String> },
    /// A view of a world at some step, with a line of status for a terminal.
    View { step: u64, status: String },
    /// A finished picture, which a GIF takes pixel for pixel.
    Pixels,
}

impl Frame {
    fn at_origin(inks: Grid<Ink>, look: Look) -> Self {
        let size = Point::new(inks.width() as i64, inks.height() as i64);
        Self { inks, zoom: 1, corner: Point::ORIGIN, size, look }
    }

    /// The dots of a rectangle that holds this frame. A dot is dead only if all of its cells are.
    pub fn dots(&self, corner: Point, size: Point, scale: Scale) -> Grid<Ink> {
        let size = scale.dots(size);
        let mut dots = Grid::new(size.x as usize, size.y as usize, Ink::DEAD);
        for (at, &ink) in self.inks.iter().filter(|&(_, &ink)| ink != Ink::DEAD) {
            dots[(self.corner - corner + at * self.zoom) / scale.zoom] = ink;
        }
        dots
    }
}

impl From<Canvas> for Frame {
    fn from(canvas: Canvas) -> Self {
        Self::at_origin(canvas.0, Look::Pixels)
    }
}

/// Gives each kind of cell a colour, which it keeps from frame to frame.
#[derive(Default)]
pub struct Palette {
    seen: Vec<String>,
}

impl Palette {
    pub fn frame<T: Debug + PartialEq + Clone>(&mut self, grid: &Grid<T>) -> Frame {
        // A byte has room for 255 kinds, and one more that stands for all the rest.
        const OTHER: u8 = u8::MAX;
        let mut distinct: Vec<T> = Vec::new();
        let kinds = Grid::from_fn(grid.width(), grid.height(), |at| {
            match distinct.iter().position(|known| *known == grid[at]) {
                Some(kind) => kind as u8,
                None if distinct.len() == usize::from(OTHER) => OTHER,
                None => {
                    distinct.push(grid[at].clone());
                    (distinct.len() - 1) as u8
                }
            }
        });
        // A view of one column has the text of each kind on a line of its own.
        let column = Grid::from_fn(1, distinct.len(), |at| distinct[at.y as usize].clone());
        let column = column.view().to_string();
        let texts = column.split('\n').take(distinct.len()).map(str::trim).chain(["?"]);
        let texts: Vec<String> = texts.map(String::from).collect();
        let inks: Vec<Ink> = texts.iter().map(|text| self.ink(text)).collect();
        Frame::at_origin(kinds.map(|&kind| inks[usize::from(kind)]), Look::Cells { kinds, texts })
    }

    fn ink(&mut self, text: &str) -> Ink {
        /// What puzzles draw for "nothing here".
        const BLANKS: [&str; 4] = ["", ".", "·", "0"];
        /// A counter in each cell has new texts without end, and the colours repeat anyway.
        const MOST_TEXTS: usize = 1000;
        if BLANKS.contains(&text) {
            return Ink::DEAD;
        }
        let known = self.seen.iter().position(|seen| seen == text);
        if known.is_none() && self.seen.len() < MOST_TEXTS {
            self.seen.push(text.to_owned());
        }
        Ink::colour(known.unwrap_or(self.seen.len() - 1))
    }
}
