//! A set of cells as tiles of 8 × 8 bits, so that one operation on a `u64` looks at 64 cells.
//!
//! A cell has a fence on its right if the cell is in the set and its right neighbour is not:
//!
//! ```text
//! cells   .###.#..
//! beside  ###.#...    the same row, moved one column to the left
//! fence   ...#.#..    cells & !beside
//! ```

use rustc_hash::FxHashMap;

use crate::Point;

/// Bit `8 * y + x` of a tile is the cell in column `x` of row `y`.
pub(super) struct Tiles {
    /// The tile at 0,0 has the first cell in its middle, so most small regions need no other.
    home: u64,
    others: FxHashMap<Point, u64>,
}

impl Tiles {
    #[inline]
    pub fn new(cells: impl IntoIterator<Item = impl AsRef<Point>>) -> Self {
        let mut tiles = Self { home: 0, others: FxHashMap::default() };
        let mut first = None;
        for cell in cells {
            let cell = *cell.as_ref();
            let [x, y] = cell.wide_minus(*first.get_or_insert(cell)).map(|offset| offset + 3);
            let tile = match Point::new((x >> 3) as i64, (y >> 3) as i64) {
                Point::ORIGIN => &mut tiles.home,
                place => tiles.others.entry(place).or_default(),
            };
            *tile |= 1 << (8 * (y & 7) + (x & 7));
        }
        tiles
    }

    /// How many bits `pick` leaves of all tiles. `pick` gets the place and the bits of each.
    #[inline]
    pub fn count(&self, pick: impl Fn(Point, u64) -> u64) -> usize {
        let count = |(&place, &bits)| pick(place, bits).count_ones() as usize;
        count((&Point::ORIGIN, &self.home)) + self.others.iter().map(count).sum::<usize>()
    }

    /// The cells of the tile at `place` from which one `step` leads to a cell of the set.
    #[inline(always)]
    pub fn beside(&self, place: Point, step: Point) -> u64 {
        const LEFT: u64 = 0x0101_0101_0101_0101;
        // Each shift leaves a column or a row free, which the next tile fills.
        let sideways = |place: Point| match step.x {
            0 => self.get(place),
            1 => (self.get(place) & !LEFT) >> 1 | (self.get(place + Point::RIGHT) & LEFT) << 7,
            _ => self.get(place) << 1 & !LEFT | self.get(place + Point::LEFT) >> 7 & LEFT,
        };
        match step.y {
            0 => sideways(place),
            1 => sideways(place) >> 8 | sideways(place + Point::DOWN) << 56,
            _ => sideways(place) << 8 | sideways(place + Point::UP) >> 56,
        }
    }

    #[inline(always)]
    fn get(&self, place: Point) -> u64 {
        if place == Point::ORIGIN { self.home } else { *self.others.get(&place).unwrap_or(&0) }
    }
}
