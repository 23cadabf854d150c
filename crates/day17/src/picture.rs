//! `--show` and `--gif`: the x/y slices of a space, by z and w.
//!
//! Every picture states the coordinates of its frame, and an animation keeps one frame throughout.

use std::fmt;
use std::time::Duration;

use draw::{Canvas, Gif, Ink};
use puzzle::Result;
use rustc_hash::FxHashSet;
use util::Point;

use crate::space::{Bounds, Space};

/// The active cubes whose coordinates after w are all 0.
pub struct Slices {
    dims: usize,
    /// Place, z and w, where z ≥ w ≥ 0. Symmetry gives the others.
    cubes: FxHashSet<(Point, i64, i64)>,
}

impl Slices {
    pub fn of(space: &dyn Space, dims: usize) -> Self {
        let mut cubes = FxHashSet::default();
        space.cubes(&mut |cube| {
            let [z, w] = [2, 3].map(|axis| cube.get(axis).copied().unwrap_or(0));
            if z >= w && w >= 0 && cube.iter().skip(4).all(|&other| other == 0) {
                cubes.insert((Point::new(cube[0], cube[1]), z, w));
            }
        });
        Self { dims, cubes }
    }

    /// About how many bytes it takes.
    pub fn footprint(&self) -> u64 {
        (self.cubes.capacity() * size_of::<(Point, i64, i64, i64)>()) as u64
    }

    fn is_active(&self, at: Point, z: i64, w: i64) -> bool {
        self.cubes.contains(&(at, z.abs().max(w.abs()), z.abs().min(w.abs())))
    }
}

/// The box around the cubes of all `frames`.
fn bounds(frames: &[Slices]) -> Option<Bounds> {
    let mut bounds = None;
    for &(at, z, _) in frames.iter().flat_map(|frame| &frame.cubes) {
        Bounds::include(&mut bounds, at, z);
    }
    bounds
}

/// The z and w of each slice, in reading order.
fn tiles(dims: usize, reach: i64) -> impl Iterator<Item = (i64, i64)> {
    let w_reach = if dims > 3 { reach } else { 0 };
    (-w_reach..=w_reach).flat_map(move |w| (-reach..=reach).map(move |z| (z, w)))
}

impl fmt::Display for Slices {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let dims = self.dims;
        let others = if dims > 4 { ", with the coordinates after w at 0" } else { "" };
        let Some(Bounds { min, max, reach }) = bounds(std::slice::from_ref(self)) else {
            return writeln!(f, "{dims}D{others}: no active cubes");
        };
        write!(f, "{dims}D{others}: x {}..{} across, y {}..{} down", min.x, max.x, min.y, max.y)?;
        writeln!(f, "; the input's top-left cube is at x 0, y 0")?;
        for (z, w) in tiles(dims, reach) {
            match dims {
                2 => writeln!(f)?,
                3 => writeln!(f, "\nz={z}")?,
                _ => writeln!(f, "\nz={z}, w={w}")?,
            }
            for y in min.y..=max.y {
                let cube = |x| if self.is_active(Point::new(x, y), z, w) { '#' } else { '.' };
                writeln!(f, "{}", (min.x..=max.x).map(cube).collect::<String>())?;
            }
        }
        Ok(())
    }
}

/// A GIF of one frame a cycle, with z across and w down.
pub fn animate(frames: &[Slices], dims: usize) -> Result<Vec<u8>> {
    const GAP: i64 = 4;
    let nothing = Bounds { min: Point::ORIGIN, max: Point::ORIGIN, reach: 0 };
    let bounds @ Bounds { min, max, reach } = bounds(frames).unwrap_or(nothing);
    let (cubes, across, down) =
        (bounds.size(), 2 * reach + 1, if dims > 3 { 2 * reach + 1 } else { 1 });
    let scale = (900 / (across * cubes.x).max(down * cubes.y)).clamp(1, 16);
    let label = Point::new(5 * Canvas::LETTER_WIDTH, Canvas::LINE_HEIGHT);
    let pitch =
        Point::new((cubes.x * scale + GAP).max(label.x), (cubes.y * scale + GAP).max(label.y));
    let first = Point::new(2 * GAP + if dims > 3 { label.x } else { 0 }, 2 * GAP + 2 * label.y);
    let corner = |z, w| first + Point::new((z + reach) * pitch.x, (w + down / 2) * pitch.y);

    let title = format!("x={}..{}  y={}..{}  t=", min.x, max.x, min.y, max.y);
    let mut size = first + Point::new(across * pitch.x + GAP, down * pitch.y + GAP);
    size.x = size.x.max((title.len() as i64 + 5) * Canvas::LETTER_WIDTH);
    let mut animation = Gif::new(size)?;
    let mut backdrop = Canvas::new(size);
    for (z, w) in tiles(dims, reach) {
        backdrop.fill(corner(z, w), cubes * scale, Ink::DEAD);
        if dims > 2 {
            backdrop.label(Point::new(corner(z, w).x, first.y - label.y), &format!("z={z}"));
        }
        if dims > 3 {
            backdrop.label(Point::new(2 * GAP, corner(z, w).y), &format!("w={w}"));
        }
    }
    for (cycle, frame) in frames.iter().enumerate() {
        let mut canvas = backdrop.clone();
        canvas.label(Point::new(2 * GAP, GAP + 2), &format!("{title}{cycle}"));
        for &(at, a, b) in &frame.cubes {
            let mirrors = [(a, b), (b, a)]
                .into_iter()
                .flat_map(|(z, w)| [(z, w), (-z, w), (z, -w), (-z, -w)]);
            for (z, w) in mirrors.filter(|&(_, w)| dims > 3 || w == 0) {
                canvas.fill(corner(z, w) + (at - min) * scale, Point::new(scale, scale), Ink::LIVE);
            }
        }
        let millis = if cycle + 1 == frames.len() {
            2000
        } else {
            (5000 / frames.len() as u64).clamp(60, 700)
        };
        animation.frame(&canvas, Duration::from_millis(millis))?;
    }
    animation.finish()
}
