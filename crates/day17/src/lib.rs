//! Conway Cubes (Advent of Code 2020, day 17): the Game of Life in three or more dimensions.
//!
//! A flat slice of cubes starts in an endless space. In each cycle a cube is active if three of its
//! 3^d − 1 neighbours were, or if two were and it was itself. The answer is the number of active
//! cubes after six cycles.
//!
//! To learn the methods, read `packed.rs` first, then `bits/` and `diagram/`.
//!
//! ```
//! let glider = day17::parse(".#.\n..#\n###\n")?;
//! assert_eq!(day17::part1(&glider)?.to_string(), "112");
//! assert_eq!(day17::part2(&glider)?.to_string(), "848");
//! assert_eq!(day17::count(&glider, 10, 6)?.to_string(), "20251648");
//! # Ok::<(), puzzle::Error>(())
//! ```
#![warn(missing_docs)]

mod bits;
mod command;
mod dense;
mod diagram;
mod engine;
mod packed;
mod picture;
mod space;
mod sparse;
mod stats;
#[cfg(test)]
mod tests;

pub use command::PUZZLE;
pub use num_bigint::BigUint;
use puzzle::{MemoryLimit, Result, bail};
use util::Grid;

use engine::Engine;
use space::Task;

const CYCLES: usize = 6;

/// Reads a rectangle of `#` (active) and `.`.
pub fn parse(text: &str) -> Result<Grid<bool>> {
    let cube = |c| match c {
        '#' => Some(true),
        '.' => Some(false),
        _ => None,
    };
    Grid::parse(text, cube).or_else(|error| {
        if text.chars().all(|c| c.is_ascii_digit() || c.is_whitespace()) && !text.trim().is_empty()
        {
            bail!("{error}; this looks like input for `life`");
        }
        Err(error.into())
    })
}

/// The active cubes after six cycles in three dimensions.
pub fn part1(slice: &Grid<bool>) -> Result<BigUint> {
    count(slice, 3, CYCLES)
}

/// The active cubes after six cycles in four dimensions.
pub fn part2(slice: &Grid<bool>) -> Result<BigUint> {
    count(slice, 4, CYCLES)
}

/// The active cubes after `cycles` in `dims` dimensions, from the fastest engine that fits.
pub fn count(slice: &Grid<bool>, dims: usize, cycles: usize) -> Result<BigUint> {
    let task = Task::new(slice, dims, cycles, MemoryLimit::default())?;
    let mut space = Engine::fastest(&task).start(&task)?;
    for _ in 0..cycles {
        space.step()?;
    }
    Ok(space.count())
}
