//! Arithmetic on remainders. Every result is at least 0 and less than the modulus.

use super::{Int, narrow};

/// `a * b` modulo `modulus`, however large the product. Panics unless the modulus is positive.
///
/// ```
/// assert_eq!(util::math::mod_mul(i64::MAX, -2, 1000), 386);
/// ```
#[track_caller]
pub fn mod_mul<T: Int>(a: T, b: T, modulus: T) -> T {
    narrow(multiply(a.wide(), b.wide(), positive(modulus)))
}

/// `base` to the power `exponent`, modulo `modulus`. Panics unless the modulus is positive.
///
/// ```
/// assert_eq!(util::math::mod_pow(2, 1_000_000_000_000, 1001), 562);
/// ```
#[track_caller]
pub fn mod_pow<T: Int>(base: T, mut exponent: u64, modulus: T) -> T {
    let modulus = positive(modulus);
    let (mut power, mut square) = (1 % modulus, base.wide());
    // Each bit of the exponent stands for the base squared once more.
    while exponent > 0 {
        if exponent & 1 == 1 {
            power = multiply(power, square, modulus);
        }
        square = multiply(square, square, modulus);
        exponent >>= 1;
    }
    narrow(power)
}

/// What `number` must be multiplied by to leave 1 modulo `modulus`. There is none if the two have a
/// common factor. Panics unless the modulus is positive.
///
/// ```
/// # use util::math::mod_inverse;
/// assert_eq!((mod_inverse(3, 10), mod_inverse(4, 10)), (Some(7), None));
/// ```
#[track_caller]
pub fn mod_inverse<T: Int>(number: T, modulus: T) -> Option<T> {
    let (divisor, factor) = extended_euclid(number.wide(), positive(modulus));
    (divisor == 1).then(|| narrow(factor))
}

/// The lowest number, from 0 up, that leaves each `(remainder, modulus)`, or `None` if the
/// conditions contradict each other. The solutions repeat with every [`lcm`](super::lcm) of the
/// moduli.
///
/// The moduli may have common factors, and a remainder may be negative. Panics unless each modulus
/// is positive and their `lcm` fits in `i128`.
///
/// ```
/// # use util::math::chinese_remainder;
/// assert_eq!(chinese_remainder([(2, 3), (3, 5), (-5, 7)]), Some(23));
/// assert_eq!(chinese_remainder([(1, 4), (2, 6)]), None);
/// ```
#[track_caller]
pub fn chinese_remainder<T: Int>(conditions: impl IntoIterator<Item = (T, T)>) -> Option<T> {
    // The numbers that meet the conditions so far are `lowest` plus any multiple of `period`.
    let (mut lowest, mut period) = (0_i128, 1_i128);
    for (remainder, modulus) in conditions {
        let modulus = positive(modulus);
        let missing = remainder.wide().rem_euclid(modulus) - lowest % modulus;
        // `factor` periods move the remainder by `divisor`, and nothing moves it by less.
        let (divisor, factor) = extended_euclid(period, modulus);
        if missing % divisor != 0 {
            return None;
        }
        let choices = modulus / divisor;
        let longer =
            period.checked_mul(choices).expect("the lcm of the moduli does not fit in i128");
        lowest += period * multiply(missing / divisor, factor, choices);
        period = longer;
    }
    Some(narrow(lowest))
}

#[track_caller]
fn positive<T: Int>(modulus: T) -> i128 {
    assert!(modulus.wide() > 0, "expected a positive modulus, found {modulus:?}");
    modulus.wide()
}

#[inline]
fn multiply(a: i128, b: i128, modulus: i128) -> i128 {
    if let Some(product) = a.checked_mul(b) {
        return product.rem_euclid(modulus);
    }
    // Long multiplication in base 2. The sum of two remainders always fits in u128.
    let [a, b] = [a.rem_euclid(modulus) as u128, b.rem_euclid(modulus) as u128];
    let mut product = 0;
    for bit in (0..u128::BITS - b.leading_zeros()).rev() {
        product = product * 2 % modulus as u128;
        product = (product + a * (b >> bit & 1)) % modulus as u128;
    }
    product as i128
}

/// The greatest common divisor of the two, and a factor that turns `number` into it modulo
/// `modulus`.
#[inline]
fn extended_euclid(number: i128, modulus: i128) -> (i128, i128) {
    // In both pairs, the first number is `number` times the second, modulo `modulus`.
    let (mut old, mut new) = ((modulus, 0), (number.rem_euclid(modulus), 1));
    while new.0 != 0 {
        let quotient = old.0 / new.0;
        (old, new) = (new, (old.0 - quotient * new.0, old.1 - quotient * new.1));
    }
    (old.0, i128::rem_euclid(old.1, modulus))
}
