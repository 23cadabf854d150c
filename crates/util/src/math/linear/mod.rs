//! Linear equations in whole numbers.
//!
//! Most equations are solved directly, in 128 bits. Those whose numbers grow too large on the way
//! are solved modulo a prime, which is much slower.

mod by_primes;
mod direct;

use direct::Failure;

/// The factors of the unknowns, and their total.
type Equation<const N: usize> = ([i64; N], i64);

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
#[inline]
pub fn solve_linear<const N: usize>(
    equations: impl IntoIterator<Item = ([i64; N], i64)>,
) -> Option<[i64; N]> {
    let mut equations = equations.into_iter();
    let mut first = [([0; N], 0); N];
    for equation in &mut first {
        *equation = equations.next()?;
    }
    let others = Vec::from_iter(equations);
    match direct::solve(first, &others) {
        Ok(solution) => Some(solution),
        Err(Failure::NoSolution) => None,
        Err(Failure::Dependent) if others.is_empty() => None,
        Err(Failure::Dependent | Failure::Overflow) => {
            by_primes::solve(&[&first, &*others].concat())
        }
    }
}
