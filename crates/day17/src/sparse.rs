//! The `sparse` engine: a list of active cubes, and a hash map that counts their neighbours.
//!
//! Each active cube adds 1 to the count of each of its neighbours. Only a cube with a count can be
//! active next, so empty space costs nothing.
//!
//! As in [`packed`](crate::packed), a cube is one number: its index in the whole volume that the
//! cycles can reach. That volume is never allocated, so it may have any size.

use num_bigint::BigUint;
use puzzle::MemoryLimit;
use rustc_hash::FxHashMap;

use crate::cubes::{Cubes, Task};
use crate::error::Result;
use crate::growth::Growth;

/// An index. With the most cycles, the four axes after x and y take 71 of its bits.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(Rust, packed(2))] // Aligned, it would take 32 bytes together with its count.
struct Cube(i128);

/// The bytes of a cube with its count.
const ENTRY: usize = size_of::<(Cube, u16)>();

pub struct Sparse {
    sides: Vec<usize>,
    margin: usize,
    offsets: Vec<i128>,
    active: Vec<Cube>,
    memory: MemoryLimit,
    growth: Growth,
}

impl Sparse {
    #[inline(never)]
    pub fn new(task: &Task) -> Self {
        let margin = task.cycles;
        let sides = task.sides(margin);
        let mut offsets = vec![0];
        let mut origin = 0;
        let mut stride = 1;
        for &side in &sides {
            // Each axis repeats the offsets so far, a step back and a step on.
            for index in 0..offsets.len() {
                offsets.push(offsets[index] - stride);
                offsets.push(offsets[index] + stride);
            }
            origin += margin as i128 * stride;
            stride *= side as i128;
        }
        // A cube is not its own neighbour.
        offsets.remove(0);

        let mut active = Vec::new();
        for at in task.active() {
            active.push(Cube(origin + at.x as i128 + at.y as i128 * sides[0] as i128));
        }
        Self { sides, margin, offsets, active, memory: task.memory, growth: Growth::new(task) }
    }
}

impl Cubes for Sparse {
    fn step(&mut self) -> Result<()> {
        let mut counts = FxHashMap::<Cube, u16>::default();
        for &Cube(index) in &self.active {
            if counts.len() + self.offsets.len() > counts.capacity() {
                // The map is about to double, and holds its old table meanwhile.
                let bytes = 4 * counts.capacity() * ENTRY;
                self.memory.require(bytes as u64 + self.extra_bytes(), "its table of counts")?;
            }
            for offset in &self.offsets {
                *counts.entry(Cube(index + offset)).or_default() += 1;
            }
        }
        let at_last = self.growth.forecast(counts.len()).saturating_mul(ENTRY as u64);
        self.memory.require(at_last, "at its rate of growth it")?;
        // A cube is active next if 2 of its neighbours are and it is itself, or if 3 are.
        self.active.retain(|cube| counts.get(cube) == Some(&2));
        for (&cube, &count) in &counts {
            if count == 3 {
                self.active.push(cube);
            }
        }
        Ok(())
    }

    fn count(&self) -> BigUint {
        self.active.len().into()
    }

    fn visit(&self, _axes: usize, visit: &mut dyn FnMut(&[i64])) {
        let mut cube = vec![0; self.sides.len()];
        for &Cube(mut index) in &self.active {
            // The coordinates are the digits of the index, with each side as a base.
            for (coordinate, &side) in cube.iter_mut().zip(&self.sides) {
                *coordinate = (index % side as i128) as i64 - self.margin as i64;
                index /= side as i128;
            }
            visit(&cube);
        }
    }

    fn extra_bytes(&self) -> u64 {
        (self.active.capacity() * size_of::<Cube>()) as u64
    }
}
