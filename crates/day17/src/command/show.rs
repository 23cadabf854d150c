//! `--show`: the x/y slices of a space as text, by z and w.

use puzzle::{MemoryLimit, Result, Run};
use util::{Bounds, Point3};

use crate::Space;
use crate::cubes::include;

/// A picture shows x, y, z and w, where all other coordinates are 0.
pub const AXES: usize = 4;
/// The text can run to gigabytes, so it is handed over in pieces of about so many bytes.
const PIECE: usize = 1 << 16;

/// The cubes of a picture, at one bit each. Of slices that mirror each other, one is kept.
pub struct Slices {
    dims: usize,
    bounds: Option<Bounds<Point3>>,
    /// Slice after slice in the order of [`slice_number`], and in each of them row after row.
    bits: Vec<u8>,
}

impl Slices {
    #[inline(never)]
    pub fn of(space: &Space, dims: usize, memory: MemoryLimit) -> Result<Self> {
        let mut bounds = None;
        space.for_each_distinct(AXES, &mut |cube| include(&mut bounds, cube));
        let Some(frame) = bounds else { return Ok(Self { dims, bounds, bits: Vec::new() }) };

        let slices = slice_number(dims, frame.max.z + 1, 0);
        let bytes = slices.saturating_mul((frame.size().x * frame.size().y) as u64).div_ceil(8);
        memory.admit(bytes + space.memory_used(), "--show")?;
        let mut bits = vec![0; bytes as usize];
        space.for_each_distinct(AXES, &mut |cube| {
            let [z, w] = z_and_w(cube);
            let bit = row_start(frame, dims, cube[1], z, w) + (cube[0] - frame.min.x) as u64;
            bits[(bit / 8) as usize] |= 1 << (bit % 8);
        });
        Ok(Self { dims, bounds, bits })
    }

    #[inline(never)]
    pub fn print(&self, run: &Run) -> Result<()> {
        let dims = self.dims;
        let others = if dims > AXES { ", with the coordinates after w at 0" } else { "" };
        let Some(frame @ Bounds { min, max }) = self.bounds else {
            return run.draw(format!("{dims}D{others}: no active cubes\n"));
        };
        let mut text = format!(
            "{dims}D{others}: x {}..{} across, y {}..{} down; \
             the input's top-left cube is at x 0, y 0\n",
            min.x, max.x, min.y, max.y
        );
        for (z, w) in tiles(dims, max.z) {
            text += &match dims {
                2 => "\n".to_owned(),
                3 => format!("\nz={z}\n"),
                _ => format!("\nz={z}, w={w}\n"),
            };
            for y in min.y..max.y + 1 {
                let start = row_start(frame, dims, y, z, w);
                for bit in start..start + frame.size().x as u64 {
                    let is_active = self.bits[(bit / 8) as usize] >> (bit % 8) & 1 == 1;
                    text.push(if is_active { '#' } else { '.' });
                }
                // `draw` ends the line itself.
                if text.len() >= PIECE {
                    run.draw(std::mem::take(&mut text))?;
                } else {
                    text.push('\n');
                }
            }
        }
        run.draw(text)
    }
}

/// The bit at which a row of a slice begins.
fn row_start(frame: Bounds<Point3>, dims: usize, y: i64, z: i64, w: i64) -> u64 {
    let slice = slice_number(dims, z.abs().max(w.abs()), z.abs().min(w.abs()));
    (slice * frame.size().y as u64 + (y - frame.min.y) as u64) * frame.size().x as u64
}

/// Numbers the slices with z ≥ w ≥ 0 in the order 00, 10, 11, 20, …, or by z where there is no w.
fn slice_number(dims: usize, z: i64, w: i64) -> u64 {
    (if dims < AXES { z } else { z * (z + 1) / 2 + w }) as u64
}

/// An axis that the space does not have is at 0.
pub fn z_and_w(cube: &[i64]) -> [i64; 2] {
    let on_axis = |axis: usize| cube.get(axis).copied().unwrap_or(0);
    [on_axis(2), on_axis(3)]
}

/// The z and w of each slice within ±`reach`, in reading order.
pub fn tiles(dims: usize, reach: i64) -> impl Iterator<Item = (i64, i64)> {
    let w_reach = if dims < AXES { 0 } else { reach };
    let across = 2 * reach + 1;
    let down = 2 * w_reach + 1;
    (0..across * down).map(move |tile| (tile % across - reach, tile / across - w_reach))
}
