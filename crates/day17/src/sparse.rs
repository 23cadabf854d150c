//! The `sparse` method: a hash set of active cubes, with no bounds at all.
//!
//! Each active cube adds 1 to the count of each of its neighbours. Only a cube with a count can be
//! active next, so empty space costs nothing.

use std::array::from_fn;

use num_bigint::BigUint;
use puzzle::MemoryLimit;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::cubes::{Cubes, Task};
use crate::error::Result;
use crate::growth::Growth;

pub struct Sparse<const DIMS: usize> {
    neighbours: Vec<[i32; DIMS]>,
    active: FxHashSet<[i32; DIMS]>,
    memory: MemoryLimit,
    growth: Growth,
}

impl<const DIMS: usize> Sparse<DIMS> {
    /// The bytes of a cube with its count.
    const ENTRY: usize = size_of::<([i32; DIMS], u16)>();

    pub fn new(task: &Task) -> Self {
        // The digits of 0 to 3^d − 1 in base 3, less 1, are the offsets of a block.
        let offset = |n: i32| from_fn(|axis| n / 3i32.pow(axis as u32) % 3 - 1);
        let neighbours =
            (0..3i32.pow(DIMS as u32)).map(offset).filter(|&o| o != [0; DIMS]).collect();
        let active = task.active().map(|p| from_fn(|axis| [p.x, p.y, 0][axis.min(2)] as i32));
        Self {
            neighbours,
            active: active.collect(),
            memory: task.memory,
            growth: Growth::new(task),
        }
    }
}

impl<const DIMS: usize> Cubes for Sparse<DIMS> {
    fn step(&mut self) -> Result<()> {
        let mut counts = FxHashMap::<[i32; DIMS], u16>::default();
        for cube in &self.active {
            if counts.len() + self.neighbours.len() > counts.capacity() {
                // The map is about to double, and holds its old table meanwhile.
                let bytes = 4 * counts.capacity() * Self::ENTRY;
                self.memory.require(bytes as u64 + self.extra_bytes(), "its table of counts")?;
            }
            for offset in &self.neighbours {
                *counts.entry(from_fn(|axis| cube[axis] + offset[axis])).or_default() += 1;
            }
        }
        let at_last = self.growth.forecast(counts.len()).saturating_mul(Self::ENTRY as u64);
        self.memory.require(at_last, "at its rate of growth it")?;
        // A cube is active next if 3 of its neighbours are, or if 2 are and it is itself.
        let lives = |(cube, n)| (n == 3 || (n == 2 && self.active.contains(&cube))).then_some(cube);
        self.active = counts.into_iter().filter_map(lives).collect();
        Ok(())
    }

    fn count(&self) -> BigUint {
        self.active.len().into()
    }

    fn visit(&self, _axes: usize, visit: &mut dyn FnMut(&[i64])) {
        self.active.iter().for_each(|cube| visit(&cube.map(i64::from)));
    }

    fn extra_bytes(&self) -> u64 {
        (self.active.capacity() * size_of::<[i32; DIMS]>()) as u64
    }
}
