//! Every engine, at every vector level, against a naive solver.

use std::collections::{BTreeSet, HashMap};

use fastrand::Rng;
use num_bigint::BigUint;
use puzzle::MemoryLimit;
use util::{Grid, Point};

use crate::bits::Bits;
use crate::engine::Engine;
use crate::picture::Slices;
use crate::space::{Space, Task};

/// The rule as the puzzle states it, with no symmetry, bounds or packing.
struct Naive(BTreeSet<Vec<i64>>);

impl Naive {
    fn new(task: &Task) -> Self {
        Self(task.active().map(|p| [vec![p.x, p.y], vec![0; task.dims - 2]].concat()).collect())
    }
}

impl Space for Naive {
    fn step(&mut self) -> puzzle::Result<()> {
        let mut counts = HashMap::<Vec<i64>, usize>::new();
        for cube in &self.0 {
            for n in 0..3i64.pow(cube.len() as u32) {
                let other: Vec<i64> =
                    cube.iter().zip(0..).map(|(c, axis)| c + n / 3i64.pow(axis) % 3 - 1).collect();
                *counts.entry(other.clone()).or_default() += usize::from(other != *cube);
            }
        }
        counts.retain(|cube, &mut n| n == 3 || (n == 2 && self.0.contains(cube)));
        self.0 = counts.into_keys().collect();
        Ok(())
    }

    fn count(&self) -> BigUint {
        self.0.len().into()
    }

    fn cubes(&self, visit: &mut dyn FnMut(&[i64])) {
        self.0.iter().for_each(|cube| visit(cube));
    }
}

/// Compares the count, the bounds and the picture after every cycle.
fn agree(slice: &Grid<bool>, dims: usize, cycles: usize) {
    let task = Task::new(slice, dims, cycles, MemoryLimit::default()).unwrap();
    let engines = [Engine::Diagram, Engine::Packed, Engine::Sparse, Engine::Dense];
    let in_reach = |engine: &Engine| *engine != Engine::Diagram || cycles <= 8;
    let able = engines.into_iter().filter(in_reach).filter(|engine| engine.check(&task).is_ok());
    let mut spaces: Vec<_> =
        able.map(|engine| (engine.name(), engine.start(&task).unwrap())).collect();
    for level in vector::Level::all() {
        spaces.push((level.name(), Box::new(Bits::new(&task, level))));
    }
    let view =
        |space: &dyn Space| (space.count(), space.bounds(), Slices::of(space, dims).to_string());
    let (mut naive, start) = (Naive::new(&task), slice.map(|&active| u8::from(active)));
    for cycle in 0..=cycles {
        let expected = view(&naive);
        for (name, space) in &mut spaces {
            assert!(
                view(&**space) == expected,
                "{name}, {dims}D, cycle {cycle} of {cycles}:\n{start}"
            );
            if cycle < cycles {
                space.step().unwrap();
            }
        }
        if cycle < cycles {
            naive.step().unwrap();
        }
    }
}

/// A random slice whose corners are active.
fn soup(rng: &mut Rng, width: usize, height: usize) -> Grid<bool> {
    let density = rng.f64() * 0.7 + 0.1;
    let corner =
        |p: Point| [0, width as i64 - 1].contains(&p.x) && [0, height as i64 - 1].contains(&p.y);
    Grid::from_fn(width, height, |p| corner(p) || rng.f64() < density)
}

#[test]
fn small_slices_in_two_to_six_dimensions() {
    let mut rng = Rng::with_seed(1);
    for (dims, most_cycles) in [(2, 7), (3, 6), (4, 4), (5, 3), (6, 2)] {
        for (width, height) in [(1, 1), (1, 5), (5, 1), (2, 2), (3, 3), (4, 3), (2, 6)] {
            agree(&soup(&mut rng, width, height), dims, most_cycles);
            agree(&soup(&mut rng, width, height), dims, rng.usize(..most_cycles));
        }
        agree(&Grid::new(2, 2, false), dims, 2);
    }
}

#[test]
fn rows_across_every_word_and_vector_boundary() {
    let mut rng = Rng::with_seed(2);
    for boundary in [32, 64, 128, 256, 512, 1024] {
        // A row is the slice and two margins wide.
        for width in boundary - 7..=boundary + 1 {
            let height = rng.usize(1..=4);
            agree(&soup(&mut rng, width, height), 2, 2);
        }
        agree(&soup(&mut rng, boundary - 4, 2), 3, 2);
        agree(&soup(&mut rng, 2, boundary / 4), 3, 2);
    }
    for width in 59..=61 {
        agree(&soup(&mut rng, width, 2), 4, 2);
    }
}

#[test]
fn larger_slices_and_longer_runs() {
    let mut rng = Rng::with_seed(3);
    agree(&soup(&mut rng, 20, 20), 3, 6);
    agree(&soup(&mut rng, 20, 20), 4, 2);
    agree(&soup(&mut rng, 9, 9), 2, 100);
    agree(&crate::parse("###\n#..\n.#.").unwrap(), 2, 100);
}

/// The naive solver cannot go this high, so the two engines that can hold each other to account.
#[test]
fn bits_and_diagram_agree_up_to_sixteen_dimensions() {
    let mut rng = Rng::with_seed(4);
    for dims in 7..=crate::bits::MAX_DIMS {
        let slice = soup(&mut rng, 5, 4);
        let task = Task::new(&slice, dims, 5, MemoryLimit::default()).unwrap();
        let [bits, diagram] = [Engine::Bits, Engine::Diagram].map(|engine| {
            let mut space = engine.start(&task).unwrap();
            (0..task.cycles).for_each(|_| space.step().unwrap());
            (space.count(), space.bounds())
        });
        assert_eq!(bits, diagram, "{dims}D");
    }
}
