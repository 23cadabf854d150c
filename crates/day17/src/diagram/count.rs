//! Counting the active cubes of a diagram, for all numbers of dimensions at once.
//!
//! With k extra coordinates, the counts (n₀, n₁, …) stand for k!/(n₀! n₁! …) · 2^(k − n₀) cubes.
//! Exponential generating functions do that bookkeeping. Edge n of a node is (wx)ⁿ/n!, where w is
//! the number of signs: 1 for coordinates at 0 and 2 for all others. The last edge is e^(wx) less
//! the earlier ones. A diagram is then a sum of terms c · x^j/j! · e^(mx), and such a term counts
//! c · C(k, j) · m^(k − j) cubes.

use std::collections::BinaryHeap;

use num_bigint::{BigInt, Sign};
use rustc_hash::FxHashMap;

use super::nodes::{Node, Nodes};
use crate::formula::{Formula, Term, scaled};

/// The total of `cells`, whose values are all 0 or 1.
///
/// The walk goes from the roots down, with the sum of all paths to each node. A node is made
/// after its children, so taking the latest first finds every such sum complete.
#[inline(never)]
pub fn formula(nodes: &Nodes, cells: &[Node]) -> Formula {
    let mut roots = FxHashMap::<Node, usize>::default();
    for &cell in cells {
        *roots.entry(cell).or_default() += 1;
    }
    let mut paths = Paths { nodes, sums: FxHashMap::default(), waiting: BinaryHeap::new() };
    for (root, times) in roots {
        paths.pass_down(&[Term { m: 0, j: 0, c: times.into() }], root, 1);
    }
    while let Some(node) = paths.waiting.pop() {
        let mut sum = paths.sums.remove(&node).unwrap_or_default();
        sum.retain(|term| term.c.sign() != Sign::NoSign);
        if node == Node::ONE {
            return Formula::new(sum);
        }
        paths.pass_down(&sum, node, 2);
    }
    Formula::new(Vec::new())
}

/// The paths that have come as far as some node, and no further yet.
struct Paths<'a> {
    nodes: &'a Nodes,
    /// Their sum at each node, with the terms in the order of m and j.
    sums: FxHashMap<Node, Vec<Term>>,
    /// The keys of `sums`.
    waiting: BinaryHeap<Node>,
}

/// ±(signs · x)ⁿ/n! · e^(wx).
#[derive(Clone, Copy)]
struct Factor {
    sign: Sign,
    signs: u32,
    n: u32,
    w: u32,
}

impl Paths<'_> {
    /// Takes the paths to `node`, which add up to `sum`, along each of its edges.
    fn pass_down(&mut self, sum: &[Term], node: Node, signs: u32) {
        let width = self.nodes.width(node);
        let last = self.nodes.edge(node, width);
        // The last edge takes all counts at first. Each earlier edge then takes its own count away.
        self.pass(sum, last, Factor { sign: Sign::Plus, signs, n: 0, w: signs });
        for count in 0..width {
            let child = self.nodes.edge(node, count);
            if child != last {
                let factor = Factor { sign: Sign::Plus, signs, n: count as u32, w: 0 };
                self.pass(sum, child, factor);
                self.pass(sum, last, Factor { sign: Sign::Minus, ..factor });
            }
        }
    }

    /// Adds `sum` times a `factor` to the paths to `child`.
    fn pass(&mut self, sum: &[Term], child: Node, factor: Factor) {
        if child == Node::ZERO {
            return;
        }
        let Factor { sign, signs, n, w } = factor;
        let total = self.sums.entry(child).or_insert_with(|| {
            self.waiting.push(child);
            Vec::new()
        });
        for term in sum {
            let mut c = term.c.clone();
            for i in 1..n + 1 {
                c = scaled(c, signs * (term.j + i), i);
            }
            add(total, term.m + w, term.j + n, if sign == Sign::Minus { -c } else { c });
        }
    }
}

/// Adds a term to a `sum`, whose terms stay in the order of m and j.
fn add(sum: &mut Vec<Term>, m: u32, j: u32, c: BigInt) {
    match sum.binary_search_by_key(&(m, j), |term| (term.m, term.j)) {
        Ok(alike) => sum[alike].c += &c,
        Err(place) => sum.insert(place, Term { m, j, c }),
    }
}
