//! Lets one function serve every integer type, by doing its work in `i128`.

use std::any::type_name;
use std::fmt::Debug;
use std::ops::{Bound, RangeBounds};

/// A built-in integer type, other than `u128`. No other type can be added.
///
/// ```
/// # use util::math::{Int, gcd};
/// fn same_gcd<T: Int>(a: [T; 2], b: [T; 2]) -> bool {
///     gcd(a) == gcd(b)
/// }
/// assert!(same_gcd([4_u8, 6], [10, 2]));
/// ```
pub trait Int: Copy + Ord + Debug + Wide {}

/// The working part of [`Int`], which other crates cannot name.
pub trait Wide: TryFrom<i128> {
    const LOWEST: Self;
    const HIGHEST: Self;
    const FIRST_STRIDE: Self;

    /// The same number as an `i128`.
    fn wide(self) -> i128;

    /// The number before this one, if the type has it.
    fn before(self) -> Option<Self>;

    /// The number after this one, if the type has it.
    fn after(self) -> Option<Self>;

    /// The sum of the two numbers, or the nearest number that the type has.
    fn capped_sum(self, other: Self) -> Self;

    /// The mean of the two numbers, rounded down.
    fn halfway_to(self, other: Self) -> Self;

    /// The place of the lowest 1 bit, and the number without that bit.
    fn split_lowest_bit(self) -> Option<(usize, Self)>;
}

macro_rules! ints {
    ($($int:ty)+) => {$(
        impl Int for $int {}
        impl Wide for $int {
            const LOWEST: Self = Self::MIN;
            const HIGHEST: Self = Self::MAX;
            const FIRST_STRIDE: Self = 1;

            #[inline]
            fn wide(self) -> i128 {
                self as i128
            }

            #[inline]
            fn before(self) -> Option<Self> {
                self.checked_sub(1)
            }

            #[inline]
            fn after(self) -> Option<Self> {
                self.checked_add(1)
            }

            #[inline]
            fn capped_sum(self, other: Self) -> Self {
                self.saturating_add(other)
            }

            #[inline]
            fn halfway_to(self, other: Self) -> Self {
                // A bit that both numbers have counts in full, and a bit that one has counts half.
                (self & other) + ((self ^ other) >> 1)
            }

            #[inline]
            fn split_lowest_bit(self) -> Option<(usize, Self)> {
                if self == 0 {
                    return None;
                }
                Some((self.trailing_zeros() as usize, self & self.wrapping_sub(1)))
            }
        }
    )+};
}

ints!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 usize);

/// A result as the caller's type. Panics if it does not fit.
#[inline]
#[track_caller]
pub(crate) fn narrow<T: Int>(result: impl TryInto<i128>) -> T {
    match result.try_into().ok().and_then(|wide| T::try_from(wide).ok()) {
        Some(result) => result,
        None => panic!("the result does not fit in {}", type_name::<T>()),
    }
}

/// The quotient and the remainder. To divide in 64 bits is several times as quick as in 128.
#[inline(always)]
pub(super) fn divide(a: u128, b: u128) -> (u128, u128) {
    match (u64::try_from(a), u64::try_from(b)) {
        (Ok(a), Ok(b)) => ((a / b).into(), (a % b).into()),
        _ => (a / b, a % b),
    }
}

/// The first and the last number of `range`, unless it is empty.
#[inline]
pub(crate) fn ends<T: Int>(range: &impl RangeBounds<T>) -> Option<(T, T)> {
    let first = match range.start_bound() {
        Bound::Included(&start) => start,
        Bound::Excluded(start) => start.after()?,
        Bound::Unbounded => T::LOWEST,
    };
    let last = match range.end_bound() {
        Bound::Included(&end) => end,
        Bound::Excluded(end) => end.before()?,
        Bound::Unbounded => T::HIGHEST,
    };
    if first <= last { Some((first, last)) } else { None }
}
