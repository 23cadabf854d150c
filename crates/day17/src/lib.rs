//! Conway Cubes (Advent of Code 2020, day 17): the Game of Life in three or more dimensions.
//!
//! A flat slice of cubes starts in an endless space. In each cycle a cube is active if three of its
//! 3^d − 1 neighbours were, or if two were and it was itself. The answer is the number of active
//! cubes after six cycles.
//!
//! To learn the engines, read `packed.rs` first, then `bits/` and `diagram/`.
//!
//! ```
//! let glider = day17::parse(".#.\n..#\n###\n")?;
//! assert_eq!(day17::part1(&glider)?.to_string(), "112");
//! assert_eq!(day17::part2(&glider)?.to_string(), "848");
//! assert_eq!(day17::count(&glider, 10, 6)?.to_string(), "20251648");
//! # Ok::<(), anyhow::Error>(())
//! ```
//!
//! A [`Setup`] also chooses the [`Method`] and the memory, gives the cubes themselves or a
//! [`Formula`], and fails with an [`Error`] that can be matched.
//!
//! The default feature, `command`, adds `PUZZLE` for the runner. With or without that feature, this
//! crate depends neither on serde nor on a crate for GIFs or for the terminal.
#![warn(missing_docs)]

// Two attributes are there to shorten the build. What the runner does not call is `#[inline]`, and
// so is compiled only for a program that calls it. A large function with one caller is
// `#[inline(never)]`, or it would be optimised once more as a part of each function above it.

/// The puzzle's number of cycles. It is a macro so that `concat!` can put it into the help.
macro_rules! puzzle_cycles {
    () => {
        6
    };
}

mod bits;
mod choice;
#[cfg(feature = "command")]
mod command;
mod cubes;
mod dense;
mod diagram;
mod error;
mod formula;
mod growth;
mod method;
mod mirror;
mod packed;
mod setup;
mod space;
mod sparse;
#[cfg(test)]
mod tests;

use anyhow::{Result, bail};
pub use num_bigint::BigUint;
use util::Grid;

#[cfg(feature = "command")]
pub use command::PUZZLE;
pub use error::Error;
pub use formula::Formula;
pub use method::Method;
pub use setup::Setup;
pub use space::Space;

const PART1_DIMS: usize = 3;
const PART2_DIMS: usize = 4;

/// Reads a rectangle of `#` (active) and `.`.
pub fn parse(text: &str) -> Result<Grid<bool>> {
    let cube = |c| match c {
        '#' => Some(true),
        '.' => Some(false),
        _ => None,
    };
    let error = match Grid::parse(text, cube) {
        Ok(slice) => return Ok(slice),
        Err(error) => error,
    };
    let is_numbers = text.bytes().all(|byte| byte.is_ascii_digit() || byte.is_ascii_whitespace());
    if is_numbers && !text.trim_ascii().is_empty() {
        bail!("{error}; this looks like input for `life`");
    }
    Err(error.into())
}

/// The active cubes after six cycles in three dimensions.
#[inline]
pub fn part1(slice: &Grid<bool>) -> Result<BigUint> {
    count(slice, PART1_DIMS, puzzle_cycles!())
}

/// The active cubes after six cycles in four dimensions.
#[inline]
pub fn part2(slice: &Grid<bool>) -> Result<BigUint> {
    count(slice, PART2_DIMS, puzzle_cycles!())
}

/// The active cubes after `cycles` in `dims` dimensions, from the fastest engine that fits.
///
/// The errors are for showing, or for passing on to the runner. To match one, use [`Setup::run`].
#[inline]
pub fn count(slice: &Grid<bool>, dims: usize, cycles: usize) -> Result<BigUint> {
    let space = Setup::new(dims, cycles).and_then(|setup| setup.run(slice));
    #[cfg(feature = "command")]
    let space = space.map_err(command::refusal::of);
    Ok(space?.count())
}

/// Runs the manual's examples as tests.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/day17.md")]
struct Manual;
