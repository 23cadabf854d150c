//! The number of active cubes as a closed form in the number of dimensions.
//!
//! With k extra coordinates, the counts (n₀, n₁, …) stand for k!/(n₀! n₁! …) · 2^(k − n₀) cubes.
//! Exponential generating functions do that bookkeeping. Edge n of a node is (wx)ⁿ/n!, where w is
//! the number of signs: 1 for coordinates at 0 and 2 for all others. The last edge is e^(wx) less
//! the earlier ones. A diagram is then a sum of terms c · x^j/j! · e^(mx), and such a term counts
//! c · C(k, j) · m^(k − j) cubes.

use std::collections::BTreeMap;
use std::fmt;

use num_bigint::{BigInt, BigUint, Sign};
use rustc_hash::FxHashMap;

use super::nodes::{Node, Nodes};

/// The coefficient c of each term, by m and j.
#[derive(Clone, Default)]
pub struct Formula(BTreeMap<(u32, u32), BigInt>);

impl Formula {
    /// The total of `cells`, whose values are all 0 or 1.
    pub fn of(nodes: &Nodes, cells: &[Node]) -> Self {
        let mut known = FxHashMap::default();
        let mut times = BTreeMap::<Node, u64>::new();
        cells.iter().for_each(|&cell| *times.entry(cell).or_default() += 1);
        let mut total = Self::default();
        for (cell, times) in times {
            total.add(&Self::of_node(nodes, cell, 1, &mut known), &times.into(), (0, 0));
        }
        total.0.retain(|_, c| c.sign() != Sign::NoSign);
        total
    }

    fn of_node(nodes: &Nodes, node: Node, signs: u32, known: &mut FxHashMap<Node, Self>) -> Self {
        if let Some(value) = node.value() {
            return Self((value > 0).then(|| ((0, 0), value.into())).into_iter().collect());
        }
        let last = nodes.width(node) - 1;
        for count in 0..=last {
            let child = nodes.edge(node, count);
            if !known.contains_key(&child) {
                let formula = Self::of_node(nodes, child, 2, known);
                known.insert(child, formula);
            }
        }
        let child = |count| &known[&nodes.edge(node, count)];
        let (mut sum, mut weight) = (Self::default(), BigInt::from(1));
        sum.add(child(last), &weight, (signs, 0));
        for count in 0..last {
            sum.add(child(count), &weight, (0, count as u32));
            sum.add(child(last), &-&weight, (0, count as u32));
            weight *= signs;
        }
        sum
    }

    /// Adds `other` times factor · xⁿ/n! · e^(wx).
    fn add(&mut self, other: &Self, factor: &BigInt, (w, n): (u32, u32)) {
        for (&(m, j), c) in &other.0 {
            *self.0.entry((m + w, j + n)).or_default() += c * factor * binomial(j + n, n);
        }
    }

    /// The count in `dims` dimensions. It is exact for any, from 2 on.
    pub fn at(&self, dims: usize) -> BigUint {
        let k = dims as u32 - 2;
        // The terms of one base share most of its power, which is the only costly factor.
        let top = self.0.keys().map(|&(_, j)| j).max().unwrap_or(0).min(k);
        let mut by_base = BTreeMap::<u32, BigInt>::new();
        for (&(m, j), c) in self.0.iter().filter(|((_, j), _)| *j <= k) {
            *by_base.entry(m).or_default() += c * binomial(k, j) * BigInt::from(m).pow(top - j);
        }
        let total: BigInt = by_base.iter().map(|(&m, c)| c * BigInt::from(m).pow(k - top)).sum();
        total.into_parts().1
    }

    /// The number of dimensions from which the printed form holds and has no negative exponent.
    /// It leaves out the terms with m = 0, each of which counts only where k = j.
    pub fn holds_from(&self) -> u32 {
        let from = |&(m, j): &(u32, u32)| match m {
            0 => j + 3,
            1 => 2,
            _ => j + 2,
        };
        self.0.keys().map(from).max().unwrap_or(2)
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut first = true;
        for (&(m, j), c) in self.0.iter().rev().filter(|((m, _), _)| *m > 0) {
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

fn binomial(n: u32, k: u32) -> BigInt {
    (0..k).fold(BigInt::from(1), |product, i| product * (n - i) / (i + 1))
}
