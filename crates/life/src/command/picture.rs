//! A world as it runs, for `--show` and `--gif`.

use puzzle::draw::{Frame, Ink, Look, MOST_FRAMES, Scale};
use puzzle::{Result, Run};
use util::{Bounds, Grid, Point};

use crate::cells::Cells;
use crate::plane::Rectangle;
use crate::quadtree::Tree;
use crate::quadtree::leaf::{self, Leaf};
use crate::stepper::Stepper;
use crate::world::World;

/// A square of a tree that is this many times narrower than a dot is drawn as a single cell. Looking
/// closer at one that lies across two dots could take as long as visiting all cells.
const FINEST_DETAIL: usize = 64;

/// Runs `world`, and hands over frames at even steps. The view widens as the pattern spreads.
#[inline(never)]
pub fn animate(run: &Run, world: &mut World, stepper: Stepper, steps: u64) -> Result<()> {
    /// The view widens by so many cells and this part of its side more, so that it seldom shifts.
    const SLACK: i64 = 4;
    const SLACK_PART: i64 = 16;

    // The runner may fill half of the memory with frames.
    let memory = run.memory().beside(run.memory().bytes() / 2);
    world.cells.set_memory(memory, "the animation")?;
    let stride = steps.div_ceil(MOST_FRAMES).max(1);
    if stride > 1 {
        run.note(&format!("the animation gets a frame every {stride} steps"));
    }
    let mut view = world.extent();
    let mut step = 0;
    for frame in 0..steps.div_ceil(stride) + 1 {
        let next = steps.min(frame * stride);
        world.advance_with(stepper, next - step, &|done| run.progress(step + done, steps))?;
        step = next;
        let needed = world.extent();
        let population = world.population();
        if population > 0 && view.union(needed) != view {
            let side = needed.width().max(needed.height()) as i64;
            view = view.union(needed.grow(SLACK + side / SLACK_PART));
        }
        let Bounds { min, max } = view;
        let ranges = format!("x={}..{}  y={}..{}", min.x, max.x, min.y, max.y);
        let status = format!("step {step}/{steps}  live {population}  {ranges}");
        let scale = Scale::for_gif(view.size());
        puzzle::host::hand_over(Frame {
            inks: Dots::of(&world.cells, view, scale)
                .map(|&lit| if lit { Ink::LIVE } else { Ink::DEAD }),
            zoom: scale.zoom,
            corner: min,
            size: view.size(),
            look: Look::View { step, status },
        });
    }
    Ok(())
}

/// A `view` of the plane, with a dot for each square of `zoom` cells a side.
struct Dots {
    lit: Grid<bool>,
    view: Bounds,
    zoom: usize,
}

impl Dots {
    /// A dot is lit if any of its cells is live.
    fn of(cells: &Cells, view: Bounds, scale: Scale) -> Grid<bool> {
        let size = scale.dots(view.size());
        let lit = Grid::new(size.x as usize, size.y as usize, false);
        let mut dots = Self { lit, view, zoom: scale.zoom as usize };
        match cells {
            Cells::Tree(tree) => dots.light_tree(tree),
            Cells::Patch(_) => {
                let lit = cells.each_run(|start, length| {
                    dots.light(start, length);
                    Ok(())
                });
                lit.expect("only the visitor can fail");
            }
        }
        dots.lit
    }

    /// The dot of a cell, or the nearest one.
    fn at(&self, cell: Point) -> Point {
        let Point { x, y } = cell - self.view.min;
        let dot = |at: i64, side: usize| at.clamp(0, side as i64 - 1) / self.zoom as i64;
        Point::new(dot(x, self.view.width()), dot(y, self.view.height()))
    }

    /// Lights the dots of a run of live cells.
    fn light(&mut self, start: Point, length: usize) {
        let first = self.at(start);
        let last = self.at(start + Point::new(length as i64 - 1, 0));
        for x in first.x..last.x + 1 {
            self.lit[Point::new(x, first.y)] = true;
        }
    }

    fn light_leaf(&mut self, corner: Point, leaf: &Leaf) {
        for y in 0..leaf::SIDE {
            for x in 0..leaf::SIDE {
                if leaf.0[y] >> x & 1 == 1 {
                    self.light(corner + Point::new(x as i64, y as i64), 1);
                }
            }
        }
    }

    fn light_tree(&mut self, tree: &Tree) {
        tree.descend(&mut |square, leaf| {
            let (first, last) = (self.at(square.min), self.at(square.max));
            if first == last || square.width() <= self.zoom / FINEST_DETAIL {
                self.lit[first] = true;
                return false;
            }
            if let Some(leaf) = leaf {
                self.light_leaf(square.min, leaf);
            }
            // A square no larger than a dot touches only the dots at its corners.
            let corners = [first, last, Point::new(first.x, last.y), Point::new(last.x, first.y)];
            square.width() > self.zoom || !corners.iter().all(|&dot| self.lit[dot])
        });
    }
}
