//! The number of active cubes as a closed form in the number of dimensions.

use std::fmt;

use num_bigint::{BigInt, BigUint, Sign};

use crate::error::{Error, check_dims};

/// The number of active cubes for all dimensions at once. It displays as an expression in `d`.
///
/// ```
/// let formula = day17::Setup::new(3, 2)?.formula(&day17::parse("###")?)?;
/// assert_eq!(formula.to_string(), "6*C(d-2, 1)*2^(d-3) + 3*2^(d-2)");
/// assert_eq!(formula.holds_from(), 4);
/// assert_eq!(formula.at(3)?.to_string(), "16");
/// # Ok::<(), anyhow::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Formula(Vec<Term>);

/// c · C(k, j) · m^(k − j) cubes, where k is the number of axes after x and y.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Term {
    pub m: u32,
    pub j: u32,
    pub c: BigInt,
}

impl Formula {
    /// The sum of `terms`, which are in the order of m and j.
    pub(crate) fn new(terms: Vec<Term>) -> Self {
        Self(terms)
    }

    /// The count in `dims` dimensions. It is exact for any that a [`Setup`](crate::Setup) takes,
    /// also below [`holds_from`](Self::holds_from).
    #[inline]
    pub fn at(&self, dims: usize) -> Result<BigUint, Error> {
        check_dims(dims)?;
        Ok(self.count(dims))
    }

    pub(crate) fn count(&self, dims: usize) -> BigUint {
        let k = dims as u32 - 2;
        // The terms of one base share most of its power, which is the only costly factor.
        let top = self.0.iter().map(|term| term.j).max().unwrap_or(0).min(k);
        let mut total = BigInt::ZERO;
        for terms in self.0.chunk_by(|a, b| a.m == b.m) {
            let base = BigInt::from(terms[0].m);
            let mut sum = BigInt::ZERO;
            for &Term { j, ref c, .. } in terms {
                if j <= k {
                    add_product(&mut sum, &(c * &binomial(k, j)), &base, top - j);
                }
            }
            add_product(&mut total, &sum, &base, k - top);
        }
        total.into_parts().1
    }

    /// The number of dimensions from which the printed form holds and has no negative exponent.
    pub fn holds_from(&self) -> usize {
        // The closed form leaves out the terms with m = 0, each of which counts only where k = j.
        let from = |&Term { m, j, .. }| match m {
            0 => j + 3,
            1 => 2,
            _ => j + 2,
        };
        self.0.iter().map(from).max().unwrap_or(2) as usize
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut first = true;
        for &Term { m, j, ref c } in self.0.iter().rev().filter(|term| term.m > 0) {
            let sign = match (first, c.sign()) {
                (true, Sign::Minus) => "0 - ",
                (true, _) => "",
                (false, Sign::Minus) => " - ",
                (false, _) => " + ",
            };
            first = false;
            write!(f, "{sign}{}", c.magnitude())?;
            if j > 0 {
                write!(f, "*C(d-2, {j})")?;
            }
            if m > 1 {
                write!(f, "*{m}^(d-{})", j + 2)?;
            }
        }
        if first { f.write_str("0") } else { Ok(()) }
    }
}

/// Adds `factor` · `base`^`exponent` to `sum`.
#[inline(never)]
fn add_product(sum: &mut BigInt, factor: &BigInt, base: &BigInt, exponent: u32) {
    *sum += &(factor * &base.pow(exponent));
}

fn binomial(n: u32, k: u32) -> BigInt {
    let mut product = BigInt::from(1);
    for i in 0..k {
        product = scaled(product, n - i, i + 1);
    }
    product
}

/// `number` · `times` / `over`, which must be a whole number.
#[inline(never)]
pub fn scaled(number: BigInt, times: u32, over: u32) -> BigInt {
    number * times / over
}
