//! The memory limit, which turns a job that is too large into a message instead of a killed process.

use std::fmt;
use std::hint::black_box;
use std::str::FromStr;

use crate::Result;
use crate::report::Cause;

/// How much memory a job may take. By default the runner gives half of the
/// machine's memory; the shipped puzzles, and [`Default`], have 512 MiB.
///
/// ```
/// let limit: puzzle::MemoryLimit = "2M".parse().unwrap();
/// assert!(limit.admit(1 << 20, "the table").is_ok());
/// assert!(limit.admit(1 << 30, "the table").is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MemoryLimit {
    bytes: u64,
    /// What the job holds already, beside the thing that asks.
    taken: u64,
}

/// Why `what` cannot have its memory. The shipped puzzles make errors of their own from it.
pub struct Shortage<W> {
    /// What needs the memory.
    pub what: W,
    /// All that the job would hold, in bytes.
    pub needed: u64,
    /// The limit that it is over, or `None` if it is the system that refuses.
    pub limit: Option<u64>,
}

const UNITS: [&str; 5] = ["B", "KiB", "MiB", "GiB", "TiB"];

impl MemoryLimit {
    /// A limit of so many bytes.
    pub const fn from_bytes(bytes: u64) -> Self {
        Self { bytes, taken: 0 }
    }

    /// The limit in bytes.
    pub const fn bytes(self) -> u64 {
        self.bytes
    }

    /// Asks, before allocating, whether `what` may take `bytes` in all. Pass a saturated product
    /// where a size may overflow.
    pub fn admit(self, bytes: u64, what: impl fmt::Display) -> Result<()> {
        let Err(shortage) = self.require(bytes, what) else { return Ok(()) };
        let need = format!("{} needs {}", shortage.what, Self::from_bytes(shortage.needed));
        Err(match shortage.limit {
            Some(_) => Cause::OverLimit.error(format!("{need}, over the memory limit of {self}")),
            None => Cause::OutOfMemory.error(format!("{need}, which the system refuses")),
        })
    }

    /// Like [`admit`](Self::admit), with the refusal as data.
    #[doc(hidden)]
    pub fn require<W>(self, bytes: u64, what: W) -> Result<(), Shortage<W>> {
        let needed = self.taken.saturating_add(bytes);
        if needed > self.bytes {
            return Err(Shortage { what, needed, limit: Some(self.bytes) });
        }
        if !system_grants(needed) {
            return Err(Shortage { what, needed, limit: None });
        }
        Ok(())
    }

    /// The same limit, for something that is held together with `bytes` of other things.
    #[doc(hidden)]
    pub const fn beside(self, bytes: u64) -> Self {
        Self { taken: self.taken.saturating_add(bytes), ..self }
    }

    /// The bytes that are left.
    #[doc(hidden)]
    pub const fn free(self) -> u64 {
        self.bytes.saturating_sub(self.taken)
    }
}

/// Whether the system has that much address space to give, as under `ulimit -v`.
fn system_grants(bytes: u64) -> bool {
    /// Any system has this much, and asking would slow down the smallest jobs.
    const ALWAYS: u64 = 32 << 20;
    if bytes <= ALWAYS {
        return true;
    }
    let Ok(bytes) = usize::try_from(bytes) else { return false };
    // Without `black_box`, the compiler would leave out an allocation that nothing uses.
    black_box(&mut Vec::<u8>::new()).try_reserve_exact(bytes).is_ok()
}

impl Default for MemoryLimit {
    fn default() -> Self {
        Self::from_bytes(512 << 20)
    }
}

impl FromStr for MemoryLimit {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match bytes_in(text) {
            Some(bytes) if (1.0..1e18).contains(&bytes) => Ok(Self::from_bytes(bytes as u64)),
            _ => Err("expected a size with K, M, G or T, such as 800M or 4G".to_owned()),
        }
    }
}

/// Reads a size such as `800M`, `1.5gb` or `4 KiB`.
fn bytes_in(text: &str) -> Option<f64> {
    let upper = text.to_ascii_uppercase();
    let size = upper.strip_suffix("IB").or(upper.strip_suffix('B')).unwrap_or(&upper);
    for (unit, power) in [('K', 1), ('M', 2), ('G', 3), ('T', 4)] {
        if let Some(number) = size.strip_suffix(unit) {
            let number: f64 = number.trim().parse().ok()?;
            return Some(number * 1024_f64.powi(power));
        }
    }
    None
}

impl fmt::Display for MemoryLimit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let power = self.bytes.max(1).ilog(1024);
        let Some(unit) = UNITS.get(power as usize) else {
            return f.write_str("more than 1000 TiB");
        };
        let tenths = (self.bytes as f64 / 1024f64.powi(power as i32) * 10.0).ceil();
        write!(f, "{} {unit}", tenths / 10.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_read_and_written() {
        for (text, shown) in [("512M", "512 MiB"), ("1.5gb", "1.5 GiB"), ("4 KiB", "4 KiB")] {
            assert_eq!(text.parse::<MemoryLimit>().unwrap().to_string(), shown);
        }
        for text in ["", "12", "0M", "-1G", "nanG", "1e30T", "é"] {
            assert!(text.parse::<MemoryLimit>().is_err(), "{text}");
        }
    }
}
