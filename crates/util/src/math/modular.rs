//! Arithmetic on remainders. Every result is at least 0 and less than the modulus.

use super::{Int, divide, narrow};

/// `a * b` modulo `modulus`, however large the product. Panics unless the modulus is positive.
///
/// ```
/// assert_eq!(util::math::mod_mul(i64::MAX, -2, 1000), 386);
/// ```
#[inline]
#[track_caller]
pub fn mod_mul<T: Int>(a: T, b: T, modulus: T) -> T {
    let modulus = positive(modulus);
    // The product of two numbers of 64 bits fits in 128, so neither needs reducing first.
    if let (Ok(a), Ok(b)) = (u64::try_from(a.wide()), u64::try_from(b.wide())) {
        return narrow(u128::from(a) * u128::from(b) % modulus);
    }
    narrow(multiply(reduce(a.wide(), modulus), reduce(b.wide(), modulus), modulus))
}

/// `base` to the power `exponent`, modulo `modulus`. Panics unless the modulus is positive.
///
/// ```
/// assert_eq!(util::math::mod_pow(2, 1_000_000_000_000, 1001), 562);
/// ```
#[inline]
#[track_caller]
pub fn mod_pow<T: Int>(base: T, mut exponent: u64, modulus: T) -> T {
    let modulus = positive(modulus);
    let mut power = reduce(1, modulus);
    let mut square = reduce(base.wide(), modulus);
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
#[inline]
#[track_caller]
pub fn mod_inverse<T: Int>(number: T, modulus: T) -> Option<T> {
    let modulus = positive(modulus);
    let (divisor, factor) = extended_euclid(reduce(number.wide(), modulus), modulus);
    if divisor == 1 { Some(narrow(factor)) } else { None }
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
    let mut lowest = 0_i128;
    let mut period = 1_i128;
    for (remainder, modulus) in conditions {
        let modulus = positive(modulus);
        let missing = reduce(reduce(remainder.wide(), modulus) as i128 - lowest, modulus);
        // `factor` periods move the remainder by `divisor`, and nothing moves it by less.
        let (divisor, factor) = extended_euclid(reduce(period, modulus), modulus);
        let (moves, left_over) = divide(missing, divisor);
        if left_over != 0 {
            return None;
        }
        let (choices, _) = divide(modulus, divisor);
        let longer = period.checked_mul(choices as i128);
        let longer = longer.expect("the lcm of the moduli does not fit in i128");
        lowest += period * multiply(moves, reduce(factor as i128, choices), choices) as i128;
        period = longer;
    }
    Some(narrow(lowest))
}

/// The modulus, which is then below 2¹²⁷ like every remainder.
#[inline]
#[track_caller]
fn positive<T: Int>(modulus: T) -> u128 {
    assert!(modulus.wide() > 0, "expected a positive modulus, found {modulus:?}");
    modulus.wide() as u128
}

/// The remainder of `number`. Most numbers are remainders already, and need no division.
#[inline(always)]
fn reduce(number: i128, modulus: u128) -> u128 {
    let mut size = number.unsigned_abs();
    if size >= modulus {
        (_, size) = divide(size, modulus);
    }
    if number < 0 && size > 0 { modulus - size } else { size }
}

/// The product of two remainders.
#[inline(always)]
fn multiply(a: u128, b: u128, modulus: u128) -> u128 {
    if modulus <= u64::MAX.into() {
        let product = u128::from(a as u64) * u128::from(b as u64);
        return divide(product, modulus).1;
    }
    multiply_long(a, b, modulus)
}

/// Long multiplication in base 2. The sum of two remainders always fits in `u128`.
#[inline]
fn multiply_long(a: u128, b: u128, modulus: u128) -> u128 {
    if let Some(product) = a.checked_mul(b) {
        return product % modulus;
    }
    let add = |a: u128, b: u128| (a + b).checked_sub(modulus).unwrap_or(a + b);
    let mut product = 0;
    for bit in (0..u128::BITS - b.leading_zeros()).rev() {
        product = add(product, product);
        product = add(product, a * (b >> bit & 1));
    }
    product
}

/// The greatest common divisor of a remainder and its modulus, and a factor that turns the
/// remainder into that divisor.
#[inline]
fn extended_euclid(remainder: u128, modulus: u128) -> (u128, u128) {
    // Each of the `rests` is `remainder` times the factor at the same index, modulo `modulus`.
    let mut rests = [modulus, remainder];
    let mut factors = [0_i128, 1];
    while rests[1] != 0 {
        let (quotient, rest) = divide(rests[0], rests[1]);
        rests = [rests[1], rest];
        factors = [factors[1], factors[0] - quotient as i128 * factors[1]];
    }
    (rests[0], reduce(factors[0], modulus))
}
