//! Which engine can do which task, and which does it fastest.

use std::ops::RangeInclusive;

use puzzle::{Error, Result, Unfit, ensure};

use crate::bits::{self, Bits};
use crate::dense::Dense;
use crate::diagram::Diagram;
use crate::packed::Packed;
use crate::space::{Space, Task};
use crate::sparse::Sparse;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    Bits,
    Diagram,
    Packed,
    Sparse,
    Dense,
}

impl Engine {
    pub const fn name(self) -> &'static str {
        ["bits", "diagram", "packed", "sparse", "dense"][self as usize]
    }

    /// The fastest engine that fits the task. If none does, the one that would with more memory.
    pub fn fastest(task: &Task) -> Self {
        let (area, cycles) = (task.slice.cells().len() as u64, task.cycles as u64);
        let order: &[Self] = match task.dims {
            // A flat pattern stays thin, while the plane that `bits` keeps grows with the cycles.
            2 if cycles * cycles > 2000 * area => &[Self::Sparse, Self::Bits],
            2 => &[Self::Bits, Self::Sparse],
            // Where `bits` does not fit, `sparse` would mostly fail too, but only after minutes.
            3..=6 => &[Self::Bits],
            // `bits` grows with the dimensions, and `diagram` with the cycles.
            dims if dims <= 5 + task.cycles => &[Self::Bits, Self::Diagram],
            _ => &[Self::Diagram],
        };
        *order.iter().find(|engine| engine.fits(task)).unwrap_or(&order[0])
    }

    pub fn start(self, task: &Task) -> Result<Box<dyn Space>> {
        self.check(task).map_err(|error| self.with_advice(task, error))?;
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

    /// Refuses a task that this engine cannot do, as far as that is known beforehand.
    pub fn check(self, task: &Task) -> Result<()> {
        let (fewest, most) = self.dims().into_inner();
        ensure!(
            self.dims().contains(&task.dims),
            Unfit(format!("it runs {fewest} to {most} dimensions"))
        );
        task.memory.admit(self.footprint(task), "it")
    }

    /// Adds to a refusal what was refused, and which engine to take instead.
    pub fn with_advice(self, task: &Task, refusal: Error) -> Error {
        let (Task { dims, cycles, .. }, other) = (*task, Self::fastest(task));
        let advice = if other != self && other.fits(task) {
            format!(" (`--engine {}` can)", other.name())
        } else if self != Self::Sparse && Self::Sparse.fits(task) {
            " (`--engine sparse` can, if few cubes stay active)".to_owned()
        } else {
            String::new()
        };
        refusal.context(format!(
            "`{}` cannot do {cycles} cycles in {dims} dimensions{advice}",
            self.name()
        ))
    }

    fn dims(self) -> RangeInclusive<usize> {
        match self {
            Self::Bits => 2..=bits::MAX_DIMS,
            Self::Diagram => 2..=usize::MAX,
            Self::Packed => 2..=5, // Its counts are bytes, and 6D has 728 neighbours.
            Self::Sparse => 2..=6,
            Self::Dense => 2..=4,
        }
    }

    fn fits(self, task: &Task) -> bool {
        self.dims().contains(&task.dims) && self.footprint(task) <= task.memory.bytes()
    }

    /// The bytes that a task is sure to take. `sparse` and `diagram` ask for more as they grow.
    fn footprint(self, task: &Task) -> u64 {
        let volume =
            |margin, axes| task.sides(margin).take(axes).map(|side| side as f64).product::<f64>();
        let bytes = match self {
            Self::Bits => Bits::footprint(task),
            Self::Diagram => 12.0 * volume(1, 2),
            Self::Packed => 3.0 * volume(task.cycles + 1, task.dims) + 16.0 * volume(0, 2),
            Self::Sparse => 64.0 * task.active().count() as f64,
            Self::Dense => 2.0 * volume(task.cycles, task.dims),
        };
        bytes as u64
    }
}
