//! Which method can do which task, and which does it fastest.

use std::fmt;

use crate::Setup;
use crate::bits::{self, Bits};
use crate::cubes::{Cubes, Task};
use crate::dense::Dense;
use crate::diagram::Diagram;
use crate::error::{Error, Result};
use crate::packed::Packed;
use crate::sparse::Sparse;

/// A way to run the cycles, which the runner calls an engine. All give the same cubes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// One bit a cube, vectorised, and only the planes that symmetry leaves.
    Bits,
    /// One decision diagram for all dimensions at once. It grows with the cycles.
    Diagram,
    /// One flat `Vec`, in which each active cube adds 1 to its neighbours.
    Packed,
    /// A hash set of active cubes. It grows with their number, and has no bounds.
    Sparse,
    /// The whole final volume, in which every cell sums its block.
    Dense,
}

/// A flat pattern stays thin, while the plane that `bits` keeps grows with the square of the
/// cycles. `sparse` is the faster one once that square is so many times the area of the start.
const SPARSE_FROM_AREAS: u64 = 2000;
/// `bits` grows with the dimensions, and `diagram` with the cycles. They take about as long where
/// there are so many more dimensions than cycles.
const BITS_DIMS_OVER_CYCLES: usize = 5;

impl Method {
    /// Its name in lower case, such as `bits`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Bits => "bits",
            Self::Diagram => "diagram",
            Self::Packed => "packed",
            Self::Sparse => "sparse",
            Self::Dense => "dense",
        }
    }

    /// The most dimensions that it runs. Every method starts at 2.
    pub const fn max_dims(self) -> usize {
        match self {
            Self::Bits => bits::MAX_DIMS,
            Self::Diagram => Setup::MAX_DIMS,
            Self::Packed => 5, // Its counts are bytes, and 6D has 728 neighbours.
            Self::Sparse => 6, // Each number of dimensions is compiled apart.
            Self::Dense => 4,
        }
    }

    /// The fastest method that fits the task. If none does, the one that would with more memory.
    pub(crate) fn fastest(task: &Task) -> Self {
        let (area, cycles) = (task.slice.cells().len() as u64, task.cycles as u64);
        let order: &[Self] = match task.dims {
            2 if cycles * cycles > SPARSE_FROM_AREAS * area => &[Self::Sparse, Self::Bits],
            // `bits` makes room for all that the cycles could reach. A pattern that stays small
            // needs none of it, and only running it tells.
            dims if dims <= Self::Sparse.max_dims() => &[Self::Bits, Self::Sparse],
            dims if dims <= task.cycles + BITS_DIMS_OVER_CYCLES => &[Self::Bits, Self::Diagram],
            _ => &[Self::Diagram],
        };
        *order.iter().find(|method| method.check(task).is_ok()).unwrap_or(&order[0])
    }

    /// Refuses a task that this method cannot do, as far as that is known beforehand.
    pub(crate) fn check(self, task: &Task) -> Result<()> {
        if task.dims > self.max_dims() {
            return Err(Error::WrongMethod { method: self, dims: task.dims });
        }
        Ok(task.memory.require(self.footprint(task), "it")?)
    }

    pub(crate) fn start(self, task: &Task) -> Result<Box<dyn Cubes>> {
        self.check(task)?;
        Ok(match (self, task.dims) {
            (Self::Bits, _) => Box::new(Bits::new(task, vector::Level::best())),
            (Self::Diagram, _) => Box::new(Diagram::new(task)?),
            (Self::Packed, _) => Box::new(Packed::new(task)),
            (Self::Dense, _) => Box::new(Dense::new(task)),
            (Self::Sparse, 2) => Box::new(Sparse::<2>::new(task)),
            (Self::Sparse, 3) => Box::new(Sparse::<3>::new(task)),
            (Self::Sparse, 4) => Box::new(Sparse::<4>::new(task)),
            (Self::Sparse, 5) => Box::new(Sparse::<5>::new(task)),
            (Self::Sparse, _) => Box::new(Sparse::<6>::new(task)),
        })
    }

    /// The bytes that a task is sure to take. `sparse` and `diagram` ask for more as they grow.
    pub(crate) fn footprint(self, task: &Task) -> u64 {
        // A float cannot overflow, and turns into `u64::MAX` where it is larger.
        let volume =
            |margin, axes| task.sides(margin).take(axes).map(|side| side as f64).product::<f64>();
        let bytes = match self {
            Self::Bits => Bits::footprint(task),
            // Three grids of 4-byte nodes.
            Self::Diagram => 12.0 * volume(1, 2),
            // A byte a count, and two for the 8-byte indices of the few cubes that are active. The
            // start can be full, with two indices for each cube.
            Self::Packed => 3.0 * volume(task.cycles + 1, task.dims) + 16.0 * volume(0, 2),
            // Up to 24 bytes a cube, in a table that may be less than half full.
            Self::Sparse => 64.0 * task.active().count() as f64,
            // This cycle's cells and the next one's.
            Self::Dense => 2.0 * volume(task.cycles, task.dims),
        };
        bytes as u64
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
