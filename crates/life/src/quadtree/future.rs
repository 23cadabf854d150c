//! The heart of HashLife: the future of a square, from the futures of smaller ones.
//!
//! News travels one cell a generation. So a square alone decides what its middle half will be, up to
//! a quarter of its side in generations later. To work that out, cut it into 4 × 4 parts:
//!
//! ```text
//!   ┌───┬───┬───┬───┐
//!   │   │   │   │   │        ┌───┬───┬───┐
//!   ├───0───1───2───┤        │ 0 │ 1 │ 2 │        ┌───┬───┐
//!   │   │   │   │   │        ├───A───B───┤        │ A │ B │
//!   ├───3───4───5───┤   →    │ 3 │ 4 │ 5 │   →    ├───┼───┤
//!   │   │   │   │   │        ├───C───D───┤        │ C │ D │
//!   ├───6───7───8───┤        │ 6 │ 7 │ 8 │        └───┴───┘
//!   │   │   │   │   │        └───┴───┴───┘
//!   └───┴───┴───┴───┘
//!          now                  half way           at the end
//! ```
//!
//! The four parts around each digit make one of nine overlapping squares of half the side. Their
//! futures are the 3 × 3 in the middle picture. There the parts around each letter make four more
//! squares, and the futures of those are the answer.
//!
//! Every square remembers its future, so whatever has happened once, anywhere, is never worked out
//! again.

use vector::Level;

use super::leaf;
use super::store::{Id, Quarters, Store};
use crate::bits::logic::Terms;

/// What it takes to work out the future of four leaves, and of any larger square from its parts.
/// The unit is the time in which `bits` steps one cell; both were measured on a soup.
pub const LEAF_COST: u64 = 50_000;
pub const NODE_COST: u64 = 25_000;

pub struct Future<'a> {
    pub store: &'a mut Store,
    pub vectors: Level,
    /// The rule, unless it is B3/S23.
    pub terms: Option<Terms>,
    /// How many bytes the store may hold before the work is broken off.
    pub room: u64,
    /// After that: the squares that were in use. While they are kept, a new try loses no work.
    pub in_use: Vec<Id>,
    /// The work so far, in the unit of [`LEAF_COST`].
    pub cost: u64,
}

impl Future<'_> {
    /// The middle half of a square after 1 to 2^(level - 2) `generations`, or `None` if the store
    /// has run full.
    #[inline]
    pub fn of(&mut self, id: Id, level: u32, generations: u64) -> Option<Id> {
        let node = self.store.node(id);
        let known = match generations {
            _ if id == Id::EMPTY || generations == 1 << (level - 2) => node.after_most,
            _ if generations == node.fewer => node.after_fewer,
            _ => Id::UNKNOWN,
        };
        if known == Id::UNKNOWN { self.work_out(id, level, generations) } else { Some(known) }
    }

    #[inline(never)]
    fn work_out(&mut self, id: Id, level: u32, generations: u64) -> Option<Id> {
        let quarters = self.store.quarters(id);
        let result = if self.store.bytes() > self.room {
            None
        } else if level == leaf::LEVEL + 1 {
            Some(self.of_leaves(quarters, generations))
        } else {
            self.of_nodes(quarters, level - 1, generations)
        };
        let node = self.store.node_mut(id);
        match result {
            Some(result) if generations == 1 << (level - 2) => node.after_most = result,
            Some(result) => (node.after_fewer, node.fewer) = (result, generations),
            None => self.in_use.push(id),
        }
        result
    }

    #[inline(never)]
    fn of_leaves(&mut self, quarters: Quarters, generations: u64) -> Id {
        self.cost += LEAF_COST;
        let leaf =
            leaf::step(self.store.leaves(quarters), generations as usize, self.terms, self.vectors);
        self.store.add_leaf(&leaf)
    }

    /// The picture above, for a square whose quarters are of `level`.
    fn of_nodes(&mut self, [nw, ne, sw, se]: Quarters, level: u32, generations: u64) -> Option<Id> {
        self.cost += NODE_COST;
        // The first half goes as far as it can. So each level meets just one number of generations
        // besides its most, and one more result in a node is enough for any number of steps.
        let first = generations.min(1 << (level - 2));
        let second = generations - first;

        let store = &mut *self.store;
        let [a, b, c, d] =
            [store.quarters(nw), store.quarters(ne), store.quarters(sw), store.quarters(se)];
        let north = store.join([a[1], b[0], a[3], b[2]]);
        let west = store.join([a[2], a[3], c[0], c[1]]);
        let centre = store.join([a[3], b[2], c[1], d[0]]);
        let east = store.join([b[2], b[3], d[0], d[1]]);
        let south = store.join([c[1], d[0], c[3], d[2]]);
        let nine = [nw, north, ne, west, centre, east, sw, south, se];
        let mut half_way = [Id::EMPTY; 9];
        self.of_all(&nine, level, first, &mut half_way)?;

        let (mut four, mut end) = ([Id::EMPTY; 4], [Id::EMPTY; 4]);
        for (letter, digit) in [0, 1, 3, 4].into_iter().enumerate() {
            let parts =
                [half_way[digit], half_way[digit + 1], half_way[digit + 3], half_way[digit + 4]];
            match second {
                0 => end[letter] = self.store.middle(parts, level - 1),
                _ => four[letter] = self.store.join(parts),
            }
        }
        if second > 0 && self.of_all(&four, level, second, &mut end).is_none() {
            self.keep(&nine, &half_way);
            return None;
        }
        Some(self.store.join(end))
    }

    #[inline]
    fn of_all(
        &mut self,
        squares: &[Id],
        level: u32,
        generations: u64,
        results: &mut [Id],
    ) -> Option<()> {
        for index in 0..squares.len() {
            let Some(result) = self.of(squares[index], level, generations) else {
                self.keep(squares, results);
                return None;
            };
            results[index] = result;
        }
        Some(())
    }

    #[cold]
    fn keep(&mut self, squares: &[Id], results: &[Id]) {
        self.in_use.extend_from_slice(squares);
        self.in_use.extend_from_slice(results);
    }
}
