//! A board at its place on the plane, and running it on the two engines that step every cell.

use util::{Bounds, Grid, Point};

use crate::board::{Board, SPARE};
use crate::error::Result;
use crate::plane::Rectangle;
use crate::row::Row;
use crate::rule::{Edge, Rule};
use crate::stepper::Stepper;
use crate::{bits, two_bit};

/// On the endless plane the board is moved when the cells could reach its edge in fewer generations.
const LEAST_MARGIN: u64 = 30;
/// Moving the cells costs some dozens of generations, so the new margin lasts at least so long.
pub const MARGIN: u64 = 60;
/// A large board gets a wider margin: its shorter side divided by this, which adds 6% to its
/// memory.
const MARGIN_PART: u64 = 64;
/// The cells that each engine steps in about a fifth of a second, which keeps a progress bar moving.
const BITS_BATCH: u64 = 1 << 34;
const TWO_BIT_BATCH: u64 = 1 << 25;
/// On the plane `two-bit` steps all that life could reach in a batch, so its batches stay short.
const TWO_BIT_GENERATIONS: u64 = 16;
/// A smaller board takes as long as one of this size: a strip, and little more than its spare rows.
const LEAST_WIDTH: u64 = 512;
const LEAST_HEIGHT: u64 = 16;

#[derive(Clone)]
pub struct Patch {
    pub board: Board,
    /// Where the board's top-left cell lies on the plane.
    pub origin: Point,
}

impl Patch {
    pub fn area(&self) -> Bounds {
        self.board.area().moved(self.origin)
    }

    pub fn live_area(&self) -> Option<Bounds> {
        Some(self.board.live_area()?.moved(self.origin))
    }

    /// Runs from 1 to `most` generations, as many as suit between two reports of progress, and says
    /// how many. Any `stepper` but `two-bit` means `bits` here.
    pub fn run_batch(
        &mut self,
        stepper: Stepper,
        rule: Rule,
        edge: Edge,
        most: u64,
    ) -> Result<u64> {
        let mut area = self.board.area();
        let mut batch = most.min(longest_batch(stepper, area));
        if edge == Edge::Grow {
            let Some((live, room)) = self.make_room(most)? else { return Ok(most) };
            batch = batch.min(room);
            area = live.grow(batch as i64);
        }

        if stepper == Stepper::TwoBit {
            self.run_two_bit(area, rule, edge, batch)?;
        } else {
            bits::advance(&mut self.board, rule, edge == Edge::Wrap, batch, stepper.threads())?;
        }
        // The margin may reach past the plane, but a live cell may not.
        if edge == Edge::Grow
            && self.area().on_the_plane().is_err()
            && let Some(live) = self.live_area()
        {
            live.on_the_plane()?;
        }
        Ok(batch)
    }

    /// Moves the edges away from the live cells if they are close. Gives those cells' area, and the
    /// generations that they need at least to reach an edge; `None` when all is dead.
    fn make_room(&mut self, steps: u64) -> Result<Option<(Bounds, u64)>> {
        let Some(live) = self.board.live_area() else { return Ok(None) };
        let after = self.board.area().max - live.max;
        let room = live.min.x.min(live.min.y).min(after.x).min(after.y) as u64;
        if room >= steps.min(LEAST_MARGIN) {
            return Ok(Some((live, room)));
        }
        let room = steps.min(MARGIN + live.width().min(live.height()) as u64 / MARGIN_PART);
        let area = live.grow(room as i64);
        self.board.reframe(area)?;
        self.origin += area.min;
        Ok(Some((live.moved(-area.min), room)))
    }

    /// Runs the cells of `area` on the `two-bit` engine.
    #[inline(never)]
    fn run_two_bit(
        &mut self,
        area: Bounds,
        rule: Rule,
        edge: Edge,
        generations: u64,
    ) -> Result<()> {
        let mut grid = self.unpack(area)?;
        for _ in 0..generations {
            two_bit::step(&mut grid, rule, edge == Edge::Wrap);
        }
        self.pack(area, &grid);
        Ok(())
    }

    /// The cells of `area`, at a byte each.
    fn unpack(&self, area: Bounds) -> Result<Grid<u8>> {
        let bytes = self.board.bytes() + area.width() as u64 * area.height() as u64;
        self.board.memory.require(bytes, "the `two-bit` engine")?;
        let mut grid = Grid::new(area.width(), area.height(), 0);
        let mut row = Row::default();
        for y in 0..area.height() {
            self.board.read_row(area.min.y + y as i64, &mut row);
            for (x, cell) in grid.row_mut(y).iter_mut().enumerate() {
                *cell = row.bits(area.min.x + x as i64) as u8 & 1;
            }
        }
        Ok(grid)
    }

    /// Puts the cells of `area` back onto the board.
    fn pack(&mut self, area: Bounds, grid: &Grid<u8>) {
        let mut row = Row::default();
        for y in 0..area.height() {
            row.clear();
            for (x, &cell) in grid.row(y).iter().enumerate() {
                row.set_bits(x, cell.into());
            }
            self.board.write_row(area.min.y as usize + y, &row, -area.min.x);
        }
    }
}

/// How many generations to run between two reports of progress.
fn longest_batch(stepper: Stepper, area: Bounds) -> u64 {
    let cells = (area.width() as u64).max(LEAST_WIDTH) * (area.height() as u64).max(LEAST_HEIGHT);
    match stepper {
        Stepper::TwoBit => (TWO_BIT_BATCH / cells).clamp(1, TWO_BIT_GENERATIONS),
        _ => (BITS_BATCH / cells).max(1).next_multiple_of(SPARE as u64),
    }
}
