//! Dropping the squares that a tree can do without.

use std::mem;

use super::{Id, Nearer, Node, Store, bytes};
use crate::quadtree::leaf::Leaf;

impl Store {
    /// Drops squares, and gives `roots` their new ids. The roots and their parts stay. Up to `room`
    /// bytes in all, so do the squares whose futures would take longest to work out again.
    pub fn keep_only(&mut self, roots: &mut [Id], room: u64) {
        let mut nodes = mem::take(&mut self.nodes);
        let mut leaves = mem::take(&mut self.leaves);
        let mut nearer = mem::take(&mut self.nearer);
        // The tables are freed first, which makes room for the marks.
        *self = Self::new();
        let kept = Kept::choose(&nodes, leaves.len(), roots, room);
        kept.move_leaves(&mut leaves);
        kept.move_nodes(&mut nodes);
        kept.move_nearer(&mut nearer, &mut nodes);
        for root in roots {
            *root = kept.new_id(*root);
        }
        // The marks are freed in turn, which makes room for the new tables.
        drop(kept);
        nodes.shrink_to_fit();
        leaves.shrink_to_fit();
        nearer.shrink_to_fit();
        *self = Self::of(nodes, leaves, nearer);
    }
}

/// Which nodes and which leaves stay.
struct Kept {
    /// For each old number, the square's mark or its new number. A square that is dropped has 0.
    numbers: [Vec<u32>; 2],
    counts: [usize; 2],
}

impl Kept {
    /// Gives new numbers to the squares that [`Store::keep_only`] keeps.
    #[inline(never)]
    fn choose(nodes: &[Node], leaves: usize, roots: &[Id], room: u64) -> Self {
        let mut kept = Self { numbers: [vec![0; nodes.len()], vec![0; leaves]], counts: [1; 2] };
        for &root in roots {
            kept.mark(nodes, root, u64::MAX);
        }
        if bytes(kept.counts) < room {
            kept.mark_largest(nodes, room);
        }
        kept.renumber();
        kept
    }

    /// Moves the kept leaves towards the front. Each overwrites only a leaf that is dropped or has
    /// moved.
    #[inline(never)]
    fn move_leaves(&self, leaves: &mut Vec<Leaf>) {
        for old in 1..leaves.len() {
            if let new @ 1.. = self.numbers[1][old] {
                leaves[new as usize] = leaves[old];
            }
        }
        leaves.truncate(self.counts[1]);
    }

    /// Like [`move_leaves`](Self::move_leaves) for the nodes, which also get their parts' new ids.
    #[inline(never)]
    fn move_nodes(&self, nodes: &mut Vec<Node>) {
        for old in 1..nodes.len() {
            if let new @ 1.. = self.numbers[0][old] {
                let mut node = nodes[old];
                for quarter in &mut node.quarters {
                    *quarter = self.new_id(*quarter);
                }
                node.after_most = self.new_id(node.after_most);
                node.nearer = 0;
                nodes[new as usize] = node;
            }
        }
        nodes.truncate(self.counts[0]);
    }

    /// Keeps each nearer future that has stayed together with its node. The `nodes` have moved.
    #[inline(never)]
    fn move_nearer(&self, nearer: &mut Vec<Nearer>, nodes: &mut [Node]) {
        let mut count = 1;
        for old in 1..nearer.len() {
            let node = self.new_id(nearer[old].node);
            let future = self.new_id(nearer[old].future);
            if node != Id::UNKNOWN && future != Id::UNKNOWN {
                nearer[count] = Nearer { node, future, ..nearer[old] };
                nodes[node.0 as usize].nearer = count as u32;
                count += 1;
            }
        }
        nearer.truncate(count);
    }

    /// Marks a square after its parts, or gives `None` where the marked ones come to `room` bytes.
    fn mark(&mut self, nodes: &[Node], id: Id, room: u64) -> Option<()> {
        let (kind, number) = id.place();
        if id == Id::EMPTY || id == Id::UNKNOWN || self.numbers[kind][number] != 0 {
            return Some(());
        }
        if kind == 0 {
            for &quarter in &nodes[number].quarters {
                self.mark(nodes, quarter, room)?;
            }
        }
        if bytes(self.counts) >= room {
            return None;
        }
        self.numbers[kind][number] = 1;
        self.counts[kind] += 1;
        Some(())
    }

    /// Marks the squares that know their future, with that future: the largest squares first, and
    /// within one size the newest first.
    fn mark_largest(&mut self, nodes: &[Node], room: u64) -> Option<()> {
        // How many levels each node is above the leaves. A node's quarters are older than the node,
        // so their heights are known by then.
        let mut heights = vec![0u8; nodes.len()];
        let mut highest = 0;
        for number in 1..nodes.len() {
            let [a, b, c, d] = nodes[number].quarters;
            let (kind, quarter) = Id(a.0.max(b.0).max(c.0).max(d.0)).place();
            heights[number] = if kind == 0 { heights[quarter] + 1 } else { 1 };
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
        let (kind, number) = id.place();
        match self.numbers[kind][number] {
            0 => Id::UNKNOWN,
            new => Id(new | id.0 & Id::LEAF),
        }
    }
}
