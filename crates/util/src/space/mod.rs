//! Places and directions: on squares, on cubes and on hexagons.

mod arithmetic;
mod axes;
mod bounds;
mod hex;
mod pipe;
mod point;
mod point3;
mod points;

pub use bounds::{Bounds, Place};
pub use hex::Hex;
pub use point::Point;
pub use point3::Point3;
