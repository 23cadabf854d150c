//! A picture in pixels: rectangles and small lettering in a few colours.

use util::{Grid, Point};

use super::ink::Ink;
use super::scale::Scale;

/// Letters of 3 by 5 dots, an octal digit a row.
#[rustfmt::skip]
const FONT: [(char, u16); 18] = [
    ('0', 0o75557), ('1', 0o26227), ('2', 0o71747), ('3', 0o71717), ('4', 0o55711), ('5', 0o74717),
    ('6', 0o74757), ('7', 0o71111), ('8', 0o75757), ('9', 0o75717), ('-', 0o00700), ('=', 0o07070),
    ('.', 0o00002), ('t', 0o27223), ('w', 0o55775), ('x', 0o05250), ('y', 0o55316), ('z', 0o07247),
];

#[derive(Clone)]
pub struct Canvas(pub(crate) Grid<Ink>);

impl Canvas {
    /// The width that a letter takes, with the gap after it.
    pub const LETTER_WIDTH: i64 = 8;
    /// The height of a line of letters, with the gap below it.
    pub const LINE_HEIGHT: i64 = 14;

    pub fn new(size: Point) -> Self {
        Self(Grid::new(size.x as usize, size.y as usize, Ink::PAPER))
    }

    /// Fills a rectangle, as far as it lies on the canvas.
    pub fn fill(&mut self, corner: Point, size: Point, ink: Ink) {
        let (width, height) = (self.0.width() as i64, self.0.height() as i64);
        let [left, right] = [corner.x, corner.x + size.x].map(|x| x.clamp(0, width));
        for y in corner.y.max(0)..height.min(corner.y + size.y) {
            self.0.cells_mut()[(y * width + left) as usize..(y * width + right) as usize].fill(ink);
        }
    }

    /// Draws the dot `at` of a picture whose top-left pixel is `corner`.
    pub fn dot(&mut self, corner: Point, scale: Scale, at: Point, ink: Ink) {
        // A large dot can spare a pixel for a line between it and the next.
        let side = scale.pixels - i64::from(scale.pixels > 4);
        self.fill(corner + at * scale.pixels, Point::new(side, side), ink);
    }

    /// Draws all dots of a picture.
    pub fn dots(&mut self, corner: Point, scale: Scale, dots: &Grid<Ink>) {
        dots.iter().for_each(|(at, &ink)| self.dot(corner, scale, at, ink));
    }

    /// The ink of each pixel, row by row.
    pub fn into_bytes(self) -> Vec<u8> {
        self.0.into_vec().into_iter().map(|ink| ink.0).collect()
    }

    /// Writes digits and `-=.twxyz`. Any other character leaves a gap.
    pub fn label(&mut self, corner: Point, text: &str) {
        for (character, column) in text.chars().zip(0..) {
            let dots =
                FONT.iter().find(|letter| letter.0 == character).map_or(0, |letter| letter.1);
            for dot in (0..15).filter(|dot| dots >> (14 - dot) & 1 == 1) {
                let offset = Point::new(column * Self::LETTER_WIDTH + dot % 3 * 2, dot / 3 * 2);
                self.fill(corner + offset, Point::new(2, 2), Ink::LABEL);
            }
        }
    }
}
