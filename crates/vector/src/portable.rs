//! The vector that runs anywhere.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use crate::Lanes;

#[derive(Clone, Copy)]
pub struct Pair([u64; 2]);

macro_rules! operator {
    ($Trait:ident, $method:ident) => {
        impl $Trait for Pair {
            type Output = Self;
            #[inline]
            fn $method(self, other: Self) -> Self {
                Self([self.0[0].$method(other.0[0]), self.0[1].$method(other.0[1])])
            }
        }
    };
}

operator!(BitAnd, bitand);
operator!(BitOr, bitor);
operator!(BitXor, bitxor);

impl Not for Pair {
    type Output = Self;
    #[inline]
    fn not(self) -> Self {
        self ^ Self::splat(!0)
    }
}

impl Lanes for Pair {
    const LEN: usize = 2;

    #[inline]
    fn splat(word: u64) -> Self {
        Self([word; 2])
    }
    #[inline]
    fn load(words: &[u64]) -> Self {
        Self([words[0], words[1]])
    }
    #[inline]
    fn store(self, words: &mut [u64]) {
        words[..2].copy_from_slice(&self.0);
    }
    #[inline]
    fn shl(self, bits: u32) -> Self {
        Self([self.0[0].unbounded_shl(bits), self.0[1].unbounded_shl(bits)])
    }
    #[inline]
    fn shr(self, bits: u32) -> Self {
        Self([self.0[0].unbounded_shr(bits), self.0[1].unbounded_shr(bits)])
    }
    #[inline]
    fn rotate_up(self) -> Self {
        Self([self.0[1], self.0[0]])
    }
    #[inline]
    fn rotate_down(self) -> Self {
        self.rotate_up()
    }
    #[inline]
    fn is_zero(self) -> bool {
        self.0 == [0; 2]
    }
    #[inline]
    fn low_bits_of_u16s(self) -> u32 {
        // Bit 16i of word j goes to 16i + 4j, and the product then brings it to 48 + 4j + i.
        let [first, second] = (self & Self::splat(0x0001_0001_0001_0001)).0;
        ((first | second << 4).wrapping_mul(1 << 48 | 1 << 33 | 1 << 18 | 1 << 3) >> 48) as u32
    }
    // Inlined, a whole kernel would be optimised once more in its caller.
    #[inline(never)]
    fn enable<R>(work: impl FnOnce() -> R) -> R {
        work()
    }
}
