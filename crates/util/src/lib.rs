//! The tools that most puzzles need: [`Grid`], [`Point`] and [`parse`].
//!
//! This crate knows no puzzle and does no I/O. For searches (BFS, Dijkstra, A*), add the
//! [`pathfinding`](https://docs.rs/pathfinding) crate and hand it [`Grid::neighbours4`].
//!
//! ```
//! use util::{Grid, Point};
//!
//! let maze = Grid::parse("S.#\n#..\n", Some)?;
//! let start = maze.find(&'S').unwrap();
//! let open: Vec<Point> = maze.neighbours4(start).filter(|&p| maze[p] != '#').collect();
//! assert_eq!(open, [start + Point::RIGHT]);
//! # Ok::<(), util::parse::Error>(())
//! ```
#![warn(missing_docs)]

mod grid;
mod letters;
pub mod parse;
mod point;

pub use grid::Grid;
pub use letters::letters;
pub use point::Point;
