//! Pictures of grids. This module is no part of the public interface, and reads and writes nothing.
//!
//! A solver hands over each [`Frame`], and the runner plays the frames or records them.

mod canvas;
mod frame;
mod ink;
mod palette;
mod scale;

pub use canvas::Canvas;
pub use frame::{Frame, Look};
pub use ink::{COLOURS, Ink};
pub use palette::Palette;
pub use scale::Scale;

/// The longest side that a GIF may have, in pixels.
pub const LONGEST_SIDE: i64 = 4096;
/// The most frames that a GIF gets after its first.
pub const MOST_FRAMES: u64 = 500;
