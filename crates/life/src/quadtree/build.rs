//! Making a tree from a board, from a list of cells, or from both.

use puzzle::MemoryLimit;
use util::{Bounds, Point};
use vector::Level;

use super::leaf::{self, Leaf, LeafRow};
use super::store::{Id, Store};
use super::{MIN_LEVEL, Tree, admit, quarter_corner};
use crate::error::Result;
use crate::patch::Patch;
use crate::plane::{self, Rectangle};

/// Up to 64 cells side by side, of which the first is live.
#[derive(Clone, Copy)]
pub struct Piece {
    pub start: Point,
    /// The first cell is in the lowest bit.
    pub cells: u64,
}

impl Piece {
    /// Adds a run of live cells to a list of `pieces`, which may take `memory`.
    #[inline]
    pub fn add_run(
        pieces: &mut Vec<Self>,
        start: Point,
        length: usize,
        memory: MemoryLimit,
    ) -> Result<()> {
        let ones = |count: usize| u64::MAX >> 64usize.saturating_sub(count);
        // Runs mostly come from the left, so the last piece often has room for the next run.
        if let Some(last) = pieces.last_mut()
            && last.start.y == start.y
            && (0..65 - length as i64).contains(&(start.x - last.start.x))
        {
            last.cells |= ones(length) << (start.x - last.start.x);
            return Ok(());
        }
        for done in (0..length).step_by(64) {
            let start = Point { x: start.x + done as i64, y: start.y };
            Self { start, cells: ones(length - done) }.push_to(pieces, memory)?;
        }
        Ok(())
    }

    #[inline]
    fn push_to(self, pieces: &mut Vec<Self>, memory: MemoryLimit) -> Result<()> {
        if pieces.len() == pieces.capacity() {
            Self::make_room(pieces, memory)?;
        }
        pieces.push(self);
        Ok(())
    }

    #[cold]
    fn make_room(pieces: &mut Vec<Self>, memory: MemoryLimit) -> Result<()> {
        let room = (pieces.len() + pieces.len() / 2).max(16);
        memory.require((room * size_of::<Self>()) as u64, "the list of live cells")?;
        pieces.reserve_exact(room - pieces.len());
        Ok(())
    }
}

impl Tree {
    /// The live cells of `patch` and of `pieces`, which may be in any order.
    pub fn build(
        patch: Option<&Patch>,
        mut pieces: Vec<Piece>,
        vectors: Level,
        memory: MemoryLimit,
    ) -> Result<Self> {
        let left = memory.beside(patch.map_or(0, |patch| patch.board.bytes()));
        let patch = patch.and_then(|patch| Some((patch, patch.live_area()?)));
        let mut all = patch.map_or(plane::ONE_CELL, |(_, live)| live);
        // Each piece is cut where it leaves its leaf. The rest goes to the end, for its own turn.
        let mut index = 0;
        while let Some(&Piece { start, cells }) = pieces.get(index) {
            let last = Point { x: start.x + i64::from(cells.ilog2()), y: start.y };
            all = all.union(Bounds { min: start, max: last });
            let fitting = leaf::SIDE as i64 - start.x.rem_euclid(leaf::SIDE as i64);
            let rest = cells >> fitting << fitting;
            if rest != 0 {
                pieces[index].cells ^= rest;
                let gap = rest.trailing_zeros();
                let start = Point { x: start.x + i64::from(gap), y: start.y };
                Piece { start, cells: rest >> gap }.push_to(&mut pieces, left)?;
            }
            index += 1;
        }
        all.on_the_plane()?;
        let mut level = MIN_LEVEL;
        while !plane::around_centre(level).holds(all) {
            level += 1;
        }
        let left = left.beside(size_of_val(&pieces[..]) as u64);
        let mut builder = Builder { store: Store::new(), patch, memory: left };
        let root = builder.square(plane::around_centre(level).min, level, &mut pieces)?;
        Self::new(builder.store, root, level, vectors, memory)
    }
}

struct Builder<'a> {
    store: Store,
    /// The board, and the area of its live cells.
    patch: Option<(&'a Patch, Bounds)>,
    memory: MemoryLimit,
}

impl Builder<'_> {
    /// The square of `level` at `corner`, in which all of `pieces` lie.
    fn square(&mut self, corner: Point, level: u32, pieces: &mut [Piece]) -> Result<Id> {
        let area = plane::square(corner, level);
        let patch = self.patch.filter(|(_, live)| live.intersection(area).is_some());
        if pieces.is_empty() && patch.is_none() {
            return Ok(Id::EMPTY);
        }
        if level == leaf::LEVEL {
            let mut leaf = Leaf::EMPTY;
            if let Some((patch, _)) = patch {
                patch.board.read_columns(corner - patch.origin, &mut leaf.0);
            }
            for Piece { start, cells } in pieces {
                leaf.0[(start.y - corner.y) as usize] |=
                    (*cells << (start.x - corner.x)) as LeafRow;
            }
            admit(&self.store, self.memory)?;
            return Ok(self.store.add_leaf(&leaf));
        }
        let middle = quarter_corner(corner, level, 3);
        let (north, south) = split(pieces, Point::new(i64::MAX, middle.y));
        let (nw, ne) = split(north, Point::new(middle.x, i64::MAX));
        let (sw, se) = split(south, Point::new(middle.x, i64::MAX));
        let mut quarters = [Id::EMPTY; 4];
        for (index, pieces) in [nw, ne, sw, se].into_iter().enumerate() {
            quarters[index] =
                self.square(quarter_corner(corner, level, index), level - 1, pieces)?;
        }
        Ok(self.store.join(quarters))
    }
}

/// Parts the pieces that start above and left of `end` from the others.
#[inline(never)]
fn split(pieces: &mut [Piece], end: Point) -> (&mut [Piece], &mut [Piece]) {
    let mut before = 0;
    for index in 0..pieces.len() {
        let start = pieces[index].start;
        // Swapping in any case saves a branch that could not be predicted.
        pieces.swap(before, index);
        before += usize::from((start.x < end.x) & (start.y < end.y));
    }
    pieces.split_at_mut(before)
}
