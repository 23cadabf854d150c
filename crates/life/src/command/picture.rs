//! `--show` and `--gif`: a world as it runs.

use std::thread::sleep;
use std::time::{Duration, Instant};

use draw::{Canvas, Gif, Ink, Scale};
use puzzle::Result;
use puzzle::host::Host;
use util::{Bounds, Grid, Point};

use crate::Error;
use crate::cells::Cells;
use crate::plane::Rectangle;
use crate::quadtree::{Tree, leaf};
use crate::stepper::Stepper;
use crate::world::World;

/// A square of a tree that is this many times narrower than a dot is drawn as a single cell. Looking
/// closer at one that lies across two dots could take as long as visiting all cells.
const FINEST_DETAIL: usize = 64;

/// The steps from one frame to the next, so that a run of any length has few enough frames.
pub fn stride(steps: u64) -> u64 {
    steps.div_ceil(Gif::MAX_FRAMES).max(1)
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
                let _ = cells.each_run(|start, length| {
                    dots.light(start, length);
                    Ok(())
                });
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

    fn light(&mut self, start: Point, length: usize) {
        let (first, last) = (self.at(start), self.at(start + Point::new(length as i64 - 1, 0)));
        (first.x..last.x + 1).for_each(|x| self.lit[Point::new(x, first.y)] = true);
    }

    fn light_tree(&mut self, tree: &Tree) {
        tree.descend(&mut |square, leaf| {
            let (first, last) = (self.at(square.min), self.at(square.max));
            if first == last || square.width() <= self.zoom / FINEST_DETAIL {
                self.lit[first] = true;
                return false;
            }
            for (y, &row) in leaf.map_or(&[][..], |leaf| &leaf.0).iter().enumerate() {
                for x in (0..leaf::SIDE).filter(|x| row >> x & 1 == 1) {
                    self.light(square.min + Point::new(x as i64, y as i64), 1);
                }
            }
            // A square no larger than a dot touches only the dots at its corners.
            let corners = [first, last, Point::new(first.x, last.y), Point::new(last.x, first.y)];
            square.width() > self.zoom || !corners.iter().all(|&dot| self.lit[dot])
        });
    }
}

fn ranges(view: Bounds) -> String {
    let (first, last) = (view.min, view.max);
    format!("x={}..{}  y={}..{}", first.x, last.x, first.y, last.y)
}

/// Runs `world` on the screen. The view widens as the pattern spreads, and states where it is.
pub fn show(world: &mut World, stepper: Stepper, steps: u64, host: &dyn Host) -> Result<()> {
    /// The whole run takes about four seconds, as far as the eye can follow that and is not bored.
    const RUN_MILLIS: u64 = 4000;
    const FRAME_MILLIS: (u64, u64) = (30, 200);
    /// The first and the last frame stay long enough to be looked at.
    const HOLD: Duration = Duration::from_millis(700);
    /// The view widens by so many cells and this part of its side more, so that it seldom shifts.
    const SLACK: i64 = 4;
    const SLACK_PART: i64 = 16;

    let pace =
        Duration::from_millis((RUN_MILLIS / steps.max(1)).clamp(FRAME_MILLIS.0, FRAME_MILLIS.1));
    let (mut view, mut step, stride) = (world.extent(), 0, stride(steps));
    for frame in 0..steps.div_ceil(stride) + 1 {
        let (start, next) = (Instant::now(), steps.min(frame * stride));
        world.advance_with(stepper, next - step, &|_| {})?;
        step = next;
        let (needed, population) = (world.extent(), world.population());
        if population > 0 && view.union(needed) != view {
            let side = needed.width().max(needed.height()) as i64;
            view = view.union(needed.grow(SLACK + side / SLACK_PART));
        }
        let size = host.screen_size().unwrap_or_default();
        let scale = Scale::for_screen(view.size(), size);
        let zoom = scale.zoom;
        let status = format!("step {step}/{steps}  live {population}  {}  1:{zoom}", ranges(view));
        host.screen(&draw::dots_as_text(&status, &Dots::of(&world.cells, view, scale), size))?;
        let hold = if step == 0 || step == steps { HOLD } else { pace };
        sleep(hold.saturating_sub(start.elapsed()));
    }
    Ok(())
}

/// A run as a GIF, with a frame every `stride` steps and one view for all.
pub struct Recording<'a> {
    pub start: &'a World,
    pub stepper: Stepper,
    pub steps: u64,
    pub stride: u64,
    pub progress: &'a dyn Fn(u64),
}

impl Recording<'_> {
    /// The picture's top-left corner, under the title.
    const TOP: Point = Point::new(6, Canvas::LINE_HEIGHT + 8);

    pub fn encode(&self) -> Result<Vec<u8>> {
        let (steps, top) = (self.steps, Self::TOP);
        // Only a first run can tell how far the pattern spreads.
        let mut view = self.start.extent();
        self.each_frame(0, &mut |world, _| {
            view = world.cells.live_area().map_or(view, |live| view.union(live));
            Ok(0)
        })?;

        let scale = Scale::for_gif(view.size());
        let picture = scale.dots(view.size()) * scale.pixels;
        let title = |step: u64| format!("{}  t={step}", ranges(view));
        let width = picture.x.max(title(steps).len() as i64 * Canvas::LETTER_WIDTH);
        let size = Point::new(width + 2 * top.x, top.y + picture.y + top.x);
        let mut animation = Gif::new(size, steps.div_ceil(self.stride) + 1)?;
        self.each_frame(1, &mut |world, step| {
            let mut canvas = Canvas::new(size);
            canvas.label(Point::new(top.x, top.x), &title(step));
            canvas.fill(top, picture, Ink::DEAD);
            for at in Dots::of(&world.cells, view, scale).find_all(&true) {
                canvas.dot(top, scale, at, Ink::LIVE);
            }
            animation.frame(&canvas)?;
            Ok(animation.bytes())
        })?;
        animation.finish()
    }

    /// Runs a copy of the world, for the first `pass` (0) or the second. `visit` gets each frame
    /// with its step, and says how many bytes it holds by then.
    fn each_frame(
        &self,
        pass: u64,
        visit: &mut dyn FnMut(&World, u64) -> Result<u64>,
    ) -> Result<()> {
        const WHAT: &str = "the animation";
        let Self { start, stepper, steps, stride, progress, .. } = *self;
        // The limit is for all of it: the start, a copy that runs, and the frames.
        let memory = start.cells.memory().beside(start.cells.bytes());
        memory.require(start.cells.bytes(), WHAT).map_err(Error::from)?;
        let (mut world, mut done) = (start.clone(), 0);
        loop {
            let held = visit(&world, done)?;
            world.cells.set_memory(memory.beside(held), WHAT)?;
            if done == steps {
                return Ok(());
            }
            let batch = stride.min(steps - done);
            world
                .advance_with(stepper, batch, &|more| progress((pass * steps + done + more) / 2))?;
            done += batch;
        }
    }
}
