//! Vectors of 64-bit words, with the instructions chosen at run time.
//!
//! An algorithm is written once, as a [`Kernel`] over any [`Lanes`], and a [`Level`] runs it. All
//! that a kernel calls must be `#[inline(always)]`, or it is compiled without that level's
//! instructions.
//!
//! The engines need a dozen operations. A general SIMD crate (`fearless_simd` 1.3 was tried) takes
//! a third or more of the whole cold-build budget to compile, so these are written out here. This
//! crate is no part of the public interface.

mod portable;
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
#[warn(clippy::undocumented_unsafe_blocks)]
mod x86;

use std::env;
use std::ops::{BitAnd, BitOr, BitXor, Not};
use std::sync::LazyLock;

/// The most words in a vector, at any level.
pub const MAX_LANES: usize = 8;

/// A vector of 64-bit words.
pub trait Lanes:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
    /// The number of words.
    const LEN: usize;

    fn splat(word: u64) -> Self;

    /// The first [`LEN`](Self::LEN) of `words`.
    fn load(words: &[u64]) -> Self;

    /// Overwrites the first [`LEN`](Self::LEN) of `words`.
    fn store(self, words: &mut [u64]);

    /// Shifts each word left. By 64 or more it gives 0.
    fn shl(self, bits: u32) -> Self;

    /// Shifts each word right. By 64 or more it gives 0.
    fn shr(self, bits: u32) -> Self;

    /// Moves each word to the next lane, and the last to the first.
    fn rotate_up(self) -> Self;

    /// Moves each word to the lane before, and the first to the last.
    fn rotate_down(self) -> Self;

    fn is_zero(self) -> bool;

    /// Takes each word as four `u16`, and gathers their lowest bits, the first in the lowest bit.
    fn low_bits_of_u16s(self) -> u32;

    /// Any function of three bits, where that is one instruction. Bit `4a + 2b + c` of `TABLE` is
    /// its value.
    #[inline(always)]
    fn table<const TABLE: i32>(_a: Self, _b: Self, _c: Self) -> Option<Self> {
        None
    }

    /// Adds three bits in every position, and gives the ones and the twos of the sums.
    #[inline(always)]
    fn add3(a: Self, b: Self, c: Self) -> (Self, Self) {
        // The twos come from the ones, since the instruction overwrites an input.
        if let Some(ones) = Self::table::<0b1001_0110>(a, b, c)
            && let Some(twos) = Self::table::<0b1101_0100>(b, c, ones)
        {
            return (ones, twos);
        }
        let odd = a ^ b;
        (odd ^ c, (a & b) | (odd & c))
    }

    /// Runs `work` with this vector's instructions, for a function that cannot be inlined.
    fn enable<R>(work: impl FnOnce() -> R) -> R;
}

/// An algorithm that runs on any vector.
pub trait Kernel {
    type Output;
    fn run<V: Lanes>(self) -> Self::Output;
}

/// A set of vector instructions that this machine has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// Plain Rust on two words, which compiles to SSE2 or NEON where there is such a thing.
    Portable,
    #[cfg(target_arch = "x86_64")]
    X86(x86::Detected),
}

impl Level {
    /// Every level of this machine, from the portable one to the best.
    pub fn all() -> impl Iterator<Item = Self> {
        let all = [Self::Portable].into_iter();
        #[cfg(target_arch = "x86_64")]
        let all = all.chain(x86::Detected::all().map(Self::X86));
        all
    }

    /// The best level, unless `RUNNER_SIMD` names another one to measure.
    pub fn best() -> Self {
        static BEST: LazyLock<Level> = LazyLock::new(|| {
            let named = |name| Level::all().find(|level| name == level.name());
            env::var_os("RUNNER_SIMD")
                .and_then(named)
                .or(Level::all().last())
                .unwrap_or(Level::Portable)
        });
        *BEST
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Self::X86(level) => level.name(),
        }
    }

    /// The number of words in this level's vector.
    pub fn lanes(self) -> usize {
        struct Len;
        impl Kernel for Len {
            type Output = usize;
            fn run<V: Lanes>(self) -> usize {
                V::LEN
            }
        }
        self.run(Len)
    }

    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self {
            Self::Portable => kernel.run::<portable::Pair>(),
            #[cfg(target_arch = "x86_64")]
            Self::X86(level) => level.run(kernel),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct AgreesWithScalars;

    impl Kernel for AgreesWithScalars {
        type Output = ();

        fn run<V: Lanes>(self) {
            let word =
                |i: usize| (i as u64 + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(i as u32);
            let words: [u64; 3 * MAX_LANES] = std::array::from_fn(word);
            let (a, b, c) = (&words[..], &words[MAX_LANES..], &words[2 * MAX_LANES..]);
            let check = |vector: V, expected: &dyn Fn(usize) -> u64| {
                let mut stored = [0; MAX_LANES + 1];
                vector.store(&mut stored);
                assert_eq!(
                    stored,
                    std::array::from_fn(|i| if i < V::LEN { expected(i) } else { 0 })
                );
            };
            let [x, y, z] = [a, b, c].map(V::load);
            check((x & y) | (!z ^ V::splat(5)), &|i| (a[i] & b[i]) | (!c[i] ^ 5));
            check(V::add3(x, y, z).0, &|i| a[i] ^ b[i] ^ c[i]);
            check(V::add3(x, y, z).1, &|i| (a[i] & b[i]) | (a[i] & c[i]) | (b[i] & c[i]));
            check(x.rotate_up(), &|i| a[(i + V::LEN - 1) % V::LEN]);
            check(x.rotate_down(), &|i| a[(i + 1) % V::LEN]);
            for bits in 0..=64 {
                let odd = |i: usize| (a[i / 4].unbounded_shr(bits) >> (i % 4 * 16) & 1) as u32;
                assert_eq!(
                    x.shr(bits).low_bits_of_u16s(),
                    (0..4 * V::LEN).map(|i| odd(i) << i).sum()
                );
                check(x.shl(bits), &|i| a[i].unbounded_shl(bits));
                check(x.shr(bits), &|i| a[i].unbounded_shr(bits));
            }
            for lane in 0..=V::LEN {
                let one: [u64; MAX_LANES] = std::array::from_fn(|i| u64::from(i == lane));
                assert_eq!(V::load(&one).is_zero(), lane == V::LEN);
            }
        }
    }

    #[test]
    fn every_level_agrees_with_scalars() {
        Level::all().for_each(|level| level.run(AgreesWithScalars));
    }
}
