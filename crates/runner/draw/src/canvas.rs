//! One frame of an animation: rectangles and small lettering in a few colours.

use util::{Grid, Point};

/// A colour of the palette.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Ink(u8);

/// Red, green and blue of each [`Ink`].
#[rustfmt::skip]
pub(crate) const PALETTE: [[u8; 3]; 12] = [
    [13, 17, 23], [30, 38, 52], [255, 200, 70], [160, 175, 195], [90, 190, 255], [255, 95, 95],
    [110, 220, 120], [215, 135, 255], [255, 150, 60], [70, 215, 200], [255, 150, 200], [245, 245, 245],
];

impl Ink {
    pub const PAPER: Self = Self(0);
    pub const DEAD: Self = Self(1);
    pub const LIVE: Self = Self(2);
    pub const LABEL: Self = Self(3);

    /// The colours that stand out from the first two, round and round.
    pub fn colour(number: usize) -> Self {
        Self(2 + (number % (PALETTE.len() - 2)) as u8)
    }

    /// About the same, among a terminal's 256. Those from 16 on are a cube of 6 levels a side.
    pub fn on_terminal(self) -> u8 {
        const GREY: u8 = 240;
        let [red, green, blue] = PALETTE[usize::from(self.0)].map(|level| level / 51);
        if self == Self::DEAD { GREY } else { 16 + 36 * red + 6 * green + blue }
    }
}

/// Letters of 3 by 5 dots, an octal digit a row.
#[rustfmt::skip]
const FONT: [(char, u16); 18] = [
    ('0', 0o75557), ('1', 0o26227), ('2', 0o71747), ('3', 0o71717), ('4', 0o55711), ('5', 0o74717),
    ('6', 0o74757), ('7', 0o71111), ('8', 0o75757), ('9', 0o75717), ('-', 0o00700), ('=', 0o07070),
    ('.', 0o00002), ('t', 0o27223), ('w', 0o55775), ('x', 0o05250), ('y', 0o55316), ('z', 0o07247),
];

#[derive(Clone)]
pub struct Canvas(pub(crate) Grid<u8>);

impl Canvas {
    /// The width that a letter takes, with the gap after it.
    pub const LETTER_WIDTH: i64 = 8;
    /// The height of a line of letters, with the gap below it.
    pub const LINE_HEIGHT: i64 = 14;

    pub fn new(size: Point) -> Self {
        Self(Grid::new(size.x as usize, size.y as usize, Ink::PAPER.0))
    }

    /// Fills a rectangle, as far as it lies on the canvas.
    pub fn fill(&mut self, corner: Point, size: Point, ink: Ink) {
        let (width, height) = (self.0.width() as i64, self.0.height() as i64);
        let [left, right] = [corner.x, corner.x + size.x].map(|x| x.clamp(0, width));
        for y in corner.y.max(0)..height.min(corner.y + size.y) {
            self.0.cells_mut()[(y * width + left) as usize..(y * width + right) as usize]
                .fill(ink.0);
        }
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
