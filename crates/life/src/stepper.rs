//! The choice of an engine.

use std::num::NonZero;

/// The engine that works out the generations. All engines give the same cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stepper {
    /// `Bits` or `Quadtree`, whichever is faster at each stage of the run. This is the default.
    Auto {
        /// The threads for the stages that run on `Bits`.
        threads: Option<NonZero<usize>>,
    },
    /// Steps every cell, at one bit a cell.
    Bits {
        /// Without a number, the engine takes as many threads as pay off.
        threads: Option<NonZero<usize>>,
    },
    /// Steps every cell, at one byte a cell. This engine is slow, and is there to show the idea.
    TwoBit,
    /// HashLife, which skips what is empty or repeats. This engine runs only on the endless plane.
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
