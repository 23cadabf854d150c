//! The `diagram` engine: every number of dimensions at once.
//!
//! By symmetry a cube's state depends only on x, y and the counts n₀, n₁, … of its other
//! coordinates that are 0, ±1, …. So each (x, y) holds one function of those counts, and the number
//! of dimensions appears nowhere until the cubes are counted. `docs/dimensions.md` works through an
//! example.
//!
//! [`nodes`] stores the functions, [`algebra`] runs a cycle on them, and [`formula`] counts.

mod algebra;
mod extent;
mod formula;
mod nodes;

use num_bigint::BigUint;
use puzzle::{MemoryLimit, Result};
use util::{Grid, Point};

use crate::space::{Bounds, Space, Task};
use algebra::Algebra;
pub use formula::Formula;
use nodes::{Node, Nodes};

pub struct Diagram {
    algebra: Algebra,
    cells: Grid<Node>,
    /// The x and y of the top-left cell.
    corner: Point,
    cycles_left: usize,
    dims: usize,
    memory: MemoryLimit,
}

impl Diagram {
    pub fn new(task: &Task) -> Result<Self> {
        let mut algebra = Algebra::new(task.memory);
        // Active for any n₀, as long as every other count is 0.
        let start = algebra.nodes.node(&[Node::ONE])?;
        let cells = task.slice.map(|&active| if active { start } else { Node::ZERO });
        Ok(Self {
            algebra,
            cells,
            corner: Point::ORIGIN,
            cycles_left: task.cycles,
            dims: task.dims,
            memory: task.memory,
        })
    }

    pub fn formula(&self) -> Formula {
        Formula::of(&self.algebra.nodes, self.cells.cells())
    }

    /// Takes the next cycle's cells, which reach one further on each side, without their empty rim.
    fn crop(&mut self, cells: &Grid<Node>) {
        let mut bounds = None;
        for (at, _) in cells.iter().filter(|&(_, &cell)| cell != Node::ZERO) {
            Bounds::include(&mut bounds, at, 0);
        }
        let (corner, size) =
            bounds.map_or_else(Default::default, |bounds| (bounds.min, bounds.size()));
        self.cells = Grid::from_fn(size.x as usize, size.y as usize, |at| cells[corner + at]);
        self.corner += corner - Point::new(1, 1);
    }

    /// Refuses now what would otherwise fail after minutes. Once a pattern has taken hold, its
    /// diagram more than doubles in an average cycle.
    fn foresee(&self) -> Result<()> {
        const TAKEN_HOLD: usize = 100_000;
        let words = self.algebra.nodes.words();
        if words < TAKEN_HOLD || self.cycles_left < 4 {
            return Ok(());
        }
        let growth = 2u64.saturating_pow(self.cycles_left as u32 - 1);
        self.memory.admit(
            growth.saturating_mul(words as u64 * Nodes::BYTES_A_WORD),
            "at its rate of growth the diagram",
        )
    }

    /// Works out a grid that is `wider` than `from`, cell by cell, and drops dead nodes in between.
    fn derive(
        &mut self,
        mut from: Grid<Node>,
        wider: Point,
        mut work: impl FnMut(&mut Self, &Grid<Node>, Point) -> Result<Node>,
    ) -> Result<Grid<Node>> {
        let mut to = Grid::new(
            from.width() + wider.x as usize,
            from.height() + wider.y as usize,
            Node::ZERO,
        );
        for at in to.points() {
            to[at] = work(self, &from, at)?;
            self.algebra
                .tidy([&mut self.cells, &mut from, &mut to].into_iter().flat_map(Grid::cells_mut));
        }
        Ok(to)
    }
}

fn cell(cells: &Grid<Node>, at: Point) -> Node {
    cells.get(at).copied().unwrap_or(Node::ZERO)
}

impl Space for Diagram {
    fn step(&mut self) -> Result<()> {
        self.foresee()?;
        let mut sums = self.derive(self.cells.clone(), Point::ORIGIN, |this, cells, at| {
            this.algebra.spread(cells[at])
        })?;
        for along in [Point::RIGHT, Point::DOWN] {
            sums = self.derive(sums, along * 2, |this, sums, at| {
                this.algebra.add([0, 1, 2].map(|back| cell(sums, at - along * back)))
            })?;
        }
        let next = self.derive(sums, Point::ORIGIN, |this, sums, at| {
            this.algebra.rule([sums[at], cell(&this.cells, at - Point::new(1, 1))])
        })?;
        self.crop(&next);
        self.cycles_left -= 1;
        Ok(())
    }

    fn count(&self) -> BigUint {
        self.formula().at(self.dims)
    }

    /// There are too many cubes to visit, so these are the ones whose coordinates after w are 0.
    fn cubes(&self, visit: &mut dyn FnMut(&[i64])) {
        extent::slices(self, visit);
    }

    fn bounds(&self) -> Option<Bounds> {
        extent::bounds(self)
    }
}
