//! `--show` and `--gif`: a world as it runs.

use std::path::Path;
use std::thread::sleep;
use std::time::{Duration, Instant};

use draw::{Animation, Canvas, Ink, Screen};
use puzzle::Result;
use util::{Grid, Point};

use crate::area::Area;
use crate::row::Row;
use crate::world::{Engine, World};

/// The part of the plane that a picture of this generation must hold.
fn on_plane(world: &World) -> Area {
    world.extent().moved(world.origin)
}

/// How many cells a side go into a dot, for `view` to fit into `room` dots.
fn zoom(view: Area, room: Point) -> usize {
    view.width.div_ceil(room.x as usize).max(view.height.div_ceil(room.y as usize))
}

/// `view`, with a dot for each square of `zoom` cells a side. It is lit if any of them is live.
fn dots(world: &World, view: Area, zoom: usize) -> Grid<bool> {
    let (width, mut row) = (view.width.div_ceil(zoom), Row::default());
    let (mut dots, offset) =
        (Grid::new(width, view.height.div_ceil(zoom), false), world.origin - view.corner);
    for y in 0..world.board.area().height as i64 {
        world.board.read_row(y, &mut row);
        for run in row.runs() {
            let [first, last] =
                [run.start, run.end - 1].map(|x| (x as i64 + offset.x) as usize / zoom);
            dots.cells_mut()[(y + offset.y) as usize / zoom * width..][first..=last].fill(true);
        }
    }
    dots
}

fn ranges(view: Area) -> String {
    let (first, last) = (view.corner, view.end() - Point::new(1, 1));
    format!("x={}..{}  y={}..{}", first.x, last.x, first.y, last.y)
}

/// Runs `world` on the screen. The view widens as the pattern spreads, and states where it is.
pub fn show(world: &mut World, engine: Engine, steps: u64, screen: &Screen) -> Result<()> {
    let pace = Duration::from_millis((4000 / steps.max(1)).clamp(30, 200));
    let mut view = on_plane(world);
    for step in 0..=steps {
        let start = Instant::now();
        world.advance(engine, step.min(1), |_| {})?;
        let (needed, population) = (on_plane(world), world.board.population());
        if population > 0 && view.union(needed) != view {
            // With some slack, so that the picture does not shift at every step.
            view = view.union(needed.padded(4 + needed.width.max(needed.height) as i64 / 16));
        }
        let zoom = zoom(view, screen.size());
        let status = format!("step {step}/{steps}  live {population}  {}  1:{zoom}", ranges(view));
        screen.frame(&status, &dots(world, view, zoom))?;
        let hold = if step == 0 || step == steps { Duration::from_millis(700) } else { pace };
        sleep(hold.saturating_sub(start.elapsed()));
    }
    Ok(())
}

/// Writes a run of `world` as a GIF, with a frame every `stride` steps and one view for all.
pub fn animate(
    world: &World,
    engine: Engine,
    steps: u64,
    stride: u64,
    path: &Path,
    progress: impl Fn(u64),
) -> Result<()> {
    const ROOM: Point = Point::new(800, 800);
    const TOP: Point = Point::new(6, Canvas::LINE_HEIGHT + 8);
    let each_frame = |pass: u64, visit: &mut dyn FnMut(&World, u64) -> Result<()>| {
        let (mut world, mut done) = (world.clone(), 0);
        visit(&world, 0)?;
        while done < steps {
            let batch = stride.min(steps - done);
            world.advance(engine, batch, |more| progress((pass * steps + done + more) / 2))?;
            done += batch;
            visit(&world, done)?;
        }
        Ok::<_, puzzle::Error>(())
    };
    // Only a first run can tell how far the pattern spreads.
    let mut view = on_plane(world);
    each_frame(0, &mut |world, _| {
        view = world.board.live_area().map_or(view, |live| view.union(live.moved(world.origin)));
        Ok(())
    })?;

    let (zoom, scale) =
        (zoom(view, ROOM), (ROOM.x / view.width.max(view.height) as i64).clamp(1, 24));
    let picture =
        Point::new(view.width.div_ceil(zoom) as i64, view.height.div_ceil(zoom) as i64) * scale;
    let title = |step: u64| format!("{}  t={step}", ranges(view));
    let width = picture.x.max(title(steps).len() as i64 * Canvas::LETTER_WIDTH);
    let size = Point::new(width + 2 * TOP.x, TOP.y + picture.y + TOP.x);
    let mut animation = Animation::new(path, size)?;
    each_frame(1, &mut |world, step| {
        let mut canvas = Canvas::new(size);
        canvas.label(Point::new(TOP.x, TOP.x), &title(step));
        canvas.fill(TOP, picture, Ink::Dead);
        let side = scale - i64::from(scale > 4);
        for at in dots(world, view, zoom).find_all(&true) {
            canvas.fill(TOP + at * scale, Point::new(side, side), Ink::Live);
        }
        let millis = if step == steps { 1000 } else { (3000 / steps).clamp(50, 500) };
        animation.frame(&canvas, Duration::from_millis(millis))
    })?;
    animation.finish()
}
