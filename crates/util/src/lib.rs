//! The tools that most puzzles need.
//!
//! | for | see |
//! |---|---|
//! | numbers, words and patterns out of text | [`parse`] |
//! | a map: reading, turning, searching and looking at it | [`Grid`], [`View`] |
//! | places and directions | [`Point`], [`Point3`], [`Hex`] |
//! | sets of points | [`Bounds`], [`shape`], [`picture`], [`letters()`] |
//! | whole numbers | [`math`], [`Ranges`] |
//! | counting and grouping | [`Counter`], [`UnionFind`] |
//! | not doing the same work twice | [`cycle`], [`memoise`] |
//!
//! A function gives the exact result or panics, with `--release` too. Only the operators of points
//! follow the profile's overflow checks, as those of integers do.
//!
//! This crate knows no puzzle, and neither reads nor prints. What other crates do well is left to
//! them: a new puzzle has [`pathfinding`](https://docs.rs/pathfinding) for searching graphs and
//! [`itertools`](https://docs.rs/itertools) for permutations and the like.
//!
//! ```
//! use util::{Grid, Point};
//!
//! let maze = Grid::parse("S.#\n#..\n", Some)?;
//! let start = maze.find(&'S').unwrap();
//! let steps = maze.distances(start, |_from, to| maze[to] != '#');
//! assert_eq!(steps[Point::new(2, 1)], Some(3));
//! # Ok::<(), util::parse::Error>(())
//! ```
#![warn(missing_docs)]

// Every build waits for this crate. So most functions are generic or `#[inline]`, and their machine
// code is made only in a crate that calls them.

mod as_index;
mod counter;
pub mod cycle;
mod forest;
mod grid;
mod letters;
pub mod math;
mod memo;
mod numbering;
pub mod parse;
mod ranges;
pub mod shape;
mod space;
mod union_find;

pub use counter::Counter;
pub use grid::{Grid, View, picture};
pub use letters::letters;
pub use memo::memoise;
pub use ranges::Ranges;
pub use space::{Bounds, Hex, Place, Point, Point3};
pub use union_find::UnionFind;

/// Runs the guide's examples as tests.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/util.md")]
struct Guide;
