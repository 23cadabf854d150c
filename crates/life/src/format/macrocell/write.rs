//! Writing macrocell files. Squares are numbered in the order of a walk from the root, so the same
//! cells always give the same text.

use std::fmt::{self, Write};

use super::CELLS_LEVEL;
use crate::format::output::Chunks;
use crate::quadtree::leaf::{self, Leaf};
use crate::quadtree::store::{Id, Store};
use crate::quadtree::{Memo, Tree};
use crate::rule::RuleAndSurface;

pub fn write(
    tree: &Tree,
    rule: RuleAndSurface,
    generation: Option<u128>,
    out: &mut Chunks,
) -> fmt::Result {
    write!(out, "[M2] (life)\n#R {rule}")?;
    if let Some(generation) = generation {
        write!(out, "\n#G {generation}")?;
    }
    let ((root, level), (stored, cells, halves)) = (tree.root(), Default::default());
    Writer { store: tree.store(), out, count: 0, stored, cells, halves }
        .square(root, level)
        .map(drop)
}

/// The number of a square in the file.
type Number = Result<u128, fmt::Error>;

struct Writer<'a, 'f> {
    store: &'a Store,
    out: &'a mut Chunks<'f>,
    count: u128,
    /// The numbers of the squares so far: the store's by their ids, 8 × 8 by their cells, and
    /// 16 × 16 by their quarters.
    stored: Memo,
    cells: Memo,
    halves: Memo,
}

impl Writer<'_, '_> {
    fn square(&mut self, id: Id, level: u32) -> Number {
        if id == Id::EMPTY {
            return Ok(0);
        } else if let Some(&number) = self.stored.get(&id.key().into()) {
            return Ok(number);
        }
        let mut quarters = [0; 4];
        for (index, quarter) in quarters.iter_mut().enumerate() {
            *quarter = match level {
                leaf::LEVEL => self.half(self.store.leaf(id), index % 2 * 16, index / 2 * 16)?,
                _ => self.square(self.store.quarters(id)[index], level - 1)?,
            };
        }
        let number = self.quarters(level, quarters)?;
        self.stored.insert(id.key().into(), number);
        Ok(number)
    }

    /// The 16 × 16 cells of a leaf from `x` and `y` on.
    fn half(&mut self, leaf: &Leaf, x: usize, y: usize) -> Number {
        let (mut quarters, mut key) = ([0; 4], 0);
        for (index, quarter) in quarters.iter_mut().enumerate() {
            *quarter = self.cells(leaf, x + index % 2 * 8, y + index / 2 * 8)?;
            key = key << 32 | *quarter;
        }
        if key == 0 {
            return Ok(0);
        } else if let Some(&number) = self.halves.get(&key) {
            return Ok(number);
        }
        let number = self.quarters(CELLS_LEVEL + 1, quarters)?;
        self.halves.insert(key, number);
        Ok(number)
    }

    /// The 8 × 8 cells of a leaf from `x` and `y` on.
    #[inline(never)]
    fn cells(&mut self, leaf: &Leaf, x: usize, y: usize) -> Number {
        let rows = std::array::from_fn(|row| (leaf.0[y + row] >> x) as u8);
        let mut rest = u64::from_le_bytes(rows);
        if rest == 0 {
            return Ok(0);
        } else if let Some(&number) = self.cells.get(&rest.into()) {
            return Ok(number);
        }
        self.count += 1;
        self.cells.insert(rest.into(), self.count);
        self.out.end_line()?;
        // Dead cells at the end of a row are left out, and so are dead rows at the bottom.
        while rest != 0 {
            let mut row = rest as u8;
            while row != 0 {
                self.out.bytes.push(if row & 1 == 1 { b'*' } else { b'.' });
                row >>= 1;
            }
            self.out.bytes.push(b'$');
            rest >>= 8;
        }
        Ok(self.count)
    }

    fn quarters(&mut self, level: u32, [a, b, c, d]: [u128; 4]) -> Number {
        self.out.end_line()?;
        write!(self.out, "{level} {a} {b} {c} {d}")?;
        self.count += 1;
        Ok(self.count)
    }
}
