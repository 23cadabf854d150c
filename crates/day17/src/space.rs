//! What every engine is given, and what it offers.

use num_bigint::BigUint;
use puzzle::{MemoryLimit, Result, Unfit, ensure};
use util::{Grid, Point};

/// A start and the size of the job, within the stated limits.
#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub slice: &'a Grid<bool>,
    pub dims: usize,
    pub cycles: usize,
    pub memory: MemoryLimit,
}

impl<'a> Task<'a> {
    const MAX_DIMS: usize = 1_000_000;
    const MAX_CYCLES: usize = 100_000;

    pub fn new(
        slice: &'a Grid<bool>,
        dims: usize,
        cycles: usize,
        memory: MemoryLimit,
    ) -> Result<Self> {
        let (max_dims, max_cycles) = (Self::MAX_DIMS, Self::MAX_CYCLES);
        ensure!(
            (2..=max_dims).contains(&dims),
            Unfit(format!("{dims} dimensions are outside the limit of 2 to {max_dims}"))
        );
        ensure!(
            cycles <= max_cycles,
            Unfit(format!("{cycles} cycles are over the limit of {max_cycles}"))
        );
        Ok(Self { slice, dims, cycles, memory })
    }

    /// The cubes that are active at the start.
    pub fn active(&self) -> impl Iterator<Item = Point> {
        self.slice.find_all(&true)
    }

    /// The side, along each axis, of the start with `margin` cubes all around it.
    pub fn sides(&self, margin: usize) -> impl Iterator<Item = usize> {
        let start =
            [self.slice.width(), self.slice.height()].into_iter().chain(std::iter::repeat(1));
        start.take(self.dims).map(move |side| side + 2 * margin)
    }
}

/// A space of cubes that can be stepped for as many cycles as its task has.
pub trait Space {
    /// Runs one cycle. It fails only at the memory limit.
    fn step(&mut self) -> Result<()>;

    /// The number of active cubes.
    fn count(&self) -> BigUint;

    /// Visits the coordinates of the active cubes, where the input's top-left cube is at 0.
    ///
    /// Those after x and y can change sign and order without changing a cube's state, so an engine
    /// may visit only the cubes in which they are positive and descending.
    fn cubes(&self, visit: &mut dyn FnMut(&[i64]));

    /// The smallest box around the active cubes, if there are any.
    fn bounds(&self) -> Option<Bounds> {
        let mut bounds = None;
        self.cubes(&mut |cube| {
            let reach = cube.get(2).map_or(0, |z| z.abs());
            Bounds::include(&mut bounds, Point::new(cube[0], cube[1]), reach);
        });
        bounds
    }
}

/// A box that holds x and y from `min` to `max`, and every other coordinate within ±`reach`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub min: Point,
    pub max: Point,
    pub reach: i64,
}

impl Bounds {
    pub fn include(bounds: &mut Option<Self>, at: Point, reach: i64) {
        let old = bounds.unwrap_or(Self { min: at, max: at, reach });
        *bounds = Some(Self {
            min: Point::new(old.min.x.min(at.x), old.min.y.min(at.y)),
            max: Point::new(old.max.x.max(at.x), old.max.y.max(at.y)),
            reach: old.reach.max(reach),
        });
    }

    /// The width and the height.
    pub fn size(&self) -> Point {
        self.max - self.min + Point::new(1, 1)
    }
}
