//! Reading a tree: how many cells live, where they are, and which they are.
//!
//! A small tree can stand for more cells than could ever be visited. So a sum over all of it visits
//! each different square once, and a visit to the cells keeps to those that are asked for.

use std::collections::BinaryHeap;

use util::{Bounds, Point};

use super::leaf::{self, Leaf};
use super::store::{Id, Notes};
use super::{Tree, quarter_corner};
use crate::plane;
use crate::row::Row;

/// The populations of the squares that have been counted, in little memory.
struct Counts {
    /// The population itself, or with the bit [`Self::LARGE`] its index in `large`.
    notes: Notes,
    large: Vec<u128>,
}

impl Counts {
    const LARGE: u32 = 1 << 31;
}

#[derive(Clone, Copy)]
enum Side {
    Left,
    Top,
    Right,
    Bottom,
}

impl Tree {
    /// The number of live cells. The plane has at most 2^124 cells, so the number is always exact.
    pub fn population(&self) -> u128 {
        let mut counts = Counts { notes: Notes::new(&self.store), large: Vec::new() };
        self.count(self.root, self.level, &mut counts)
    }

    fn count(&self, id: Id, level: u32, counts: &mut Counts) -> u128 {
        if id == Id::EMPTY {
            return 0;
        }
        let count = match *counts.notes.of(id) {
            note @ Counts::LARGE.. => return counts.large[(note - Counts::LARGE) as usize],
            note @ 1.. => return note.into(),
            0 if level == leaf::LEVEL => {
                self.store.leaf(id).0.iter().map(|row| row.count_ones()).sum::<u32>().into()
            }
            0 => self.store.quarters(id).iter().map(|&id| self.count(id, level - 1, counts)).sum(),
        };
        *counts.notes.of(id) = if count < Counts::LARGE.into() {
            count as u32
        } else {
            counts.large.push(count);
            Counts::LARGE + (counts.large.len() - 1) as u32
        };
        count
    }

    /// The smallest rectangle around the live cells, if there are any.
    pub fn live_area(&self) -> Option<Bounds> {
        if self.root == Id::EMPTY {
            return None;
        }
        let all = plane::around_centre(self.level);
        Some(Bounds {
            min: all.min + Point::new(self.margin(Side::Left), self.margin(Side::Top)),
            max: all.max - Point::new(self.margin(Side::Right), self.margin(Side::Bottom)),
        })
    }

    /// How many rows or columns at one side of the root are dead. The root must have a live cell.
    #[inline(never)]
    fn margin(&self, side: Side) -> i64 {
        let (near, far) = match side {
            Side::Left => ([0, 2], [1, 3]),
            Side::Top => ([0, 1], [2, 3]),
            Side::Right => ([1, 3], [0, 2]),
            Side::Bottom => ([2, 3], [0, 1]),
        };
        // Level by level, the different squares of the outermost row or column that has life.
        let mut outermost = vec![self.root];
        let mut margin = 0;
        for level in (leaf::LEVEL..self.level).rev() {
            let mut quarters = self.live_quarters(&outermost, near);
            if quarters.is_empty() {
                margin += 1 << level;
                quarters = self.live_quarters(&outermost, far);
            }
            outermost = quarters;
        }
        // A bit for each column and for each row of those leaves that has a live cell.
        let mut columns: leaf::LeafRow = 0;
        let mut rows: leaf::LeafRow = 0;
        for &id in &outermost {
            for (y, &row) in self.store.leaf(id).0.iter().enumerate() {
                columns |= row;
                rows |= leaf::LeafRow::from(row != 0) << y;
            }
        }
        let in_leaves = match side {
            Side::Left => columns.trailing_zeros(),
            Side::Top => rows.trailing_zeros(),
            Side::Right => columns.leading_zeros(),
            Side::Bottom => rows.leading_zeros(),
        };
        margin + i64::from(in_leaves)
    }

    /// The different quarters with live cells that `squares` have in two of their `corners`.
    #[inline(never)]
    fn live_quarters(&self, squares: &[Id], corners: [usize; 2]) -> Vec<Id> {
        // The lists are short, and a heap takes far less time to compile than `sort` does.
        let mut heap = BinaryHeap::new();
        for &id in squares {
            for corner in corners {
                let quarter = self.store.quarters(id)[corner];
                if quarter != Id::EMPTY {
                    heap.push(quarter);
                }
            }
        }
        let mut quarters = heap.into_sorted_vec();
        quarters.dedup();
        quarters
    }

    /// Shows `visit` the area of each square with live cells, from the root down, and its cells if
    /// it is a leaf. The walk goes on into a square's quarters where `visit` says so.
    pub fn descend(&self, visit: &mut dyn FnMut(Bounds, Option<&Leaf>) -> bool) {
        self.descend_from(self.root, plane::around_centre(self.level).min, self.level, visit);
    }

    fn descend_from(
        &self,
        id: Id,
        corner: Point,
        level: u32,
        visit: &mut dyn FnMut(Bounds, Option<&Leaf>) -> bool,
    ) {
        if id == Id::EMPTY {
            return;
        }
        let area = plane::square(corner, level);
        if level == leaf::LEVEL {
            visit(area, Some(self.store.leaf(id)));
        } else if visit(area, None) {
            for (index, &quarter) in self.store.quarters(id).iter().enumerate() {
                self.descend_from(quarter, quarter_corner(corner, level, index), level - 1, visit);
            }
        }
    }

    /// Copies at least `width` cells, from `start` to the right, into `row`.
    pub fn read_row(&self, start: Point, width: usize, row: &mut Row) {
        let wanted = plane::rectangle(start, width, 1);
        row.clear();
        self.descend(&mut |square, leaf| {
            let crossed = square.intersection(wanted).is_some();
            if crossed && let Some(leaf) = leaf {
                let at = square.min - start;
                let cells = u64::from(leaf.0[-at.y as usize]);
                row.set_bits(at.x.max(0) as usize, cells >> (-at.x).max(0));
            }
            crossed
        });
    }
}
