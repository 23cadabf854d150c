//! Stops a solver that takes more memory than it may, before the machine has none left.
//!
//! The system is asked what the process holds, so this needs nothing of the solver or its allocator.

use puzzle::{MemoryLimit, Puzzle};

use crate::system;

/// For the program's code and buffers, which are not the job's.
const OWN_USE: u64 = 4 << 20;

/// The limit of a job if the user gives none.
pub fn default_limit(puzzle: &Puzzle) -> MemoryLimit {
    /// In case the system does not tell.
    const USUAL_MACHINE: u64 = 8 << 30;
    if puzzle.well_behaved {
        return MemoryLimit::default();
    }
    MemoryLimit::from_bytes(system::machine_memory().map_or(USUAL_MACHINE, |(all, _)| all) / 2)
}

#[derive(Clone, Copy)]
pub struct Guard {
    limit: MemoryLimit,
    is_default: bool,
    at_start: u64,
}

impl Guard {
    /// A well-behaved puzzle keeps to its limit itself, and gets no guard.
    pub fn new(puzzle: &Puzzle, limit: MemoryLimit) -> Option<Self> {
        let at_start = (!puzzle.well_behaved).then(system::peak_memory)??;
        Some(Self { limit, is_default: limit == default_limit(puzzle), at_start })
    }

    /// Why the solver must stop, if it must.
    pub fn excess(self) -> Option<String> {
        let held = system::peak_memory()?.saturating_sub(self.at_start + OWN_USE);
        if held > self.limit.bytes() {
            let advice = "raise it with --max-memory";
            return Some(format!(
                "the solver is over the memory limit of {}; {advice}",
                self.limit
            ));
        }
        // Several jobs at once, or other programs, may leave less than the default.
        let holds_much = self.is_default && held > self.limit.bytes() / 16;
        let (all, left) = holds_much.then(system::machine_memory)??;
        let why = "the machine has next to no memory left; --max-memory lets it go on";
        let held = MemoryLimit::from_bytes(held);
        (left? < all / 32).then(|| format!("the solver holds {held}, and {why}"))
    }
}
