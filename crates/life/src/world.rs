//! A board with its rule and its edges, and running it on either engine.

use std::num::NonZero;
use std::str::FromStr;

use puzzle::{MemoryLimit, Result};
use util::{Grid, Point};

use crate::area::Area;
use crate::board::{Board, SPARE};
use crate::row::Row;
use crate::rule::Rule;
use crate::{bits, two_bit};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edge {
    /// Everything outside the grid is dead.
    Dead,
    /// The grid is a torus.
    Wrap,
    /// The plane has no end, and the board follows the pattern.
    Grow,
}

impl FromStr for Edge {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text {
            "dead" => Ok(Self::Dead),
            "wrap" => Ok(Self::Wrap),
            "grow" => Ok(Self::Grow),
            _ => Err("expected dead, wrap or grow"),
        }
    }
}

#[derive(Clone, Copy)]
pub enum Engine {
    /// Without a number, it takes as many threads as pay off.
    Bits {
        threads: Option<NonZero<usize>>,
    },
    TwoBit {
        memory: MemoryLimit,
    },
}

#[derive(Clone)]
pub struct World {
    pub board: Board,
    /// Where the board's top-left cell lies on the plane.
    pub origin: Point,
    pub rule: Rule,
    pub edge: Edge,
}

impl World {
    /// The part of the board that stands for the whole: a bounded grid, or else the live cells.
    pub fn extent(&self) -> Area {
        match self.edge {
            Edge::Grow => self.board.live_area().unwrap_or(Area::sized(1, 1)),
            Edge::Dead | Edge::Wrap => self.board.area(),
        }
    }

    /// Runs `steps` generations, and tells `progress` now and then how many are done.
    pub fn advance(
        &mut self,
        engine: Engine,
        steps: u64,
        mut progress: impl FnMut(u64),
    ) -> Result<()> {
        let mut done = 0;
        while done < steps {
            let mut batch = (steps - done).min(engine.batch(self.board.area()));
            let mut area = self.board.area();
            if self.edge == Edge::Grow {
                let Some((live, room)) = self.make_room(steps - done)? else { break };
                batch = batch.min(room);
                area = live.padded(batch as i64);
            }
            let wrap = self.edge == Edge::Wrap;
            match engine {
                Engine::Bits { threads } => {
                    bits::advance(&mut self.board, self.rule, wrap, batch, threads)?
                }
                Engine::TwoBit { memory } => {
                    let mut grid = self.unpack(area, memory)?;
                    (0..batch).for_each(|_| two_bit::step(&mut grid, self.rule, wrap));
                    self.pack(area, &grid);
                }
            }
            done += batch;
            progress(done);
        }
        Ok(())
    }

    /// Moves the edges away from the live cells if they are close. Gives those cells' area, and the
    /// generations that they need at least to reach an edge; `None` when all is dead.
    fn make_room(&mut self, steps: u64) -> Result<Option<(Area, u64)>> {
        let Some(live) = self.board.live_area() else { return Ok(None) };
        let after = self.board.area().end() - live.end();
        let room = live.corner.x.min(live.corner.y).min(after.x).min(after.y) as u64;
        if room >= steps.min(30) {
            return Ok(Some((live, room)));
        }
        // Moving the cells costs some dozens of generations, and a wide margin costs memory.
        let room = steps.min(60 + live.width.min(live.height) as u64 / 64);
        let area = live.padded(room as i64);
        self.board.reframe(area)?;
        self.origin += area.corner;
        Ok(Some((live.moved(-area.corner), room)))
    }

    fn unpack(&self, area: Area, memory: MemoryLimit) -> Result<Grid<u8>> {
        let board = self.board.footprint(self.board.area().width, self.board.area().height);
        memory.admit(board + area.width as u64 * area.height as u64, "the `two-bit` engine")?;
        let (mut grid, mut row) = (Grid::new(area.width, area.height, 0), Row::default());
        for (cells, y) in grid.cells_mut().chunks_mut(area.width).zip(area.corner.y..) {
            self.board.read_row(y, &mut row);
            cells
                .iter_mut()
                .zip(area.corner.x..)
                .for_each(|(cell, x)| *cell = row.bits(x) as u8 & 1);
        }
        Ok(grid)
    }

    fn pack(&mut self, area: Area, grid: &Grid<u8>) {
        let mut row = Row::default();
        for (cells, y) in grid.rows().zip(area.corner.y as usize..) {
            row.clear();
            cells.iter().enumerate().for_each(|(x, &cell)| row.set_bits(x, cell.into()));
            self.board.write_row(y, &row, -area.corner.x);
        }
    }
}

impl Engine {
    /// How many generations to run between two reports of progress.
    fn batch(self, area: Area) -> u64 {
        let cells = (area.width as u64).max(512) * (area.height as u64).max(16);
        match self {
            Self::Bits { .. } => ((1 << 34) / cells).max(1).next_multiple_of(SPARE as u64),
            Self::TwoBit { .. } => ((1 << 25) / cells).clamp(1, 16),
        }
    }
}
