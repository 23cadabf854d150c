//! Collecting a file's live cells, row by row, in memory that goes by their number.
//!
//! A board is the smallest way to hold a dense pattern, but a short file can name two cells that are
//! a billion rows apart. So each run of live cells earns the most bytes that it could take in a
//! list. The run goes onto the board if the earnings pay for a board that large, and else into the list.

use std::ops::Range;

use puzzle::{MemoryLimit, Result};
use util::Point;

use super::Body;
use crate::board::Board;
use crate::limits::MAX_SIDE;
use crate::plane::Rectangle;
use crate::quadtree::{Piece, leaf};
use crate::row::Row;

/// A board of this many bytes need not be earned, so that a usual pattern makes no list.
const FREE_BOARD_BYTES: u64 = 128 << 10;
/// Under a tight limit, that board gets only the memory divided by this, which leaves the rest for
/// the list.
const FREE_BOARD_PART: u64 = 16;

pub struct Gatherer {
    board: Board,
    list: Vec<Piece>,
    /// The limit for the board and the list together. The board's own is what the list leaves.
    memory: MemoryLimit,
    earned: u64,
    /// The width and the height that hold all live cells so far.
    size: (usize, usize),
    /// What a board of that size would take, or `u64::MAX` if no board can be so large.
    price: u64,
    /// The cells of the last row that are for the board, and the column after the last of them.
    row: Row,
    row_end: usize,
    /// The width up to which the last row is known to be paid for.
    paid_width: usize,
    /// The height that the file states, or 0.
    pub stated_height: usize,
}

impl Gatherer {
    pub fn new(board: Board) -> Self {
        let earned = FREE_BOARD_BYTES.min(board.memory.free() / FREE_BOARD_PART);
        Self {
            memory: board.memory,
            board,
            list: Vec::new(),
            earned,
            size: (0, 0),
            price: 0,
            row: Row::default(),
            row_end: 0,
            paid_width: 0,
            stated_height: 0,
        }
    }

    /// Makes a `run` of row `y` live. Runs must come row by row, and from the left.
    #[inline(always)]
    pub fn add(&mut self, y: usize, run: Range<usize>) -> Result<()> {
        self.earned += ((1 + run.len() / leaf::SIDE) * size_of::<Piece>()) as u64;
        if (y >= self.size.1 || run.end > self.paid_width) && !self.grow_or_list(y, &run)? {
            return Ok(());
        }
        self.row_end = run.end;
        self.row.set_run(run);
        Ok(())
    }

    /// The number of rows up to the last one with a live cell.
    pub fn height(&self) -> usize {
        self.size.1
    }

    /// Says whether the board can take the run. If it cannot, the list has taken it.
    #[inline(never)]
    fn grow_or_list(&mut self, y: usize, run: &Range<usize>) -> Result<bool> {
        if y >= self.size.1 {
            self.end_row()?;
        }
        if y >= self.size.1 || run.end > self.size.0 {
            let width = self.size.0.max(run.end);
            let height = y + 1;
            self.size = (width, height);
            self.price = match width.max(height) {
                ..=MAX_SIDE => self.board.suited_to(width, height).footprint(width, height),
                _ => u64::MAX,
            };
        }
        if self.board_is_paid_for() {
            self.paid_width = self.size.0;
            return Ok(true);
        }
        let start = Point::new(run.start as i64, y as i64);
        Piece::add_run(&mut self.list, start, run.len(), self.memory.beside(self.board.bytes()))?;
        self.board.memory = self.memory.beside((self.list.capacity() * size_of::<Piece>()) as u64);
        Ok(false)
    }

    fn board_is_paid_for(&self) -> bool {
        self.price <= self.earned.min(self.board.memory.free())
    }

    fn end_row(&mut self) -> Result<()> {
        if self.row_end > 0 {
            self.board.put_row(self.size.1 - 1, &self.row, self.row_end, self.stated_height)?;
            self.row.clear();
        }
        self.row_end = 0;
        self.paid_width = 0;
        Ok(())
    }

    #[inline(never)]
    pub fn finish(mut self) -> Result<Body> {
        self.end_row()?;
        let (width, height) = self.size;
        if !self.board_is_paid_for() {
            // The board has grown by some rows ahead, which may reach past the pattern.
            let used = self.board.area();
            self.board.resize(used.width(), used.height().min(height))?;
            self.board.memory = self.memory;
            return Ok(Body::Rows(self.board, self.list));
        }
        // The pattern has turned out dense, so the board takes the listed runs after all.
        self.board.fit(width, height)?;
        for pieces in self.list.chunk_by(|a, b| a.start.y == b.start.y) {
            let y = pieces[0].start.y;
            self.board.read_row(y, &mut self.row);
            for &Piece { start, cells } in pieces {
                self.row.set_bits(start.x as usize, cells);
            }
            self.board.write_row(y as usize, &self.row, 0);
        }
        self.board.memory = self.memory;
        Ok(Body::Rows(self.board, Vec::new()))
    }
}
