//! Making a tree from a board, from runs of cells, or from both.

use puzzle::MemoryLimit;
use util::{Bounds, Point};
use vector::Level;

use super::leaf::{self, Leaf, LeafRow};
use super::store::{Id, Store};
use super::{MIN_LEVEL, Tree, admit, quarter_corner};
use crate::error::Result;
use crate::patch::Patch;
use crate::plane::{self, Rectangle};

/// Live cells side by side.
#[derive(Clone, Copy)]
pub struct Run {
    pub start: Point,
    pub length: usize,
}

impl Run {
    /// Adds the run to a list, which may take `memory`.
    pub fn push_to(self, runs: &mut Vec<Self>, memory: MemoryLimit) -> Result<()> {
        if runs.len() == runs.capacity() {
            let room = (runs.len() + runs.len() / 2).max(16);
            memory.require((room * size_of::<Self>()) as u64, "the list of live cells")?;
            runs.reserve_exact(room - runs.len());
        }
        runs.push(self);
        Ok(())
    }
}

impl Tree {
    /// The live cells of `patch` and of `runs`, which may be in any order.
    pub fn build(
        patch: Option<&Patch>,
        mut runs: Vec<Run>,
        vectors: Level,
        memory: MemoryLimit,
    ) -> Result<Self> {
        let left = memory.beside(patch.map_or(0, |patch| patch.board.bytes()));
        let patch = patch.and_then(|patch| Some((patch, patch.live_area()?)));
        let mut all = patch.map_or(plane::ONE_CELL, |(_, live)| live);
        // Each run is cut where it leaves its leaf. The rest goes to the end, for its own turn.
        let mut index = 0;
        while let Some(&Run { start, length }) = runs.get(index) {
            let fits = length.min(leaf::SIDE - start.x.rem_euclid(leaf::SIDE as i64) as usize);
            if fits < length {
                let rest = Run { start: start + Point::new(fits as i64, 0), length: length - fits };
                rest.push_to(&mut runs, left)?;
            }
            runs[index].length = fits;
            all = all.union(plane::rectangle(start, fits, 1).on_the_plane()?);
            index += 1;
        }
        all.on_the_plane()?;
        let mut level = MIN_LEVEL;
        while !plane::around_centre(level).holds(all) {
            level += 1;
        }
        let left = left.beside(size_of_val(&runs[..]) as u64);
        let mut builder = Builder { store: Store::new(), patch, memory: left };
        let root = builder.square(plane::around_centre(level).min, level, &mut runs)?;
        Self::new(builder.store, root, level, vectors, memory)
    }
}

struct Builder<'a> {
    store: Store,
    /// With the area of its live cells.
    patch: Option<(&'a Patch, Bounds)>,
    memory: MemoryLimit,
}

impl Builder<'_> {
    /// The square of `level` at `corner`, in which all of `runs` lie.
    fn square(&mut self, corner: Point, level: u32, runs: &mut [Run]) -> Result<Id> {
        let patch = self
            .patch
            .filter(|(_, live)| live.intersection(plane::square(corner, level)).is_some());
        if runs.is_empty() && patch.is_none() {
            return Ok(Id::EMPTY);
        }
        if level == leaf::LEVEL {
            let mut leaf = Leaf::EMPTY;
            if let Some((patch, _)) = patch {
                patch.board.read_columns(corner - patch.origin, &mut leaf.0);
            }
            for &mut Run { start, length } in runs {
                let at = start - corner;
                leaf.0[at.y as usize] |= LeafRow::MAX >> (leaf::SIDE - length) << at.x;
            }
            admit(&self.store, self.memory)?;
            return Ok(self.store.add_leaf(&leaf));
        }
        let middle = quarter_corner(corner, level, 3);
        let (north, south) = split(runs, Point::new(i64::MAX, middle.y));
        let (nw, ne) = split(north, Point::new(middle.x, i64::MAX));
        let (sw, se) = split(south, Point::new(middle.x, i64::MAX));
        let mut quarters = [Id::EMPTY; 4];
        for (index, runs) in [nw, ne, sw, se].into_iter().enumerate() {
            quarters[index] = self.square(quarter_corner(corner, level, index), level - 1, runs)?;
        }
        Ok(self.store.join(quarters))
    }
}

/// Parts the runs that start above and left of `end` from the others.
fn split(runs: &mut [Run], end: Point) -> (&mut [Run], &mut [Run]) {
    let mut before = 0;
    for index in 0..runs.len() {
        let start = runs[index].start;
        // Swapping in any case saves a branch that could not be predicted.
        runs.swap(before, index);
        before += usize::from((start.x < end.x) & (start.y < end.y));
    }
    runs.split_at_mut(before)
}
