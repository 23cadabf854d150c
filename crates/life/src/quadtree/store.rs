//! All squares that a tree knows, each stored once, and dropping those that it can do without.

use super::leaf::{self, Leaf};
use super::table::{Entry, Table, mix};

/// A square of the plane. Its *level* says how large it is: 2^level cells a side.
///
/// It is the number of a node, or with the top bit set that of a leaf. Since equal squares are
/// stored once, comparing ids compares all their cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Id(u32);

impl Id {
    /// A square of any level with no live cell.
    pub const EMPTY: Self = Self(0);
    /// Stands for a result that has not been worked out.
    pub const UNKNOWN: Self = Self(u32::MAX);
    const LEAF: u32 = 1 << 31;

    /// A number that no other square of the store has.
    pub fn key(self) -> u32 {
        self.0
    }

    #[inline]
    fn pair(self, other: Self) -> u64 {
        u64::from(self.0) | u64::from(other.0) << 32
    }

    /// Which table the square is in (0 for nodes, 1 for leaves), and its number there.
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

impl Entry for Node {
    const EMPTY: Self = Self {
        quarters: [Id::EMPTY; 4],
        after_most: Id::EMPTY,
        after_fewer: Id::UNKNOWN,
        fewer: 0,
    };

    #[inline]
    fn hash(&self) -> u64 {
        let [a, b, c, d] = self.quarters;
        mix(a.pair(b), c.pair(d))
    }

    #[inline]
    fn is_same(&self, other: &Self) -> bool {
        self.quarters == other.quarters
    }
}

#[derive(Clone)]
pub struct Store {
    nodes: Table<Node>,
    leaves: Table<Leaf>,
}

impl Store {
    /// The most bytes that a store can use, since an id has 31 bits for its number.
    pub const MAX_BYTES: u64 = Table::<Node>::ENTRY_BYTES << 30;

    pub fn new() -> Self {
        Self { nodes: Table::new(vec![Node::EMPTY]), leaves: Table::new(vec![Leaf::EMPTY]) }
    }

    #[inline]
    pub fn bytes(&self) -> u64 {
        bytes([self.nodes.len(), self.leaves.len()])
    }

    #[inline]
    pub fn node(&self, id: Id) -> &Node {
        &self.nodes[id.0]
    }

    #[inline]
    pub fn node_mut(&mut self, id: Id) -> &mut Node {
        &mut self.nodes[id.0]
    }

    #[inline]
    pub fn quarters(&self, id: Id) -> Quarters {
        self.node(id).quarters
    }

    #[inline]
    pub fn leaf(&self, id: Id) -> &Leaf {
        &self.leaves[id.0 & !Id::LEAF]
    }

    #[inline]
    pub fn leaves(&self, [a, b, c, d]: Quarters) -> [&Leaf; 4] {
        [self.leaf(a), self.leaf(b), self.leaf(c), self.leaf(d)]
    }

    pub fn add_leaf(&mut self, leaf: &Leaf) -> Id {
        if leaf.is_same(&Leaf::EMPTY) { Id::EMPTY } else { Id(self.leaves.number(leaf) | Id::LEAF) }
    }

    /// The square with these quarters.
    #[inline]
    pub fn join(&mut self, [a, b, c, d]: Quarters) -> Id {
        // As two words they travel in registers. An array that was just written is slow to load.
        match (a.pair(b), c.pair(d)) {
            (0, 0) => Id::EMPTY,
            (north, south) => self.join_pairs(north, south),
        }
    }

    #[inline(never)]
    fn join_pairs(&mut self, north: u64, south: u64) -> Id {
        let quarters = [
            Id(north as u32),
            Id((north >> 32) as u32),
            Id(south as u32),
            Id((south >> 32) as u32),
        ];
        Id(self.nodes.number(&Node { quarters, after_most: Id::UNKNOWN, ..Node::EMPTY }))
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

    /// Drops squares, and gives `roots` their new ids. The roots and their parts stay. Up to `room`
    /// bytes in all, so do the squares whose futures would take longest to work out again.
    pub fn keep_only(&mut self, roots: &mut [Id], room: u64) {
        let (mut nodes, mut leaves) = (self.nodes.take(), self.leaves.take());
        let mut kept =
            Kept { numbers: [vec![0; nodes.len()], vec![0; leaves.len()]], counts: [1; 2] };
        for &root in &*roots {
            kept.mark(&nodes, root, u64::MAX);
        }
        kept.mark_largest(&nodes, room);

        // The kept squares close ranks. Each moves towards the front, over one that has moved.
        kept.renumber();
        for old in 1..leaves.len() {
            if let new @ 1.. = kept.numbers[1][old] {
                leaves[new as usize] = leaves[old];
            }
        }
        for old in 1..nodes.len() {
            if let new @ 1.. = kept.numbers[0][old] {
                let mut node = nodes[old];
                node.quarters.iter_mut().for_each(|id| *id = kept.new_id(*id));
                node.after_most = kept.new_id(node.after_most);
                node.after_fewer = kept.new_id(node.after_fewer);
                nodes[new as usize] = node;
            }
        }
        roots.iter_mut().for_each(|id| *id = kept.new_id(*id));
        nodes.truncate(kept.counts[0]);
        leaves.truncate(kept.counts[1]);
        drop(kept);
        nodes.shrink_to_fit();
        leaves.shrink_to_fit();
        (self.nodes, self.leaves) = (Table::new(nodes), Table::new(leaves));
    }
}

/// The memory of so many nodes and leaves.
#[inline]
fn bytes([nodes, leaves]: [usize; 2]) -> u64 {
    nodes as u64 * Table::<Node>::ENTRY_BYTES + leaves as u64 * Table::<Leaf>::ENTRY_BYTES
}

/// Which nodes and which leaves stay.
struct Kept {
    /// By old number: 0 for a square that goes.
    numbers: [Vec<u32>; 2],
    counts: [usize; 2],
}

impl Kept {
    /// Marks a square after its parts, or gives `None` where the marked ones come to `room` bytes.
    fn mark(&mut self, nodes: &[Node], id: Id, room: u64) -> Option<()> {
        let (table, number) = id.place();
        if id == Id::EMPTY || id == Id::UNKNOWN || self.numbers[table][number] != 0 {
            return Some(());
        }
        if table == 0 {
            for &quarter in &nodes[number].quarters {
                self.mark(nodes, quarter, room)?;
            }
        }
        (bytes(self.counts) < room).then(|| {
            self.numbers[table][number] = 1;
            self.counts[table] += 1;
        })
    }

    /// Marks the squares that know their future, with that future: the largest first, and of those
    /// the newest.
    fn mark_largest(&mut self, nodes: &[Node], room: u64) -> Option<()> {
        // How many levels each node is above the leaves. Its quarters are older than it is.
        let (mut heights, mut highest) = (vec![0u8; nodes.len()], 0);
        for number in 1..nodes.len() {
            let [a, b, c, d] = nodes[number].quarters;
            let (table, quarter) = Id(a.0.max(b.0).max(c.0).max(d.0)).place();
            heights[number] = if table == 0 { heights[quarter] + 1 } else { 1 };
            highest = highest.max(heights[number]);
        }
        for height in (1..highest + 1).rev() {
            for number in (1..nodes.len()).rev() {
                if heights[number] == height && nodes[number].after_most != Id::UNKNOWN {
                    self.mark(nodes, Id(number as u32), room)?;
                    self.mark(nodes, nodes[number].after_most, room)?;
                }
            }
        }
        Some(())
    }

    /// Turns the marks into new numbers, in the old order.
    fn renumber(&mut self) {
        for numbers in &mut self.numbers {
            let mut count = 0;
            for number in numbers {
                count += *number;
                *number *= count;
            }
        }
    }

    /// A result that is dropped becomes unknown.
    #[inline(never)]
    fn new_id(&self, id: Id) -> Id {
        if id == Id::EMPTY || id == Id::UNKNOWN {
            return id;
        }
        let (table, number) = id.place();
        match self.numbers[table][number] {
            0 => Id::UNKNOWN,
            new => Id(new | id.0 & Id::LEAF),
        }
    }
}
