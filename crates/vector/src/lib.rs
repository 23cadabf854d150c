//! Vectors of 64-bit words, with the instructions chosen at run time.
//!
//! An algorithm is written once, as a [`Kernel`] over any [`Lanes`], and [`run!`] runs it at a
//! [`Level`]. All that a kernel calls must be `#[inline(always)]`, or it is compiled without that
//! level's instructions.
//!
//! The engines need a dozen operations. A general SIMD crate (`fearless_simd` 1.3 was tried) takes
//! a third or more of the whole cold-build budget to compile, so these are written out here. This
//! crate is no part of the public interface.

#[cfg_attr(target_arch = "x86_64", path = "x86.rs")]
#[cfg_attr(
    all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"),
    path = "arm.rs"
)]
#[allow(unsafe_code)]
#[warn(clippy::undocumented_unsafe_blocks)]
mod native;
mod portable;
mod software;

use std::env;
use std::ops::{BitAnd, BitOr, BitXor, Not};
use std::sync::LazyLock;

pub use native::prefetch;
#[doc(hidden)]
pub use software::Software;

/// The fewest words in a vector, at any level, and the most.
pub const MIN_LANES: usize = 2;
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

    /// A bit for each word that is not 0, the first in the lowest bit.
    #[inline(always)]
    fn nonzero_words(self) -> u32 {
        let mut words = [0; MAX_LANES];
        self.store(&mut words);
        (0..Self::LEN).fold(0, |bits, lane| bits | u32::from(words[lane] != 0) << lane)
    }

    /// The number of bits that are set.
    #[inline(always)]
    fn count_ones(self) -> u32 {
        let mut words = [0; MAX_LANES];
        self.store(&mut words);
        words.iter().map(|word| word.count_ones()).sum()
    }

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

    /// `self ^ (a & b)`. The operation is quickest where many calls have the same `b`.
    #[inline(always)]
    fn xor_and(self, a: Self, b: Self) -> Self {
        self ^ (a & b)
    }

    /// Runs `work` with this vector's instructions, for a function that cannot be inlined.
    fn enable<R>(work: impl FnOnce() -> R) -> R;
}

/// An algorithm that runs on any vector.
pub trait Kernel {
    type Output;
    fn run<V: Lanes>(self) -> Self::Output;
}

/// Runs a [`Kernel`] at a [`Level`]: `run!(level, kernel)`.
///
/// `run!` is a macro so that `cfg(test)` is that of the calling crate. Only a crate's unit tests
/// then compile its kernels for [`Level::Software`].
#[macro_export]
macro_rules! run {
    ($level:expr, $kernel:expr) => {
        match ($level, $kernel) {
            #[cfg(test)]
            ($crate::Level::Software, kernel) => $crate::Kernel::run::<$crate::Software>(kernel),
            (level, kernel) => $crate::Level::run_detected(level, kernel),
        }
    };
}

/// A set of vector instructions that this machine can run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// Plain Rust on two words.
    Portable,
    /// An imitation of the widest vector, for unit tests alone.
    Software,
    /// Instructions of this kind of processor.
    Native(native::Detected),
}

impl Level {
    /// Every level that a unit test can run: those of this machine, and [`Level::Software`].
    pub fn all() -> impl Iterator<Item = Self> {
        Self::detected().chain([Self::Software])
    }

    /// The levels of this machine, from the portable one to the best.
    fn detected() -> impl Iterator<Item = Self> {
        [Self::Portable].into_iter().chain(native::Detected::all().map(Self::Native))
    }

    /// The best level of this machine, unless `RUNNER_SIMD` names another one to measure.
    pub fn best() -> Self {
        static BEST: LazyLock<Level> = LazyLock::new(|| {
            let named = |name| Level::detected().find(|level| name == level.name());
            env::var_os("RUNNER_SIMD")
                .and_then(named)
                .or(Level::detected().last())
                .unwrap_or(Level::Portable)
        });
        *BEST
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            Self::Software => "software",
            Self::Native(level) => level.name(),
        }
    }

    /// The number of words in this level's vector.
    #[inline]
    pub fn lanes(self) -> usize {
        match self {
            Self::Portable => portable::Pair::LEN,
            Self::Software => Software::LEN,
            Self::Native(level) => level.lanes(),
        }
    }

    /// What [`run!`] does outside unit tests.
    #[doc(hidden)]
    pub fn run_detected<K: Kernel>(self, kernel: K) -> K::Output {
        match self {
            Self::Portable => run_on::<portable::Pair, K>(kernel),
            Self::Software => unreachable!("the software level is for unit tests"),
            Self::Native(level) => level.run(kernel),
        }
    }
}

#[inline(always)]
fn run_on<V: Lanes, K: Kernel>(kernel: K) -> K::Output {
    V::enable(
        #[inline(always)]
        || kernel.run::<V>(),
    )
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
            let a = &words[..];
            let b = &words[MAX_LANES..];
            let c = &words[2 * MAX_LANES..];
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
            check(x.xor_and(y, z), &|i| a[i] ^ (b[i] & c[i]));
            assert_eq!(x.count_ones(), a[..V::LEN].iter().map(|word| word.count_ones()).sum());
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
                assert_eq!(V::load(&one).shl(63).nonzero_words(), (1 << lane) % (1 << V::LEN));
                assert_eq!((!V::load(&one)).nonzero_words(), (1 << V::LEN) - 1);
            }
        }
    }

    #[test]
    fn every_level_agrees_with_scalars() {
        for level in Level::all() {
            run!(level, AgreesWithScalars);
        }
    }
}
