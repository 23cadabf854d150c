//! The `dense` engine: the whole final volume, in which every cell pulls.
//!
//! A cell sums the block of 3 × 3 × 3 × 3 around it, itself included. That makes the rule "3, or 4
//! and active". An axis that the space does not have is one cell long.

use num_bigint::BigUint;

use crate::cubes::{Cubes, Task};
use crate::error::Result;

pub struct Dense {
    sides: [usize; 4],
    margins: [usize; 4],
    cells: Vec<bool>,
}

impl Dense {
    #[inline(never)]
    pub fn new(task: &Task) -> Self {
        let mut sides = [1; 4];
        let mut margins = [0; 4];
        for axis in 0..task.dims {
            sides[axis] = task.side(axis, task.cycles);
            margins[axis] = task.cycles;
        }
        let mut space = Self { sides, margins, cells: vec![false; sides.iter().product()] };
        let origin = space.index(margins);
        for at in task.active() {
            space.cells[origin + at.y as usize * sides[0] + at.x as usize] = true;
        }
        space
    }

    fn index(&self, [x, y, z, w]: [usize; 4]) -> usize {
        ((w * self.sides[2] + z) * self.sides[1] + y) * self.sides[0] + x
    }

    fn place(&self, index: usize) -> [usize; 4] {
        let [a, b, c, _] = self.sides;
        [index % a, index / a % b, index / (a * b) % c, index / (a * b * c)]
    }

    fn block_sum(&self, centre: [usize; 4]) -> usize {
        let near =
            |axis: usize| centre[axis].saturating_sub(1)..self.sides[axis].min(centre[axis] + 2);
        let mut sum = 0;
        for w in near(3) {
            for z in near(2) {
                for y in near(1) {
                    sum += near(0).filter(|&x| self.cells[self.index([x, y, z, w])]).count();
                }
            }
        }
        sum
    }
}

impl Cubes for Dense {
    fn step(&mut self) -> Result<()> {
        let next = |(index, &active)| {
            matches!((self.block_sum(self.place(index)), active), (3, _) | (4, true))
        };
        self.cells = self.cells.iter().enumerate().map(next).collect();
        Ok(())
    }

    fn count(&self) -> BigUint {
        self.cells.iter().filter(|&&active| active).count().into()
    }

    fn visit(&self, _axes: usize, visit: &mut dyn FnMut(&[i64])) {
        for (index, &active) in self.cells.iter().enumerate() {
            if active {
                let place = self.place(index);
                let coordinate = |axis: usize| place[axis] as i64 - self.margins[axis] as i64;
                visit(&[coordinate(0), coordinate(1), coordinate(2), coordinate(3)]);
            }
        }
    }
}
