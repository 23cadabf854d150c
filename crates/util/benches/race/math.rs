//! Whole numbers.

use fastrand::Rng;
use util::math;

use crate::races::{Races, list};

pub fn race(races: &mut Races) {
    race_divisors(races);
    race_remainders(races);
    race_each(
        races,
        "`bits`",
        |rng| rng.u64(..) & rng.u64(..),
        |mask| math::bits(mask).map(|bit| bit * bit).sum(),
        squares_of_bits,
    );
    race_each(
        races,
        "`first_where`",
        |rng| rng.u64(..1 << 50),
        |least| math::first_where(0..1 << 26, |n: u64| n * n >= least).unwrap(),
        bisect_root,
    );
    race_each(
        races,
        "`solve_linear`, two unknowns",
        |rng| [(); 2].map(|()| ([rng.i64(10..99), rng.i64(10..99)], rng.i64(0..1 << 43))),
        math::solve_linear,
        cramer,
    );
}

fn race_divisors(races: &mut Races) {
    let pair = |rng: &mut Rng| [rng.u64(1..100_000), rng.u64(1..100_000)];
    race_each(races, "`gcd`", pair, math::gcd, |[a, b]| gcd(a, b));
    race_each(races, "`lcm`", pair, math::lcm, |[a, b]| a / gcd(a, b) * b);
    race_each(races, "`divisors`", |rng| rng.u64(1..100_000), math::divisors, divisors);
}

fn race_remainders(races: &mut Races) {
    let large = |rng: &mut Rng| [(); 3].map(|()| rng.u64(1..1 << 47));
    let small = |rng: &mut Rng| [(); 3].map(|()| rng.u64(2..1 << 25));
    race_each(
        races,
        "`mod_mul`",
        large,
        |[a, b, modulus]| math::mod_mul(a, b, modulus),
        |[a, b, modulus]| wide_product(a, b, modulus),
    );
    race_each(
        races,
        "`mod_pow`, 25 bits",
        small,
        |[base, exponent, modulus]| math::mod_pow(base, exponent, modulus),
        |[base, exponent, modulus]| power(base, exponent, |a, b| a * b % modulus),
    );
    race_each(
        races,
        "`mod_pow`, 47 bits",
        large,
        |[base, exponent, modulus]| math::mod_pow(base, exponent, modulus),
        |[base, exponent, modulus]| power(base, exponent, |a, b| wide_product(a, b, modulus)),
    );
    race_each(
        races,
        "`mod_inverse`",
        |rng| [rng.i64(1..1 << 47), rng.i64(2..1 << 47)],
        |[number, modulus]| math::mod_inverse(number, modulus),
        |[number, modulus]| inverse(number, modulus),
    );
    race_each(
        races,
        "`chinese_remainder`",
        |rng| [13, 19, 29, 37, 41, 433, 809].map(|modulus| (rng.i64(0..modulus), modulus)),
        |conditions| math::chinese_remainder(conditions).unwrap(),
        line_up,
    );
}

/// Races 500 calls, each with another argument from `make`.
fn race_each<A: Copy, R: PartialEq>(
    races: &mut Races,
    name: &str,
    make: impl Fn(&mut Rng) -> A,
    with_util: impl Fn(A) -> R,
    by_hand: impl Fn(A) -> R,
) {
    races.run(
        name,
        |rng| list(500, || make(rng)),
        |arguments| Vec::from_iter(arguments.iter().map(|&argument| with_util(argument))),
        |arguments| Vec::from_iter(arguments.iter().map(|&argument| by_hand(argument))),
    );
}

fn gcd(mut a: u64, mut b: u64) -> u64 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}

fn divisors(number: u64) -> Vec<u64> {
    let mut all = Vec::from_iter((1..number.isqrt() + 1).filter(|&n| number.is_multiple_of(n)));
    for index in (0..all.len()).rev() {
        if all[index] * all[index] != number {
            all.push(number / all[index]);
        }
    }
    all
}

fn wide_product(a: u64, b: u64, modulus: u64) -> u64 {
    (u128::from(a) * u128::from(b) % u128::from(modulus)) as u64
}

fn power(mut square: u64, mut exponent: u64, times: impl Fn(u64, u64) -> u64) -> u64 {
    let mut power = 1;
    while exponent > 0 {
        if exponent & 1 == 1 {
            power = times(power, square);
        }
        square = times(square, square);
        exponent >>= 1;
    }
    power
}

fn inverse(number: i64, modulus: i64) -> Option<i64> {
    let mut rests = [modulus, number % modulus];
    let mut factors = [0, 1];
    while rests[1] != 0 {
        let quotient = rests[0] / rests[1];
        rests = [rests[1], rests[0] % rests[1]];
        factors = [factors[1], factors[0] - quotient * factors[1]];
    }
    if rests[0] == 1 { Some(i64::rem_euclid(factors[0], modulus)) } else { None }
}

fn line_up(conditions: [(i64, i64); 7]) -> i64 {
    let mut lowest = 0;
    let mut period = 1;
    for (remainder, modulus) in conditions {
        let missing = (remainder - lowest).rem_euclid(modulus);
        lowest += period * (missing * inverse(period, modulus).unwrap() % modulus);
        period *= modulus;
    }
    lowest
}

fn squares_of_bits(mut mask: u64) -> usize {
    let mut sum = 0;
    while mask != 0 {
        sum += (mask.trailing_zeros() as usize).pow(2);
        mask &= mask - 1;
    }
    sum
}

fn bisect_root(least: u64) -> u64 {
    let mut low = 0;
    let mut high = 1 << 26;
    while low < high {
        let middle = (low + high) / 2;
        if middle * middle >= least {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    low
}

fn cramer([([a, b], e), ([c, d], f)]: [([i64; 2], i64); 2]) -> Option<[i64; 2]> {
    let determinant = a * d - b * c;
    let x = e * d - b * f;
    let y = a * f - e * c;
    if determinant == 0 || x % determinant != 0 || y % determinant != 0 {
        return None;
    }
    Some([x / determinant, y / determinant])
}
