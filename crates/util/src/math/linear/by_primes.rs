//! Solves equations modulo a large prime.
//!
//! Elimination makes fractions, which would be rounded as floats and would overflow as pairs of
//! integers. Modulo a prime there are no fractions, and a solution that is small beside the prime
//! comes out as itself.

use super::Equation;
use crate::math::{mod_inverse, mod_mul};

/// The four largest primes below 2¹²⁷.
const PRIMES: [i128; 4] = [i128::MAX, i128::MAX - 24, i128::MAX - 38, i128::MAX - 294];

/// The one whole solution of `equations`, however large their numbers are.
#[cold]
pub(super) fn solve<const N: usize>(equations: &[Equation<N>]) -> Option<[i64; N]> {
    // Elimination also fails modulo a prime that divides the determinant. The determinant has at
    // most 65 bits for each unknown, so with up to 7 unknowns it cannot be a multiple of all the
    // primes tried.
    let mut primes = PRIMES.into_iter().take(N / 2 + 1);
    let (rows, prime) = primes.find_map(|prime| Some((eliminate(equations, prime)?, prime)))?;

    let mut solution = [0; N];
    for (value, row) in solution.iter_mut().zip(&rows) {
        // The upper half of the remainders stands for the negative numbers.
        *value = i64::try_from(if row[N] > prime / 2 { row[N] - prime } else { row[N] }).ok()?;
    }
    // The two sides must agree modulo the prime and, as a wrapping sum, modulo 2¹²⁸. No two
    // different sums of this size do both.
    let holds = |(factors, total): &Equation<N>| {
        let terms = factors.iter().zip(solution).map(|(&a, b)| i128::from(a) * i128::from(b));
        terms.fold(0, i128::wrapping_add) == i128::from(*total)
    };
    let holds_modulo_prime = rows[N..].iter().all(|row| row[N] == 0);
    if holds_modulo_prime && equations.iter().all(holds) { Some(solution) } else { None }
}

/// The equations modulo `prime`, changed so that each of the first `N` has one unknown.
fn eliminate<const N: usize>(equations: &[Equation<N>], prime: i128) -> Option<Vec<Vec<i128>>> {
    let as_row = |(factors, total): &Equation<N>| {
        factors.iter().chain([total]).map(|&n| i128::from(n).rem_euclid(prime)).collect()
    };
    let mut rows: Vec<Vec<i128>> = equations.iter().map(as_row).collect();
    for unknown in 0..N {
        isolate(&mut rows, unknown, prime)?;
    }
    Some(rows)
}

/// Removes `unknown` from every row except the row with the same index, where its factor becomes 1.
/// Fails if neither that row nor a later one has the unknown.
#[inline]
fn isolate(rows: &mut [Vec<i128>], unknown: usize, prime: i128) -> Option<()> {
    let found = (unknown..rows.len()).find(|&index| rows[index][unknown] != 0)?;
    rows.swap(unknown, found);
    let inverse = mod_inverse(rows[unknown][unknown], prime)?;
    let pivot: Vec<i128> = rows[unknown].iter().map(|&n| mod_mul(n, inverse, prime)).collect();
    for row in rows.iter_mut() {
        let times = row[unknown];
        for (number, &above) in row.iter_mut().zip(&pivot) {
            *number = (*number - mod_mul(above, times, prime)).rem_euclid(prime);
        }
    }
    rows[unknown] = pivot;
    Some(())
}
