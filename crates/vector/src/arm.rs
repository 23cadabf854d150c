//! NEON, with and without the SHA-3 extension.
//!
//! NEON itself has one instruction with three inputs, a bitwise select. The extension adds a
//! three-way exclusive or, whose uses the compiler finds, and `a ^ (b & !c)`.
//!
//! # Safety
//!
//! An intrinsic is sound where the processor has its instructions. This module is compiled only for
//! targets that always have NEON. The vector type is private, so other code meets `Neon<true>` only
//! as the parameter of a kernel that [`Detected::run`] started after the extension was found.

use std::arch::aarch64::*;
use std::arch::{asm, is_aarch64_feature_detected};
use std::ops::{BitAnd, BitOr, BitXor, Not};

use crate::{Kernel, Lanes, run_on};

/// Asks the processor to start loading the cache line in which `value` begins, and does not wait.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    let address = std::ptr::from_ref(value);
    // SAFETY: every AArch64 processor has the instruction, and it changes no memory or register.
    unsafe {
        asm!("prfm pldl1keep, [{}]", in(reg) address, options(readonly, nostack, preserves_flags));
    }
}

/// NEON, and perhaps proof that the processor has the SHA-3 extension.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Detected {
    sha3: bool,
}

impl Detected {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let sha3 = is_aarch64_feature_detected!("sha3");
        let found = 1 + usize::from(sha3);
        [Self { sha3: false }, Self { sha3: true }].into_iter().take(found)
    }

    pub(crate) fn name(self) -> &'static str {
        if self.sha3 { "neon-sha3" } else { "neon" }
    }

    #[inline]
    pub(crate) fn lanes(self) -> usize {
        Neon::<false>::LEN
    }

    pub(crate) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        if self.sha3 { run_on::<Neon<true>, K>(kernel) } else { run_on::<Neon<false>, K>(kernel) }
    }
}

#[derive(Clone, Copy)]
struct Neon<const SHA3: bool>(uint64x2_t);

macro_rules! operator {
    ($Trait:ident, $method:ident, $intrinsic:ident) => {
        impl<const SHA3: bool> $Trait for Neon<SHA3> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                // SAFETY: the target has NEON.
                Self(unsafe { $intrinsic(self.0, other.0) })
            }
        }
    };
}

operator!(BitAnd, bitand, vandq_u64);
operator!(BitOr, bitor, vorrq_u64);
operator!(BitXor, bitxor, veorq_u64);

impl<const SHA3: bool> Not for Neon<SHA3> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::splat(!0)
    }
}

impl<const SHA3: bool> Lanes for Neon<SHA3> {
    const LEN: usize = 2;

    #[inline(always)]
    fn splat(word: u64) -> Self {
        // SAFETY: the target has NEON.
        Self(unsafe { vdupq_n_u64(word) })
    }

    #[inline(always)]
    fn load(words: &[u64]) -> Self {
        let words = &words[..Self::LEN];
        // SAFETY: the target has NEON. The slice is as long as a vector, and needs no alignment.
        Self(unsafe { vld1q_u64(words.as_ptr()) })
    }

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        let words = &mut words[..Self::LEN];
        // SAFETY: the target has NEON. The slice is as long as a vector, and needs no alignment.
        unsafe { vst1q_u64(words.as_mut_ptr(), self.0) }
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        // SAFETY: the target has NEON.
        Self(unsafe { vshlq_u64(self.0, vdupq_n_s64(bits.min(64).into())) })
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        // The instruction shifts to the right by a negative count.
        // SAFETY: the target has NEON.
        Self(unsafe { vshlq_u64(self.0, vdupq_n_s64(-i64::from(bits.min(64)))) })
    }

    #[inline(always)]
    fn rotate_up(self) -> Self {
        // SAFETY: the target has NEON.
        Self(unsafe { vextq_u64::<1>(self.0, self.0) })
    }

    #[inline(always)]
    fn rotate_down(self) -> Self {
        self.rotate_up()
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        // SAFETY: the target has NEON.
        unsafe { vmaxvq_u32(vreinterpretq_u32_u64(self.0)) == 0 }
    }

    #[inline(always)]
    fn low_bits_of_u16s(self) -> u32 {
        // Each low bit is multiplied by the value of its place, and the eight are added up.
        let low = self & Self::splat(0x0001_0001_0001_0001);
        let places = Self::load(&[0x0008_0004_0002_0001, 0x0080_0040_0020_0010]);
        // SAFETY: the target has NEON.
        unsafe {
            let low = vreinterpretq_u16_u64(low.0);
            let places = vreinterpretq_u16_u64(places.0);
            vaddvq_u16(vmulq_u16(low, places)).into()
        }
    }

    #[inline(always)]
    fn add3(a: Self, b: Self, c: Self) -> (Self, Self) {
        // The carry is `a`, except where `a` and `b` differ: there it is `c`. The compiler would
        // take the intrinsic for this select apart into three instructions.
        let odd = a ^ b;
        let mut carry = a.0;
        // SAFETY: the target has NEON, and the instruction touches only these registers.
        unsafe {
            asm!(
                "bit {:v}.16b, {:v}.16b, {:v}.16b",
                inout(vreg) carry,
                in(vreg) c.0,
                in(vreg) odd.0,
                options(pure, nomem, nostack, preserves_flags),
            );
        }
        (odd ^ c, Self(carry))
    }

    #[inline(always)]
    fn xor_and(self, a: Self, b: Self) -> Self {
        // SAFETY: `SHA3` is true only where the extension was detected.
        if SHA3 { Self(unsafe { vbcaxq_u64(self.0, a.0, (!b).0) }) } else { self ^ (a & b) }
    }

    #[inline(always)]
    fn enable<R>(work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "sha3")]
        fn enabled<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `SHA3` is true only where the extension was detected.
        if SHA3 { unsafe { enabled(work) } } else { work() }
    }
}
