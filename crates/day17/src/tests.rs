//! Every engine, at every vector level, against a naive solver.

use std::collections::{BTreeSet, HashMap};

use fastrand::Rng;
use util::{Bounds, Grid, Point, Point3};

use crate::bits::Bits;
use crate::{Method, Setup, Space, choice};

/// The rule as the puzzle states it, with no symmetry, bounds or packing.
fn naive_step(active: &BTreeSet<Vec<i64>>) -> BTreeSet<Vec<i64>> {
    let mut counts = HashMap::<Vec<i64>, usize>::new();
    for cube in active {
        for n in 0..3i64.pow(cube.len() as u32) {
            let other: Vec<i64> =
                cube.iter().zip(0..).map(|(c, axis)| c + n / 3i64.pow(axis) % 3 - 1).collect();
            *counts.entry(other.clone()).or_default() += usize::from(other != *cube);
        }
    }
    counts.retain(|cube, &mut n| n == 3 || (n == 2 && active.contains(cube)));
    counts.into_keys().collect()
}

fn sorted(mut cubes: Vec<Vec<i64>>) -> Vec<Vec<i64>> {
    cubes.sort();
    cubes
}

/// The cubes that a picture is made from.
fn pictured(space: &Space) -> Vec<Vec<i64>> {
    let mut cubes = Vec::new();
    space.for_each_distinct(4, &mut |cube| cubes.push(cube.to_vec()));
    sorted(cubes)
}

/// Compares the cubes, their count, their bounds and the picture after every cycle.
fn agree(slice: &Grid<bool>, dims: usize, cycles: usize) {
    let setup = Setup::new(dims, cycles).unwrap();
    let task = setup.task(slice);
    let mut spaces = Vec::new();
    for method in [Method::Diagram, Method::Packed, Method::Sparse, Method::Dense] {
        if dims <= method.max_dims() && (method != Method::Diagram || cycles <= 8) {
            spaces.push((method.name(), setup.with_method(method).start(slice).unwrap()));
        }
    }
    for level in vector::Level::all() {
        let bits = Box::new(Bits::new(&task, level));
        spaces.push((level.name(), Space::new(bits, Method::Bits, &task, 0)));
    }
    let start = slice.map(|&active| u8::from(active));
    let mut naive: BTreeSet<_> =
        task.active().map(|p| [vec![p.x, p.y], vec![0; dims - 2]].concat()).collect();
    for cycle in 0..=cycles {
        let axis = |cube: &[i64], axis| cube.get(axis).copied().unwrap_or(0);
        let bounds = Bounds::of(naive.iter().map(|c| Point3::new(c[0], c[1], axis(c, 2))));
        let picture: Vec<_> = (naive.iter())
            .filter(|c| axis(c, 2) >= axis(c, 3) && axis(c, 3) >= 0)
            .filter(|c| c.iter().skip(4).all(|&other| other == 0))
            .map(|c| c[..dims.min(4)].to_vec())
            .collect();
        for (name, space) in &mut spaces {
            let case = format!("{name}, {dims}D, cycle {cycle} of {cycles}:\n{start}");
            assert_eq!((space.count(), space.bounds()), (naive.len().into(), bounds), "{case}");
            assert!(sorted(space.cubes().unwrap()).iter().eq(&naive), "{case}");
            assert!(pictured(space) == picture, "{case}");
            assert_eq!(space.step(), Ok(cycle < cycles), "{case}");
        }
        if cycle < cycles {
            naive = naive_step(&naive);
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

/// A job is refused by its footprint, which knows of no vector level. So no level may take more.
#[test]
fn one_footprint_holds_for_every_level() {
    for (side, dims, cycles) in [(8, 3, 6), (8, 4, 6), (300, 2, 9), (3, 9, 4), (20, 4, 30)] {
        let slice = Grid::new(side, side, true);
        let task = Setup::new(dims, cycles).unwrap().task(&slice);
        let footprint = choice::admit(Method::Bits, &task).unwrap();
        for level in vector::Level::all() {
            let taken = allocation_counter::measure(|| drop(Bits::new(&task, level))).bytes_max;
            let estimates = footprint / 2..=footprint + footprint / 8;
            assert!(estimates.contains(&taken), "{level:?}, {dims}D: {taken} of {footprint}");
        }
    }
}

/// The naive solver cannot go this high, so the two engines that can hold each other to account.
#[test]
fn bits_and_diagram_agree_up_to_sixteen_dimensions() {
    let mut rng = Rng::with_seed(4);
    for dims in 7..=Method::Bits.max_dims() {
        let slice = soup(&mut rng, 5, 4);
        let [bits, diagram] = [Method::Bits, Method::Diagram].map(|method| {
            let space = Setup::new(dims, 5).unwrap().with_method(method).run(&slice).unwrap();
            (space.count(), space.bounds(), pictured(&space))
        });
        assert_eq!(bits, diagram, "{dims}D");
    }
}

/// Without a limit these runs drop nothing, so one that ends smaller has dropped nodes.
#[test]
fn a_diagram_that_drops_nodes_keeps_its_answer() {
    let mut rng = Rng::with_seed(5);
    for _ in 0..4 {
        let (slice, setup) = (soup(&mut rng, 8, 8), Setup::new(9, 8).unwrap());
        let bits = setup.with_method(Method::Bits).run(&slice).unwrap();
        let roomy = setup.with_method(Method::Diagram).run(&slice).unwrap();
        let limit = roomy.memory_used() * 9 / 10;
        let tight = setup.with_method(Method::Diagram).with_memory(limit).run(&slice).unwrap();
        assert!(tight.memory_used() <= limit);
        assert_eq!((tight.count(), tight.bounds()), (bits.count(), bits.bounds()));
        assert_eq!((pictured(&tight), tight.formula()), (pictured(&bits), roomy.formula()));
    }
}
