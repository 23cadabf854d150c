//! Reading and changing one cell of a tree.

use util::Point;

use super::store::Id;
use super::{Tree, leaf};
use crate::error::Result;
use crate::plane;

impl Tree {
    #[inline]
    pub fn get(&self, at: Point) -> bool {
        let all = plane::around_centre(self.level);
        if !all.contains(at) {
            return false;
        }
        let at = at - all.min;
        let mut id = self.root;
        for level in (leaf::LEVEL..self.level).rev() {
            id = self.store.quarters(id)[quarter_of(at, level)];
        }
        self.store.leaf(id).0[at.y as usize % leaf::SIDE] >> (at.x as usize % leaf::SIDE) & 1 == 1
    }

    /// Turns a cell of the plane from dead to live, or back.
    #[inline]
    pub fn flip(&mut self, at: Point) -> Result<()> {
        // Each change leaves old squares behind, which are dropped when the store is full.
        if self.store.bytes() > self.room.min(self.most_room()) && !self.grow_store() {
            self.drop_squares(Vec::new(), 1)?;
        }
        let (mut root, mut level) = self.root();
        while !plane::around_centre(level).contains(at) {
            root = self.store.with_rim(root);
            level += 1;
        }
        let root = self.flipped(root, level, at - plane::around_centre(level).min);
        self.set_root(root, level)
    }

    /// A square is shared and never changes, so each one on the way to the cell is made anew.
    #[inline]
    fn flipped(&mut self, id: Id, level: u32, at: Point) -> Id {
        if level == leaf::LEVEL {
            let mut leaf = *self.store.leaf(id);
            leaf.0[at.y as usize % leaf::SIDE] ^= 1 << (at.x as usize % leaf::SIDE);
            return self.store.add_leaf(&leaf);
        }
        let mut quarters = self.store.quarters(id);
        let index = quarter_of(at, level - 1);
        quarters[index] = self.flipped(quarters[index], level - 1, at);
        self.store.join(quarters)
    }
}

/// Which of four quarters of `level` holds a cell, whose place counts from the root's corner.
#[inline]
fn quarter_of(at: Point, level: u32) -> usize {
    (2 * (at.y >> level & 1) + (at.x >> level & 1)) as usize
}
