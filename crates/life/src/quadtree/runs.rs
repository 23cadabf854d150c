//! The runs of live cells in a tree, in reading order, within the memory limit.
//!
//! A *band* is one row of equal squares across the plane. Halving a band gives two bands of the next
//! smaller squares, and so on down to bands of leaves, whose rows are read in turn.
//!
//! A list of a band's live squares saves searching for them from the root again. But a small tree can
//! have millions of squares in one band. So a band that is too long gets no list of its own, and its
//! squares are found through the list of a taller band around it.

use util::Point;

use super::store::{Id, Store};
use super::{Tree, leaf};
use crate::plane;

/// The lists never take more bytes than this, even where the limit allows it.
const MOST_LIST_BYTES: u64 = 16 << 20;

#[derive(Clone, Copy)]
struct Band {
    top: i64,
    level: u32,
}

/// A square with live cells, after the x of its left edge.
type Placed = (i64, Id);

/// The squares with live cells in a band, from the left.
#[derive(Clone, Copy)]
struct List<'a> {
    store: &'a Store,
    level: u32,
    top: i64,
    squares: &'a [Placed],
}

/// Takes the start and the length of a run, and says whether to go on.
type Visit<'a> = dyn FnMut(Point, usize) -> bool + 'a;

impl Tree {
    /// Gives `visit` the runs of live cells, row by row and from the left, while it says to go on.
    /// A run that crosses leaves comes in pieces.
    pub fn each_piece(&self, visit: &mut Visit) {
        let level = self.level;
        let corner = plane::around_centre(level).min;
        let free = self.memory.beside(self.store.bytes()).free().min(MOST_LIST_BYTES);
        let root =
            List { store: &self.store, level, top: corner.y, squares: &[(corner.x, self.root)] };
        root.read(Band { top: corner.y, level }, free as usize / size_of::<Placed>(), visit);
    }
}

impl List<'_> {
    /// Visits the runs of a `band` within this list's own, and says whether to go on. Further lists
    /// may hold `room` squares in all.
    fn read(self, band: Band, room: usize, visit: &mut Visit) -> bool {
        if band.level == leaf::LEVEL {
            return (0..leaf::SIDE).all(|row| self.read_row(band, row, visit));
        }
        let level = band.level - 1;
        for top in [band.top, band.top + (1 << level)] {
            let half = Band { top, level };
            let goes_on = match self.collect(half, room) {
                None => self.read(half, room, visit),
                Some(squares) if squares.is_empty() => true,
                Some(squares) => {
                    let list = List { level, top, squares: &squares, ..self };
                    list.read(half, room.saturating_sub(squares.capacity()), visit)
                }
            };
            if !goes_on {
                return false;
            }
        }
        true
    }

    /// The live squares of `band`, unless there are more than `room` of them.
    fn collect(self, band: Band, room: usize) -> Option<Vec<Placed>> {
        let mut squares = Vec::new();
        let fits = self.each_square(band, |square| {
            if squares.len() == squares.capacity() {
                // Each square of this list has at most two in a band of half its height.
                let wanted = 2 * squares.len().max(self.squares.len());
                squares.reserve_exact(wanted.min(room) - squares.len());
            }
            let fits = squares.len() < room;
            if fits {
                squares.push(square);
            }
            fits
        });
        if fits { Some(squares) } else { None }
    }

    /// Visits the runs in one `row` of a band of leaves, and says whether to go on.
    fn read_row(self, band: Band, row: usize, visit: &mut Visit) -> bool {
        self.each_square(band, |(x, id)| {
            let mut cells = u64::from(self.store.leaf(id).0[row]);
            while cells != 0 {
                let start = cells.trailing_zeros();
                let length = (cells >> start).trailing_ones();
                let at = Point::new(x + i64::from(start), band.top + row as i64);
                if !visit(at, length as usize) {
                    return false;
                }
                cells &= u64::MAX << (start + length);
            }
            true
        })
    }

    /// Gives `take` the live squares of `band` from the left, and says whether it took them all.
    #[inline]
    fn each_square(self, band: Band, mut take: impl FnMut(Placed) -> bool) -> bool {
        let mut squares = self.squares.iter().copied();
        if self.level == band.level {
            return squares.all(take);
        }
        squares.all(|square| self.each_part(square, self.level, band, &mut take))
    }

    /// Like [`each_square`](Self::each_square), within one square of `level`.
    fn each_part(
        &self,
        (x, id): Placed,
        level: u32,
        band: Band,
        take: &mut dyn FnMut(Placed) -> bool,
    ) -> bool {
        if id == Id::EMPTY {
            return true;
        }
        if level == band.level {
            return take((x, id));
        }
        let level = level - 1;
        let quarters = self.store.quarters(id);
        // The band crosses the upper two quarters (0 and 1) or the lower two (2 and 3).
        let west = 2 * ((band.top - self.top) >> level & 1) as usize;
        self.each_part((x, quarters[west]), level, band, take)
            && self.each_part((x + (1 << level), quarters[west + 1]), level, band, take)
    }
}
