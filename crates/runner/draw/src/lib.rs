//! Animations of grids, in a terminal or as a GIF. This crate is no part of the public interface.
//!
//! The runner and the `command` modules of the shipped puzzles draw with it. Only the runner opens
//! a [`Screen`].

mod canvas;
mod dots;
mod encoder;
mod gif_file;
mod interrupt;
mod screen;

pub use canvas::{Canvas, Ink};
pub use dots::{dots_as_text, room_for_dots};
pub use encoder::Gif;
pub use gif_file::{check_gif, gif_path, save_gif};
pub use screen::{NO_TERMINAL, Screen};
