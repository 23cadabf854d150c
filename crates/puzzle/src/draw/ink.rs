//! The colours of a picture.

/// An index into [`COLOURS`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Ink(pub u8);

/// Red, green and blue of each [`Ink`].
#[rustfmt::skip]
pub const COLOURS: [[u8; 3]; 12] = [
    [13, 17, 23], [30, 38, 52], [255, 200, 70], [160, 175, 195], [90, 190, 255], [255, 95, 95],
    [110, 220, 120], [215, 135, 255], [255, 150, 60], [70, 215, 200], [255, 150, 200], [245, 245, 245],
];

impl Ink {
    pub const PAPER: Self = Self(0);
    pub const DEAD: Self = Self(1);
    pub const LIVE: Self = Self(2);
    pub const LABEL: Self = Self(3);

    /// The colour with this `number`, among those that stand out from the paper and from dead
    /// cells. After the last they begin again.
    pub fn colour(number: usize) -> Self {
        let first = usize::from(Self::LIVE.0);
        let count = COLOURS.len() - first;
        Self((first + number % count) as u8)
    }

    /// The nearest of a terminal's 256 colours.
    pub fn on_terminal(self) -> u8 {
        const GREY: u8 = 240;
        /// From here on, a terminal's colours are a cube with 6 levels each of red, green and blue.
        const CUBE: u8 = 16;
        if self == Self::DEAD {
            return GREY;
        }
        let [red, green, blue] = COLOURS[usize::from(self.0)].map(|level| level / (u8::MAX / 5));
        CUBE + 36 * red + 6 * green + blue
    }
}
