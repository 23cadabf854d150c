//! Conway's Game of Life, stepped in place with O(1) extra memory.
//!
//! All cells change at once: a live cell stays live with two or three live neighbours of its eight,
//! and a dead one comes alive with three. The difficulty is that a cell's old state is still needed
//! after its new one is known. `two_bit.rs` shows the way out on one screen, and `bits/` does the
//! same at one bit a cell. For long runs on the endless plane, `quadtree/` skips what repeats.
//!
//! ```
//! let mut blinker = util::Grid::parse("010\n010\n010", |c| Some(u8::from(c == '1')))?;
//! life::step(&mut blinker);
//! assert_eq!(blinker.to_string(), "000\n111\n000");
//!
//! // Rules, edges and pattern files go through the puzzle, as on the command line.
//! let options = [("steps", "1103"), ("count", "true")];
//! assert_eq!(life::PUZZLE.answers("b2o$2o$bo!", None, &options)?, ["116"]);
//! # Ok::<(), puzzle::Error>(())
//! ```
#![warn(missing_docs)]

mod area;
mod bits;
mod board;
mod cells;
mod choice;
mod command;
mod cycle;
mod format;
mod memory;
mod patch;
mod picture;
mod quadtree;
mod row;
mod rule;
mod steps;
#[cfg(test)]
mod tests;
mod two_bit;
mod world;

pub use command::PUZZLE;

/// One step of B3/S23, with everything outside the grid dead. Any cell but 0 is live, and all come
/// out as 0 or 1.
pub fn step(grid: &mut util::Grid<u8>) {
    grid.cells_mut().iter_mut().for_each(|cell| *cell = u8::from(*cell != 0));
    two_bit::step(grid, rule::Rule::LIFE, false);
}
