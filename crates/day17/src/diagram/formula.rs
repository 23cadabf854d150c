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
use crate::Error;
use crate::setup::check_dims;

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
pub struct Formula(
    /// The (m, j) and the c of each term, in the order of m and j.
    Vec<((u32, u32), BigInt)>,
);

impl Formula {
    /// The total of `cells`, whose values are all 0 or 1.
    ///
    /// It goes from the roots down, with the sum of all paths that lead to each node. A node is
    /// made after its children, so taking the latest first finds every such sum complete.
    pub(super) fn of(nodes: &Nodes, cells: &[Node]) -> Self {
        let mut roots = FxHashMap::<Node, usize>::default();
        cells.iter().for_each(|&cell| *roots.entry(cell).or_default() += 1);
        let mut paths = BTreeMap::<Node, Self>::new();
        for (root, times) in roots {
            Self(vec![((0, 0), times.into())]).pass_down(nodes, root, 1, &mut paths);
        }
        while let Some((node, mut sum)) = paths.pop_last() {
            sum.sum_like_terms();
            if node == Node::ONE {
                return sum;
            }
            sum.pass_down(nodes, node, 2, &mut paths);
        }
        Self(Vec::new())
    }

    /// Adds these paths to `node`, times each of its edges, to the paths of its children.
    fn pass_down(&self, nodes: &Nodes, node: Node, signs: u32, paths: &mut BTreeMap<Node, Self>) {
        let mut add = |child: Node, sign: Sign, w: u32, n: u32| {
            if child != Node::ZERO {
                paths.entry(child).or_insert(Self(Vec::new())).0.extend(self.0.iter().map(
                    |((m, j), c)| {
                        // Times ±(signs · x)ⁿ/n! · e^(wx).
                        let c = (1..=n).fold(c.clone(), |c, i| c * (signs * (j + i)) / i);
                        ((m + w, j + n), if sign == Sign::Minus { -c } else { c })
                    },
                ));
            }
        };
        let last = nodes.edge(node, nodes.width(node));
        add(last, Sign::Plus, signs, 0);
        for count in (0..nodes.width(node)).filter(|&count| nodes.edge(node, count) != last) {
            add(nodes.edge(node, count), Sign::Plus, 0, count as u32);
            add(last, Sign::Minus, 0, count as u32);
        }
    }

    fn sum_like_terms(&mut self) {
        self.0.sort_unstable_by_key(|term| term.0);
        self.0.dedup_by(|next, kept| {
            let alike = next.0 == kept.0;
            if alike {
                kept.1 += &next.1;
            }
            alike
        });
        self.0.retain(|(_, c)| c.sign() != Sign::NoSign);
    }

    /// The count in `dims` dimensions. It is exact for any that a [`Setup`](crate::Setup) takes,
    /// also below [`holds_from`](Self::holds_from).
    pub fn at(&self, dims: usize) -> Result<BigUint, Error> {
        check_dims(dims).map(|()| self.count(dims))
    }

    pub(super) fn count(&self, dims: usize) -> BigUint {
        let k = dims as u32 - 2;
        // The terms of one base share most of its power, which is the only costly factor.
        let top = self.0.iter().map(|&((_, j), _)| j).max().unwrap_or(0).min(k);
        let mut total = BigInt::ZERO;
        for terms in self.0.chunk_by(|((a, _), _), ((b, _), _)| a == b) {
            let (base, mut sum) = (BigInt::from(terms[0].0.0), BigInt::ZERO);
            for &((_, j), ref c) in terms.iter().filter(|((_, j), _)| *j <= k) {
                sum += c * binomial(k, j) * base.pow(top - j);
            }
            total += sum * base.pow(k - top);
        }
        total.into_parts().1
    }

    /// The number of dimensions from which the printed form holds and has no negative exponent.
    pub fn holds_from(&self) -> usize {
        // That form leaves out the terms with m = 0, each of which counts only where k = j.
        let from = |&((m, j), _): &((u32, u32), BigInt)| match m {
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
        for &((m, j), ref c) in self.0.iter().rev().filter(|((m, _), _)| *m > 0) {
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
