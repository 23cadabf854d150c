//! A share of the memory limit, for when several things are held at once.

use std::fmt::Display;

use puzzle::MemoryLimit;

use crate::error::{Error, Result};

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

    pub fn limit(self) -> u64 {
        self.limit.bytes()
    }

    pub fn free(self) -> u64 {
        self.limit.bytes().saturating_sub(self.taken)
    }

    /// Asks whether `what` may take `bytes` in all.
    #[inline(never)]
    pub fn admit(self, bytes: u64, what: &dyn Display) -> Result<()> {
        let (needed, limit) = (self.taken.saturating_add(bytes), self.limit());
        match self.limit.admit(needed, what) {
            Ok(()) => Ok(()),
            Err(_) if needed > limit => {
                Err(Error::OverLimit { what: what.to_string(), needed, limit })
            }
            Err(_) => Err(Error::OutOfMemory { what: what.to_string(), needed }),
        }
    }
}
