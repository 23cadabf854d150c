//! A set of cells as strips of 64 bits, so that one operation on a `u64` looks at 64 cells of a row.
//!
//! ```text
//! above   ..####..
//! cells   .###.##.
//! fence   .#....#.    cells & !above: the cells that have a fence on top
//! ```
//!
//! Many regions have only a few cells. Such a region is folded into one strip, 8 bits for each row.

use rustc_hash::FxHashMap;

use crate::Point;
use crate::math::bits;

/// Where the first cell of a region lies in a folded strip.
const FIRST_FOLDED: Point = Point::new(3, 1);

/// 64 cells, with the cell above each and the cell below each.
#[derive(Clone, Copy, Default)]
pub(super) struct Strip {
    pub cells: u64,
    above: u64,
    below: u64,
}

impl Strip {
    #[inline(always)]
    pub fn fenced_on_top(self) -> u64 {
        self.cells & !self.above
    }

    #[inline(always)]
    pub fn fenced_below(self) -> u64 {
        self.cells & !self.below
    }
}

/// The sum of `count` over the strips of `region`. `count` gets a strip and the one to its left.
#[inline(always)]
pub(super) fn sum_over_strips(
    region: impl IntoIterator<Item = impl AsRef<Point>>,
    count: impl Fn(Strip, Strip) -> u32,
) -> usize {
    let mut cells = region.into_iter().map(|cell| *cell.as_ref());
    let Some(first) = cells.next() else { return 0 };
    let mut folded: u64 = 1 << (8 * FIRST_FOLDED.y + FIRST_FOLDED.x);
    while let Some(cell) = cells.next() {
        if let Some(bit) = folded_bit(cell, first) {
            folded |= bit;
            continue;
        }
        // The region is too large to be folded.
        let mut strips = Strips::around(first, cells.size_hint().0.saturating_add(8));
        for bit in bits(folded) {
            let place = Point::new(bit as i64 % 8, bit as i64 / 8);
            strips.insert(first + (place - FIRST_FOLDED));
        }
        strips.insert(cell);
        for cell in cells {
            strips.insert(cell);
        }
        return strips.sum(count);
    }
    count(Strip { cells: folded, above: folded << 8, below: folded >> 8 }, Strip::default())
        as usize
}

/// The bit for `cell` in the folded strip of a region that starts with `first`, if the strip reaches
/// that far. The last bit of each row stays empty, so that no run goes on into the next row.
#[inline(always)]
fn folded_bit(cell: Point, first: Point) -> Option<u64> {
    let x = cell.x.checked_sub(first.x)?.checked_add(FIRST_FOLDED.x)?;
    let y = cell.y.checked_sub(first.y)?.checked_add(FIRST_FOLDED.y)?;
    if (0..7).contains(&x) && (0..8).contains(&y) { Some(1 << (8 * y + x)) } else { None }
}

/// The cell at `x, y` is bit `x % 64` of the strip at `x / 64, y`.
struct Strips {
    /// A rectangle of strips around the first cell, row by row. Its size follows the number of
    /// cells, and suits a region that is not very thin.
    near: Vec<u64>,
    /// The place of the first strip in `near`.
    corner: Point,
    columns: u64,
    rows: u64,
    /// The strips outside the rectangle.
    far: FxHashMap<Point, u64>,
}

impl Strips {
    /// An empty set, with room for about `count` more cells near `middle`.
    #[inline]
    fn around(middle: Point, count: usize) -> Self {
        let reach = count.min(2 * count.isqrt() + 2) as i64;
        let left = middle.x.saturating_sub(reach) >> 6;
        let right = middle.x.saturating_add(reach) >> 6;
        let top = middle.y.saturating_sub(reach);
        let bottom = middle.y.saturating_add(reach);
        let columns = right.abs_diff(left) + 1;
        let rows = bottom.abs_diff(top) + 1;
        let near = vec![0; (columns * rows) as usize];
        Self { near, corner: Point::new(left, top), columns, rows, far: FxHashMap::default() }
    }

    #[inline(always)]
    fn insert(&mut self, cell: Point) {
        let place = Point::new(cell.x >> 6, cell.y);
        let strip = match self.index(place) {
            Some(index) => &mut self.near[index],
            None => self.far.entry(place).or_default(),
        };
        *strip |= 1 << (cell.x & 63);
    }

    /// The sum of `count` over the strips that have cells.
    #[inline(always)]
    fn sum(&self, count: impl Fn(Strip, Strip) -> u32) -> usize {
        let count_at =
            |place: Point| count(self.strip(place), self.strip(place + Point::LEFT)) as usize;
        let mut sum = 0;
        for row in 0..self.rows {
            for column in 0..self.columns {
                if self.near[(row * self.columns + column) as usize] != 0 {
                    sum += count_at(self.corner + Point::new(column as i64, row as i64));
                }
            }
        }
        for &place in self.far.keys() {
            sum += count_at(place);
        }
        sum
    }

    #[inline(always)]
    fn strip(&self, place: Point) -> Strip {
        Strip {
            cells: self.cells(place, 0),
            above: self.cells(place, -1),
            below: self.cells(place, 1),
        }
    }

    /// The cells of the strip that is `down` rows below `place`.
    #[inline(always)]
    fn cells(&self, place: Point, down: i64) -> u64 {
        let Some(y) = place.y.checked_add(down) else { return 0 };
        let place = Point::new(place.x, y);
        match self.index(place) {
            Some(index) => self.near[index],
            None => *self.far.get(&place).unwrap_or(&0),
        }
    }

    /// Where the strip at `place` is in `near`, if it is there.
    #[inline(always)]
    fn index(&self, place: Point) -> Option<usize> {
        // A negative distance turns into a huge one, so one comparison covers both edges.
        let column = place.x.wrapping_sub(self.corner.x) as u64;
        let row = place.y.wrapping_sub(self.corner.y) as u64;
        if column >= self.columns || row >= self.rows {
            return None;
        }
        Some((row * self.columns + column) as usize)
    }
}

/// How many runs of 1s start in `bits`. `left` is the strip before, from which a run may go on.
#[inline(always)]
pub(super) fn runs(left: u64, bits: u64) -> u32 {
    (bits & !(bits << 1 | left >> 63)).count_ones()
}
