//! The grid at one bit a cell, laid out for the `bits` engine.
//!
//! A word holds [`CELLS`] cells in its middle and [`SPARE`] spare bits on either side. A *refresh*
//! fills those with copies of the nearest cells of the words beside it:
//!
//! ```text
//!  bit 0     6                     58    63
//!     ┌─────┬─────────────────────┬─────┐
//!     │spare│ cells 0 to 51    aaa│ BBB │                        the first word
//!     └─────┴─────────────────────┴─────┘
//!                           ┌─────┬─────────────────────┬─────┐
//!     the second word       │ AAA │ bbb cells 52 to 103 │spare│
//!                           └─────┴─────────────────────┴─────┘
//!     AAA is a copy of aaa, and BBB of bbb.
//! ```
//!
//! As many words as a vector has lanes lie side by side, and make one row of a *strip*. A strip is
//! stored from top to bottom, with spare rows at both ends, and the grid is a list of strips. So it
//! can grow in either direction without a second copy. With four lanes, and each word's index:
//!
//! ```text
//!                  strip 0: x = 0 to 207   strip 1: x = 208 to 415
//!                  ┌────┬────┬────┬────┐   ┌────┬────┬────┬────┐
//!   6 spare rows   │  0 │  1 │  … │ 23 │   │  0 │  1 │  … │ 23 │
//!                  ├────┼────┼────┼────┤   ├────┼────┼────┼────┤
//!   y = 0          │ 24 │ 25 │ 26 │ 27 │   │ 24 │ 25 │ 26 │ 27 │  ← one vector
//!   y = 1          │ 28 │ 29 │ 30 │ 31 │   │ 28 │ 29 │ 30 │ 31 │
//!   …              │    │    │    │    │   │    │    │    │    │
//!                  ├────┼────┼────┼────┤   ├────┼────┼────┼────┤
//!   7 spare rows   │    │    │    │    │   │    │    │    │    │
//!                  └────┴────┴────┴────┘   └────┴────┴────┴────┘
//! ```
//!
//! Between steps, all cells outside the grid are dead, and spare bits mean nothing.

use puzzle::MemoryLimit;
use util::{Bounds, Point};
use vector::{Level, MAX_LANES, MIN_LANES};

use crate::error::{Error, Result};
use crate::hash::mix;
use crate::limits::MAX_SIDE;
use crate::plane::{self, Rectangle};
use crate::row::Row;

/// Spare bits on each side of a word, and so the generations between two refreshes. With more spare
/// bits, a board would take over 1.25 bits a cell.
pub const SPARE: usize = 6;
pub const CELLS: usize = 64 - 2 * SPARE;
pub const CELL_MASK: u64 = ((1 << CELLS) - 1) << SPARE;
/// The height from which the unused lanes of a narrow grid are worth saving.
const TALL: usize = 10_000;
/// While it is read, a board grows by this part of its height or by so many bytes, whichever is
/// more. Such growth wastes 3% at most on a large grid, and moves a small one only a few times.
const GROWTH_PART: usize = 32;
const GROWTH_BYTES: usize = 256 << 10;
const CACHE_LINE: usize = 64;

#[derive(Clone, Default)]
pub struct Strip {
    /// The rows, and room to shift them onto a cache line.
    buffer: Vec<u64>,
    start: usize,
}

impl Strip {
    /// All rows, the spare ones too.
    #[inline]
    pub fn words(&self) -> &[u64] {
        &self.buffer[self.start..][..self.buffer.len() - MAX_LANES]
    }

    #[inline]
    pub fn words_mut(&mut self) -> &mut [u64] {
        let length = self.buffer.len() - MAX_LANES;
        &mut self.buffer[self.start..][..length]
    }

    /// Moves the rows so that no vector straddles two cache lines.
    pub fn align(&mut self) {
        let start = self.buffer.as_ptr().align_offset(CACHE_LINE) % MAX_LANES;
        if start != self.start {
            let length = self.words().len();
            self.buffer.copy_within(self.start..self.start + length, start);
            self.start = start;
        }
    }

    fn resize(&mut self, words: usize) {
        let old = self.buffer.len().saturating_sub(MAX_LANES);
        self.buffer.reserve_exact(words.saturating_sub(old) + MAX_LANES);
        self.buffer.resize(words + MAX_LANES, 0);
        self.words_mut()[old.min(words)..(old + MAX_LANES).min(words)].fill(0);
        if words < old / 2 {
            self.buffer.shrink_to_fit();
        }
    }
}

#[derive(Clone)]
pub struct Board {
    width: usize,
    height: usize,
    level: Level,
    lanes: usize,
    /// The lanes by which memory is counted. The number is the most that any machine would take for
    /// this board, so that all machines refuse the same jobs.
    counted_lanes: usize,
    pub memory: MemoryLimit,
    strips: Vec<Strip>,
}

impl Board {
    /// A board with no cells, laid out for the vectors of `level`.
    pub fn new(level: Level, memory: MemoryLimit) -> Self {
        Self {
            width: 0,
            height: 0,
            level,
            lanes: level.lanes(),
            counted_lanes: MAX_LANES,
            memory,
            strips: Vec::new(),
        }
    }

    pub fn area(&self) -> Bounds {
        plane::rectangle(Point::ORIGIN, self.width, self.height)
    }

    pub fn level(&self) -> Level {
        self.level
    }

    pub fn strips(&mut self) -> &mut [Strip] {
        &mut self.strips
    }

    pub fn bytes(&self) -> u64 {
        self.footprint(self.width, self.height)
    }

    /// The most bytes that the board takes at some size, at any vector level.
    pub fn footprint(&self, width: usize, height: usize) -> u64 {
        // The shortest vector makes the most strips, and each has some bytes beside its rows.
        const SHARE_OF_STRIP: u64 = ((size_of::<Strip>() + CACHE_LINE) / MIN_LANES) as u64;
        let columns = words_across(width).next_multiple_of(self.counted_lanes) as u64;
        columns.saturating_mul(8 * words_down(height) as u64 + SHARE_OF_STRIP)
    }

    /// Refuses a size that is past the limits.
    pub fn admit(&self, width: usize, height: usize) -> Result<()> {
        if width.max(height) > MAX_SIDE {
            return Err(Error::GridTooLarge { width, height });
        }
        let grid = format_args!("a grid {width} wide and {height} high");
        Ok(self.memory.require(self.footprint(width, height), &grid)?)
    }

    /// Moves the right and the bottom edge. Only dead cells may be cut off.
    pub fn resize(&mut self, width: usize, height: usize) -> Result<()> {
        self.admit(width, height)?;
        let unchanged = if height == self.height { self.strips.len() } else { 0 };
        let strips = words_across(width).div_ceil(self.lanes);
        self.strips.resize_with(strips, Strip::default);
        for index in unchanged..strips {
            self.strips[index].resize(words_down(height) * self.lanes);
        }
        (self.width, self.height) = (width, height);
        Ok(())
    }

    /// Makes the board the given part of the plane that it lies in, which must hold all live cells.
    pub fn reframe(&mut self, area: Bounds) -> Result<()> {
        if area.min != Point::ORIGIN {
            self.admit(area.width(), area.height())?;
            self.resize(self.width.max(area.width()), self.height.max(area.height()))?;
            let mut row = Row::default();
            for index in 0..self.height {
                // In this order every row is read before it is overwritten.
                let y = if area.min.y < 0 { self.height - 1 - index } else { index };
                self.read_row(y as i64 + area.min.y, &mut row);
                self.write_row(y, &row, area.min.x);
            }
        }
        self.resize(area.width(), area.height())
    }

    /// Whether a cell is live. The cell must be on the board.
    #[inline]
    pub fn get(&self, at: Point) -> bool {
        let (strip, word, bit) = self.locate(at);
        self.strips[strip].words()[word] & bit != 0
    }

    /// Changes a cell, which must be on the board.
    #[inline]
    pub fn set(&mut self, at: Point, live: bool) {
        let (strip, word, bit) = self.locate(at);
        let word = &mut self.strips[strip].words_mut()[word];
        *word = if live { *word | bit } else { *word & !bit };
    }

    /// The strip of a cell, its word in that strip, and its bit in that word.
    #[inline]
    fn locate(&self, at: Point) -> (usize, usize, u64) {
        let column = at.x as usize / CELLS;
        let bit = at.x as usize % CELLS + SPARE;
        let word = (at.y as usize + SPARE) * self.lanes + column % self.lanes;
        (column / self.lanes, word, 1 << bit)
    }

    /// Copies row `y` into `row`. Any row outside is dead.
    #[inline(never)]
    pub fn read_row(&self, y: i64, row: &mut Row) {
        let strips = if (0..self.height as i64).contains(&y) { &self.strips[..] } else { &[] };
        let words = strips
            .iter()
            .flat_map(|strip| &strip.words()[(y as usize + SPARE) * self.lanes..][..self.lanes]);
        row.fill_from::<CELLS>(words.map(|word| (word & CELL_MASK) >> SPARE));
    }

    /// Copies 32 columns, from `corner` on, into as many `rows` as there are. Any cell outside is dead.
    #[inline(never)]
    pub fn read_columns(&self, corner: Point, rows: &mut [u32]) {
        let top = (-corner.y).clamp(0, rows.len() as i64);
        let bottom = (self.height as i64 - corner.y).clamp(top, rows.len() as i64);
        // The columns lie in one word or in two.
        let first = corner.x.div_euclid(CELLS as i64).max(0);
        let last = (corner.x + 31).div_euclid(CELLS as i64);
        for word in first..last + 1 {
            let Some(strip) = self.strips.get(word as usize / self.lanes) else { break };
            let words = strip.words();
            let lane = word as usize % self.lanes;
            let shift = corner.x - word * CELLS as i64 + SPARE as i64;
            let right = shift.max(0);
            let left = (-shift).max(0);
            for y in top..bottom {
                let cells =
                    words[((corner.y + y) as usize + SPARE) * self.lanes + lane] & CELL_MASK;
                rows[y as usize] |= (cells >> right << left) as u32;
            }
        }
    }

    /// Overwrites row `y` with the cells of `row` from `x` on. None may fall past the right edge.
    #[inline(never)]
    pub fn write_row(&mut self, y: usize, row: &Row, mut x: i64) {
        for strip in &mut self.strips {
            for word in &mut strip.words_mut()[(y + SPARE) * self.lanes..][..self.lanes] {
                *word = row.bits(x) << SPARE;
                x += CELLS as i64;
            }
        }
    }

    /// Like [`write_row`](Self::write_row) for a reader, which cannot trust a stated size: the board
    /// grows to hold `width` cells, and by some rows ahead. The reader resizes it at the end.
    pub fn put_row(
        &mut self,
        y: usize,
        row: &Row,
        width: usize,
        stated_height: usize,
    ) -> Result<()> {
        if width > self.width || y >= self.height {
            let width = width.max(self.width);
            self.narrow_if_tall(width, y + 1)?;
            let row_bytes = width.div_ceil(8).max(8 * self.counted_lanes);
            let ahead = y + 1 + (y / GROWTH_PART).max(GROWTH_BYTES / row_bytes);
            let wanted = if y < stated_height { ahead.min(stated_height) } else { ahead };
            let height = if y < self.height { self.height } else { wanted };
            if self.resize(width, height).is_err() {
                // The rows ahead may be all that does not fit.
                self.resize(width, self.height.max(y + 1))?;
            }
        }
        self.write_row(y, row, 0);
        Ok(())
    }

    /// An empty board whose layout suits a size. A tall grid that is one word wide takes the least
    /// memory with the shortest vector.
    pub fn suited_to(&self, width: usize, height: usize) -> Self {
        let board = Self { width: 0, height: 0, strips: Vec::new(), ..*self };
        if width > CELLS - SPARE || height <= TALL {
            return board;
        }
        let level = if self.lanes == MIN_LANES { self.level } else { Level::Portable };
        Self { level, lanes: MIN_LANES, counted_lanes: MIN_LANES, ..board }
    }

    /// Resizes the board, in the layout that suits the new size.
    pub fn fit(&mut self, width: usize, height: usize) -> Result<()> {
        self.narrow_if_tall(width, height)?;
        self.resize(width, height)
    }

    fn narrow_if_tall(&mut self, width: usize, height: usize) -> Result<()> {
        let mut other = self.suited_to(width, height);
        if other.counted_lanes == self.counted_lanes {
            return Ok(());
        }
        // Both boards are held while the rows are copied.
        other.memory = self.memory.beside(self.bytes());
        other.resize(self.width, self.height)?;
        other.memory = self.memory;
        let mut row = Row::default();
        for y in 0..self.height {
            self.read_row(y as i64, &mut row);
            other.write_row(y, &row, 0);
        }
        *self = other;
        Ok(())
    }

    pub fn population(&self) -> u64 {
        let mut population = 0;
        for strip in &self.strips {
            let counts =
                strip.words().iter().map(|word| u64::from((word & CELL_MASK).count_ones()));
            population += counts.sum::<u64>();
        }
        population
    }

    /// How many cells lie in tiles with a live one, where a tile is a word wide and `rows` high.
    #[inline(never)]
    pub fn cells_near_life(&self, rows: usize) -> usize {
        let mut tiles = 0;
        for strip in &self.strips {
            for band in strip.words().chunks(rows * self.lanes) {
                for lane in 0..self.lanes {
                    let mut column = band[lane..].iter().step_by(self.lanes);
                    tiles += usize::from(column.any(|word| word & CELL_MASK != 0));
                }
            }
        }
        tiles * rows * CELLS
    }

    /// A number that is the same for equal boards, and hardly ever for others.
    #[inline(never)]
    pub fn fingerprint(&self) -> u64 {
        let mut sum = 0u64;
        let mut place = 0u64;
        for strip in &self.strips {
            for word in strip.words() {
                // An odd stride that changes all bits, so that a moved pattern sums up otherwise.
                place = place.wrapping_add(0x9E37_79B9_7F4A_7C15);
                sum = sum.wrapping_add(mix(word & CELL_MASK, place));
            }
        }
        sum
    }

    /// Whether a board of the same size and layout has the same cells.
    pub fn has_cells_of(&self, other: &Self) -> bool {
        self.strips.iter().zip(&other.strips).all(|(strip, other)| {
            strip.words().iter().zip(other.words()).all(|(a, b)| (a ^ b) & CELL_MASK == 0)
        })
    }

    /// The smallest rectangle around the live cells, if there are any.
    #[inline(never)]
    pub fn live_area(&self) -> Option<Bounds> {
        let mut all: Option<Bounds> = None;
        for index in 0..self.strips.len() {
            if let Some(area) = self.live_area_in_strip(index) {
                all = Some(all.unwrap_or(area).union(area));
            }
        }
        all
    }

    fn live_area_in_strip(&self, index: usize) -> Option<Bounds> {
        let is_live = |word: &u64| word & CELL_MASK != 0;
        let words = self.strips[index].words();
        let top = words.iter().position(is_live)? / self.lanes;
        let bottom = words.iter().rposition(is_live)? / self.lanes;
        // For each lane, a bit for each of its columns that has a live cell.
        let mut columns = [0; MAX_LANES];
        for row in words[top * self.lanes..(bottom + 1) * self.lanes].chunks(self.lanes) {
            for (column, word) in columns.iter_mut().zip(row) {
                *column |= word & CELL_MASK;
            }
        }
        let left = columns.iter().position(is_live)?;
        let right = columns.iter().rposition(is_live)?;
        let place = |lane: usize, bit: u32, row: usize| {
            let x = (index * self.lanes + lane) * CELLS + bit as usize - SPARE;
            Point::new(x as i64, (row - SPARE) as i64)
        };
        let min = place(left, columns[left].trailing_zeros(), top);
        let max = place(right, columns[right].ilog2(), bottom);
        Some(Bounds { min, max })
    }
}

/// The words of a row. A torus keeps copies of its left edge past its right one, so there is room
/// for those.
fn words_across(width: usize) -> usize {
    (width + SPARE).div_ceil(CELLS)
}

/// The words of a column. The last of the spare rows is walked too, and it needs a row below it.
fn words_down(height: usize) -> usize {
    height + 2 * SPARE + 1
}
