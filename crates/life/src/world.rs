//! Cells with their rule and their edges, and running them on any engine.

use std::num::NonZero;

use puzzle::{Result, Unfit, ensure};

use crate::area::Area;
use crate::cells::Cells;
use crate::choice::Choice;
use crate::cycle::{self, Watch};
use crate::patch::Stepper;
use crate::rule::{Edge, Rule};

/// The most generations in one run. At the speed of light they still end on the plane.
pub const MAX_STEPS: u64 = 1_000_000_000_000_000_000;

#[derive(Clone, Copy)]
pub enum Engine {
    /// `bits` or `quadtree`, whichever is faster at each stage of the run.
    Faster {
        threads: Option<NonZero<usize>>,
    },
    /// Without a number, it takes as many threads as pay off.
    Bits {
        threads: Option<NonZero<usize>>,
    },
    TwoBit,
    Quadtree,
}

#[derive(Clone)]
pub struct World {
    pub cells: Cells,
    pub rule: Rule,
    pub edge: Edge,
    /// The number of this generation, if the file that it came from counted them.
    pub generation: Option<u128>,
}

impl World {
    /// The part of the plane that stands for the whole: a bounded grid, or else the live cells.
    pub fn extent(&self) -> Area {
        match &self.cells {
            Cells::Patch(grid) if self.edge != Edge::Grow => grid.area(),
            cells => cells.live_area().unwrap_or(Area::sized(1, 1)),
        }
    }

    /// Refuses an engine that cannot run this world.
    pub fn check(&self, engine: Engine) -> Result<()> {
        ensure!(
            self.edge == Edge::Grow || !matches!(engine, Engine::Quadtree),
            Unfit("`quadtree` runs only on the endless plane, and this grid has edges".into())
        );
        Ok(())
    }

    /// Runs `steps` generations, and tells `progress` now and then how many are done.
    pub fn advance(&mut self, engine: Engine, steps: u64, progress: &dyn Fn(u64)) -> Result<()> {
        self.check(engine)?;
        match (self.edge, engine) {
            (Edge::Grow, _) => self.advance_plane(engine, steps, progress)?,
            (_, Engine::Faster { threads } | Engine::Bits { threads }) => {
                self.advance_grid(Stepper::Bits { threads }, steps, progress)?
            }
            _ => self.advance_grid(Stepper::TwoBit, steps, progress)?,
        }
        self.generation = self.generation.map(|number| number + u128::from(steps));
        Ok(())
    }

    fn advance_plane(&mut self, engine: Engine, steps: u64, progress: &dyn Fn(u64)) -> Result<()> {
        let Self { ref mut cells, rule, edge, .. } = *self;
        let (mut done, mut choice) = (0, Choice::default());
        while done < steps {
            let mut on_board =
                |stepper| cells.as_patch()?.run_batch(stepper, rule, edge, steps - done);
            done += match engine {
                Engine::Bits { threads } => on_board(Stepper::Bits { threads })?,
                Engine::TwoBit => on_board(Stepper::TwoBit)?,
                Engine::Quadtree => cells.as_tree()?.leap(rule, steps - done)?.generations,
                Engine::Faster { threads } => choice.run(cells, rule, steps - done, threads)?,
            };
            progress(done);
        }
        Ok(())
    }

    fn advance_grid(&mut self, stepper: Stepper, steps: u64, progress: &dyn Fn(u64)) -> Result<()> {
        let grid = self.cells.as_patch()?;
        let (mut done, interval) = (0, cycle::interval(grid.area()));
        // It takes three looks to prove a cycle, so a short run has nothing to skip.
        let mut watch = (steps >= 4 * interval).then(Watch::default);
        while done < steps {
            let next_look = if watch.is_some() { interval - done % interval } else { steps };
            done += grid.run_batch(stepper, self.rule, self.edge, next_look.min(steps - done))?;
            if done % interval == 0
                && let Some(period) =
                    watch.as_mut().and_then(|watch| watch.period(&grid.board, done))
            {
                (done, watch) = (steps - (steps - done) % period, None);
            }
            progress(done);
        }
        Ok(())
    }
}
