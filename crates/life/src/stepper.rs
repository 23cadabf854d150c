//! The choice of an engine.

use std::num::NonZero;

/// The engine that works out the generations. All give the same cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stepper {
    /// `Bits` or `Quadtree`, whichever is faster at each stage of the run. This is the default.
    Auto {
        /// For `Bits`.
        threads: Option<NonZero<usize>>,
    },
    /// Steps every cell, at one bit a cell.
    Bits {
        /// Without a number, it takes as many threads as pay off.
        threads: Option<NonZero<usize>>,
    },
    /// Steps every cell, at one byte a cell. It is there to be read, and is slow.
    TwoBit,
    /// HashLife, which skips what is empty or repeats. It runs only on the endless plane.
    Quadtree,
}

impl Default for Stepper {
    #[inline]
    fn default() -> Self {
        Self::Auto { threads: None }
    }
}

impl Stepper {
    /// The threads that were asked for.
    pub(crate) fn threads(self) -> Option<NonZero<usize>> {
        match self {
            Self::Auto { threads } | Self::Bits { threads } => threads,
            Self::TwoBit | Self::Quadtree => None,
        }
    }
}
