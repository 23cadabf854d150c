//! Paths over hexagons out of text.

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
        steps(text, ["ne", "e", "se", "sw", "w", "nw"])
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
        steps(text, ["ne", "se", "s", "sw", "nw", "n"])
    }
}

/// Reads steps by their `names`, which are in the order of [`Hex::DIRECTIONS`].
#[inline]
fn steps(text: &str, names: [&str; 6]) -> Result<Vec<Hex>, Error> {
    let mut steps = Vec::new();
    let mut rest = text;
    loop {
        rest = rest.trim_start_matches(|c: char| c == ',' || c.is_whitespace());
        if rest.is_empty() {
            return Ok(steps);
        }
        // The longer name first, since `n` is the start of `ne`.
        let found = [2, 1].into_iter().find_map(|length| {
            let word = rest.get(..length)?;
            names.iter().position(|name| name.eq_ignore_ascii_case(word))
        });
        let Some(index) = found else {
            let message = format!("expected one of {}, found {}", names.join(" "), quote(rest));
            return Err(Error::at(text, rest, message));
        };
        steps.push(Hex::DIRECTIONS[index]);
        rest = &rest[names[index].len()..];
    }
}
