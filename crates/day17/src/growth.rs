//! Telling early that a pattern will outgrow `sparse`, which would otherwise find out after minutes.
//!
//! In three dimensions or more, most patterns turn into a chaos that spreads along every axis, so
//! that twice the cycles give at least eight times the cubes. The forecast assumes four times.

use crate::cubes::Task;

/// A table with fewer entries is quick enough to wait for.
const FEWEST_ENTRIES: usize = 100_000;
/// A pattern may flare up and still die down, so it is judged only at so many times its first size.
const PAST_A_FLARE: usize = 30;
/// A pattern that grows so much in twice the cycles is spreading along two axes at least.
const SPREADING: usize = 4;

pub struct Growth {
    dims: usize,
    last_cycle: usize,
    /// The entries in the table of each cycle so far.
    history: Vec<usize>,
}

impl Growth {
    pub fn new(task: &Task) -> Self {
        Self { dims: task.dims, last_cycle: task.cycles, history: Vec::new() }
    }

    /// Takes the entries of one more cycle, and gives how many the last one will at least have.
    /// The result is 0 if that cannot be told, as for a flat pattern, which mostly settles.
    pub fn forecast(&mut self, entries: usize) -> u64 {
        self.history.push(entries);
        let cycle = self.history.len();
        let first = self.history[0];
        let halfway = self.history[(cycle - 1) / 2];
        let spreads = entries >= FEWEST_ENTRIES.max(PAST_A_FLARE * first).max(SPREADING * halfway);
        if self.dims == 2 || !spreads {
            return 0;
        }
        let doublings = (self.last_cycle as f64 / cycle as f64).log2();
        (entries as f64 * (SPREADING as f64).powf(doublings)) as u64
    }
}
