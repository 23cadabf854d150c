//! The memory limit, which turns a job that is too large into an error instead of a killed process.

use std::hint::black_box;

use crate::error::{Error, Result};

/// The bytes that a job may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Memory(pub u64);

impl Memory {
    /// Any system has this much, and asking would slow down the smallest jobs.
    const ALWAYS_THERE: u64 = 32 << 20;

    /// Asks, before allocating, whether `what` may take `needed` bytes in all.
    pub fn admit(self, needed: u64, what: &'static str) -> Result<()> {
        if needed > self.0 {
            return Err(Error::OverLimit { what, needed, limit: self.0 });
        }
        // A trial reservation finds a lower limit of the system's, such as `ulimit -v`.
        let is_granted = |bytes| black_box(&mut Vec::<u8>::new()).try_reserve_exact(bytes).is_ok();
        if needed > Self::ALWAYS_THERE && !usize::try_from(needed).is_ok_and(is_granted) {
            return Err(Error::OutOfMemory { what, needed });
        }
        Ok(())
    }
}
