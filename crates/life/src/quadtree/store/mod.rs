//! All squares that a tree knows, each stored once.
//!
//! The engine asks all the time for the node with four given quarters. In a hash table each such
//! search would go to a random place in memory, and wait for it. But a new square mostly becomes a
//! quarter of just four nodes, one for each corner, and that happens at once. So a node is filed
//! under its newest quarter, whose entry has most likely just been used:
//!
//! ```text
//!       ┌───┬───┐
//!       │ 5 │ 2 │                        ┌────┬────┬────┬────┐
//!       ├───┼───┤    parents of 9:       │ nw │ ne │ sw │ se │
//!       │ 9 │ 7 │                        └────┴────┴─┬──┴────┘
//!       └───┴───┘ ◀──────────────────────────────────┘
//! ```
//!
//! Only if another node has that place does it go into a hash table. In large patterns that is so
//! for 1 to 14 nodes in 100. Leaves are always hashed. A table of our own, with linear probing, made
//! whole runs only 2% faster than hashbrown's does.

mod keep;

use hashbrown::HashTable;

use super::leaf::{self, Leaf};
use crate::hash::mix;

/// A square of the plane. Its *level* says how large it is: 2^level cells a side.
///
/// It is the number of a node, or with the top bit set that of a leaf. Since equal squares are
/// stored once, comparing ids compares all their cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Id(u32);

impl Id {
    /// A square of any level with no live cell.
    pub const EMPTY: Self = Self(0);
    /// Stands for a result that has not been worked out.
    pub const UNKNOWN: Self = Self(u32::MAX);
    const LEAF: u32 = 1 << 31;

    #[inline]
    fn pair(self, other: Self) -> u64 {
        u64::from(self.0) | u64::from(other.0) << 32
    }

    /// The square's kind (0 for a node, 1 for a leaf), and its number among those of that kind.
    #[inline]
    fn place(self) -> (usize, usize) {
        (usize::from(self.0 >= Self::LEAF), (self.0 & !Self::LEAF) as usize)
    }
}

/// The parts of a square: north-west, north-east, south-west and south-east.
pub type Quarters = [Id; 4];

/// A square that is larger than a leaf, with what is known of its future.
#[derive(Clone, Copy)]
pub struct Node {
    pub quarters: Quarters,
    /// Its middle half after as many generations as it can foretell: a quarter of its side.
    pub after_most: Id,
    /// Its middle half after `fewer` generations.
    pub after_fewer: Id,
    pub fewer: u64,
}

impl Node {
    const EMPTY: Self = Self {
        quarters: [Id::EMPTY; 4],
        after_most: Id::EMPTY,
        after_fewer: Id::UNKNOWN,
        fewer: 0,
    };
}

/// The quarters as two words, which are quicker to compare and to hash.
#[inline]
fn halves([a, b, c, d]: Quarters) -> (u64, u64) {
    (a.pair(b), c.pair(d))
}

/// The numbers of the nodes that are filed under a square, by the corner that it has in them.
type Parents = [u32; 4];

/// The most that an entry of a hash table takes: 5 bytes, in a table that is 7/32 full.
const HASHED_BYTES: u64 = 23;
const NODE_BYTES: u64 = (size_of::<Node>() + size_of::<Parents>()) as u64;
const LEAF_BYTES: u64 = (size_of::<Leaf>() + size_of::<Parents>()) as u64 + HASHED_BYTES;

/// Node 0 and leaf 0 are empty, and are filed nowhere. A node's quarters are older than it is.
#[derive(Clone)]
pub struct Store {
    nodes: Vec<Node>,
    leaves: Vec<Leaf>,
    /// For each node and for each leaf. A free place has 0.
    parents: [Vec<Parents>; 2],
    /// The numbers of the nodes whose place among `parents` was taken.
    hashed_nodes: HashTable<u32>,
    /// The numbers of all leaves.
    hashed_leaves: HashTable<u32>,
}

/// A number for each square of a store, for a walk to note what it has found. All begin as 0.
pub struct Notes([Vec<u32>; 2]);

impl Notes {
    pub fn new(store: &Store) -> Self {
        Self([vec![0; store.nodes.len()], vec![0; store.leaves.len()]])
    }

    #[inline]
    pub fn of(&mut self, id: Id) -> &mut u32 {
        let (kind, number) = id.place();
        &mut self.0[kind][number]
    }
}

impl Store {
    /// The most bytes that a store can use, since an id has 31 bits for its number.
    pub const MAX_BYTES: u64 = NODE_BYTES << 30;

    pub fn new() -> Self {
        Self::of(vec![Node::EMPTY], vec![Leaf::EMPTY])
    }

    /// Files squares that are all different.
    fn of(nodes: Vec<Node>, leaves: Vec<Leaf>) -> Self {
        let parents = [vec![[0; 4]; nodes.len()], vec![[0; 4]; leaves.len()]];
        let (hashed_nodes, hashed_leaves) = (HashTable::new(), HashTable::new());
        let mut store = Self { nodes, leaves, parents, hashed_nodes, hashed_leaves };
        for number in 1..store.nodes.len() {
            store.file_node(number as u32, store.nodes[number].quarters);
        }
        store.hash_leaves();
        store
    }

    #[inline]
    pub fn bytes(&self) -> u64 {
        bytes([self.nodes.len(), self.leaves.len()]) + self.hashed_nodes.len() as u64 * HASHED_BYTES
    }

    #[inline]
    pub fn node(&self, id: Id) -> &Node {
        &self.nodes[id.0 as usize]
    }

    #[inline]
    pub fn node_mut(&mut self, id: Id) -> &mut Node {
        &mut self.nodes[id.0 as usize]
    }

    #[inline]
    pub fn quarters(&self, id: Id) -> Quarters {
        self.node(id).quarters
    }

    #[inline]
    pub fn leaf(&self, id: Id) -> &Leaf {
        &self.leaves[id.place().1]
    }

    #[inline]
    pub fn leaves(&self, [a, b, c, d]: Quarters) -> [&Leaf; 4] {
        [self.leaf(a), self.leaf(b), self.leaf(c), self.leaf(d)]
    }

    /// The square with these cells.
    pub fn add_leaf(&mut self, leaf: &Leaf) -> Id {
        if *leaf == Leaf::EMPTY {
            return Id::EMPTY;
        }
        let (hash, is_it) = (leaf.hash(), |&number: &u32| self.leaves[number as usize] == *leaf);
        if let Some(&number) = self.hashed_leaves.find(hash, is_it) {
            return Id(number | Id::LEAF);
        }
        let number = self.leaves.len() as u32;
        self.leaves.push(*leaf);
        self.parents[1].push([0; 4]);
        if self.hashed_leaves.len() < self.hashed_leaves.capacity() {
            self.hash_leaf(number, hash);
        } else {
            self.hash_leaves();
        }
        Id(number | Id::LEAF)
    }

    /// Makes the table of leaves anew, with room for more. If it grew by itself, it would read the
    /// leaves in a random order, and wait for each.
    #[inline(never)]
    fn hash_leaves(&mut self) {
        self.hashed_leaves = HashTable::new();
        self.hashed_leaves = HashTable::with_capacity(2 * self.leaves.len());
        for number in 1..self.leaves.len() {
            self.hash_leaf(number as u32, self.leaves[number].hash());
        }
    }

    fn hash_leaf(&mut self, number: u32, hash: u64) {
        let hash_of = |&number: &u32| self.leaves[number as usize].hash();
        self.hashed_leaves.insert_unique(hash, number, hash_of);
    }

    /// The square with these quarters.
    #[inline]
    pub fn join(&mut self, quarters: Quarters) -> Id {
        // As two words they travel in registers. An array that was just written is slow to load.
        match halves(quarters) {
            (0, 0) => Id::EMPTY,
            (north, south) => self.join_halves(north, south),
        }
    }

    #[inline(never)]
    fn join_halves(&mut self, north: u64, south: u64) -> Id {
        let quarters = [north, north >> 32, south, south >> 32].map(|word| Id(word as u32));
        let filed = *self.place_of(quarters);
        if filed != 0 {
            let is_it = |&number: &u32| halves(self.quarters(Id(number))) == (north, south);
            if is_it(&filed) {
                return Id(filed);
            } else if let Some(&number) = self.hashed_nodes.find(mix(north, south), is_it) {
                return Id(number);
            }
        }
        let number = self.nodes.len() as u32;
        self.nodes.push(Node { quarters, after_most: Id::UNKNOWN, ..Node::EMPTY });
        self.parents[0].push([0; 4]);
        self.file_node(number, quarters);
        Id(number)
    }

    /// The place of a node among the parents of its newest quarter.
    #[inline(always)]
    fn place_of(&mut self, quarters: Quarters) -> &mut u32 {
        // With the corner in its low bits, the largest of these tells both.
        let key = |corner: usize| u64::from(quarters[corner].0) << 2 | corner as u64;
        let newest = key(0).max(key(1)).max(key(2).max(key(3)));
        let (kind, number) = Id((newest >> 2) as u32).place();
        &mut self.parents[kind][number][newest as usize % 4]
    }

    #[inline(always)]
    fn file_node(&mut self, number: u32, quarters: Quarters) {
        match self.place_of(quarters) {
            place @ 0 => *place = number,
            _ => self.hash_node(number),
        }
    }

    #[inline(never)]
    fn hash_node(&mut self, number: u32) {
        let hash_of = |&number: &u32| {
            let (north, south) = halves(self.nodes[number as usize].quarters);
            mix(north, south)
        };
        self.hashed_nodes.insert_unique(hash_of(&number), number, hash_of);
    }

    /// The middle half of the square whose `quarters` are of `level`.
    pub fn middle(&mut self, quarters: Quarters, level: u32) -> Id {
        if level == leaf::LEVEL {
            return self.add_leaf(&leaf::middle(self.leaves(quarters)));
        }
        let inner = |quarter: usize| self.quarters(quarters[quarter])[3 - quarter];
        self.join([inner(0), inner(1), inner(2), inner(3)])
    }

    /// The square of twice the side that has this one as its middle half, and is empty otherwise.
    pub fn with_rim(&mut self, id: Id) -> Id {
        let mut quarters = self.quarters(id);
        for (index, quarter) in quarters.iter_mut().enumerate() {
            let mut parts = [Id::EMPTY; 4];
            parts[3 - index] = *quarter;
            *quarter = self.join(parts);
        }
        self.join(quarters)
    }
}

/// The memory of so many nodes and leaves, if no node is hashed.
#[inline]
fn bytes([nodes, leaves]: [usize; 2]) -> u64 {
    nodes as u64 * NODE_BYTES + leaves as u64 * LEAF_BYTES
}
