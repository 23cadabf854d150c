//! Animations of grids, in a terminal or as a GIF. This crate is no part of the public interface.

mod animation;
mod canvas;
mod encoder;
mod interrupt;
mod screen;

pub use animation::Animation;
pub use canvas::{Canvas, Ink};
pub use encoder::Gif;
pub use screen::Screen;
