//! A job under way: its cycles, and what can be asked of its cubes.

use std::fmt;

use num_bigint::BigUint;
use puzzle::MemoryLimit;
use util::{Bounds, Point3};

use crate::cubes::{Cubes, Task};
use crate::error::Error;
use crate::formula::Formula;
use crate::method::Method;
use crate::mirror;

/// The cubes of a job, from [`Setup::start`](crate::Setup::start) or
/// [`Setup::run`](crate::Setup::run).
///
/// A cube's coordinates are x, y, z, w and so on. The input's top-left cube has them all at 0.
///
/// ```
/// let glider = day17::parse(".#.\n..#\n###\n")?;
/// let mut space = day17::Setup::new(3, 3)?.start(&glider)?;
/// let mut counts = Vec::new();
/// while space.step()? {
///     counts.push(space.count().to_string());
/// }
/// assert_eq!(counts, ["11", "21", "38"]);
/// # Ok::<(), anyhow::Error>(())
/// ```
pub struct Space {
    cubes: Box<dyn Cubes>,
    method: Method,
    dims: usize,
    cycle: usize,
    last_cycle: usize,
    memory: MemoryLimit,
    /// The bytes that the job was admitted with.
    footprint: u64,
}

impl Space {
    pub(crate) fn new(cubes: Box<dyn Cubes>, method: Method, task: &Task, footprint: u64) -> Self {
        let Task { dims, cycles: last_cycle, memory, .. } = *task;
        Self { cubes, method, dims, cycle: 0, last_cycle, memory, footprint }
    }

    /// Runs the next cycle, or gives `false` if all of the setup's have been run. After an error,
    /// the cubes are as they were.
    pub fn step(&mut self) -> Result<bool, Error> {
        if self.cycle == self.last_cycle {
            return Ok(false);
        }
        self.cubes.step()?;
        self.cycle += 1;
        Ok(true)
    }

    /// How many cycles have been run.
    pub fn cycle(&self) -> usize {
        self.cycle
    }

    /// About how many bytes of its memory limit the job takes now.
    pub fn memory_used(&self) -> u64 {
        self.footprint + self.cubes.extra_bytes()
    }

    /// The number of active cubes.
    pub fn count(&self) -> BigUint {
        self.cubes.count()
    }

    /// The number of active cubes for all dimensions at once, if the engine is [`Method::Diagram`].
    pub fn formula(&self) -> Option<Formula> {
        self.cubes.formula()
    }

    /// The smallest box around the active cubes, if there are any. Every axis after z has the same
    /// range as z. In two dimensions, z is 0.
    pub fn bounds(&self) -> Option<Bounds<Point3>> {
        self.cubes.bounds()
    }

    /// The coordinates of every active cube, in no particular order. The list has to fit in the
    /// memory limit, and in many dimensions it rarely does.
    ///
    /// ```
    /// let row = day17::parse("###")?;
    /// let mut cubes = day17::Setup::new(2, 1)?.run(&row)?.cubes()?;
    /// cubes.sort();
    /// assert_eq!(cubes, [[1, -1], [1, 0], [1, 1]]);
    /// # Ok::<(), anyhow::Error>(())
    /// ```
    #[inline]
    pub fn cubes(&self) -> Result<Vec<Vec<i64>>, Error> {
        /// What the allocator adds to each `Vec`.
        const HEADER: usize = 16;
        let each = (size_of::<Vec<i64>>() + HEADER + self.dims * size_of::<i64>()) as u64;
        let count = u64::try_from(self.count()).unwrap_or(u64::MAX);
        let bytes = count.saturating_mul(each).saturating_add(self.memory_used());
        self.memory.require(bytes, "the list of cubes")?;

        let mut cubes = Vec::with_capacity(count as usize);
        self.for_each_distinct(self.dims, &mut |cube| mirror::push_images(cube, &mut cubes));
        Ok(cubes)
    }

    /// Visits active cubes without making a list, and only one of each set of mirror images.
    ///
    /// The coordinates after x and y can change sign and order without changing a cube's state.
    /// This visits the cubes with z ≥ w ≥ … ≥ 0 that are 0 beyond their first `axes` coordinates,
    /// and gives those coordinates. `axes` counts as at least 2, and at most the dimensions.
    ///
    /// ```
    /// let space = day17::Setup::new(1000, 1)?.run(&day17::parse("###")?)?;
    /// let mut line = Vec::new();
    /// space.for_each_distinct(4, &mut |cube| {
    ///     if cube[1] == 0 {
    ///         line.push(cube.to_vec());
    ///     }
    /// });
    /// line.sort();
    /// assert_eq!(line, [[1, 0, 0, 0], [1, 0, 1, 0], [1, 0, 1, 1]]);
    /// # Ok::<(), anyhow::Error>(())
    /// ```
    pub fn for_each_distinct(&self, axes: usize, visit: &mut dyn FnMut(&[i64])) {
        let axes = axes.clamp(2, self.dims);
        self.cubes.visit(axes, &mut |cube| {
            let (shown, beyond) = cube.split_at(axes);
            if mirror::is_first_image(shown) && beyond.iter().all(|&other| other == 0) {
                visit(shown);
            }
        });
    }
}

impl fmt::Debug for Space {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Space({}, {}D, cycle {})", self.method, self.dims, self.cycle)
    }
}
