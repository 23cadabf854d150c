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
//! // A world has any rule, edges or none, and the fast engines.
//! let mut world = life::World::parse("b2o$2o$bo!")?;
//! world.advance(1103)?;
//! assert_eq!(world.population().to_string(), "116");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The default feature `command` adds `PUZZLE`, for the runner. With or without that feature, this
//! crate depends neither on serde nor on a crate for GIFs or for the terminal.
#![warn(missing_docs)]
// Some ways to look at a world serve only the command's pictures and notes.
#![cfg_attr(not(feature = "command"), allow(dead_code))]

// Many large functions have one caller and `#[inline(never)]`. The attribute shortens the build,
// since an inlined function is optimised once more as a part of each function above it.

mod bits;
mod board;
mod cells;
mod choice;
#[cfg(feature = "command")]
mod command;
mod cycle;
mod error;
mod format;
mod hash;
mod integers;
mod limits;
mod patch;
mod plane;
mod quadtree;
mod row;
mod rule;
mod setup;
mod stepper;
mod symbols;
#[cfg(test)]
mod tests;
mod two_bit;
mod world;

#[cfg(feature = "command")]
pub use command::PUZZLE;
pub use error::Error;
pub use format::Format;
pub use integers::{Integer, step, step_rows};
pub use rule::{Edge, Rule};
pub use setup::Setup;
pub use stepper::Stepper;
pub use world::World;
