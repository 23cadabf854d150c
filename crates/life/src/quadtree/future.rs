//! The method of HashLife: the future of a square, from the futures of smaller ones.
//!
//! A cell affects only its neighbours in one generation. So a square alone decides what its middle
//! half will be, up to a quarter of its side in generations later. To work that out, cut it into 4
//! × 4 parts:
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
//! futures are the 3 × 3 in the middle picture. In that picture the parts around each letter make
//! four more squares, whose futures are the answer.
//!
//! Every square remembers its future, so whatever has happened once, anywhere, is never worked out
//! again.
//!
//! Nearly all of this work is looking things up in a store that is larger than the processor's
//! caches. So the squares of one level go through the pictures together, in *batches*, and the
//! processor loads the entries for a whole batch at once.

use std::ops::Range;

use vector::Level;

use super::block::{self, BlockStepper};
use super::leaf::Leaf;
use super::store::{Id, Quarters, Span, Store};
use crate::rule::Rule;

/// The cost of working out the future of a block, and of any larger square from its parts. The unit
/// is the time in which `bits` steps one cell; both were measured on a soup.
pub const LEAF_COST: u64 = 50_000;
pub const NODE_COST: u64 = 25_000;

/// The most squares in a batch. The entries of so many still fit the second-level cache.
const LARGEST_BATCH: u64 = 256;
/// The most that one square of a batch takes at each level, beyond the store's room: its part of
/// the stack and of the buffers, and the squares that are made between two looks at the room.
const BYTES_IN_BATCH: u64 = 1 << 10;

pub struct Future<'a> {
    store: &'a mut Store,
    stepper: BlockStepper,
    /// How many bytes the store may hold before the work is broken off.
    room: u64,
    /// The most squares in a batch.
    batch: usize,
    /// The squares in use. Each function finds its squares here, and pushes its results. When the
    /// work is broken off the squares stay here, and a new try loses no work if the store keeps
    /// them.
    pub stack: Vec<Id>,
    /// A buffer for the quarters of the squares that are looked up next.
    parts: Vec<Quarters>,
    /// The work so far, in the unit of [`LEAF_COST`].
    pub cost: u64,
}

impl<'a> Future<'a> {
    pub fn new(store: &'a mut Store, rule: Rule, vectors: Level, room: u64) -> Self {
        let stepper = BlockStepper::new(rule, vectors);
        Self { store, stepper, room, batch: 1, stack: Vec::new(), parts: Vec::new(), cost: 0 }
    }

    /// The middle half of a square after 1 to 2^(level - 2) `generations`, or `None` if the store
    /// has run full.
    pub fn of(&mut self, id: Id, level: u32, generations: u64) -> Option<Id> {
        // Batches keep within the eighth of the memory that the store leaves free.
        let fitting = self.room / 8 / (BYTES_IN_BATCH * u64::from(level));
        self.batch = fitting.clamp(1, LARGEST_BATCH) as usize;
        self.stack = vec![id];
        self.push_futures(1, level, generations)?;
        self.stack.pop()
    }

    /// Pushes the futures of the last `count` squares on the stack, which are of `level`.
    #[inline(never)]
    fn push_futures(&mut self, count: usize, level: u32, generations: u64) -> Option<()> {
        let span = Span::new(level, generations);
        let end = self.stack.len();
        self.push_unknown(end - count, span);
        let result = self.work_out(end..self.stack.len(), level, span);
        // After a break, the futures that are known so far go on top of all that is in use.
        if result.is_some() {
            self.stack.truncate(end);
        }
        let futures = self.stack.len();
        self.stack.extend_from_within(end - count..end);
        for id in &mut self.stack[futures..] {
            *id = self.store.future(*id, span);
        }
        result
    }

    /// Of the squares from `start` on, pushes each one whose future is not known, and only once.
    /// These squares get a false future, which [`work_out`](Self::work_out) must replace.
    #[inline(always)]
    fn push_unknown(&mut self, start: usize, span: Span) {
        let end = self.stack.len();
        self.stack.extend_from_within(start..);
        let list = &mut self.stack[end..];
        // Both loops write each square in any case, and count it only if it belongs in the list. A
        // branch on that could not be predicted.
        let mut unknown = 0;
        for index in 0..list.len() {
            let id = list[index];
            list[unknown] = id;
            unknown += usize::from(self.store.future(id, span) == Id::UNKNOWN);
        }
        let mut different = 0;
        for index in 0..unknown {
            let id = list[index];
            list[different] = id;
            different += usize::from(self.store.future(id, span) == Id::UNKNOWN);
            self.store.remember(id, span, Id::EMPTY);
        }
        self.stack.truncate(end + different);
    }

    /// Has the store remember the futures of the `squares` at the top of the stack.
    #[inline(always)]
    fn work_out(&mut self, squares: Range<usize>, level: u32, span: Span) -> Option<()> {
        let Range { mut start, end } = squares;
        let size = if level == block::LEVEL { block::MOST_TOGETHER } else { usize::MAX };
        while start < end {
            let batch = start..end.min(start + size.min(self.batch));
            let result = if self.store.bytes() > self.room {
                None
            } else if level == block::LEVEL {
                Some(self.of_blocks(batch.clone(), span.generations))
            } else {
                self.of_nodes(batch.clone(), level - 1, span.generations)
            };
            let Some(futures) = result else {
                for &id in &self.stack[start..end] {
                    self.store.remember(id, span, Id::UNKNOWN);
                }
                return None;
            };
            start = batch.end;
            for (&id, &future) in self.stack[batch].iter().zip(&self.stack[futures..]) {
                self.store.remember(id, span, future);
            }
            self.stack.truncate(end);
        }
        Some(())
    }

    /// Pushes the futures of a `batch` of blocks, and says where on the stack they begin.
    #[inline(never)]
    fn of_blocks(&mut self, batch: Range<usize>, generations: u64) -> usize {
        self.cost += LEAF_COST * batch.len() as u64;
        let mut blocks = [[&Leaf::EMPTY; 4]; block::MOST_TOGETHER];
        let blocks = &mut blocks[..batch.len()];
        for (leaves, &id) in blocks.iter_mut().zip(&self.stack[batch]) {
            *leaves = self.store.leaves(self.store.quarters(id));
            for leaf in leaves {
                leaf.prefetch();
            }
        }
        let futures = self.stack.len();
        let leaves = self.stepper.step(blocks, generations as usize);
        self.store.add_leaves(leaves, &mut self.stack);
        futures
    }

    /// The pictures above, for a `batch` of squares whose quarters are of `level`. Pushes their
    /// futures, and says where on the stack they begin.
    #[inline(never)]
    fn of_nodes(&mut self, batch: Range<usize>, level: u32, generations: u64) -> Option<usize> {
        let count = batch.len();
        self.cost += NODE_COST * count as u64;
        // The first half goes as far as it can. So each level meets just one number of generations
        // besides its most, and one more result in a node is enough for any number of steps.
        let first = generations.min(1 << (level - 2));
        let second = generations - first;

        // The squares 0, 2, 6 and 8 are the quarters. The squares 1, 3, 4, 5 and 7 lie across them.
        self.parts.clear();
        for index in batch {
            let store = &*self.store;
            let [nw, ne, sw, se] = store.quarters(self.stack[index]);
            let [a, b, c, d] =
                [store.quarters(nw), store.quarters(ne), store.quarters(sw), store.quarters(se)];
            self.stack.extend_from_slice(&[nw, ne, sw, se]);
            self.parts.extend_from_slice(&[
                [a[1], b[0], a[3], b[2]],
                [a[2], a[3], c[0], c[1]],
                [a[3], b[2], c[1], d[0]],
                [b[2], b[3], d[0], d[1]],
                [c[1], d[0], c[3], d[2]],
            ]);
        }
        self.store.join_all(&self.parts, level - 1, &mut self.stack);
        self.push_futures(9 * count, level, first)?;

        // The squares around the letters A to D.
        self.parts.clear();
        let (corners, others) = last(&self.stack, 9 * count).split_at(4 * count);
        let half_way = corners.as_chunks().0.iter().zip(others.as_chunks().0);
        for (&[h0, h2, h6, h8], &[h1, h3, h4, h5, h7]) in half_way {
            self.parts.extend_from_slice(&[
                [h0, h1, h3, h4],
                [h1, h2, h4, h5],
                [h3, h4, h6, h7],
                [h4, h5, h7, h8],
            ]);
        }
        if second == 0 {
            for &parts in &self.parts {
                self.stack.push(self.store.middle(parts, level - 1));
            }
        } else {
            self.store.join_all(&self.parts, level - 1, &mut self.stack);
            self.push_futures(4 * count, level, second)?;
        }

        let futures = self.stack.len();
        self.parts.clear();
        self.parts.extend_from_slice(last(&self.stack, 4 * count).as_chunks().0);
        self.store.join_all(&self.parts, level - 1, &mut self.stack);
        Some(futures)
    }
}

#[inline]
fn last(stack: &[Id], count: usize) -> &[Id] {
    &stack[stack.len() - count..]
}
