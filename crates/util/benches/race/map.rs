//! Random maps, in the form that each side starts from.

use fastrand::Rng;
use util::{Grid, Point};

/// The side of a real puzzle's map.
pub const SIDE: usize = 141;

/// The cell that surrounds a map.
pub const BORDER: u8 = 0;

/// One square map, as a `Grid` and as a hand-written solver keeps it.
pub struct Map {
    pub grid: Grid<u8>,
    /// The cells in one `Vec`, with a border that saves testing for the edges.
    pub cells: Vec<u8>,
    /// The length of a row of `cells`.
    pub stride: usize,
}

impl Map {
    pub fn new(grid: Grid<u8>) -> Self {
        Self { cells: grid.pad(1, BORDER).into_vec(), stride: grid.width() + 2, grid }
    }

    /// A map whose cells are drawn from `symbols`. The top left is all the first symbol, so that a
    /// search is seldom walled in at its start.
    pub fn random(rng: &mut Rng, side: usize, symbols: &str) -> Self {
        Self::new(Grid::from_fn(side, side, |at| {
            let index = if at.x < 3 && at.y < 3 { 0 } else { rng.usize(..symbols.len()) };
            symbols.as_bytes()[index]
        }))
    }

    /// A map of which a quarter is wall.
    pub fn maze(rng: &mut Rng) -> Self {
        Self::random(rng, SIDE, "...#")
    }

    /// A map of some hundred patches with ragged edges.
    pub fn garden(rng: &mut Rng) -> Self {
        let mut grid = Grid::new(SIDE, SIDE, b'A');
        for _ in 0..900 {
            let plant = rng.u8(b'A'..=b'Z');
            let mut at = Point::new(rng.i64(0..SIDE as i64), rng.i64(0..SIDE as i64));
            for _ in 0..40 {
                at += Point::DIRECTIONS4[rng.usize(..4)];
                for near in grid.neighbours8(at) {
                    grid[near] = plant;
                }
            }
        }
        Self::new(grid)
    }

    pub fn index(&self, at: Point) -> usize {
        (at.y as usize + 1) * self.stride + at.x as usize + 1
    }

    pub fn top_left(&self) -> usize {
        self.stride + 1
    }

    pub fn bottom_right(&self) -> usize {
        self.cells.len() - self.stride - 2
    }

    /// The four neighbours of a cell, clockwise from the one above.
    pub fn around4(&self, at: usize) -> [usize; 4] {
        [at - self.stride, at + 1, at + self.stride, at - 1]
    }

    pub fn around8(&self, at: usize) -> [usize; 8] {
        let up = at - self.stride;
        let down = at + self.stride;
        [up - 1, up, up + 1, at - 1, at + 1, down - 1, down, down + 1]
    }
}
