//! Animations of grids, in a terminal or as a GIF. This crate is no part of the public interface.
//!
//! A puzzle makes text and bytes with it. Only the runner opens a [`Screen`], or writes a file.

mod canvas;
mod dots;
mod encoder;
mod interrupt;
mod screen;

pub use canvas::{Canvas, Ink};
pub use dots::{dots_as_text, room_for_dots};
pub use encoder::Gif;
pub use screen::{NO_TERMINAL, Screen};
