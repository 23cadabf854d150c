//! Linear equations in whole numbers.
//!
//! Elimination makes fractions, which would be rounded as floats and would overflow as pairs of
//! integers. Modulo a prime there are no fractions, and a solution that is small beside the prime
//! comes out as itself.

use super::{mod_inverse, mod_mul};

/// The four largest primes below 2¹²⁷.
const PRIMES: [i128; 4] = [i128::MAX, i128::MAX - 24, i128::MAX - 38, i128::MAX - 294];

/// The `N` unknowns of linear equations, exactly. Each equation is the factors of the unknowns and
/// their total; there may be more than `N`. The result is `None` unless there is just one solution,
/// and that is whole numbers that fit in `i64`.
///
/// ```
/// # use util::math::solve_linear;
/// // 3a + b = 11 and a - 2b = -1
/// assert_eq!(solve_linear([([3, 1], 11), ([1, -2], -1)]), Some([3, 2]));
/// // 2a = 1
/// assert_eq!(solve_linear([([2], 1)]), None);
/// ```
pub fn solve_linear<const N: usize>(
    equations: impl IntoIterator<Item = ([i64; N], i64)>,
) -> Option<[i64; N]> {
    let equations = Vec::from_iter(equations);
    // Elimination also fails modulo a prime that divides the determinant. The determinant has at
    // most 65 bits for each unknown, so with up to 7 unknowns it cannot be a multiple of all the
    // primes tried.
    let mut primes = PRIMES.into_iter().take(N / 2 + 1);
    let (rows, prime) = primes.find_map(|prime| Some((eliminate(&equations, prime)?, prime)))?;

    let mut solution = [0; N];
    for (value, row) in solution.iter_mut().zip(&rows) {
        // The upper half of the remainders stands for the negative numbers.
        *value = i64::try_from(if row[N] > prime / 2 { row[N] - prime } else { row[N] }).ok()?;
    }
    // The two sides must agree modulo the prime and, as a wrapping sum, modulo 2¹²⁸. No two
    // different sums of this size do both.
    let holds = |(factors, total): &([i64; N], i64)| {
        let terms = factors.iter().zip(solution).map(|(&a, b)| i128::from(a) * i128::from(b));
        terms.fold(0, i128::wrapping_add) == i128::from(*total)
    };
    (rows[N..].iter().all(|row| row[N] == 0) && equations.iter().all(holds)).then_some(solution)
}

/// The equations modulo `prime`, changed so that each of the first `N` has one unknown.
fn eliminate<const N: usize>(equations: &[([i64; N], i64)], prime: i128) -> Option<Vec<Vec<i128>>> {
    let as_row = |(factors, total): &([i64; N], i64)| {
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
