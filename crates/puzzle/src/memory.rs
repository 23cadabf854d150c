//! The memory limit, which turns a job that is too large into a message instead of a killed process.

use std::fmt;
use std::hint::black_box;
use std::str::FromStr;

use crate::Result;
use crate::error::OverLimit;

/// How much memory a job may take: `--max-memory`, 512 MiB by default.
///
/// ```
/// let limit: puzzle::MemoryLimit = "2M".parse().unwrap();
/// assert!(limit.admit(1 << 20, "the table").is_ok());
/// assert!(limit.admit(1 << 30, "the table").is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MemoryLimit(u64);

const UNITS: [&str; 5] = ["B", "KiB", "MiB", "GiB", "TiB"];

impl MemoryLimit {
    /// A limit of so many bytes.
    pub const fn from_bytes(bytes: u64) -> Self {
        Self(bytes)
    }

    /// The limit in bytes.
    pub const fn bytes(self) -> u64 {
        self.0
    }

    /// Asks, before allocating, whether `what` may take `bytes` in all. Pass a saturated product
    /// where a size may overflow.
    pub fn admit(self, bytes: u64, what: impl fmt::Display) -> Result<()> {
        if bytes <= self.0 && system_grants(bytes) {
            return Ok(());
        }
        let need = Self(bytes);
        let message = if bytes > self.0 {
            format!(
                "{what} needs {need}, over the memory limit of {self}; raise it with --max-memory"
            )
        } else {
            format!("{what} needs {need}, which the system refuses")
        };
        Err(OverLimit(message).into())
    }
}

/// Whether the system has that much address space to give, as under `ulimit -v`.
fn system_grants(bytes: u64) -> bool {
    const ALWAYS: u64 = 32 << 20;
    let reserve = |bytes| black_box(&mut Vec::<u8>::new()).try_reserve_exact(bytes).is_ok();
    bytes <= ALWAYS || usize::try_from(bytes).is_ok_and(reserve)
}

impl Default for MemoryLimit {
    fn default() -> Self {
        Self(512 << 20)
    }
}

impl FromStr for MemoryLimit {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let upper = text.to_ascii_uppercase();
        let size = upper.strip_suffix("IB").or(upper.strip_suffix('B')).unwrap_or(&upper);
        let bytes = ['K', 'M', 'G', 'T'].into_iter().zip(1..).find_map(|(unit, power)| {
            Some(size.strip_suffix(unit)?.trim().parse::<f64>().ok()? * 1024f64.powi(power))
        });
        match bytes {
            Some(bytes) if (1.0..1e18).contains(&bytes) => Ok(Self(bytes as u64)),
            _ => Err("expected a size with K, M, G or T, such as 800M or 4G".to_owned()),
        }
    }
}

impl fmt::Display for MemoryLimit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let power = self.0.max(1).ilog(1024);
        let Some(unit) = UNITS.get(power as usize) else {
            return f.write_str("more than 1000 TiB");
        };
        let tenths = (self.0 as f64 / 1024f64.powi(power as i32) * 10.0).ceil();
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
