//! Stops a solver that takes more memory than it may, before the machine has none left.
//!
//! The system is asked what the process holds, so this needs nothing of the solver or its allocator.

use std::thread;
use std::time::Duration;

use puzzle::{MemoryLimit, Puzzle, host};

use crate::system;

/// A solver can fill some tens of megabytes in this time.
const CHECK_INTERVAL: Duration = Duration::from_millis(20);
/// For the program's code and buffers, which are not the job's.
const OWN_USE: u64 = 4 << 20;

/// The limit of a job if the user gives none.
pub fn default_limit(puzzle: &Puzzle) -> MemoryLimit {
    /// In case the system does not tell.
    const USUAL_MACHINE: u64 = 8 << 30;
    match host::is_well_behaved(puzzle) {
        true => MemoryLimit::default(),
        false => MemoryLimit::from_bytes(
            system::machine_memory().map_or(USUAL_MACHINE, |(all, _)| all) / 2,
        ),
    }
}

#[derive(Clone, Copy)]
pub struct Guard {
    limit: MemoryLimit,
    is_default: bool,
    at_start: u64,
}

impl Guard {
    /// Has a thread call `stop` with the reason, should this process go over the limit.
    pub fn start(
        puzzle: &Puzzle,
        limit: MemoryLimit,
        stop: impl FnOnce(String) + Send + 'static,
    ) -> Option<Self> {
        let at_start = (!host::is_well_behaved(puzzle)).then(system::peak_memory)??;
        let guard = Self { limit, is_default: limit == default_limit(puzzle), at_start };
        let _ = thread::Builder::new().spawn(move || {
            loop {
                thread::sleep(CHECK_INTERVAL);
                if let Some(why) = guard.excess() {
                    return stop(why);
                }
            }
        });
        Some(guard)
    }

    /// Why the solver must stop, if it must.
    pub fn excess(self) -> Option<String> {
        let (held, limit) =
            (system::peak_memory()?.saturating_sub(self.at_start + OWN_USE), self.limit);
        if held > limit.bytes() {
            return Some(format!(
                "the solver is over the memory limit of {limit}; raise it with --max-memory"
            ));
        }
        // Several jobs at once, or other programs, may leave less than the default.
        let (all, left) =
            (self.is_default && held > limit.bytes() / 16).then(system::machine_memory)??;
        let held = MemoryLimit::from_bytes(held);
        (left? < all / 32).then(|| format!("the solver holds {held}, and the machine has next to no memory left; --max-memory lets it go on"))
    }
}
