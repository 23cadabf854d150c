//! The `packed` engine: all dimensions in one flat `Vec`, and active cubes that push.
//!
//! A step along an axis is a fixed step in the index, so a cube's neighbours are a fixed list of
//! offsets. A margin of cycles + 1 means that none falls outside. Few cubes are active, so instead
//! of every cell counting its neighbours, each active cube adds 1 to all of its own.

use num_bigint::BigUint;
use puzzle::Result;

use crate::space::{Space, Task};

pub struct Packed {
    sides: Vec<usize>,
    margin: usize,
    neighbours: Vec<isize>,
    counts: Vec<u8>,
    active: Vec<usize>,
}

impl Packed {
    pub fn new(task: &Task) -> Self {
        let margin = task.cycles + 1;
        let sides: Vec<usize> = task.sides(margin).collect();
        let (mut neighbours, mut origin, mut stride) = (vec![0], 0, 1);
        for side in &sides {
            let step = stride as isize;
            neighbours = neighbours.iter().flat_map(|n| [n - step, *n, n + step]).collect();
            origin += margin * stride;
            stride *= side;
        }
        neighbours.retain(|&offset| offset != 0);
        let active =
            task.active().map(|p| origin + p.y as usize * sides[0] + p.x as usize).collect();
        Self { sides, margin, neighbours, counts: vec![0; stride], active }
    }
}

impl Space for Packed {
    fn step(&mut self) -> Result<()> {
        let (counts, mut candidates) = (&mut self.counts[..], Vec::new());
        counts.fill(0);
        for &cube in &self.active {
            for &offset in &self.neighbours {
                let neighbour = cube.wrapping_add_signed(offset);
                counts[neighbour] += 1;
                if counts[neighbour] == 3 {
                    candidates.push(neighbour);
                }
            }
        }
        self.active.retain(|&cube| counts[cube] == 2);
        self.active.extend(candidates.into_iter().filter(|&cube| counts[cube] == 3));
        Ok(())
    }

    fn count(&self) -> BigUint {
        self.active.len().into()
    }

    fn cubes(&self, visit: &mut dyn FnMut(&[i64])) {
        let mut cube = vec![0; self.sides.len()];
        for &(mut index) in &self.active {
            for (coordinate, side) in cube.iter_mut().zip(&self.sides) {
                *coordinate = (index % side) as i64 - self.margin as i64;
                index /= side;
            }
            visit(&cube);
        }
    }
}
