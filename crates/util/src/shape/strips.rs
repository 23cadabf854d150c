//! A set of cells as strips of 64 bits, so that one operation on a `u64` looks at 64 cells of a row.
//!
//! ```text
//! above   ..####..
//! cells   .###.##.
//! fence   .#....#.    cells & !above: the cells that have a fence on top
//! ```

use rustc_hash::FxHashMap;

use crate::Point;

/// The cell at `x, y` is bit `x % 64` of the strip at `x / 64, y`.
pub(super) struct Strips {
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
    #[inline]
    pub fn new(cells: impl IntoIterator<Item = impl AsRef<Point>>) -> Self {
        let mut cells = cells.into_iter();
        let first = cells.next().map(|cell| *cell.as_ref());
        let mut strips = Self::around(first.unwrap_or_default(), cells.size_hint().0);
        if let Some(first) = first {
            strips.insert(first);
        }
        for cell in cells {
            strips.insert(*cell.as_ref());
        }
        strips
    }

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

    /// The sum of `count` over the strips that have cells. `count` gets the place and the cells.
    #[inline(always)]
    pub fn sum(&self, count: impl Fn(Point, u64) -> u32) -> usize {
        let mut sum = 0;
        for row in 0..self.rows {
            for column in 0..self.columns {
                let cells = self.near[(row * self.columns + column) as usize];
                if cells != 0 {
                    sum +=
                        count(self.corner + Point::new(column as i64, row as i64), cells) as usize;
                }
            }
        }
        for (&place, &cells) in &self.far {
            sum += count(place, cells) as usize;
        }
        sum
    }

    /// The cells of the strip that is `step` away from `place`.
    #[inline(always)]
    pub fn beside(&self, place: Point, step: Point) -> u64 {
        let Some(y) = place.y.checked_add(step.y) else { return 0 };
        let place = Point::new(place.x + step.x, y);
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
