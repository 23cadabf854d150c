//! Whole numbers: divisors, remainders, equations, bits and bisection.
//!
//! Most functions take any [`Int`] and work in 128 bits, so no step on the way overflows. A result
//! that does not fit its type panics, with `--release` too.

mod int;
mod linear;
mod modular;

use std::iter;
use std::ops::RangeBounds;

pub use int::Int;
pub(crate) use int::{ends, exact, narrow};
pub use linear::solve_linear;
pub use modular::{chinese_remainder, mod_inverse, mod_mul, mod_pow};

/// The greatest common divisor of all `numbers`. The result is never negative, and is 0 for none.
///
/// ```
/// assert_eq!(util::math::gcd([12, -18, 30]), 6);
/// ```
#[track_caller]
pub fn gcd<T: Int>(numbers: impl IntoIterator<Item = T>) -> T {
    let sizes = numbers.into_iter().map(|number| number.wide().unsigned_abs());
    narrow(sizes.fold(0, euclid))
}

/// The least common multiple of all `numbers`: when cycles of these lengths next start together.
/// The result is never negative, and is 1 for none.
///
/// ```
/// assert_eq!(util::math::lcm([4, 6, 10]), 60);
/// ```
#[track_caller]
pub fn lcm<T: Int>(numbers: impl IntoIterator<Item = T>) -> T {
    let mut multiple = 1_u128;
    for number in numbers {
        let size = number.wide().unsigned_abs();
        // A product that saturates is too large for every `Int`, and stays so unless a 0 follows.
        multiple =
            multiple.max(size).saturating_mul(multiple.min(size) / euclid(multiple, size).max(1));
    }
    narrow(multiple)
}

#[inline]
fn euclid(mut a: u128, mut b: u128) -> u128 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}

/// The positive numbers that divide `number`, in rising order, and none for 0. The search tries
/// each number up to the square root.
///
/// ```
/// assert_eq!(util::math::divisors(12), [1, 2, 3, 4, 6, 12]);
/// ```
#[track_caller]
pub fn divisors<T: Int>(number: T) -> Vec<T> {
    let number = number.wide().unsigned_abs();
    let (mut low, mut high) = (Vec::new(), Vec::<T>::new());
    for divisor in 1..=number.isqrt() {
        if number.is_multiple_of(divisor) {
            low.push(narrow(divisor));
            if divisor * divisor != number {
                high.push(narrow(number / divisor));
            }
        }
    }
    low.extend(high.into_iter().rev());
    low
}

/// The places of the 1 bits of `mask`, lowest first: the members of a set that is kept in a number.
///
/// ```
/// assert!(util::math::bits(0b10110).eq([1, 2, 4]));
/// ```
pub fn bits<T: Int>(mask: T) -> impl Iterator<Item = usize> {
    // Widening repeats the sign of a negative number, so those copies are cut off.
    let mut left = mask.wide() as u128 & u128::MAX >> (128 - 8 * size_of::<T>());
    iter::from_fn(move || {
        let lowest = left.trailing_zeros() as usize;
        left &= left.checked_sub(1)?;
        Some(lowest)
    })
}

/// The lowest number in `range` that passes `test`, found by halving. Every number above one that
/// passes must pass too. The range may be open, as `0..` is: `test` gets no number that is
/// more than twice as far from the start as the answer.
///
/// ```
/// # use util::math::first_where;
/// assert_eq!(first_where(0_u64.., |n| n * n > 1_000_000), Some(1001));
/// assert_eq!(first_where(0..10, |n| n > 50), None);
/// ```
pub fn first_where<T: Int>(
    range: impl RangeBounds<T>,
    mut test: impl FnMut(T) -> bool,
) -> Option<T> {
    let (mut low, last) = ends(&range)?;
    // Stride up in ever longer steps to a number that passes. All numbers below `low` have failed.
    let (mut high, mut stride) = (low, 1_i128);
    while !test(narrow(high)) {
        if high == last {
            return None;
        }
        (low, high) = (high + 1, high.saturating_add(stride).min(last));
        stride = stride.saturating_mul(2);
    }
    while low < high {
        let middle = low + (high - low) / 2;
        if test(narrow(middle)) { high = middle } else { low = middle + 1 }
    }
    Some(narrow(high))
}
