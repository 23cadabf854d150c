//! The `packed` engine: all dimensions in one flat `Vec`, and active cubes that push.
//!
//! A step along an axis is a fixed step in the index, its *stride*. So a cube's neighbours are a
//! fixed list of offsets, and a margin of cycles + 1 means that none falls outside. Few cubes are
//! active, so instead of every cell counting its neighbours, each active cube adds 1 to its own.
//!
//! ```text
//! -11 -10  -9     Rows of 10 have the strides 1 and 10, and these offsets.
//!  -1   #  +1     A third axis, of stride 100, repeats the square
//!  +9 +10 +11     at -100 and at +100.
//! ```

use num_bigint::BigUint;

use crate::cubes::{Cubes, Task};
use crate::error::Result;

pub struct Packed {
    sides: Vec<usize>,
    margin: usize,
    offsets: Vec<isize>,
    /// For every cell, how many of its neighbours are active.
    counts: Vec<u8>,
    /// The indices of the active cubes.
    active: Vec<usize>,
}

impl Packed {
    #[inline(never)]
    pub fn new(task: &Task) -> Self {
        let margin = task.cycles + 1;
        let sides = task.sides(margin);
        let strides: Vec<usize> = (0..task.dims).map(|n| sides[..n].iter().product()).collect();
        let volume = sides.iter().product();
        // The input's top-left cube lies one margin in, along every axis.
        let origin = margin * strides.iter().sum::<usize>();
        let mut active = Vec::new();
        for at in task.active() {
            active.push(origin + at.x as usize + at.y as usize * strides[1]);
        }
        let offsets = neighbour_offsets(&strides);
        Self { sides, margin, offsets, counts: vec![0; volume], active }
    }
}

/// Every way to go a step back, nowhere or a step on along each axis, other than staying put.
fn neighbour_offsets(strides: &[usize]) -> Vec<isize> {
    let mut offsets = vec![0];
    for &stride in strides {
        let step = stride as isize;
        let mut longer = Vec::new();
        for offset in offsets {
            longer.extend_from_slice(&[offset - step, offset, offset + step]);
        }
        offsets = longer;
    }
    // The offsets are symmetric, so the 0 is in their middle.
    offsets.remove(offsets.len() / 2);
    offsets
}

impl Cubes for Packed {
    /// A cube is active next if 3 of its neighbours are, or if 2 are and it is itself.
    fn step(&mut self) -> Result<()> {
        let counts = &mut self.counts[..];
        let mut candidates = Vec::new();
        counts.fill(0);
        for &cube in &self.active {
            for &offset in &self.offsets {
                let neighbour = cube.wrapping_add_signed(offset);
                counts[neighbour] += 1;
                // Counts rise by ones, so a cell that ends at 3 comes by here exactly once.
                // Noting it now saves a search of the whole volume.
                if counts[neighbour] == 3 {
                    candidates.push(neighbour);
                }
            }
        }
        // Keeping only those at 2 loses nobody: an active cube at 3 is among the candidates.
        self.active.retain(|&cube| counts[cube] == 2);
        // A candidate may have risen past 3 since it was noted, so it is checked again.
        self.active.extend(candidates.into_iter().filter(|&cube| counts[cube] == 3));
        Ok(())
    }

    fn count(&self) -> BigUint {
        self.active.len().into()
    }

    fn visit(&self, _axes: usize, visit: &mut dyn FnMut(&[i64])) {
        let mut cube = vec![0; self.sides.len()];
        for &(mut index) in &self.active {
            // The coordinates are the digits of the index, with each side as a base.
            for (coordinate, side) in cube.iter_mut().zip(&self.sides) {
                *coordinate = (index % side) as i64 - self.margin as i64;
                index /= side;
            }
            visit(&cube);
        }
    }
}
