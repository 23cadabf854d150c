//! Telling early that a pattern will outgrow `sparse`, which would otherwise find out after minutes.
//!
//! In three dimensions or more, most patterns turn into a chaos that spreads along every axis, so
//! that twice the cycles give at least eight times the cubes. The forecast assumes far less.

use crate::cubes::Task;

/// Before this cycle, a pattern may flare up and still die down.
const FIRST_JUDGED_CYCLE: usize = 16;
/// A table with fewer entries is quick enough to wait for.
const FEWEST_ENTRIES: usize = 100_000;
/// A pattern that grows so much in twice the cycles is spreading along two axes at least.
const SPREADING: usize = 4;

pub struct Growth {
    dims: usize,
    cycle: usize,
    last_cycle: usize,
    /// The size of the table at the latest cycle that was a power of two.
    entries_before: usize,
}

impl Growth {
    pub fn new(task: &Task) -> Self {
        Self { dims: task.dims, cycle: 0, last_cycle: task.cycles, entries_before: 0 }
    }

    /// Takes the table of one more cycle, and gives the bytes that the last one's will at least
    /// have. That is 0 where there is no telling, as for a flat pattern, which mostly settles.
    pub fn forecast(&mut self, entries: usize, bytes: u64) -> u64 {
        self.cycle += 1;
        if self.dims == 2 || !self.cycle.is_power_of_two() {
            return 0;
        }
        let before = std::mem::replace(&mut self.entries_before, entries);
        if self.cycle < FIRST_JUDGED_CYCLE || entries < FEWEST_ENTRIES.max(SPREADING * before) {
            return 0;
        }
        // Only in proportion to the cycles.
        bytes * self.last_cycle as u64 / self.cycle as u64
    }
}
