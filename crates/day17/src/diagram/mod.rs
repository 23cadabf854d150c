//! The `diagram` engine: every number of dimensions at once.
//!
//! By symmetry a cube's state depends only on x, y and the counts n₀, n₁, … of its other
//! coordinates that are 0, ±1, …. So each (x, y) holds one function of those counts, and the number
//! of dimensions appears nowhere until the cubes are counted. `docs/dimensions.md` works through an
//! example.
//!
//! [`nodes`] stores the functions, [`algebra`] runs a cycle on them, and [`formula`] counts.

mod algebra;
mod formula;
mod nodes;

use num_bigint::BigUint;
use puzzle::{MemoryLimit, Result};
use rustc_hash::FxHashMap;
use util::{Grid, Point};

use crate::space::{Bounds, Space, Task};
use algebra::Algebra;
pub use formula::Formula;
use nodes::{Node, Nodes};

pub struct Diagram {
    algebra: Algebra,
    /// It grows by one cell on each side in each cycle.
    cells: Grid<Node>,
    cycles_done: i64,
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
            cycles_done: 0,
            cycles_left: task.cycles,
            dims: task.dims,
            memory: task.memory,
        })
    }

    pub fn formula(&self) -> Formula {
        Formula::of(&self.algebra.nodes, self.cells.cells())
    }

    /// Each cell with its coordinates.
    fn placed(&self) -> impl Iterator<Item = (Point, Node)> {
        let origin = Point::new(self.cycles_done, self.cycles_done);
        self.cells.iter().map(move |(at, &cell)| (at - origin, cell))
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
        if self.cells.cells().iter().all(|&cell| cell == Node::ZERO) {
            return Ok(());
        }
        self.foresee()?;
        let mut sums = self.derive(self.cells.clone(), Point::ORIGIN, |this, cells, at| {
            this.algebra.spread(cells[at])
        })?;
        for along in [Point::RIGHT, Point::DOWN] {
            sums = self.derive(sums, along * 2, |this, sums, at| {
                this.algebra.add([0, 1, 2].map(|back| cell(sums, at - along * back)))
            })?;
        }
        self.cells = self.derive(sums, Point::ORIGIN, |this, sums, at| {
            this.algebra.rule([sums[at], cell(&this.cells, at - Point::new(1, 1))])
        })?;
        (self.cycles_done, self.cycles_left) = (self.cycles_done + 1, self.cycles_left - 1);
        Ok(())
    }

    fn count(&self) -> BigUint {
        self.formula().at(self.dims)
    }

    /// There are too many cubes to visit, so these are the ones whose coordinates after w are 0.
    fn cubes(&self, visit: &mut dyn FnMut(&[i64])) {
        let (nodes, extra, reach) = (&self.algebra.nodes, self.dims - 2, self.cycles_done);
        for z in 0..=if extra > 0 { reach } else { 0 } {
            for w in 0..=if extra > 1 { z } else { 0 } {
                let at_level = |level| usize::from(z == level) + usize::from(w == level);
                let count =
                    |level| if level == 0 { extra + at_level(0) - 2 } else { at_level(level) };
                for (at, cell) in self.placed() {
                    if (0..=reach).fold(cell, |f, level| nodes.edge(f, count(level))) == Node::ONE {
                        visit(&[at.x, at.y, z, w]);
                    }
                }
            }
        }
    }

    fn bounds(&self) -> Option<Bounds> {
        // Once every count is past its node's last edge, more coordinates change nothing.
        let nodes = &self.algebra.nodes;
        let extra = (self.dims - 2).min(nodes.widest() * (self.cycles_done as usize + 1));
        let (mut bounds, mut known) = (None, FxHashMap::default());
        for (at, cell) in self.placed() {
            if let Some(levels) = levels_used(nodes, cell, extra, &mut known) {
                Bounds::include(&mut bounds, at, (levels - 1).max(0));
            }
        }
        bounds
    }
}

/// How many levels of `f` an active cube with `extra` coordinates can reach into, if there is one.
fn levels_used(
    nodes: &Nodes,
    f: Node,
    extra: usize,
    known: &mut FxHashMap<(Node, usize), Option<i64>>,
) -> Option<i64> {
    if f.value().is_some() {
        return (f == Node::ONE && extra == 0).then_some(0);
    }
    if let Some(&levels) = known.get(&(f, extra)) {
        return levels;
    }
    let with = |count| {
        let below = levels_used(nodes, nodes.edge(f, count), extra - count, known)?;
        Some(below + i64::from(extra > 0))
    };
    let levels = (0..=extra).filter_map(with).max();
    known.insert((f, extra), levels);
    levels
}
