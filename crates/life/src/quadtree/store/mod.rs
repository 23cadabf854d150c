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
//! A node goes into a hash table only if another node has that place. In large patterns that is so
//! for 1 to 40 nodes in 100. Leaves are always hashed.

mod keep;

use hashbrown::HashTable;

use super::block::MOST_TOGETHER;
use super::leaf::{self, Leaf};
use crate::hash::mix;

/// A square of the plane. A square's *level* gives its size: 2^level cells a side.
///
/// An id is the number of a node, or with the top bit set that of a leaf. Since equal squares are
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
struct Node {
    quarters: Quarters,
    /// The middle half after as many generations as the square can foretell: a quarter of its side.
    after_most: Id,
    /// The index of the node's entry in [`Store::nearer`], or 0 if it has none.
    nearer: u32,
}

/// The middle half of a `node` after fewer `generations` than it can foretell. Few nodes of a long
/// run need such a future, so it is kept apart from them.
#[derive(Clone, Copy)]
struct Nearer {
    node: Id,
    future: Id,
    generations: u64,
}

impl Nearer {
    /// Entry 0, which matches no number of generations.
    const NONE: Self = Self { node: Id::EMPTY, future: Id::UNKNOWN, generations: 0 };
}

impl Node {
    const EMPTY: Self = Self { quarters: [Id::EMPTY; 4], after_most: Id::EMPTY, nearer: 0 };
}

/// How far ahead the future of a square lies.
#[derive(Clone, Copy)]
pub struct Span {
    pub generations: u64,
    /// Whether the square can foretell no more generations than these.
    is_most: bool,
}

impl Span {
    #[inline]
    pub fn new(level: u32, generations: u64) -> Self {
        Self { generations, is_most: generations == 1 << (level - 2) }
    }
}

/// Whether two squares have the same quarters. Unlike `==`, this has no branch to mispredict.
#[inline]
fn are_same(one: Quarters, other: Quarters) -> bool {
    let (one, other) = (halves(one), halves(other));
    (one.0 ^ other.0) | (one.1 ^ other.1) == 0
}

#[inline]
fn hash(quarters: Quarters) -> u64 {
    let (north, south) = halves(quarters);
    mix(north, south)
}

/// Where a node is filed: the number of its newest quarter times 4, plus that quarter's corner.
#[inline]
fn place_of(quarters: Quarters) -> u32 {
    // The shift drops the bit that marks a leaf.
    let key = |corner: usize| quarters[corner].0 << 2 | corner as u32;
    key(0).max(key(1)).max(key(2).max(key(3)))
}

/// The kind of the quarters of a square that is not empty: 0 for nodes and 1 for leaves.
#[inline]
fn kind_of([a, b, c, d]: Quarters) -> usize {
    Id(a.0 | b.0 | c.0 | d.0).place().0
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
    nearer: Vec<Nearer>,
    /// The parents of each node, and the parents of each leaf. A free place has 0.
    parents: [Vec<Parents>; 2],
    /// The numbers of the nodes whose place among `parents` was taken.
    hashed_nodes: HashTable<u32>,
    /// The numbers of all leaves.
    hashed_leaves: HashTable<u32>,
}

/// A number for each square of a store, in which a walk notes what it has found. The numbers begin
/// as 0.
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
    /// The most bytes that a store can use. A place among `parents` has 30 bits for the number of a
    /// square, and a store can go a little past its room.
    pub const MAX_BYTES: u64 = NODE_BYTES * 1_000_000_000;

    pub fn new() -> Self {
        Self::of(vec![Node::EMPTY], vec![Leaf::EMPTY], vec![Nearer::NONE])
    }

    /// Files squares that are all different.
    fn of(nodes: Vec<Node>, leaves: Vec<Leaf>, nearer: Vec<Nearer>) -> Self {
        let parents = [vec![[0; 4]; nodes.len()], vec![[0; 4]; leaves.len()]];
        let hashed_nodes = HashTable::new();
        let hashed_leaves = HashTable::new();
        let mut store = Self { nodes, leaves, nearer, parents, hashed_nodes, hashed_leaves };
        for number in 1..store.nodes.len() {
            let quarters = store.nodes[number].quarters;
            match store.parent_mut(quarters, kind_of(quarters)) {
                place @ 0 => *place = number as u32,
                _ => store.hash_node(number as u32, quarters),
            }
        }
        store.hash_leaves();
        store
    }

    /// Sets aside addresses for squares of so many `bytes`, which take memory only once they are used.
    /// A small array that grows is copied, and each copy touches fresh pages.
    pub fn reserve(&mut self, bytes: u64) {
        let nodes = ((bytes / 2 / NODE_BYTES) as usize).saturating_sub(self.nodes.len());
        let leaves = ((bytes / 2 / LEAF_BYTES) as usize).saturating_sub(self.leaves.len());
        self.nodes.reserve(nodes);
        self.leaves.reserve(leaves);
        self.parents[0].reserve(nodes);
        self.parents[1].reserve(leaves);
    }

    #[inline]
    pub fn bytes(&self) -> u64 {
        bytes([self.nodes.len(), self.leaves.len()])
            + self.hashed_nodes.len() as u64 * HASHED_BYTES
            + size_of_val(&self.nearer[1..]) as u64
    }

    #[inline]
    fn node(&self, id: Id) -> &Node {
        &self.nodes[id.0 as usize]
    }

    #[inline]
    pub fn quarters(&self, id: Id) -> Quarters {
        self.node(id).quarters
    }

    /// The middle half of a node after a `span`, or [`Id::UNKNOWN`].
    #[inline]
    pub fn future(&self, id: Id, span: Span) -> Id {
        let node = self.node(id);
        if span.is_most || id == Id::EMPTY {
            return node.after_most;
        }
        let nearer = self.nearer[node.nearer as usize];
        if nearer.generations == span.generations { nearer.future } else { Id::UNKNOWN }
    }

    #[inline]
    pub fn remember(&mut self, id: Id, span: Span, future: Id) {
        if span.is_most {
            self.nodes[id.0 as usize].after_most = future;
        } else {
            self.remember_nearer(Nearer { node: id, future, generations: span.generations });
        }
    }

    #[inline(never)]
    fn remember_nearer(&mut self, nearer: Nearer) {
        match &mut self.nodes[nearer.node.0 as usize].nearer {
            index @ 0 => {
                *index = self.nearer.len() as u32;
                self.nearer.push(nearer);
            }
            &mut index => self.nearer[index as usize] = nearer,
        }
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
        self.add_hashed_leaf(leaf, leaf.hash())
    }

    /// Like [`add_leaf`](Self::add_leaf) for the results of one batch, whose ids go onto `ids`.
    pub fn add_leaves(&mut self, leaves: &[Leaf], ids: &mut Vec<Id>) {
        let mut hashes = [0; MOST_TOGETHER];
        for (hash, leaf) in hashes.iter_mut().zip(leaves) {
            *hash = leaf.hash();
        }
        // The first leaf that the table offers is nearly always the right one.
        for &hash in &hashes[..leaves.len()] {
            if let Some(&number) = self.hashed_leaves.find(hash, |_| true) {
                self.leaves[number as usize].prefetch();
            }
        }
        ids.extend(
            leaves.iter().zip(&hashes).map(|(leaf, &hash)| self.add_hashed_leaf(leaf, hash)),
        );
    }

    #[inline(never)]
    fn add_hashed_leaf(&mut self, leaf: &Leaf, hash: u64) -> Id {
        if *leaf == Leaf::EMPTY {
            return Id::EMPTY;
        }
        let is_wanted = |&number: &u32| self.leaves[number as usize] == *leaf;
        if let Some(&number) = self.hashed_leaves.find(hash, is_wanted) {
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

    /// Makes the table of leaves anew, with room for more. A table that grew by itself would read
    /// the leaves in a random order, and wait for each.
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
        insert(&mut self.hashed_leaves, hash, number, &hash_of);
    }

    /// The square with these quarters.
    #[inline(never)]
    pub fn join(&mut self, quarters: Quarters) -> Id {
        match halves(quarters) {
            (0, 0) => Id::EMPTY,
            _ => self.find_or_add(quarters, kind_of(quarters)),
        }
    }

    /// Like [`join`](Self::join) for many squares, whose ids go onto `ids`. The quarters are of `level`.
    ///
    /// Each loop starts the loads that the next loop needs, so that all squares wait at the same time.
    #[inline(never)]
    pub fn join_all(&mut self, squares: &[Quarters], level: u32, ids: &mut Vec<Id>) {
        let kind = usize::from(level == leaf::LEVEL);
        let start = ids.len();
        let parents = self.parents[kind].as_flattened();
        // An entry of `ids` holds the square's place at first, and then the node that is filed there.
        ids.extend(squares.iter().map(|&quarters| {
            let place = place_of(quarters);
            vector::prefetch(&parents[place as usize]);
            Id(place)
        }));
        let ids = &mut ids[start..];
        for id in &mut *ids {
            *id = Id(parents[id.0 as usize]);
            vector::prefetch(self.node(*id));
        }
        // The place of the empty square is always free, and so gives node 0, which is right.
        for (ids, squares) in ids.chunks_mut(64).zip(squares.chunks(64)) {
            let mut wrong = 0u64;
            for (&id, &quarters) in ids.iter().zip(squares).rev() {
                wrong = wrong << 1 | u64::from(!are_same(self.quarters(id), quarters));
            }
            while wrong != 0 {
                let index = wrong.trailing_zeros() as usize;
                ids[index] = self.find_or_add(squares[index], kind);
                wrong &= wrong - 1;
            }
        }
    }

    /// The node with these quarters, which are of `kind` and not all empty.
    #[inline(always)]
    fn find_or_add(&mut self, quarters: Quarters, kind: usize) -> Id {
        let new = self.nodes.len() as u32;
        match self.parent_mut(quarters, kind) {
            place @ 0 => *place = new,
            &mut filed => {
                let is_wanted = |&number: &u32| are_same(self.quarters(Id(number)), quarters);
                if is_wanted(&filed) {
                    return Id(filed);
                }
                if let Some(&number) = self.hashed_nodes.find(hash(quarters), is_wanted) {
                    return Id(number);
                }
                self.hash_node(new, quarters);
            }
        }
        self.nodes.push(Node { quarters, after_most: Id::UNKNOWN, ..Node::EMPTY });
        self.parents[0].push([0; 4]);
        Id(new)
    }

    /// The place of a node among the parents of its newest quarter, which is of `kind`.
    #[inline(always)]
    fn parent_mut(&mut self, quarters: Quarters, kind: usize) -> &mut u32 {
        &mut self.parents[kind].as_flattened_mut()[place_of(quarters) as usize]
    }

    #[inline(never)]
    fn hash_node(&mut self, number: u32, quarters: Quarters) {
        let hash_of = |&number: &u32| hash(self.nodes[number as usize].quarters);
        insert(&mut self.hashed_nodes, hash(quarters), number, &hash_of);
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

/// Adds a number to a table. With `dyn`, both tables share one copy of the code by which they grow.
#[inline]
fn insert(table: &mut HashTable<u32>, hash: u64, number: u32, hash_of: &dyn Fn(&u32) -> u64) {
    table.insert_unique(hash, number, hash_of);
}

/// The memory of so many nodes and leaves, if no node is hashed.
#[inline]
fn bytes([nodes, leaves]: [usize; 2]) -> u64 {
    nodes as u64 * NODE_BYTES + leaves as u64 * LEAF_BYTES
}
