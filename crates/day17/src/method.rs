//! The engines by name, and the sizes of job that they take.

use std::fmt;

/// A count in so many dimensions already has hundreds of thousands of digits.
pub const MAX_DIMS: usize = 1_000_000;
/// Only a pattern that stays small lasts so long.
pub const MAX_CYCLES: usize = 100_000;

/// An engine: one way to run the cycles. All give the same cubes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// One bit a cube, vectorised, and only the planes that symmetry leaves.
    Bits,
    /// One decision diagram for all dimensions at once. It grows with the cycles.
    Diagram,
    /// One flat `Vec`, in which each active cube adds 1 to its neighbours.
    Packed,
    /// A list of active cubes and a hash map of their neighbours. It grows with their number.
    Sparse,
    /// The whole final volume, in which every cell sums its block.
    Dense,
}

impl Method {
    /// The method's name in lower case, such as `bits`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Bits => "bits",
            Self::Diagram => "diagram",
            Self::Packed => "packed",
            Self::Sparse => "sparse",
            Self::Dense => "dense",
        }
    }

    /// The most dimensions that it runs. Every engine starts at 2.
    pub const fn max_dims(self) -> usize {
        match self {
            Self::Bits => 16, // With more, the mirror images of a plane could soon outnumber a `u64`.
            Self::Diagram => MAX_DIMS,
            Self::Packed => 5, // Its counts are bytes, and 6D has 728 neighbours.
            Self::Sparse => 6, // Its indices have 128 bits.
            Self::Dense => 4,
        }
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
