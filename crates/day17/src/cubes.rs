//! What every engine is given, and what it offers.

use num_bigint::BigUint;
use puzzle::MemoryLimit;
use util::{Bounds, Grid, Point, Point3};

use crate::error::Result;
use crate::formula::Formula;

/// A start and the size of the job, within the limits of a [`Setup`](crate::Setup).
#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub slice: &'a Grid<bool>,
    pub dims: usize,
    pub cycles: usize,
    pub memory: MemoryLimit,
}

impl Task<'_> {
    /// The cubes that are active at the start.
    pub fn active(&self) -> impl Iterator<Item = Point> {
        self.slice.find_all(&true)
    }

    /// The side, along one axis, of the start with `margin` cubes all around it.
    pub fn side(&self, axis: usize, margin: usize) -> usize {
        [self.slice.width(), self.slice.height(), 1][axis.min(2)] + 2 * margin
    }

    /// The result of [`side`](Self::side) for each axis.
    pub fn sides(&self, margin: usize) -> Vec<usize> {
        (0..self.dims).map(|axis| self.side(axis, margin)).collect()
    }
}

/// The cubes as one engine holds them, which can be stepped for as many cycles as their task has.
pub trait Cubes: Send + Sync {
    /// Runs one cycle. A step fails only for lack of room, and then changes no cube.
    fn step(&mut self) -> Result<()>;

    /// The number of active cubes.
    fn count(&self) -> BigUint;

    /// Visits the coordinates of the active cubes, where the input's top-left cube is at 0.
    ///
    /// `axes` is how many coordinates the caller looks at. An engine may leave out any cube that
    /// [`Space::for_each_distinct`](crate::Space::for_each_distinct) does.
    fn visit(&self, axes: usize, visit: &mut dyn FnMut(&[i64]));

    /// See [`Space::bounds`](crate::Space::bounds).
    fn bounds(&self) -> Option<Bounds<Point3>> {
        let mut bounds = None;
        self.visit(usize::MAX, &mut |cube| include(&mut bounds, cube));
        bounds
    }

    /// The bytes that the engine has taken beyond those that it was [admitted](crate::choice::admit) with.
    fn extra_bytes(&self) -> u64 {
        0
    }

    fn formula(&self) -> Option<Formula> {
        None
    }
}

/// Widens `bounds` to hold the x, y and z of a cube, and its mirror image at −z.
#[inline(never)]
pub fn include(bounds: &mut Option<Bounds<Point3>>, cube: &[i64]) {
    let z = cube.get(2).copied().unwrap_or(0);
    let low = Point3::new(cube[0], cube[1], -z.abs());
    let high = Point3::new(cube[0], cube[1], z.abs());
    let old = bounds.unwrap_or(Bounds { min: low, max: high });
    *bounds = Some(Bounds {
        min: Bounds::between(old.min, low).min,
        max: Bounds::between(old.max, high).max,
    });
}
