//! The smallest squares of the tree, which hold cells.

use crate::hash::mix;

/// A row of a leaf, with its left cell in the lowest bit. Two side by side fill a word.
pub type LeafRow = u32;
pub const SIDE: usize = LeafRow::BITS as usize;
pub const LEVEL: u32 = SIDE.ilog2();

#[derive(Clone, Copy)]
pub struct Leaf(pub [LeafRow; SIDE]);

impl Leaf {
    pub const EMPTY: Self = Self([0; SIDE]);

    /// Starts loading the leaf into the cache. A leaf may lie across three cache lines.
    #[inline]
    pub fn prefetch(&self) {
        for y in [0, SIDE / 2, SIDE - 1] {
            vector::prefetch(&self.0[y]);
        }
    }

    #[inline]
    pub fn hash(&self) -> u64 {
        let word = |y: usize| u64::from(self.0[y]) | u64::from(self.0[y + 1]) << 32;
        // The terms of a sum need not wait for each other. Each term has a key for its place.
        (0..SIDE).step_by(4).fold(0, |sum, y| {
            let key = (y as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
            sum.wrapping_add(mix(word(y) ^ key, word(y + 2) ^ key))
        })
    }
}

impl PartialEq for Leaf {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        // A comparison that never ends early compiles to a few vector instructions.
        self.0.iter().zip(&other.0).fold(0, |differences, (a, b)| differences | (a ^ b)) == 0
    }
}

/// The middle half of the square that four leaves make.
pub fn middle([nw, ne, sw, se]: [&Leaf; 4]) -> Leaf {
    let mut leaf = Leaf::EMPTY;
    let half = SIDE / 2;
    for y in 0..half {
        leaf.0[y] = nw.0[half + y] >> half | ne.0[half + y] << half;
        leaf.0[half + y] = sw.0[y] >> half | se.0[y] << half;
    }
    leaf
}
