//! `--gif`: one frame a cycle, each with a tile for every slice, z across and w down.
//!
//! All frames show the same box, which is known only after the last cycle. So the count finds the
//! box and gives its answer, and then the cycles run again to be drawn.

use puzzle::draw::{Canvas, Ink, LONGEST_SIDE, MOST_FRAMES, Scale};
use puzzle::host::{Cause, hand_over};
use puzzle::{Result, Run};
use util::{Bounds, Grid, Point, Point3};

use super::show::{AXES, tiles, z_and_w};
use crate::cubes::include;
use crate::{Setup, Space};

/// Pixels between tiles.
const GAP: i64 = 4;
/// The room for a label such as `z=-10`.
const LABEL: Point = Point::new(5 * Canvas::LETTER_WIDTH, Canvas::LINE_HEIGHT);

/// What has to be known before the first frame is drawn.
pub struct Plan {
    setup: Setup,
    /// The box around the cubes of all cycles so far.
    bounds: Option<Bounds<Point3>>,
    /// The cycle with which that box became too large for a GIF.
    too_large_at: Option<usize>,
}

impl Plan {
    pub fn new(setup: Setup) -> Self {
        Self { setup, bounds: None, too_large_at: None }
    }

    /// Makes room for the cubes of one more cycle.
    #[inline(never)]
    pub fn include(&mut self, space: &Space) {
        if self.too_large_at.is_none() {
            space.for_each_distinct(AXES, &mut |cube| include(&mut self.bounds, cube));
            let size = Layout::new(self).size;
            if size.x.max(size.y) > LONGEST_SIDE {
                self.too_large_at = Some(space.cycle());
            }
        }
    }

    /// The input is sound and has its answer, so any failure here is the picture's alone.
    pub fn draw(&self, run: &Run, slice: &Grid<bool>) -> Result<()> {
        self.animate(run, slice).map_err(|error| {
            let is_over_limit = Cause::of(&error) == Cause::OverLimit;
            let advice = if is_over_limit { "; raise it with --max-memory" } else { "" };
            Cause::NoPicture.error(format!("{error:#}{advice}"))
        })
    }

    #[inline(never)]
    fn animate(&self, run: &Run, slice: &Grid<bool>) -> Result<()> {
        let layout = Layout::new(self);
        // No memory lifts this limit. It comes first, so that nobody is told to add some in vain.
        if let Some(cycle) = self.too_large_at {
            let Point { x, y } = layout.size;
            let advice = cycle.checked_sub(1).map(|most| format!("; --cycles {most} fits"));
            puzzle::bail!(
                "by cycle {cycle} it would be {x}x{y} pixels, and the limit is {LONGEST_SIDE} a side{}",
                advice.unwrap_or_default()
            );
        }
        // A run of more cycles than a GIF has frames skips cycles evenly.
        let cycles = self.setup.cycles();
        let stride = cycles.div_ceil(MOST_FRAMES as usize).max(1);
        let mut space = self.setup.start(slice)?;
        loop {
            // The canvas has a byte a pixel.
            let bytes = (layout.size.x * layout.size.y) as u64;
            run.memory().admit(bytes + space.memory_used(), "the animation so far")?;
            if space.cycle().is_multiple_of(stride) || space.cycle() == cycles {
                hand_over(layout.frame(&space).into());
            }
            if !super::step(run, &mut space, self.setup)? {
                return Ok(());
            }
        }
    }
}

/// Where things are in a frame, in pixels.
struct Layout {
    dims: usize,
    bounds: Bounds<Point3>,
    /// All but the cycle's number.
    title: String,
    scale: Scale,
    /// The corner of the top-left tile.
    first: Point,
    /// From one tile to the next.
    pitch: Point,
    size: Point,
}

impl Layout {
    fn new(plan: &Plan) -> Self {
        let nothing = Bounds { min: Point3::ORIGIN, max: Point3::ORIGIN };
        let dims = plan.setup.dims();
        let bounds = plan.bounds.unwrap_or(nothing);
        let cubes = bounds.size();
        let has_w = dims >= AXES;
        // The number of tiles in each direction.
        let across = cubes.z;
        let down = if has_w { cubes.z } else { 1 };
        // Each cube gets a dot of its own, however large the picture becomes.
        let scale =
            Scale { zoom: 1, ..Scale::for_gif(Point::new(across * cubes.x, down * cubes.y)) };
        let tile = Point::new(cubes.x, cubes.y) * scale.pixels;
        let pitch = Point::new((tile.x + GAP).max(LABEL.x), (tile.y + GAP).max(LABEL.y));
        // The labels of w are on the left. The title and the labels of z are on top.
        let first = Point::new(2 * GAP + if has_w { LABEL.x } else { 0 }, 2 * GAP + 2 * LABEL.y);

        let Bounds { min, max } = bounds;
        let title = format!("x={}..{}  y={}..{}  t=", min.x, max.x, min.y, max.y);
        let mut size = first + Point::new(across * pitch.x + GAP, down * pitch.y + GAP);
        size.x = size.x.max(title.len() as i64 * Canvas::LETTER_WIDTH + LABEL.x);
        Self { dims, bounds, title, scale, first, pitch, size }
    }

    /// The corner of the tile of a slice.
    fn tile(&self, z: i64, w: i64) -> Point {
        let reach = self.bounds.max.z;
        let row = if self.dims >= AXES { w + reach } else { 0 };
        self.first + Point::new((z + reach) * self.pitch.x, row * self.pitch.y)
    }

    #[inline(never)]
    fn frame(&self, space: &Space) -> Canvas {
        let Self { dims, bounds, scale, .. } = *self;
        let mut canvas = Canvas::new(self.size);
        canvas.label(Point::new(2 * GAP, GAP + 2), &format!("{}{}", self.title, space.cycle()));
        for (z, w) in tiles(dims, bounds.max.z) {
            let tile = self.tile(z, w);
            canvas.fill(
                tile,
                Point::new(bounds.size().x, bounds.size().y) * scale.pixels,
                Ink::DEAD,
            );
            if dims > 2 && w == 0 {
                canvas.label(Point::new(tile.x, self.first.y - LABEL.y), &format!("z={z}"));
            }
            if dims >= AXES && z == 0 {
                canvas.label(Point::new(2 * GAP, tile.y), &format!("w={w}"));
            }
        }
        space.for_each_distinct(AXES, &mut |cube| {
            let at = Point::new(cube[0] - bounds.min.x, cube[1] - bounds.min.y);
            let [a, b] = z_and_w(cube);
            // The cube's mirror images.
            for (z, w) in [(a, b), (-a, b), (a, -b), (-a, -b), (b, a), (-b, a), (b, -a), (-b, -a)] {
                if dims >= AXES || w == 0 {
                    canvas.dot(self.tile(z, w), scale, at, Ink::LIVE);
                }
            }
        });
        canvas
    }
}
