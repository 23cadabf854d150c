//! The `diagram` engine: every number of dimensions at once.
//!
//! By symmetry a cube's state depends only on x, y and the counts n₀, n₁, … of its other
//! coordinates that are 0, ±1, …. So each (x, y) holds one function of those counts, and the number
//! of dimensions appears nowhere until the cubes are counted. `docs/dimensions.md` works through an
//! example.
//!
//! [`nodes`] stores the functions, [`algebra`] runs a cycle on them, and [`count`] counts the cubes.

mod algebra;
mod count;
mod extent;
mod nodes;

use num_bigint::BigUint;
use puzzle::MemoryLimit;
use util::{Bounds, Grid, Point, Point3};

use crate::cubes::{Cubes, Task};
use crate::error::Result;
use crate::formula::Formula;
use algebra::Algebra;
use nodes::{Node, Nodes};

/// A pattern that dies or settles makes far fewer words of nodes than this.
const WORDS_OF_A_SPREADING_PATTERN: usize = 100_000;
/// Two cycles on, a diagram needs room for this many times all the words made so far. It is about
/// the least among 36 random starts, so that only a job at or beyond the limit is refused.
const GROWTH_IN_TWO_CYCLES: f64 = 2.2;
/// The same for each further cycle.
const GROWTH_PER_CYCLE: f64 = 2.9;

pub struct Diagram {
    algebra: Algebra,
    cells: Grid<Node>,
    /// The x and y of the top-left cell.
    corner: Point,
    cycles_left: usize,
    dims: usize,
    memory: MemoryLimit,
}

/// Works out the cell at some place of a new grid, from an old grid.
type CellWork<'a> = dyn Fn(&mut Diagram, &Grid<Node>, Point) -> nodes::Result<Node> + 'a;

impl Diagram {
    #[inline(never)]
    pub fn new(task: &Task) -> Result<Self> {
        let mut algebra = Algebra::new(task.memory);
        // Active for any n₀, as long as every other count is 0.
        let start = algebra.nodes.node(&[Node::ONE]).map_err(|full| algebra.nodes.refusal(full))?;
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

    /// Takes the next cycle's cells, which reach one further on each side, without their empty rim.
    fn crop(&mut self, cells: &Grid<Node>) {
        let bounds = Bounds::of(cells.points().filter(|&at| cells[at] != Node::ZERO));
        let corner = bounds.map_or(Point::ORIGIN, |bounds| bounds.min);
        let size = bounds.map_or(Point::ORIGIN, |bounds| bounds.size());
        self.cells = Grid::from_fn(size.x as usize, size.y as usize, |at| cells[corner + at]);
        self.corner += corner - Point::new(1, 1);
    }

    /// Refuses now what would otherwise fail after minutes, if `cycles` more are to come.
    fn check_growth(&self, cycles: usize) -> Result<()> {
        let made = self.algebra.words_made();
        if made < WORDS_OF_A_SPREADING_PATTERN || cycles < 2 {
            return Ok(());
        }
        let words = made as f64 * GROWTH_IN_TWO_CYCLES * GROWTH_PER_CYCLE.powi(cycles as i32 - 2);
        let bytes = words * Nodes::BYTES_A_WORD as f64;
        Ok(self.memory.require(bytes as u64, "at its rate of growth the diagram")?)
    }

    /// Works out a grid that is `wider` than `from`, cell by cell, and drops dead nodes in between.
    fn map_cells(
        &mut self,
        mut from: Grid<Node>,
        wider: Point,
        work: &CellWork,
    ) -> Result<Grid<Node>> {
        let mut to = Grid::new(
            from.width() + wider.x as usize,
            from.height() + wider.y as usize,
            Node::ZERO,
        );
        for at in to.points() {
            // One cycle can take many times as long as all before it, so each row asks again.
            if at.x == 0 {
                self.check_growth(self.cycles_left - 1)?;
            }
            to[at] = work(self, &from, at).map_err(|full| self.algebra.nodes.refusal(full))?;
            self.algebra.drop_dead_nodes(&mut [
                self.cells.cells_mut(),
                from.cells_mut(),
                to.cells_mut(),
            ]);
        }
        Ok(to)
    }
}

/// Any cell outside the grid is inactive.
fn cell(cells: &Grid<Node>, at: Point) -> Node {
    cells.get(at).copied().unwrap_or(Node::ZERO)
}

impl Cubes for Diagram {
    fn step(&mut self) -> Result<()> {
        self.check_growth(self.cycles_left)?;
        // Sum each cube's block: along the extra axes, then along x, then along y.
        let mut sums = self.map_cells(self.cells.clone(), Point::ORIGIN, &|this, cells, at| {
            this.algebra.spread(cells[at])
        })?;
        for along in [Point::RIGHT, Point::DOWN] {
            sums = self.map_cells(sums, along * 2, &|this, sums, at| {
                this.algebra.add([
                    cell(sums, at),
                    cell(sums, at - along),
                    cell(sums, at - along * 2),
                ])
            })?;
        }
        // The sums begin one cell further up and to the left than the cubes.
        let next = self.map_cells(sums, Point::ORIGIN, &|this, sums, at| {
            this.algebra.rule([sums[at], cell(&this.cells, at - Point::new(1, 1))])
        })?;
        self.crop(&next);
        self.cycles_left -= 1;
        Ok(())
    }

    fn count(&self) -> BigUint {
        count::formula(&self.algebra.nodes, self.cells.cells()).count(self.dims)
    }

    fn visit(&self, axes: usize, visit: &mut dyn FnMut(&[i64])) {
        extent::visit(self, axes, visit);
    }

    fn bounds(&self) -> Option<Bounds<Point3>> {
        extent::bounds(self)
    }

    fn extra_bytes(&self) -> u64 {
        self.algebra.nodes.words() as u64 * Nodes::BYTES_A_WORD
    }

    fn formula(&self) -> Option<Formula> {
        Some(count::formula(&self.algebra.nodes, self.cells.cells()))
    }
}
