//! Whole numbers: divisors, remainders, equations, bits and bisection.
//!
//! Most functions take any [`Int`] and work in 128 bits, so no step on the way overflows. A result
//! that does not fit its type panics, with `--release` too.

mod checked;
mod int;
mod linear;
mod modular;

use std::hint::select_unpredictable;
use std::iter;
use std::ops::RangeBounds;

pub(crate) use checked::{difference, exact, gap, product, sum};
pub use int::Int;
use int::divide;
pub(crate) use int::{ends, narrow};
pub use linear::solve_linear;
pub use modular::{chinese_remainder, mod_inverse, mod_mul, mod_pow};

/// The greatest common divisor of all `numbers`. The result is never negative, and is 0 for none.
///
/// ```
/// assert_eq!(util::math::gcd([12, -18, 30]), 6);
/// ```
#[track_caller]
pub fn gcd<T: Int>(numbers: impl IntoIterator<Item = T>) -> T {
    let mut divisor = 0;
    for number in numbers {
        divisor = euclid(number.wide().unsigned_abs(), divisor);
    }
    narrow(divisor)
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
        let larger = multiple.max(size);
        let smaller = multiple.min(size);
        if smaller <= 1 {
            multiple = larger * smaller;
        } else {
            let (factor, _) = divide(smaller, euclid(larger, smaller));
            multiple = larger.saturating_mul(factor);
        }
    }
    narrow(multiple)
}

/// The greatest common divisor. The steps are taken in 64 bits as soon as the numbers allow it.
#[inline]
fn euclid(mut a: u128, mut b: u128) -> u128 {
    while b != 0 {
        (a, b) = (b, divide(a, b).1);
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
    // The root of a number of 128 bits has 64.
    let root = number.isqrt() as u64;
    let mut divisors: Vec<T> = Vec::new();
    for divisor in 1..root + 1 {
        let (_, remainder) = divide(number, divisor.into());
        if remainder == 0 {
            divisors.push(narrow(divisor));
        }
    }
    // Each divisor below the root has a partner above it.
    for index in (0..divisors.len()).rev() {
        let divisor = divisors[index].wide().unsigned_abs();
        let (partner, _) = divide(number, divisor);
        if partner != divisor {
            divisors.push(narrow(partner));
        }
    }
    divisors
}

/// The places of the 1 bits of `mask`, lowest first: the members of a set that is kept in a number.
///
/// ```
/// assert!(util::math::bits(0b10110).eq([1, 2, 4]));
/// ```
pub fn bits<T: Int>(mask: T) -> impl Iterator<Item = usize> {
    let mut left = mask;
    iter::from_fn(move || {
        let lowest;
        (lowest, left) = left.split_lowest_bit()?;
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
    let (first, last) = ends(&range)?;
    // Stride up in ever longer steps to a number that passes.
    let mut failed = first;
    let mut passed = first;
    let mut stride = T::FIRST_STRIDE;
    while !test(passed) {
        if passed == last {
            return None;
        }
        failed = passed;
        passed = passed.capped_sum(stride).min(last);
        stride = stride.capped_sum(stride);
    }
    // Halve the gap between the two until no number is left in it.
    loop {
        let middle = failed.halfway_to(passed);
        if middle == failed {
            return Some(passed);
        }
        // A processor cannot predict the test, so both ends are chosen without a branch.
        let passes = test(middle);
        passed = select_unpredictable(passes, middle, passed);
        failed = select_unpredictable(passes, failed, middle);
    }
}
