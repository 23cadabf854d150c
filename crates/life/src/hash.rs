//! The step of which the hashes of boards and of squares are made.

/// Mixes two words, so that each bit of both moves about half the bits of the result.
#[inline]
pub fn mix(a: u64, b: u64) -> u64 {
    // Digits of π, which keep a word of 0 from wiping out the other.
    let product = u128::from(a ^ 0x243F_6A88_85A3_08D3) * u128::from(b ^ 0x1319_8A2E_0370_7345);
    product as u64 ^ (product >> 64) as u64
}
