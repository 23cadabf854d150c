//! Arithmetic against trying every number.

use itertools::Itertools;
use util::math::*;

use crate::common::cases;

#[test]
fn divisors_and_multiples() {
    cases(|rng| {
        let numbers = (0..rng.usize(..4)).map(|_| rng.i32(-20..21)).collect_vec();
        let divides = |a: i32, b: i32| if a == 0 { b == 0 } else { b % a == 0 };
        let is_divisor = |&d: &i32| numbers.iter().all(|&n| divides(d, n));
        let is_multiple = |&m: &i32| numbers.iter().all(|&n| divides(n, m));
        let greatest = [0].into_iter().chain((1..21).rev()).find(is_divisor);
        assert_eq!(Some(gcd(numbers.clone())), greatest);
        assert_eq!(lcm(numbers.clone()), (1..8000).find(is_multiple).unwrap_or(0));

        let number = rng.i32(-200..200);
        assert_eq!(divisors(number), (1..=number.abs()).filter(|d| number % d == 0).collect_vec());
    });
    assert_eq!(lcm([u64::MAX, 5]), u64::MAX);
    assert_eq!(lcm([i128::MAX, i128::MAX - 1, 7, 0]), 0);
}

#[test]
#[should_panic(expected = "the result does not fit in u8")]
fn a_multiple_too_large_does_not_wrap() {
    lcm([16_u8, 17]);
}

#[test]
#[should_panic(expected = "expected a positive modulus, found -3")]
fn a_modulus_is_positive() {
    mod_pow(2, 2, -3);
}

#[test]
fn powers_and_inverses() {
    cases(|rng| {
        let (number, exponent, modulus) = (rng.i64(-99..99), rng.u64(..50), rng.i64(1..40));
        let power =
            (0..exponent).fold(1 % modulus, |power, _| (power * number).rem_euclid(modulus));
        assert_eq!(mod_pow(number, exponent, modulus), power);
        let inverse = (0..modulus).find(|factor| (factor * number - 1) % modulus == 0);
        assert_eq!(mod_inverse(number, modulus), inverse);
    });
}

#[test]
fn the_largest_moduli() {
    cases(|rng| {
        let (a, b, modulus) = (rng.u64(..), rng.u64(..), rng.u64(1..));
        assert_eq!(
            u128::from(mod_mul(a, b, modulus)),
            u128::from(a) * u128::from(b) % u128::from(modulus)
        );

        // This is a prime, so every number has an inverse.
        let (number, prime) = (rng.i128(..), i128::MAX);
        assert_eq!(mod_mul(number, mod_inverse(number, prime).unwrap(), prime), 1);
        assert_eq!(mod_pow(2, 127 * u64::from(rng.u32(..)) + 3, prime), 8);

        let moduli = [rng.i128(1 << 62..1 << 63), rng.i128(1 << 62..1 << 63)];
        let number = rng.i128(0..lcm(moduli));
        assert_eq!(chinese_remainder(moduli.map(|modulus| (number, modulus))), Some(number));
    });
}

#[test]
fn remainders_with_common_factors() {
    cases(|rng| {
        let conditions =
            (0..rng.usize(..4)).map(|_| (rng.i32(-20..20), rng.i32(1..13))).collect_vec();
        let fits =
            |n: &i32| conditions.iter().all(|(remainder, modulus)| (n - remainder) % modulus == 0);
        assert_eq!(chinese_remainder(conditions.clone()), (0..12 * 12 * 12).find(fits));
    });
}

#[test]
fn two_equations_by_determinants() {
    cases(|rng| {
        let [a, b, c, d, e, f] = [(); 6].map(|()| rng.i64(-4..5));
        let (determinant, x, y) = (a * d - b * c, e * d - b * f, a * f - e * c);
        let is_whole = determinant != 0 && x % determinant == 0 && y % determinant == 0;
        let expected = is_whole.then(|| [x / determinant, y / determinant]);
        assert_eq!(solve_linear([([a, b], e), ([c, d], f)]), expected);
    });
}

#[test]
fn equations_whose_determinant_is_beyond_128_bits() {
    cases(|rng| {
        let solution = [(); 4].map(|()| rng.i64(-1000..1000));
        let mut equations = [(); 5].map(|()| {
            let factors = [(); 4].map(|()| rng.i64(..) >> 13);
            (factors, factors.iter().zip(solution).map(|(a, b)| a * b).sum())
        });
        assert_eq!(solve_linear(equations), Some(solution));
        equations[rng.usize(..5)].1 += 1;
        assert_eq!(solve_linear(equations), None);
    });
    assert_eq!(solve_linear([([1, 1], 2)]), None);
}

#[test]
fn equations_whose_determinant_is_the_prime() {
    // The determinant is 2¹²⁷ − 1.
    let rows = [[1 << 43, -1, 0], [0, 1 << 42, -1], [-1, 0, 1 << 42]];
    assert_eq!(solve_linear(rows.map(|[a, b, c]| ([a, b, c], a + 2 * b + 3 * c))), Some([1, 2, 3]));
}

#[test]
fn set_bits() {
    cases(|rng| {
        let mask = rng.i16(..);
        assert!(bits(mask).eq((0..16).filter(|bit| mask >> bit & 1 == 1)));
    });
    assert_eq!((bits(-1_i128).count(), bits(0_u8).count()), (128, 0));
}

#[test]
fn bisection() {
    cases(|rng| {
        let (start, end, least) = (rng.i8(..), rng.i8(..), rng.i8(..));
        assert_eq!(first_where(start..end, |n| n >= least), (start..end).find(|&n| n >= least));

        let least = rng.i128(..) >> rng.u32(..128);
        assert_eq!(first_where(.., |n| n >= least), Some(least));
        let least = rng.u64(..1000);
        let passes = |n| {
            assert!(n <= 2 * least);
            n >= least
        };
        assert_eq!(first_where(0.., passes), Some(least));
    });
}
