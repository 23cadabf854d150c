//! A share of the memory limit, for when several things are held at once.

use std::fmt::Display;

use puzzle::{MemoryLimit, Result};

/// The limit of a job, and how much of it other things have taken.
#[derive(Clone, Copy)]
pub struct Memory {
    limit: MemoryLimit,
    taken: u64,
}

impl Memory {
    pub fn new(limit: MemoryLimit) -> Self {
        Self { limit, taken: 0 }
    }

    /// What is left beside something of `bytes`.
    pub fn beside(self, bytes: u64) -> Self {
        Self { taken: self.taken.saturating_add(bytes), ..self }
    }

    pub fn free(self) -> u64 {
        self.limit.bytes().saturating_sub(self.taken)
    }

    /// Asks whether `what` may take `bytes` in all.
    pub fn admit(self, bytes: u64, what: &dyn Display) -> Result<()> {
        self.limit.admit(self.taken.saturating_add(bytes), what)
    }
}
