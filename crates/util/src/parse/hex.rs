//! Paths over hexagons out of text.

use super::bytes::between;
use super::words::skip_separators;
use super::{Error, quote};
use crate::Hex;

impl Hex {
    /// The steps of a path over hexagons with pointy tops: `e`, `se`, `sw`, `w`, `nw` and `ne`, in
    /// either case. Commas and white space may stand between them.
    ///
    /// ```
    /// # use util::Hex;
    /// assert_eq!(Hex::parse_pointy("nwwswee")?.iter().sum::<Hex>(), Hex::ORIGIN);
    /// assert!(Hex::parse_pointy("n").is_err());
    /// # Ok::<(), util::parse::Error>(())
    /// ```
    #[inline]
    pub fn parse_pointy(text: &str) -> Result<Vec<Self>, Error> {
        let [ne, e, se, sw, w, nw] = Self::DIRECTIONS.map(Some);
        steps(text, [[nw, None, ne], [w, None, e], [sw, None, se]], "ne e se sw w nw")
    }

    /// Like [`parse_pointy`](Self::parse_pointy), for flat tops: `n`, `ne`, `se`, `s`, `sw` and
    /// `nw`.
    ///
    /// ```
    /// # use util::Hex;
    /// assert_eq!(Hex::parse_flat("n,se")?.iter().sum::<Hex>(), Hex::parse_flat("ne")?[0]);
    /// # Ok::<(), util::parse::Error>(())
    /// ```
    #[inline]
    pub fn parse_flat(text: &str) -> Result<Vec<Self>, Error> {
        let [ne, se, s, sw, nw, n] = Self::DIRECTIONS.map(Some);
        steps(text, [[nw, n, ne], [None; 3], [sw, s, se]], "ne se s sw nw n")
    }
}

/// The step in each direction of the compass, laid out as on a map.
///
/// ```text
/// nw  n  ne
/// w      e
/// sw  s  se
/// ```
type Compass = [[Option<Hex>; 3]; 3];

/// Reads the steps that `compass` has. `names` lists them for the error.
#[inline]
fn steps(text: &str, compass: Compass, names: &str) -> Result<Vec<Hex>, Error> {
    // The capacity is an estimate, which saves a short text from growing the list at all.
    let mut steps = Vec::with_capacity(text.len().min(1 << 13));
    let mut rest = skip_separators(text.as_bytes());
    while !rest.is_empty() {
        let (row, after_row) = take_letter(rest, *b"ns");
        let (column, after_name) = take_letter(after_row, *b"we");
        let Some(step) = compass[row][column] else {
            let rest = between(text, rest, &[]);
            let message = format!("expected one of {names}, found {}", quote(rest));
            return Err(Error::at(text, rest, message));
        };
        steps.push(step);
        rest = skip_separators(after_name);
    }
    Ok(steps)
}

/// Gives 0 if `text` starts with the letter `low`, 2 for `high`, and 1 for neither, with the text
/// that follows the letter.
#[inline]
fn take_letter(text: &[u8], [low, high]: [u8; 2]) -> (usize, &[u8]) {
    let letter = text.first().map_or(0, u8::to_ascii_lowercase);
    let index = 1 + usize::from(letter == high) - usize::from(letter == low);
    (index, &text[usize::from(index != 1)..])
}
