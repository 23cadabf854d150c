//! How large a grid and the plane can be.

/// The cells in a side of a grid. The cells in all then fit 64 bits, with room to count their bytes.
pub const MAX_SIDE: usize = 1_000_000_000;
/// The "endless" plane is 2^62 cells a side, the most at which no width can overflow.
pub const PLANE_LEVEL: u32 = usize::BITS - 2;
