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

    /// The colours that stand out from the first two, round and round.
    pub fn colour(number: usize) -> Self {
        Self(2 + (number % (COLOURS.len() - 2)) as u8)
    }

    /// The nearest of a terminal's 256 colours. The ones from 16 on are a cube of 6 levels a side.
    pub fn on_terminal(self) -> u8 {
        const GREY: u8 = 240;
        let [red, green, blue] = COLOURS[usize::from(self.0)].map(|level| level / 51);
        if self == Self::DEAD { GREY } else { 16 + 36 * red + 6 * green + blue }
    }
}
