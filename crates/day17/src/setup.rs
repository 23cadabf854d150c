//! The choices that make a job.

use puzzle::MemoryLimit;
use util::Grid;

use crate::choice;
use crate::cubes::Task;
use crate::error::{Error, check_dims};
use crate::formula::Formula;
use crate::method::{MAX_CYCLES, Method};
use crate::space::Space;

/// How to run a slice: the dimensions, the cycles, the engine and the memory.
///
/// ```
/// use day17::{Method, Setup};
///
/// let glider = day17::parse(".#.\n..#\n###\n")?;
/// let setup = Setup::new(4, 6)?.with_method(Method::Packed).with_memory(16 << 20);
/// assert_eq!(setup.run(&glider)?.cubes()?.len(), 848);
/// # Ok::<(), anyhow::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Setup {
    dims: usize,
    cycles: usize,
    method: Option<Method>,
    memory: MemoryLimit,
}

impl Setup {
    const DEFAULT_MEMORY: MemoryLimit = MemoryLimit::from_bytes(512 << 20);

    /// Runs `cycles` in `dims` dimensions, by the fastest engine that fits in 512 MiB.
    ///
    /// There can be 2 to 1,000,000 dimensions, and up to 100,000 cycles.
    pub fn new(dims: usize, cycles: usize) -> Result<Self, Error> {
        check_dims(dims)?;
        if cycles > MAX_CYCLES {
            return Err(Error::Cycles(cycles));
        }
        Ok(Self { dims, cycles, method: None, memory: Self::DEFAULT_MEMORY })
    }

    /// Takes this engine and no other.
    pub fn with_method(self, method: Method) -> Self {
        Self { method: Some(method), ..self }
    }

    /// Sets the memory limit. It counts the job's main tables, by estimate.
    pub fn with_memory(self, bytes: u64) -> Self {
        Self { memory: MemoryLimit::from_bytes(bytes), ..self }
    }

    /// The number of dimensions.
    pub fn dims(&self) -> usize {
        self.dims
    }

    /// The number of cycles.
    pub fn cycles(&self) -> usize {
        self.cycles
    }

    /// The engine that would run `slice`. Which one is the fastest may change between releases.
    pub fn method_for(&self, slice: &Grid<bool>) -> Method {
        self.method.unwrap_or_else(|| choice::fastest(&self.task(slice)))
    }

    /// Gives the refusal that is known beforehand, if there is one. An engine that grows as it
    /// goes can pass this, and still reach the memory limit later.
    pub fn check(&self, slice: &Grid<bool>) -> Result<(), Error> {
        choice::admit(self.method_for(slice), &self.task(slice))?;
        Ok(())
    }

    /// The space before its first cycle, to be run one [`Space::step`] at a time.
    pub fn start(&self, slice: &Grid<bool>) -> Result<Space, Error> {
        let method = self.method_for(slice);
        let task = self.task(slice);
        let footprint = choice::admit(method, &task)?;
        Ok(Space::new(choice::start(method, &task)?, method, &task, footprint))
    }

    /// The space after its last cycle.
    #[inline]
    pub fn run(&self, slice: &Grid<bool>) -> Result<Space, Error> {
        let mut space = self.start(slice)?;
        while space.step()? {}
        Ok(space)
    }

    /// The count after the last cycle, for all dimensions at once. This always takes
    /// [`Method::Diagram`], and the setup's own dimensions play no part.
    #[inline]
    pub fn formula(&self, slice: &Grid<bool>) -> Result<Formula, Error> {
        let space = self.with_method(Method::Diagram).run(slice)?;
        Ok(space.formula().expect("a diagram has a formula"))
    }

    pub(crate) fn task<'a>(&self, slice: &'a Grid<bool>) -> Task<'a> {
        Task { slice, dims: self.dims, cycles: self.cycles, memory: self.memory }
    }
}
