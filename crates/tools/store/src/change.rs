//! Small values that tell whether something has changed.

use std::path::Path;
use std::time::SystemTime;

/// When a file was changed, and its size.
pub type Stamp = (SystemTime, u64);

/// The stamp of a file, or `None` if the file is missing or the system cannot tell.
pub fn stamp(file: &Path) -> Option<Stamp> {
    let metadata = file.metadata().ok()?;
    let modified = metadata.modified().ok()?;
    Some((modified, metadata.len()))
}

/// A hash that may be stored, since no release of Rust changes it: FNV-1a of 64 bits, in hexadecimal.
pub fn digest(bytes: impl AsRef<[u8]>) -> String {
    const OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
    const PRIME: u64 = 0x0100_0000_01b3;
    let mut hash = OFFSET_BASIS;
    for &byte in bytes.as_ref() {
        hash ^= u64::from(byte);
        hash = hash.wrapping_mul(PRIME);
    }
    format!("{hash:016x}")
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_digest_stays_the_same_in_every_release() {
        assert_eq!(super::digest("foobar"), "85944171f73967e8");
    }
}
