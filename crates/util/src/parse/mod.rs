//! Typed values out of puzzle text.
//!
//! | the text | the call |
//! |---|---|
//! | has numbers, and the rest does not matter | [`signed`], [`unsigned`], [`array()`], [`groups`], [`digits`] |
//! | follows a pattern | [`scan`], [`scan_lines`], [`scan_list`] |
//! | is words, or a list with commas | [`words()`] |
//! | has lines or blocks | [`each_line`], [`each_block`], [`blocks`], [`sections`] |
//!
//! Nothing is dropped silently: a number too large for its type is an [`Error`] that names its
//! place. The minus sign of a web page, `−`, is read as `-`. A digit of another script, or a dash
//! that may or may not be a sign, is an error.

mod bytes;
mod cursor;
mod error;
mod hex;
mod holes;
mod mismatch;
mod numbers;
mod pattern;
mod pieces;
mod rows;
mod signs;
mod split;
mod touching;
mod value;
mod words;

pub use error::{Error, quote};
pub use numbers::{Integer, array, digits, groups, signed, unsigned};
pub use pattern::{scan, scan_lines, scan_list};
pub use rows::Rows;
pub(crate) use rows::{push_cells, stray};
pub use split::{blocks, each_block, each_line, sections};
pub use value::{Value, from_str, words};
