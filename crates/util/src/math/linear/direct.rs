//! Solves equations by Bareiss's elimination, which makes no fractions.
//!
//! To remove an unknown, a row is multiplied by the pivot before a multiple of the pivot's row is
//! subtracted. The new row can always be divided by the pivot before, which keeps its numbers small.

use super::Equation;

/// Why the direct way has given no solution.
pub(super) enum Failure {
    /// The only solution of the first equations is no whole `i64`, or breaks another equation.
    NoSolution,
    /// The first equations alone do not have just one solution.
    Dependent,
    Overflow,
}

/// An equation in 128 bits.
#[derive(Clone, Copy)]
struct Row<const N: usize> {
    factors: [i128; N],
    total: i128,
}

enum Elimination<const N: usize> {
    Done([Row<N>; N]),
    /// The first of these two rows has a pivot of 0, and the second can take its place.
    NeedsSwap(usize, usize),
}

/// The solution of the `first` equations, which must also hold for the `others`.
#[inline(always)]
pub(super) fn solve<const N: usize>(
    mut first: [Equation<N>; N],
    others: &[Equation<N>],
) -> Result<[i64; N], Failure> {
    // A swap starts the work again. The compiler can then keep the rows in registers, which makes
    // the usual case, without a swap, much quicker.
    let rows = loop {
        match eliminate(first.map(Row::new))? {
            Elimination::Done(rows) => break rows,
            Elimination::NeedsSwap(a, b) => first.swap(a, b),
        }
    };
    // The last row now has one unknown, and each row above it has one more.
    let mut solution = [0; N];
    for (unknown, row) in rows.iter().enumerate().rev() {
        let value = quotient(row.left_over(solution)?, row.factors[unknown])?;
        solution[unknown] = i64::try_from(value).map_err(|_| Failure::NoSolution)?;
    }
    for &equation in others {
        if Row::new(equation).left_over(solution)? != 0 {
            return Err(Failure::NoSolution);
        }
    }
    Ok(solution)
}

/// Removes each unknown from the rows below the row with its index.
#[inline(always)]
fn eliminate<const N: usize>(mut rows: [Row<N>; N]) -> Result<Elimination<N>, Failure> {
    let mut pivot_before = 1;
    for unknown in 0..N {
        if rows[unknown].factors[unknown] == 0 {
            let found = (unknown..N).find(|&index| rows[index].factors[unknown] != 0);
            return Ok(Elimination::NeedsSwap(unknown, found.ok_or(Failure::Dependent)?));
        }
        let above = rows[unknown];
        let pivot = above.factors[unknown];
        for row in &mut rows[unknown + 1..] {
            let multiple = row.factors[unknown];
            let combine = |own: i128, above: i128| {
                let difference = times(own, pivot)?.checked_sub(times(above, multiple)?);
                quotient(difference.ok_or(Failure::Overflow)?, pivot_before)
            };
            for column in unknown + 1..N {
                row.factors[column] = combine(row.factors[column], above.factors[column])?;
            }
            row.total = combine(row.total, above.total)?;
            row.factors[unknown] = 0;
        }
        pivot_before = pivot;
    }
    Ok(Elimination::Done(rows))
}

impl<const N: usize> Row<N> {
    #[inline]
    fn new((factors, total): Equation<N>) -> Self {
        Self { factors: factors.map(i128::from), total: total.into() }
    }

    /// The total, less what the unknowns add up to if they have these values.
    #[inline(always)]
    fn left_over(&self, values: [i64; N]) -> Result<i128, Failure> {
        let mut rest = self.total;
        for (&factor, value) in self.factors.iter().zip(values) {
            rest = rest.checked_sub(times(factor, value.into())?).ok_or(Failure::Overflow)?;
        }
        Ok(rest)
    }
}

#[inline(always)]
fn times(a: i128, b: i128) -> Result<i128, Failure> {
    // A product of two numbers of 64 bits is quick, and always fits.
    match (i64::try_from(a), i64::try_from(b)) {
        (Ok(a), Ok(b)) => Ok(i128::from(a) * i128::from(b)),
        _ => a.checked_mul(b).ok_or(Failure::Overflow),
    }
}

/// `a / b`, which must be whole.
#[inline(always)]
fn quotient(a: i128, b: i128) -> Result<i128, Failure> {
    if b == 1 {
        return Ok(a);
    }
    // To divide in 64 bits is several times as quick as in 128.
    let (quotient, remainder) = match (i64::try_from(a), i64::try_from(b)) {
        (Ok(a), Ok(b)) if a != i64::MIN => (i128::from(a / b), i128::from(a % b)),
        _ => (a.checked_div(b).ok_or(Failure::Overflow)?, a % b),
    };
    if remainder == 0 { Ok(quotient) } else { Err(Failure::NoSolution) }
}
