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
    /// The type's lowest and highest value.
    const LIMITS: (i128, i128);

    /// The same number as an `i128`.
    fn wide(self) -> i128;
}

macro_rules! ints {
    ($($int:ty)+) => {$(
        impl Int for $int {}
        impl Wide for $int {
            const LIMITS: (i128, i128) = (Self::MIN as i128, Self::MAX as i128);

            #[inline]
            fn wide(self) -> i128 {
                self as i128
            }
        }
    )+};
}

ints!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 usize);

/// A result as the caller's type. Panics if it does not fit.
#[track_caller]
pub(crate) fn narrow<T: Int>(result: impl TryInto<i128>) -> T {
    match result.try_into().ok().and_then(|wide| T::try_from(wide).ok()) {
        Some(result) => result,
        None => panic!("the result does not fit in {}", type_name::<T>()),
    }
}

/// [`narrow`] to `i64`, for a `const fn`.
#[inline]
#[track_caller]
pub(crate) const fn exact(result: i128) -> i64 {
    assert!(result as i64 as i128 == result, "the result does not fit in i64");
    result as i64
}

/// The first and the last number of `range`, unless it is empty.
pub(crate) fn ends<T: Int>(range: &impl RangeBounds<T>) -> Option<(i128, i128)> {
    let first = match range.start_bound() {
        Bound::Included(start) => start.wide(),
        Bound::Excluded(start) => start.wide().checked_add(1)?,
        Bound::Unbounded => T::LIMITS.0,
    };
    let last = match range.end_bound() {
        Bound::Included(end) => end.wide(),
        Bound::Excluded(end) => end.wide().checked_sub(1)?,
        Bound::Unbounded => T::LIMITS.1,
    };
    (first <= last).then_some((first, last))
}
