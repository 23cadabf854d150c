//! Sums, the rule and neighbourhoods, on whole diagrams.

use std::hash::BuildHasher;

use puzzle::MemoryLimit;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::nodes::{Node, Nodes, Result};

/// Which coordinates a diagram under [`Algebra::spread`] begins with.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum FirstLevel {
    /// The coordinates at 0. They move to 0, or in two ways to ±1.
    Zero,
    /// The coordinates at some v − 1. The ones at v are still to move down, not at all, or up.
    Below,
}

pub struct Algebra {
    pub nodes: Nodes,
    /// The edges of the nodes under construction, innermost last.
    stack: Vec<Node>,
    /// Recent sums and rule results with their operands. A collision overwrites.
    recent: Vec<([Node; 3], Node)>,
    spreads: FxHashMap<(Node, FirstLevel), Node>,
    /// The size past which dead nodes are worth dropping.
    drop_at: usize,
    words_dropped: usize,
    memory: MemoryLimit,
}

impl Algebra {
    /// `recent` starts small, since filling it is much of a short run.
    const FEWEST_RECENT: usize = 1 << 12;
    /// At 2 MiB it stays in the processor's cache. A table 32 times as large was no faster.
    const MOST_RECENT: usize = 1 << 17;
    /// In between it doubles whenever the nodes have this many words for each of its entries.
    const WORDS_PER_RECENT: usize = 8;
    /// No key is all zeros, since leaves are added without the table.
    const NOT_RECENT: ([Node; 3], Node) = ([Node::ZERO; 3], Node::ZERO);
    /// Dropping nodes also forgets every result, which is not worth it for less than 12 MiB.
    const FEWEST_WORDS_TO_DROP: usize = 3 << 20;

    pub fn new(memory: MemoryLimit) -> Self {
        Self {
            nodes: Nodes::new(memory),
            stack: Vec::new(),
            recent: vec![Self::NOT_RECENT; Self::FEWEST_RECENT],
            spreads: FxHashMap::default(),
            drop_at: 0,
            words_dropped: 0,
            memory,
        }
    }

    /// The size of all nodes there have been, which measures the work done.
    pub fn words_made(&self) -> usize {
        self.words_dropped.saturating_add(self.nodes.words())
    }

    /// Drops the nodes that `roots` do not lead to, if there are many or memory runs short.
    pub fn drop_dead_nodes(&mut self, roots: &mut [&mut [Node]]) {
        let budget = (self.memory.bytes() / Nodes::BYTES_A_WORD) as usize;
        if self.nodes.words() > self.drop_at.max(Self::FEWEST_WORDS_TO_DROP.min(budget / 2)) {
            self.spreads = FxHashMap::default();
            self.recent.fill(Self::NOT_RECENT);
            let before = self.nodes.words();
            self.nodes.keep(roots);
            let live = self.nodes.words();
            self.words_dropped = self.words_dropped.saturating_add(before - live);
            // Next at twice the size, or halfway to the limit if that is sooner. It is never less
            // than an eighth further on, or a full diagram would be copied for every cell.
            self.drop_at = live + (budget.saturating_sub(live) / 2).clamp(live / 8, live);
        }
    }

    /// The saturating sum. Three terms at once leave no sum of two behind.
    #[inline]
    pub fn add(&mut self, [a, b, c]: [Node; 3]) -> Result<Node> {
        // In order, so that the same three terms always make the same key.
        let terms = [a.min(b).min(c), a.min(b).max(a.max(b).min(c)), a.max(b).max(c)];
        match terms.map(Node::value) {
            [Some(a), Some(b), Some(c)] => Ok(Node::leaf(a + b + c)),
            [_, Some(0), _] => Ok(terms[2]),
            _ => self.remembered(terms, |this| this.zip(terms, Self::add)),
        }
    }

    /// "3, or 4 and active", for the `sum` of a block with its centre.
    #[inline]
    pub fn rule(&mut self, [sum, active]: [Node; 2]) -> Result<Node> {
        match sum.value() {
            // A block holds its centre, so the centre is a leaf too.
            Some(sum) => Ok(Node::leaf(u32::from(sum == 3 || (sum == 4 && active == Node::ONE)))),
            // No sum has this key, since its terms are in order.
            None => self
                .remembered([sum, active, Node::ZERO], |this| this.zip([sum, active], Self::rule)),
        }
    }

    /// The result for `key` if it is recent, and otherwise that of `work`.
    #[inline(never)]
    fn remembered(
        &mut self,
        key: [Node; 3],
        work: impl FnOnce(&mut Self) -> Result<Node>,
    ) -> Result<Node> {
        let hash = FxBuildHasher.hash_one(key) as usize;
        let (known, result) = self.recent[hash & (self.recent.len() - 1)];
        if known == key {
            return Ok(result);
        }
        let result = work(self)?;
        if self.recent.len() < Self::MOST_RECENT.min(self.nodes.words() / Self::WORDS_PER_RECENT) {
            self.recent.extend_from_within(..);
        }
        let slot = hash & (self.recent.len() - 1);
        self.recent[slot] = (key, result);
        Ok(result)
    }

    /// The sum of `f` over the neighbours along all extra axes, the cube itself included.
    pub fn spread(&mut self, f: Node) -> Result<Node> {
        self.spread_from(f, FirstLevel::Zero)
    }

    /// With no coordinate at v, nothing more can come down to v − 1: that count is settled, and
    /// edge 0 is the spread of the rest. One more coordinate at v moves to one of three places, so
    /// edge n + 1 is the sum of edge n in the spreads of three shifts of `f`.
    fn spread_from(&mut self, f: Node, first: FirstLevel) -> Result<Node> {
        if f.value().is_some() {
            return Ok(f);
        }
        if let Some(&spread) = self.spreads.get(&(f, first)) {
            return Ok(spread);
        }
        let (rest, levels) = match first {
            FirstLevel::Zero => (f, [0, 1, 1]),
            FirstLevel::Below => (self.nodes.edge(f, 0), [0, 1, 2]),
        };
        // A shift that changes nothing leads back to this very spread, and stays `None`.
        let mut moves = [None; 3];
        let mut width = 1;
        for (spread, level) in moves.iter_mut().zip(levels) {
            let shifted = self.shift(f, level)?;
            if shifted != f {
                let moved = self.spread_from(shifted, first)?;
                width = width.max(self.nodes.width(moved));
                *spread = Some(moved);
            }
        }
        let base = self.stack.len();
        let mut edge = self.spread_from(rest, FirstLevel::Below)?;
        for count in 0.. {
            self.stack.push(edge);
            let term =
                |spread: Option<Node>| spread.map_or(edge, |spread| self.nodes.edge(spread, count));
            let next = self.add([term(moves[0]), term(moves[1]), term(moves[2])])?;
            // Now the same terms would be added again and again, so this edge is the last.
            if count + 1 >= width && next == edge {
                break;
            }
            edge = next;
        }
        let spread = self.pop_node(base)?;
        self.spreads.insert((f, first), spread);
        Ok(spread)
    }

    /// `f` with one more coordinate at `level`, where it drops the first edge.
    fn shift(&mut self, f: Node, level: usize) -> Result<Node> {
        if f.value().is_some() {
            return Ok(Node::ZERO);
        }
        self.build(self.nodes.width(f), |this, count| match level {
            0 => Ok(this.nodes.edge(f, count + 1)),
            _ => this.shift(this.nodes.edge(f, count), level - 1),
        })
    }

    /// Combines diagrams edge by edge.
    #[inline]
    fn zip<const N: usize>(
        &mut self,
        all: [Node; N],
        combine: impl Fn(&mut Self, [Node; N]) -> Result<Node>,
    ) -> Result<Node> {
        let width = all.iter().map(|&node| self.nodes.width(node)).max().unwrap_or(1);
        self.build(width, |this, count| combine(this, all.map(|node| this.nodes.edge(node, count))))
    }

    /// The node whose edge n is `edge(n)`.
    #[inline]
    fn build(
        &mut self,
        width: usize,
        mut edge: impl FnMut(&mut Self, usize) -> Result<Node>,
    ) -> Result<Node> {
        let base = self.stack.len();
        for count in 0..width {
            let edge = edge(self, count)?;
            self.stack.push(edge);
        }
        self.pop_node(base)
    }

    /// Takes the edges from `base` on off the stack, as a node.
    fn pop_node(&mut self, base: usize) -> Result<Node> {
        let node = self.nodes.node(&self.stack[base..]);
        self.stack.truncate(base);
        node
    }
}
