//! Writing macrocell files. Squares are numbered in the order of a walk from the root, so the same
//! cells always give the same text.

use std::fmt::{self, Write};

use hashbrown::HashMap;
use rustc_hash::FxBuildHasher;

use super::CELLS_LEVEL;
use crate::format::chunks::Chunks;
use crate::quadtree::Tree;
use crate::quadtree::leaf::{self, Leaf};
use crate::quadtree::store::{Id, Notes, Store};
use crate::rule::RuleAndSurface;

#[inline(never)]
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
    let (root, level) = tree.root();
    let store = tree.store();
    // The notes take less than an eighth of what the store does.
    let free = tree.memory.free().saturating_sub(store.bytes() + store.bytes() / 8);
    let mut writer = Writer {
        store,
        out,
        count: 0,
        stored: Notes::new(store),
        small: HashMap::default(),
        most_small: free / SMALL_BYTES,
    };
    writer.square(root, level)?;
    Ok(())
}

/// The most that the map of small squares takes for each, which is while it moves to a larger one.
const SMALL_BYTES: u64 = 72;

/// The number that no square gets. In a key, it tells cells from quarters.
const NO_SQUARE: u32 = u32::MAX;

/// The number of a square in the file.
type Number = Result<u32, fmt::Error>;

struct Writer<'a, 'f> {
    store: &'a Store,
    out: &'a mut Chunks<'f>,
    count: u32,
    /// The numbers of the store's squares that have been written.
    stored: Notes,
    /// The numbers of the squares that are smaller than a leaf. The key is the quarters for 16 × 16
    /// cells, and the cells for 8 × 8. Unlike `std`'s map, this one shares code with the store's tables.
    small: HashMap<[u32; 4], u32, FxBuildHasher>,
    /// How many small squares fit in memory. Any further one is written again for each new leaf
    /// that has it.
    most_small: u64,
}

impl Writer<'_, '_> {
    fn square(&mut self, id: Id, level: u32) -> Number {
        if id == Id::EMPTY || *self.stored.of(id) != 0 {
            return Ok(*self.stored.of(id));
        }
        let mut quarters = [0; 4];
        for (index, quarter) in quarters.iter_mut().enumerate() {
            *quarter = match level {
                leaf::LEVEL => self.half(self.store.leaf(id), index % 2 * 16, index / 2 * 16)?,
                _ => self.square(self.store.quarters(id)[index], level - 1)?,
            };
        }
        let number = self.quarters(level, quarters)?;
        *self.stored.of(id) = number;
        Ok(number)
    }

    /// The 16 × 16 cells of a leaf from `x` and `y` on.
    fn half(&mut self, leaf: &Leaf, x: usize, y: usize) -> Number {
        let mut quarters = [0; 4];
        for (index, quarter) in quarters.iter_mut().enumerate() {
            *quarter = self.cells(leaf, x + index % 2 * 8, y + index / 2 * 8)?;
        }
        if quarters == [0; 4] {
            return Ok(0);
        }
        match self.known(quarters) {
            Some(number) => Ok(number),
            None => self.quarters(CELLS_LEVEL + 1, quarters),
        }
    }

    /// The number of a small square that has been written. A new square is noted with the next
    /// number, and gives `None`.
    #[inline(never)]
    fn known(&mut self, key: [u32; 4]) -> Option<u32> {
        let number = self.small.get(&key).copied();
        if number.is_none() && (self.small.len() as u64) < self.most_small {
            self.small.insert(key, self.count + 1);
        }
        number
    }

    /// The 8 × 8 cells of a leaf from `x` and `y` on.
    #[inline(never)]
    fn cells(&mut self, leaf: &Leaf, x: usize, y: usize) -> Number {
        let rows = std::array::from_fn(|row| (leaf.0[y + row] >> x) as u8);
        let mut rest = u64::from_le_bytes(rows);
        if rest == 0 {
            return Ok(0);
        }
        if let Some(number) = self.known([rest as u32, (rest >> 32) as u32, 0, NO_SQUARE]) {
            return Ok(number);
        }
        self.begin_square()?;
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

    fn quarters(&mut self, level: u32, [a, b, c, d]: [u32; 4]) -> Number {
        self.begin_square()?;
        write!(self.out, "{level} {a} {b} {c} {d}")?;
        Ok(self.count)
    }

    fn begin_square(&mut self) -> fmt::Result {
        self.count += 1;
        if self.count == NO_SQUARE - 1 { Err(fmt::Error) } else { self.out.end_line() }
    }
}
