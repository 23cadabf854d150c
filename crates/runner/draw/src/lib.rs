//! Animations of grids, in a terminal or as a GIF. This crate is no part of the public interface.
//!
//! The runner and the `command` modules of the shipped puzzles draw with it.

mod canvas;
mod dots;
mod encoder;
mod gif_file;
mod ink;
mod scale;

pub use canvas::Canvas;
pub use dots::dots_as_text;
pub use encoder::Gif;
pub use gif_file::{check_gif, gif_path, save_gif};
pub use ink::Ink;
pub use scale::Scale;

/// What to tell the user when the host has no screen.
pub const NO_TERMINAL: &str =
    "--show needs a terminal on standard error; --gif writes the run to a file";
