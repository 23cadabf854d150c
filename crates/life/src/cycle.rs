//! Noticing that a bounded grid repeats itself, so that the rest of a long run can be skipped.
//!
//! This is Brent's method: remember one state, compare the later ones with it, and replace it after
//! twice as long each time. Only a fingerprint is remembered. When the fingerprint comes again, the
//! board is copied, and the cycle is proved once the board equals that copy. So a grid that never
//! settles takes no more memory, and no chance is involved.

use util::Bounds;

use crate::board::Board;
use crate::plane::Rectangle;

/// A grid up to this many cells is looked at often, since a long period takes it little time.
const SMALL_GRID: usize = 256 * 256;

/// The generations between two looks at the board. A look costs about as much as one generation. A
/// cycle is seen at a common multiple of this and its period, so both numbers have the factors of
/// the usual periods.
const SHORT_INTERVAL: u64 = 12;
const LONG_INTERVAL: u64 = 240;
/// Proving a cycle takes three looks after the first, so a shorter run has nothing to skip.
pub const FEWEST_LOOKS: u64 = 4;

pub fn interval(grid: Bounds) -> u64 {
    if grid.width().saturating_mul(grid.height()) <= SMALL_GRID {
        SHORT_INTERVAL
    } else {
        LONG_INTERVAL
    }
}

#[derive(Default)]
pub struct CycleFinder {
    fingerprint: u64,
    copy: Option<Board>,
    /// The generation whose state is remembered. A later state replaces it after `keep_for`
    /// generations.
    since: u64,
    keep_for: u64,
}

impl CycleFinder {
    /// Looks at the board in some `generation`, and gives a number of generations after which it is
    /// known to be the same again.
    #[inline(never)]
    pub fn period(&mut self, board: &Board, generation: u64) -> Option<u64> {
        let fingerprint = board.fingerprint();
        let passed = generation - self.since;
        if fingerprint == self.fingerprint {
            if self.copy.take().is_some_and(|copy| copy.has_cells_of(board)) {
                return Some(passed);
            }
            if board.memory.require(2 * board.bytes(), "").is_ok() {
                self.copy = Some(board.clone());
            }
            self.since = generation;
        } else if passed >= self.keep_for {
            *self = Self { fingerprint, copy: None, since: generation, keep_for: 2 * passed };
        }
        None
    }
}
