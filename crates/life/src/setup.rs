//! The choices that are made before a world has cells.

use puzzle::MemoryLimit;
use util::{Grid, Point};
use vector::Level;

use crate::board::Board;
use crate::cells::Cells;
use crate::error::{Error, Result};
use crate::patch::Patch;
use crate::plane;
use crate::row::Row;
use crate::rule::{Edge, Rule, RuleAndSurface};
use crate::world::World;

/// Makes a [`World`] with another rule, edge or memory limit than the usual one.
///
/// ```
/// use life::{Edge, Setup};
///
/// let seeds = Setup::default().with_rule("B2/S".parse()?).with_edge(Edge::Wrap);
/// let mut world = seeds.parse("OO..\n....\n....")?;
/// world.advance(1)?;
/// assert_eq!(world.into_text(life::Format::Cells)?.to_string(), "....\nOO..\nOO..");
/// # Ok::<(), life::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Setup {
    pub(crate) rule: Option<RuleAndSurface>,
    pub(crate) edge: Option<Edge>,
    pub(crate) level: Level,
    pub(crate) memory: MemoryLimit,
}

impl Default for Setup {
    fn default() -> Self {
        Self { rule: None, edge: None, level: Level::best(), memory: MemoryLimit::default() }
    }
}

impl Setup {
    /// Takes this rule, and not the file's own or B3/S23.
    #[inline]
    pub fn with_rule(self, rule: Rule) -> Self {
        Self { rule: Some(RuleAndSurface { rule, surface: None }), ..self }
    }

    /// Takes this edge. Otherwise it is what a file's rule says, or else [`Edge::Dead`] for a grid,
    /// judge input and JSON, and [`Edge::Grow`] for a pattern file.
    #[inline]
    pub fn with_edge(self, edge: Edge) -> Self {
        Self { edge: Some(edge), ..self }
    }

    /// Lets the world take so many bytes, and not 512 MiB.
    #[inline]
    pub fn with_memory(self, bytes: u64) -> Self {
        Self { memory: MemoryLimit::from_bytes(bytes), ..self }
    }

    /// Like [`World::from_grid`], with these choices.
    #[inline]
    pub fn build(self, grid: &Grid<bool>) -> Result<World> {
        let rule = self.rule.map_or(Rule::LIFE, |given| given.rule);
        let edge = self.edge.unwrap_or(Edge::Dead);
        let (width, height) = (grid.width(), grid.height());
        if edge == Edge::Grow && rule.has_b0() {
            return Err(Error::FillsThePlane);
        }
        if edge != Edge::Grow && grid.cells().is_empty() {
            return Err(Error::EmptyGrid);
        }
        // A grid with edges lies where a pattern file has it.
        let origin =
            if edge == Edge::Grow { Point::ORIGIN } else { plane::centred(width, height).min };
        let mut board = Board::new(self.level, self.memory);
        board.fit(width.max(1), height.max(1))?;
        let mut row = Row::default();
        for (y, cells) in grid.rows().enumerate() {
            row.clear();
            for (x, &live) in cells.iter().enumerate() {
                row.set_bits(x, live.into());
            }
            board.write_row(y, &row, 0);
        }
        Ok(World { cells: Cells::Patch(Patch { board, origin }), rule, edge, generation: None })
    }
}

impl World {
    /// A world with the cells of `grid`, where `true` is live.
    #[inline]
    pub fn from_grid(grid: &Grid<bool>, rule: Rule, edge: Edge) -> Result<Self> {
        Setup::default().with_rule(rule).with_edge(edge).build(grid)
    }
}
