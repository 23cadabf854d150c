//! AVX2 and AVX-512. This and `arm.rs` are the only `unsafe` code that the engines run.
//!
//! # Safety
//!
//! An intrinsic is sound where the processor has its instructions. The two vector types are
//! private, so other code meets them only as the parameter of a kernel that [`Detected::run`]
//! started, and a `Detected` is made only after its instructions were found. The comments below say
//! "detected" for this argument.

use std::arch::x86_64::*;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use crate::{Kernel, Lanes, run_on};

/// Asks the processor to start loading the cache line in which `value` begins, and does not wait.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    // SAFETY: every x86-64 processor has SSE, and the instruction changes no memory.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast()) }
}

/// Proof that the processor has AVX2, and perhaps AVX-512.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Detected {
    avx512: bool,
}

impl Detected {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        // The instructions that count and shift the bits of one word came with AVX2.
        let avx2 = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("popcnt")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt");
        let avx512 =
            avx2 && is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512bw");
        let found = usize::from(avx2) + usize::from(avx512);
        [Self { avx512: false }, Self { avx512: true }].into_iter().take(found)
    }

    pub(crate) fn name(self) -> &'static str {
        if self.avx512 { "avx512" } else { "avx2" }
    }

    #[inline]
    pub(crate) fn lanes(self) -> usize {
        if self.avx512 { Avx512::LEN } else { Avx2::LEN }
    }

    pub(crate) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        if self.avx512 { run_on::<Avx512, K>(kernel) } else { run_on::<Avx2, K>(kernel) }
    }
}

#[derive(Clone, Copy)]
struct Avx2(__m256i);

#[derive(Clone, Copy)]
struct Avx512(__m512i);

impl BitAnd for Avx2 {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        // SAFETY: AVX2 was detected.
        Self(unsafe { _mm256_and_si256(self.0, other.0) })
    }
}

impl BitOr for Avx2 {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        // SAFETY: AVX2 was detected.
        Self(unsafe { _mm256_or_si256(self.0, other.0) })
    }
}

impl BitXor for Avx2 {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        // SAFETY: AVX2 was detected.
        Self(unsafe { _mm256_xor_si256(self.0, other.0) })
    }
}

impl Not for Avx2 {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::splat(!0)
    }
}

impl Lanes for Avx2 {
    const LEN: usize = 4;

    #[inline(always)]
    fn splat(word: u64) -> Self {
        // SAFETY: AVX2 was detected.
        Self(unsafe { _mm256_set1_epi64x(word as i64) })
    }

    #[inline(always)]
    fn load(words: &[u64]) -> Self {
        let words = &words[..Self::LEN];
        // SAFETY: AVX2 was detected. The slice is as long as a vector, and needs no alignment.
        Self(unsafe { _mm256_loadu_si256(words.as_ptr().cast()) })
    }

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        let words = &mut words[..Self::LEN];
        // SAFETY: AVX2 was detected. The slice is as long as a vector, and needs no alignment.
        unsafe { _mm256_storeu_si256(words.as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        let bits = Self::splat(bits.into());
        // SAFETY: AVX2 was detected.
        Self(unsafe { _mm256_sllv_epi64(self.0, bits.0) })
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        let bits = Self::splat(bits.into());
        // SAFETY: AVX2 was detected.
        Self(unsafe { _mm256_srlv_epi64(self.0, bits.0) })
    }

    #[inline(always)]
    fn rotate_up(self) -> Self {
        // SAFETY: AVX2 was detected.
        Self(unsafe { _mm256_permute4x64_epi64::<0b10_01_00_11>(self.0) })
    }

    #[inline(always)]
    fn rotate_down(self) -> Self {
        // SAFETY: AVX2 was detected.
        Self(unsafe { _mm256_permute4x64_epi64::<0b00_11_10_01>(self.0) })
    }

    #[inline(always)]
    fn nonzero_words(self) -> u32 {
        // SAFETY: AVX2 was detected.
        let zero_words = unsafe {
            let is_zero = _mm256_cmpeq_epi64(self.0, _mm256_setzero_si256());
            _mm256_movemask_pd(_mm256_castsi256_pd(is_zero))
        };
        zero_words as u32 ^ 0b1111
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        // SAFETY: AVX2 was detected.
        unsafe { _mm256_testz_si256(self.0, self.0) == 1 }
    }

    #[inline(always)]
    fn low_bits_of_u16s(self) -> u32 {
        // Each low bit becomes a sign, which survives the packing into bytes.
        // SAFETY: AVX2 was detected.
        unsafe {
            let signs = _mm256_slli_epi16::<15>(self.0);
            let (low, high) = (_mm256_castsi256_si128(signs), _mm256_extracti128_si256::<1>(signs));
            _mm_movemask_epi8(_mm_packs_epi16(low, high)) as u32
        }
    }

    #[inline(always)]
    fn enable<R>(work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,popcnt,bmi1,bmi2,lzcnt")]
        fn enabled<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: these features were detected.
        unsafe { enabled(work) }
    }
}

impl BitAnd for Avx512 {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        // SAFETY: AVX-512 was detected.
        Self(unsafe { _mm512_and_si512(self.0, other.0) })
    }
}

impl BitOr for Avx512 {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        // SAFETY: AVX-512 was detected.
        Self(unsafe { _mm512_or_si512(self.0, other.0) })
    }
}

impl BitXor for Avx512 {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        // SAFETY: AVX-512 was detected.
        Self(unsafe { _mm512_xor_si512(self.0, other.0) })
    }
}

impl Not for Avx512 {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::splat(!0)
    }
}

impl Lanes for Avx512 {
    const LEN: usize = 8;

    #[inline(always)]
    fn splat(word: u64) -> Self {
        // SAFETY: AVX-512 was detected.
        Self(unsafe { _mm512_set1_epi64(word as i64) })
    }

    #[inline(always)]
    fn load(words: &[u64]) -> Self {
        let words = &words[..Self::LEN];
        // SAFETY: AVX-512 was detected. The slice is as long as a vector, and needs no alignment.
        Self(unsafe { _mm512_loadu_si512(words.as_ptr().cast()) })
    }

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        let words = &mut words[..Self::LEN];
        // SAFETY: AVX-512 was detected. The slice is as long as a vector, and needs no alignment.
        unsafe { _mm512_storeu_si512(words.as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        let bits = Self::splat(bits.into());
        // SAFETY: AVX-512 was detected.
        Self(unsafe { _mm512_sllv_epi64(self.0, bits.0) })
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        let bits = Self::splat(bits.into());
        // SAFETY: AVX-512 was detected.
        Self(unsafe { _mm512_srlv_epi64(self.0, bits.0) })
    }

    #[inline(always)]
    fn rotate_up(self) -> Self {
        // SAFETY: AVX-512 was detected.
        Self(unsafe { _mm512_alignr_epi64::<7>(self.0, self.0) })
    }

    #[inline(always)]
    fn rotate_down(self) -> Self {
        // SAFETY: AVX-512 was detected.
        Self(unsafe { _mm512_alignr_epi64::<1>(self.0, self.0) })
    }

    #[inline(always)]
    fn nonzero_words(self) -> u32 {
        // SAFETY: AVX-512 was detected.
        unsafe { _mm512_test_epi64_mask(self.0, self.0).into() }
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        // SAFETY: AVX-512 was detected.
        unsafe { _mm512_test_epi64_mask(self.0, self.0) == 0 }
    }

    #[inline(always)]
    fn low_bits_of_u16s(self) -> u32 {
        // SAFETY: AVX-512 was detected.
        unsafe { _mm512_test_epi16_mask(self.0, _mm512_set1_epi16(1)) }
    }

    #[inline(always)]
    fn table<const TABLE: i32>(a: Self, b: Self, c: Self) -> Option<Self> {
        // SAFETY: AVX-512 was detected.
        Some(Self(unsafe { _mm512_ternarylogic_epi64::<TABLE>(a.0, b.0, c.0) }))
    }

    #[inline(always)]
    fn enable<R>(work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx512bw,popcnt,bmi1,bmi2,lzcnt")]
        fn enabled<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: these features were detected.
        unsafe { enabled(work) }
    }
}
