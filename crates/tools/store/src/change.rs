//! Small values that tell whether something has changed.

use std::path::Path;
use std::time::SystemTime;

/// When a file was changed, and its size.
pub type Stamp = (SystemTime, u64);

pub fn stamp(file: &Path) -> Option<Stamp> {
    let about = file.metadata().ok()?;
    Some((about.modified().ok()?, about.len()))
}

/// A hash that may be stored, since no release of Rust changes it: FNV-1a of 64 bits, in hexadecimal.
pub fn digest(bytes: impl AsRef<[u8]>) -> String {
    let mix = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    format!("{:016x}", bytes.as_ref().iter().fold(0xcbf2_9ce4_8422_2325, mix))
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_digest_stays_the_same_in_every_release() {
        assert_eq!(super::digest("foobar"), "85944171f73967e8");
    }
}
