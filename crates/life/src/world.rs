//! Cells with their rule and their edges, and running them on any engine.
//!
//! [`crate::setup`] makes a world from a grid, and [`crate::format`] from and into text.

use std::fmt;

use util::{Bounds, Grid, Point};

use crate::cells::Cells;
use crate::choice::Choice;
use crate::cycle::{self, CycleFinder};
use crate::error::{Error, Result};
use crate::limits::PLANE_LEVEL;
use crate::plane::{self, Rectangle};
use crate::rule::{Edge, Rule};
use crate::stepper::Stepper;

/// Cells with their rule and their edges.
///
/// On a grid with edges, the top-left cell is [`Point::ORIGIN`]. On the endless plane it is too,
/// unless a file gives a position.
///
/// A puzzle can change cells between steps. Here the four corners are stuck on:
///
/// ```
/// use life::{Edge, Rule, World};
/// use util::{Grid, Point};
///
/// let grid = Grid::parse("#...#\n..#..\n..#..\n..#..\n#...#", |c| Some(c == '#'))?;
/// let mut lights = World::from_grid(&grid, Rule::LIFE, Edge::Dead)?;
/// for _ in 0..2 {
///     lights.advance(1)?;
///     for (x, y) in [(0, 0), (4, 0), (0, 4), (4, 4)] {
///         lights.set(Point::new(x, y), true)?;
///     }
/// }
/// assert_eq!(lights.population(), 16);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct World {
    pub(crate) cells: Cells,
    pub(crate) rule: Rule,
    pub(crate) edge: Edge,
    /// The number of this generation, if the file that it came from counted them.
    pub(crate) generation: Option<u128>,
}

// What the runner does not call is generic or `#[inline]`, so that its build does not compile it.
impl World {
    /// The most generations in one run. At the speed of light they still end on the plane.
    pub const MAX_STEPS: u64 = 1_000_000_000_000_000_000;

    /// The rule that it runs by.
    #[inline]
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// What lies past its grid.
    #[inline]
    pub fn edge(&self) -> Edge {
        self.edge
    }

    /// The number of live cells.
    #[inline]
    pub fn population(&self) -> u128 {
        self.cells.population()
    }

    /// The smallest rectangle around the live cells, if there are any.
    #[inline]
    pub fn live_bounds(&self) -> Option<Bounds> {
        let corner = if self.edge == Edge::Grow { Point::ORIGIN } else { self.extent().min };
        Some(self.cells.live_area()?.moved(-corner))
    }

    /// Whether a cell is live. Past a dead edge none is, and on a torus the place wraps.
    #[inline]
    pub fn get(&self, at: Point) -> bool {
        self.place_of(at).is_ok_and(|place| self.cells.get(place))
    }

    /// Makes a cell live or dead. Past a dead edge that is an error, and on a torus the place wraps.
    #[inline]
    pub fn set(&mut self, at: Point, live: bool) -> Result<()> {
        self.cells.set(self.place_of(at)?, live)
    }

    /// The whole of a grid with edges, or else the cells within [`live_bounds`](Self::live_bounds).
    /// An empty plane is one dead cell.
    #[inline]
    pub fn to_grid(&self) -> Result<Grid<bool>> {
        let extent = self.extent();
        let bytes = (extent.width() as u64).saturating_mul(extent.height() as u64);
        self.cells.memory().require(bytes, "a grid with a byte for each cell")?;
        Ok(Grid::from_fn(extent.width(), extent.height(), |at| self.cells.get(extent.min + at)))
    }

    /// Runs `steps` generations. After an error, some of them may have been run.
    #[inline]
    pub fn advance(&mut self, steps: u64) -> Result<()> {
        self.advance_with(Stepper::default(), steps, &|_| {})
    }

    /// Like [`advance`](Self::advance) on a chosen `stepper`, and tells `progress` now and then how
    /// many generations are done.
    pub fn advance_with(
        &mut self,
        stepper: Stepper,
        steps: u64,
        progress: &dyn Fn(u64),
    ) -> Result<()> {
        self.check(stepper)?;
        if steps > Self::MAX_STEPS {
            return Err(Error::TooManySteps);
        }
        match self.edge {
            Edge::Grow => self.advance_plane(stepper, steps, progress)?,
            Edge::Dead | Edge::Wrap => self.advance_grid(stepper, steps, progress)?,
        }
        self.generation = self.generation.map(|number| number + u128::from(steps));
        Ok(())
    }

    /// The part of the plane that stands for the whole: a bounded grid, or else the live cells.
    pub(crate) fn extent(&self) -> Bounds {
        match &self.cells {
            Cells::Patch(grid) if self.edge != Edge::Grow => grid.area(),
            cells => cells.live_area().unwrap_or(plane::ONE_CELL),
        }
    }

    /// Refuses a stepper that cannot run this world.
    pub(crate) fn check(&self, stepper: Stepper) -> Result<()> {
        match (self.edge, stepper) {
            (Edge::Dead | Edge::Wrap, Stepper::Quadtree) => Err(Error::HasEdges),
            _ => Ok(()),
        }
    }

    /// Where a cell lies on the plane. As in pattern files, a grid with edges is centred there.
    #[inline]
    fn place_of(&self, at: Point) -> Result<Point> {
        if self.edge == Edge::Grow {
            let all = plane::around_centre(PLANE_LEVEL);
            return if all.contains(at) { Ok(at) } else { Err(Error::OffThePlane) };
        }
        let grid = self.extent();
        let wrapped = Point::new(at.x.rem_euclid(grid.size().x), at.y.rem_euclid(grid.size().y));
        if wrapped == at || self.edge == Edge::Wrap {
            Ok(grid.min + wrapped)
        } else {
            Err(Error::OffTheGrid(at))
        }
    }

    fn advance_plane(
        &mut self,
        stepper: Stepper,
        steps: u64,
        progress: &dyn Fn(u64),
    ) -> Result<()> {
        let Self { ref mut cells, rule, edge, .. } = *self;
        let mut choice = Choice::default();
        let mut done = 0;
        while done < steps {
            let left = steps - done;
            done += match stepper {
                Stepper::Bits { .. } | Stepper::TwoBit => {
                    cells.as_patch()?.run_batch(stepper, rule, edge, left)?
                }
                Stepper::Quadtree => cells.as_tree()?.leap(rule, left, left)?.generations,
                Stepper::Auto { threads } => choice.run(cells, rule, left, threads)?,
            };
            progress(done);
        }
        Ok(())
    }

    fn advance_grid(&mut self, stepper: Stepper, steps: u64, progress: &dyn Fn(u64)) -> Result<()> {
        let grid = self.cells.as_patch()?;
        let interval = cycle::interval(grid.area());
        let mut finder = CycleFinder::default();
        let mut is_looking = steps >= cycle::FEWEST_LOOKS * interval;
        let mut done = 0;
        while done < steps {
            let next_look = if is_looking { interval - done % interval } else { steps };
            done += grid.run_batch(stepper, self.rule, self.edge, next_look.min(steps - done))?;
            if is_looking
                && done % interval == 0
                && let Some(period) = finder.period(&grid.board, done)
            {
                // Whole periods change nothing, so only the remainder is still to run.
                done = steps - (steps - done) % period;
                is_looking = false;
            }
            progress(done);
        }
        Ok(())
    }
}

impl fmt::Debug for World {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World")
            .field("rule", &self.rule)
            .field("edge", &self.edge)
            .field("population", &self.population())
            .finish_non_exhaustive()
    }
}
