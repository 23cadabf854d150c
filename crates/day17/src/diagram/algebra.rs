//! Sums, the rule and neighbourhoods, on whole diagrams.

use std::hash::BuildHasher;

use puzzle::{MemoryLimit, Result};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::nodes::{Node, Nodes};

pub struct Algebra {
    pub nodes: Nodes,
    /// The edges of the nodes under construction, innermost last.
    stack: Vec<Node>,
    /// Recent sums: two terms and their sum. A collision overwrites, which bounds the memory.
    sums: Vec<[Node; 3]>,
    spreads: FxHashMap<Node, Node>,
    rules: FxHashMap<(Node, Node), Node>,
}

impl Algebra {
    pub fn new(memory: MemoryLimit) -> Self {
        let (stack, spreads, rules) = Default::default();
        Self { nodes: Nodes::new(memory), stack, sums: vec![[Node::ZERO; 3]; 1024], spreads, rules }
    }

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
        self.finish(base)
    }

    fn finish(&mut self, base: usize) -> Result<Node> {
        let node = self.nodes.node(&self.stack[base..]);
        self.stack.truncate(base);
        node
    }

    pub fn add(&mut self, a: Node, b: Node) -> Result<Node> {
        let (a, b) = (a.min(b), a.max(b));
        if a == Node::ZERO {
            return Ok(b);
        }
        if let (Some(a), Some(b)) = (a.value(), b.value()) {
            return Ok(Node::leaf(a + b));
        }
        let hash = FxBuildHasher.hash_one((a, b)) as usize;
        let [x, y, sum] = self.sums[hash & (self.sums.len() - 1)];
        if (x, y) == (a, b) {
            return Ok(sum);
        }
        let width = self.nodes.width(a).max(self.nodes.width(b));
        let sum =
            self.build(width, |this, n| this.add(this.nodes.edge(a, n), this.nodes.edge(b, n)))?;
        if self.nodes.len() > self.sums.len() {
            self.sums.extend_from_within(..);
        }
        let slot = hash & (self.sums.len() - 1);
        self.sums[slot] = [a, b, sum];
        Ok(sum)
    }

    pub fn add3(&mut self, a: Node, b: Node, c: Node) -> Result<Node> {
        let ab = self.add(a, b)?;
        self.add(ab, c)
    }

    pub fn rule(&mut self, sum: Node, active: Node) -> Result<Node> {
        if let (Some(sum), Some(active)) = (sum.value(), active.value()) {
            return Ok(Node::leaf(u32::from(sum == 3 || (sum == 4 && active == 1))));
        }
        if let Some(&next) = self.rules.get(&(sum, active)) {
            return Ok(next);
        }
        let width = self.nodes.width(sum).max(self.nodes.width(active));
        let next = self.build(width, |this, n| {
            this.rule(this.nodes.edge(sum, n), this.nodes.edge(active, n))
        })?;
        self.rules.insert((sum, active), next);
        Ok(next)
    }

    fn shift(&mut self, f: Node, level: usize) -> Result<Node> {
        if f.value().is_some() {
            return Ok(Node::ZERO);
        }
        self.build(self.nodes.width(f), |this, n| match level {
            0 => Ok(this.nodes.edge(f, n + 1)),
            _ => this.shift(this.nodes.edge(f, n), level - 1),
        })
    }

    fn turn(&mut self, g: Node, [a, b, c]: [usize; 3]) -> Result<Node> {
        let (a, b, c) = (self.shift(g, a)?, self.shift(g, b)?, self.shift(g, c)?);
        self.add3(a, b, c)
    }

    pub fn spread(&mut self, mut g: Node) -> Result<Node> {
        let base = self.stack.len();
        loop {
            let edge = self.spread_on(g)?;
            self.stack.push(edge);
            let next = self.turn(g, [1, 1, 0])?;
            if next == g {
                return self.finish(base);
            }
            g = next;
        }
    }

    fn spread_on(&mut self, f: Node) -> Result<Node> {
        if f.value().is_some() {
            return Ok(f);
        }
        if let Some(&spread) = self.spreads.get(&f) {
            return Ok(spread);
        }
        let (base, mut g) = (self.stack.len(), f);
        loop {
            let edge = self.spread_on(self.nodes.edge(g, 0))?;
            self.stack.push(edge);
            let next = self.turn(g, [0, 1, 2])?;
            if next == g {
                break;
            }
            g = next;
        }
        let spread = self.finish(base)?;
        self.spreads.insert(f, spread);
        Ok(spread)
    }
}
