//! AVX-512's eight words and its three-input tables in plain Rust, so that any machine can test
//! what the engines do with them. Every function is `#[inline]`, and so compiled only where it is
//! used.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use crate::{Lanes, MAX_LANES};

#[derive(Clone, Copy)]
pub struct Software([u64; MAX_LANES]);

macro_rules! operator {
    ($Trait:ident, $method:ident) => {
        impl $Trait for Software {
            type Output = Self;
            #[inline]
            fn $method(self, other: Self) -> Self {
                Self(from_fn(|lane| self.0[lane].$method(other.0[lane])))
            }
        }
    };
}

operator!(BitAnd, bitand);
operator!(BitOr, bitor);
operator!(BitXor, bitxor);

impl Not for Software {
    type Output = Self;
    #[inline]
    fn not(self) -> Self {
        self ^ Self::splat(!0)
    }
}

impl Lanes for Software {
    const LEN: usize = MAX_LANES;

    #[inline]
    fn splat(word: u64) -> Self {
        Self([word; _])
    }
    #[inline]
    fn load(words: &[u64]) -> Self {
        Self(*words.first_chunk().expect("a whole vector"))
    }
    #[inline]
    fn store(self, words: &mut [u64]) {
        words[..Self::LEN].copy_from_slice(&self.0);
    }
    #[inline]
    fn shl(self, bits: u32) -> Self {
        Self(from_fn(|lane| self.0[lane].unbounded_shl(bits)))
    }
    #[inline]
    fn shr(self, bits: u32) -> Self {
        Self(from_fn(|lane| self.0[lane].unbounded_shr(bits)))
    }
    #[inline]
    fn rotate_up(self) -> Self {
        Self(from_fn(|lane| self.0[(lane + Self::LEN - 1) % Self::LEN]))
    }
    #[inline]
    fn rotate_down(self) -> Self {
        Self(from_fn(|lane| self.0[(lane + 1) % Self::LEN]))
    }
    #[inline]
    fn is_zero(self) -> bool {
        self.0 == [0; _]
    }
    #[inline]
    fn low_bits_of_u16s(self) -> u32 {
        (0..4 * Self::LEN).map(|i| ((self.0[i / 4] >> (i % 4 * 16) & 1) as u32) << i).sum()
    }
    #[inline]
    fn table<const TABLE: i32>(a: Self, b: Self, c: Self) -> Option<Self> {
        // Each input chooses between two halves of what is left of the table.
        let choose = |bits: u64, if_set: u64, otherwise: u64| (bits & if_set) | (!bits & otherwise);
        let entry = |index: i32| if TABLE >> index & 1 == 1 { !0 } else { 0 };
        Some(Self(from_fn(|lane| {
            let by_c = |index| choose(c.0[lane], entry(index | 1), entry(index));
            let by_b = |index| choose(b.0[lane], by_c(index | 2), by_c(index));
            choose(a.0[lane], by_b(4), by_b(0))
        })))
    }
    #[inline]
    fn enable<R>(work: impl FnOnce() -> R) -> R {
        work()
    }
}
