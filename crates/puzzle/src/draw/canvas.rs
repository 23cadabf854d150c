//! A picture in pixels: rectangles and small lettering in a few colours.

use util::{Grid, Point};

use super::ink::Ink;
use super::scale::Scale;

/// Letters of 3 by 5 dots. Each octal digit is one row, so `0o71747` is a 2:
///
/// ```text
/// 7  ###
/// 1  ..#
/// 7  ###
/// 4  #..
/// 7  ###
/// ```
#[rustfmt::skip]
const FONT: [(char, u16); 18] = [
    ('0', 0o75557), ('1', 0o26227), ('2', 0o71747), ('3', 0o71717), ('4', 0o55711), ('5', 0o74717),
    ('6', 0o74757), ('7', 0o71111), ('8', 0o75757), ('9', 0o75717), ('-', 0o00700), ('=', 0o07070),
    ('.', 0o00002), ('t', 0o27223), ('w', 0o55775), ('x', 0o05250), ('y', 0o55316), ('z', 0o07247),
];

const FONT_COLUMNS: i64 = 3;
const FONT_ROWS: i64 = 5;
/// The pixels along the side of a letter's dot.
const FONT_DOT: i64 = 2;

/// The ink of each pixel.
#[derive(Clone)]
pub struct Canvas(pub(crate) Grid<Ink>);

impl Canvas {
    /// The width that a letter takes, with the gap after it.
    pub const LETTER_WIDTH: i64 = 8;
    /// The height of a line of letters, with the gap below it.
    pub const LINE_HEIGHT: i64 = 14;

    /// A blank canvas of `size` pixels.
    pub fn new(size: Point) -> Self {
        Self(Grid::new(size.x as usize, size.y as usize, Ink::PAPER))
    }

    /// Fills a rectangle, as far as it lies on the canvas.
    pub fn fill(&mut self, corner: Point, size: Point, ink: Ink) {
        let width = self.0.width() as i64;
        let height = self.0.height() as i64;
        let left = corner.x.clamp(0, width);
        let right = (corner.x + size.x).clamp(0, width);
        let top = corner.y.clamp(0, height);
        let bottom = (corner.y + size.y).clamp(0, height);
        for y in top..bottom {
            let start = (y * width + left) as usize;
            let end = (y * width + right) as usize;
            self.0.cells_mut()[start..end].fill(ink);
        }
    }

    /// Draws the dot `at` of a picture whose top-left pixel is `corner`.
    pub fn dot(&mut self, corner: Point, scale: Scale, at: Point, ink: Ink) {
        // A large dot can spare a pixel for a line between it and the next.
        let side = if scale.pixels > 4 { scale.pixels - 1 } else { scale.pixels };
        self.fill(corner + at * scale.pixels, Point::new(side, side), ink);
    }

    /// Draws all dots of a picture.
    pub fn dots(&mut self, corner: Point, scale: Scale, dots: &Grid<Ink>) {
        for (at, &ink) in dots.iter() {
            self.dot(corner, scale, at, ink);
        }
    }

    /// The ink of each pixel, row by row.
    pub fn into_bytes(self) -> Vec<u8> {
        self.0.into_vec().into_iter().map(|ink| ink.0).collect()
    }

    /// Writes digits and `-=.twxyz`. Any other character leaves a gap.
    pub fn label(&mut self, corner: Point, text: &str) {
        let mut letter_corner = corner;
        for character in text.chars() {
            if let Some(&(_, dots)) = FONT.iter().find(|&&(letter, _)| letter == character) {
                self.letter(letter_corner, dots);
            }
            letter_corner.x += Self::LETTER_WIDTH;
        }
    }

    /// Draws one letter of [`FONT`], whose highest bit is its top-left dot.
    fn letter(&mut self, corner: Point, dots: u16) {
        let mut bit = 1 << (FONT_ROWS * FONT_COLUMNS - 1);
        for y in 0..FONT_ROWS {
            for x in 0..FONT_COLUMNS {
                if dots & bit != 0 {
                    let dot_corner = corner + Point::new(x, y) * FONT_DOT;
                    self.fill(dot_corner, Point::new(FONT_DOT, FONT_DOT), Ink::LABEL);
                }
                bit >>= 1;
            }
        }
    }
}
