//! Decision diagrams with shared nodes: equal functions are the same [`Node`].

use std::hash::BuildHasher;

use hashbrown::HashTable;
use puzzle::{MemoryLimit, Result, ensure};
use rustc_hash::FxBuildHasher;

/// A function of the counts n₀, n₁, … with values from 0 to 5, where 5 means "five or more".
///
/// An inner node branches on n₀ and its children on n₁, and so on. Its last edge stands for "this
/// many or more". A leaf has its value where all further counts are 0, and is 0 elsewhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Node(u32);

impl Node {
    pub const ZERO: Self = Self(0);
    pub const ONE: Self = Self(1);
    const MANY: u32 = 5;

    /// The leaf for `value`, which saturates.
    pub fn leaf(value: u32) -> Self {
        Self(value.min(Self::MANY))
    }

    /// The value of a leaf.
    pub fn value(self) -> Option<u32> {
        (self.0 <= Self::MANY).then_some(self.0)
    }
}

pub struct Nodes {
    /// For each node its number of edges, then the edges. A node is the place of that number.
    /// The leaves' places come first and are not used.
    arena: Vec<Node>,
    unique: HashTable<Node>,
    memory: MemoryLimit,
    /// The length of the arena up to which the memory limit has been asked.
    admitted: usize,
}

impl Nodes {
    /// What a word of the arena costs, with its share of the tables that grow beside it.
    const BYTES_A_WORD: u64 = 16;

    pub fn new(memory: MemoryLimit) -> Self {
        let arena = vec![Node::ZERO; Node::MANY as usize + 1];
        Self { arena, unique: HashTable::new(), memory, admitted: 0 }
    }

    /// The number of inner nodes.
    pub fn len(&self) -> usize {
        self.unique.len()
    }

    /// The number of edges of `node`. A leaf behaves as a node with the edges itself and 0.
    pub fn width(&self, node: Node) -> usize {
        if node.value().is_some() { 2 } else { self.arena[node.0 as usize].0 as usize }
    }

    /// What is left of `node` once its first count is known.
    pub fn edge(&self, node: Node, count: usize) -> Node {
        match node.value() {
            Some(_) if count == 0 => node,
            Some(_) => Node::ZERO,
            None => self.arena[node.0 as usize + 1 + count.min(self.width(node) - 1)],
        }
    }

    /// The one node with these edges.
    pub fn node(&mut self, mut edges: &[Node]) -> Result<Node> {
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
        let hash = FxBuildHasher.hash_one(edges);
        if let Some(&node) = self.unique.find(hash, |&node| edges_in(&self.arena, node) == edges) {
            return Ok(node);
        }
        if self.arena.len() >= self.admitted {
            self.make_room()?;
        }
        let node = Node(self.arena.len() as u32);
        self.arena.push(Node(edges.len() as u32));
        self.arena.extend_from_slice(edges);
        self.unique
            .insert_unique(hash, node, |&node| FxBuildHasher.hash_one(edges_in(&self.arena, node)));
        Ok(node)
    }

    #[cold]
    fn make_room(&mut self) -> Result<()> {
        self.admitted = self.arena.len() + self.arena.len() / 16 + 1024;
        ensure!(
            self.admitted < u32::MAX as usize / 2,
            "the diagram has more nodes than it can number"
        );
        self.memory.admit(self.admitted as u64 * Self::BYTES_A_WORD, "the diagram so far")
    }
}

fn edges_in(arena: &[Node], node: Node) -> &[Node] {
    let at = node.0 as usize;
    &arena[at + 1..][..arena[at].0 as usize]
}

impl Nodes {
    /// The most edges that a node has.
    pub fn widest(&self) -> usize {
        self.unique.iter().map(|&node| self.width(node)).fold(2, usize::max)
    }
}
