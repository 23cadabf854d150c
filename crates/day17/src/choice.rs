//! Which engine can do which task, and which does it fastest.

use crate::bits::Bits;
use crate::cubes::{Cubes, Task};
use crate::dense::Dense;
use crate::diagram::Diagram;
use crate::error::{Error, Result};
use crate::method::Method;
use crate::packed::Packed;
use crate::sparse::Sparse;

/// A flat pattern stays thin, while the plane that `bits` keeps grows with the square of the
/// cycles. `sparse` is the faster one once that square is so many times the area of the start.
const SPARSE_FROM_AREAS: u64 = 2000;
/// `bits` grows with the dimensions, and `diagram` with the cycles. They take about as long where
/// there are so many more dimensions than cycles.
const BITS_DIMS_OVER_CYCLES: usize = 5;

/// The fastest engine that fits the task. If none does, the one that would with more memory.
pub fn fastest(task: &Task) -> Method {
    use Method::{Bits, Diagram, Sparse};
    let area = task.slice.cells().len() as u64;
    let cycles = task.cycles as u64;
    let [first, second] = if task.dims == 2 && cycles * cycles > SPARSE_FROM_AREAS * area {
        [Sparse, Bits]
    } else if task.dims <= Sparse.max_dims() {
        // `bits` makes room for all that the cycles could reach. A pattern that stays small needs
        // none of it, and only running it tells.
        [Bits, Sparse]
    } else if task.dims <= task.cycles + BITS_DIMS_OVER_CYCLES {
        [Bits, Diagram]
    } else {
        return Diagram;
    };
    if admit(first, task).is_err() && admit(second, task).is_ok() { second } else { first }
}

/// Gives the bytes that a task is sure to take on an engine, or refuses it, as far as that is known
/// beforehand. `sparse` and `diagram` ask for more as they grow.
pub fn admit(method: Method, task: &Task) -> Result<u64> {
    if task.dims > method.max_dims() {
        return Err(Error::WrongMethod { method, dims: task.dims });
    }
    // A float cannot overflow, and turns into `u64::MAX` where it is larger.
    let volume =
        |margin, axes| (0..axes).map(|axis| task.side(axis, margin) as f64).product::<f64>();
    let bytes = match method {
        Method::Bits => Bits::footprint(task),
        // Three grids of 4-byte nodes.
        Method::Diagram => 12.0 * volume(1, 2),
        // A byte a count, and two for the 8-byte indices of the few cubes that are active. The
        // start can be full, with two indices for each cube.
        Method::Packed => 3.0 * volume(task.cycles + 1, task.dims) + 16.0 * volume(0, 2),
        // Each cube and its count, in a list and a table that may be half empty.
        Method::Sparse => 64.0 * task.slice.count(&true) as f64,
        // This cycle's cells and the next one's.
        Method::Dense => 2.0 * volume(task.cycles, task.dims),
    } as u64;
    task.memory.require(bytes, "it")?;
    Ok(bytes)
}

/// The cubes at the start of a task that has been [admitted](admit).
#[inline(never)]
pub fn start(method: Method, task: &Task) -> Result<Box<dyn Cubes>> {
    Ok(match method {
        Method::Bits => Box::new(Bits::new(task, vector::Level::best())),
        Method::Diagram => Box::new(Diagram::new(task)?),
        Method::Packed => Box::new(Packed::new(task)),
        Method::Sparse => Box::new(Sparse::new(task)),
        Method::Dense => Box::new(Dense::new(task)),
    })
}
