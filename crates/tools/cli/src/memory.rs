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
    let machine = system::machine_memory().map_or(USUAL_MACHINE, |(all, _)| all);
    MemoryLimit::from_bytes(machine / 2)
}

/// Compares what this process holds with the limit of its job.
#[derive(Clone, Copy)]
pub struct Guard {
    limit: MemoryLimit,
    is_default: bool,
    at_start: u64,
}

impl Guard {
    /// A well-behaved puzzle keeps to its limit itself, and gets no guard.
    pub fn new(puzzle: &Puzzle, limit: MemoryLimit) -> Option<Self> {
        if puzzle.well_behaved {
            return None;
        }
        let at_start = system::peak_memory()?;
        Some(Self { limit, is_default: limit == default_limit(puzzle), at_start })
    }

    /// Why the solver must stop, if it must.
    pub fn excess(self) -> Option<String> {
        let limit = self.limit;
        let held = system::peak_memory()?.saturating_sub(self.at_start + OWN_USE);
        if held > limit.bytes() {
            let advice = "raise it with --max-memory";
            return Some(format!("the solver is over the memory limit of {limit}; {advice}"));
        }
        // Several jobs at once, or other programs, may leave less than the default.
        let holds_much = held > limit.bytes() / 16;
        if self.is_default && holds_much && is_machine_nearly_full() {
            let held = MemoryLimit::from_bytes(held);
            let why = "the machine has next to no memory left; --max-memory lets it go on";
            return Some(format!("the solver holds {held}, and {why}"));
        }
        None
    }
}

fn is_machine_nearly_full() -> bool {
    match system::machine_memory() {
        Some((all, Some(left))) => left < all / 32,
        _ => false,
    }
}
