//! Decision diagrams with shared nodes: equal functions are the same [`Node`].

use std::hash::BuildHasher;

use hashbrown::HashTable;
use puzzle::MemoryLimit;
use rustc_hash::FxBuildHasher;

use crate::error::Error;

/// There is no room for another node, and [`Nodes::refusal`] says why. Having no size, it costs the
/// innermost loops nothing.
pub struct Full;

pub type Result<T> = std::result::Result<T, Full>;

/// A function of the counts n₀, n₁, … with values from 0 to 5, where 5 means "five or more".
///
/// An inner node branches on n₀, its children on n₁, and so on. Its last edge stands for "this many
/// or more". A leaf has its value where all further counts are 0, and is 0 elsewhere: its edges are
/// itself and 0. So no node knows its level, and one node can serve at many.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Node(u32);

impl Node {
    pub const ZERO: Self = Self::leaf(0);
    pub const ONE: Self = Self::leaf(1);
    const MANY: u32 = 5;
    /// The words that a leaf takes in the arena.
    const LEAF: u32 = 3;

    /// The leaf for `value`, which saturates.
    pub const fn leaf(value: u32) -> Self {
        Self(Self::LEAF * if value < Self::MANY { value } else { Self::MANY })
    }

    /// The value of a leaf. Leaves sort before all inner nodes.
    pub fn value(self) -> Option<u32> {
        if self <= Self::leaf(Self::MANY) { Some(self.0 / Self::LEAF) } else { None }
    }
}

pub struct Nodes {
    /// For each node its number of edges, then the edges. A node is the place of that number.
    arena: Vec<Node>,
    /// The inner nodes, by their edges.
    unique: HashTable<Node>,
    memory: MemoryLimit,
    /// The length of the arena up to which the memory limit has been asked.
    admitted: usize,
    refusal: Option<Error>,
}

impl Nodes {
    /// What a word of the arena costs at most, with its share of the tables that grow beside it.
    pub const BYTES_A_WORD: u64 = 9;
    /// The arena grows by an eighth and so many words, which leaves little of the limit unused.
    const LEAST_GROWTH: usize = 8192;
    /// Room for the puzzle's own six cycles, with few rebuilds of the table.
    const FIRST_CAPACITY: usize = 10_000;

    pub fn new(memory: MemoryLimit) -> Self {
        let mut arena = Vec::new();
        for value in 0..Node::MANY + 1 {
            push(&mut arena, &[Node::leaf(value), Node::ZERO]);
        }
        Self { arena, unique: HashTable::new(), memory, admitted: 0, refusal: None }
    }

    /// The size of all nodes together.
    pub fn words(&self) -> usize {
        self.arena.len()
    }

    /// Why the nodes were [`Full`].
    pub fn refusal(&self, _: Full) -> Error {
        self.refusal.clone().expect("`admit_more` keeps its reason")
    }

    /// The number of edges of `node`.
    pub fn width(&self, node: Node) -> usize {
        self.arena[node.0 as usize].0 as usize
    }

    /// What is left of `node` once its first count is known.
    pub fn edge(&self, node: Node, count: usize) -> Node {
        self.arena[node.0 as usize + self.width(node).min(count + 1)]
    }

    /// The one node with these edges.
    pub fn node(&mut self, mut edges: &[Node]) -> Result<Node> {
        // The last edge stands for all later counts, so repeats of it say nothing.
        while let [.., before, last] = edges
            && before == last
        {
            edges = &edges[..edges.len() - 1];
        }
        match *edges {
            [Node::ZERO] => return Ok(Node::ZERO),
            [leaf, Node::ZERO] if leaf.value().is_some() => return Ok(leaf),
            _ => {}
        }
        let alike = |&node: &Node| edges_in(&self.arena, node).iter().eq(edges);
        if let Some(&node) = self.unique.find(hash(edges), alike) {
            return Ok(node);
        }
        if self.arena.len() + edges.len() >= self.admitted {
            self.admit_more()?;
        }
        if self.unique.len() == self.unique.capacity() {
            self.rebuild_table((2 * self.unique.len()).max(Self::FIRST_CAPACITY));
        }
        let node = push(&mut self.arena, edges);
        self.enter(node, hash(edges));
        Ok(node)
    }

    /// Enters a new node into the table, which has room for it.
    #[inline]
    fn enter(&mut self, node: Node, its_hash: u64) {
        self.unique.insert_unique(its_hash, node, |&node| hash(edges_in(&self.arena, node)));
    }

    /// Drops every node that `roots` do not lead to, and gives those their new numbers.
    #[inline(never)]
    pub fn keep(&mut self, roots: &mut [&mut [Node]]) {
        let mut old = std::mem::replace(self, Self::new(self.memory)).arena;
        let mut stack = Vec::new();
        for list in roots {
            for root in list.iter_mut() {
                *root = copy(*root, &mut old, &mut self.arena, &mut stack);
            }
        }
        // The old arena is freed first, which makes room for the table.
        drop(old);
        self.rebuild_table(self.arena.len() / 2);
    }

    #[cold]
    fn admit_more(&mut self) -> Result<()> {
        let words = self.arena.len() + self.arena.len() / 8 + Self::LEAST_GROWTH;
        self.refusal = if words < u32::MAX as usize {
            self.memory
                .require(words as u64 * Self::BYTES_A_WORD, "the diagram so far")
                .err()
                .map(Error::from)
        } else {
            Some(Error::TooManyNodes)
        };
        if self.refusal.is_some() {
            return Err(Full);
        }
        self.admitted = words;
        self.arena.reserve_exact(words - self.arena.len());
        Ok(())
    }

    /// Builds the table anew. Unlike its own growth, that reads the arena in order and never holds
    /// two tables.
    #[cold]
    fn rebuild_table(&mut self, capacity: usize) {
        self.unique = HashTable::new();
        self.unique = HashTable::with_capacity(capacity);
        let mut node = Node::leaf(Node::MANY);
        loop {
            node.0 += 1 + self.arena[node.0 as usize].0;
            if node.0 as usize == self.arena.len() {
                return;
            }
            self.enter(node, hash(edges_in(&self.arena, node)));
        }
    }
}

fn hash(edges: &[Node]) -> u64 {
    FxBuildHasher.hash_one(edges)
}

fn edges_in(arena: &[Node], node: Node) -> &[Node] {
    let at = node.0 as usize;
    &arena[at + 1..][..arena[at].0 as usize]
}

fn push(arena: &mut Vec<Node>, edges: &[Node]) -> Node {
    let node = Node(arena.len() as u32);
    arena.push(Node(edges.len() as u32));
    arena.extend(edges.iter().copied());
    node
}

/// Copies a diagram to a new arena. A copied node is left with no edges, and then its new number.
fn copy(node: Node, old: &mut [Node], new: &mut Vec<Node>, stack: &mut Vec<Node>) -> Node {
    let at = node.0 as usize;
    let base = stack.len();
    if node.value().is_some() {
        return node;
    }
    if old[at].0 > 0 {
        for edge in at + 1..at + 1 + old[at].0 as usize {
            let child = copy(old[edge], old, new, stack);
            stack.push(child);
        }
        old[at] = Node(0);
        old[at + 1] = push(new, &stack[base..]);
        stack.truncate(base);
    }
    old[at + 1]
}
