//! Every engine, at every vector level, against a naive solver.

use fastrand::Rng;
use rustc_hash::{FxHashMap, FxHashSet};
use util::{Bounds, Grid, Point, Point3};

use crate::bits::Bits;
use crate::{Method, Setup, Space, choice};

/// Coordinates, with 0 for each axis that the space does not have.
type Cube = [i64; 6];

/// The rule as the puzzle states it, with no symmetry, bounds or packing.
fn naive_step(active: &FxHashSet<Cube>, dims: usize) -> FxHashSet<Cube> {
    let mut counts = FxHashMap::<Cube, usize>::default();
    for cube in active {
        for mut digits in 0..3i64.pow(dims as u32) {
            let mut other = *cube;
            for coordinate in &mut other[..dims] {
                *coordinate += digits % 3 - 1;
                digits /= 3;
            }
            *counts.entry(other).or_default() += usize::from(other != *cube);
        }
    }
    counts.retain(|cube, &mut n| n == 3 || (n == 2 && active.contains(cube)));
    counts.into_keys().collect()
}

/// So many of `cases`, or all of them if `FULL_SWEEPS` is set.
fn sample<T>(rng: &mut Rng, count: usize, cases: impl IntoIterator<Item = T>) -> Vec<T> {
    match std::env::var_os("FULL_SWEEPS") {
        Some(_) => cases.into_iter().collect(),
        None => rng.choose_multiple(cases, count),
    }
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
    let footprint = choice::admit(Method::Bits, &task).unwrap();
    for level in vector::Level::all() {
        let bits = Box::new(Bits::new(&task, level));
        spaces.push((level.name(), Space::new(bits, Method::Bits, &task, footprint)));
    }
    let start = slice.map(|&active| u8::from(active));
    let mut naive: FxHashSet<Cube> = task.active().map(|p| [p.x, p.y, 0, 0, 0, 0]).collect();
    for cycle in 0..=cycles {
        let cubes = sorted(naive.iter().map(|c| c[..dims].to_vec()).collect());
        let bounds = Bounds::of(naive.iter().map(|c| Point3::new(c[0], c[1], c[2])));
        let picture = naive.iter().filter(|c| c[2] >= c[3] && c[3] >= 0 && c[4..] == [0, 0]);
        let picture = sorted(picture.map(|c| c[..dims.min(4)].to_vec()).collect());
        for (name, space) in &mut spaces {
            let case = format_args!("{name}, {dims}D, cycle {cycle} of {cycles}:\n{start}");
            assert_eq!((space.count(), space.bounds()), (naive.len().into(), bounds), "{case}");
            assert!(sorted(space.cubes().unwrap()) == cubes, "{case}");
            assert!(pictured(space) == picture, "{case}");
            assert_eq!(space.step(), Ok(cycle < cycles), "{case}");
        }
        if cycle < cycles {
            naive = naive_step(&naive, dims);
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
        agree(&soup(&mut rng, 3, 3), dims, most_cycles);
        let sizes = [(1, 1), (1, 5), (5, 1), (2, 2), (4, 3), (2, 6)];
        for (width, height) in sample(&mut rng, if dims < 4 { 6 } else { 2 }, sizes) {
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
        let count = if boundary <= 128 { 9 } else { 3 };
        for width in sample(&mut rng, count, boundary - 7..=boundary + 1) {
            let height = rng.usize(1..=4);
            agree(&soup(&mut rng, width, height), 2, 2);
        }
    }
    for boundary in sample(&mut rng, 2, [32, 64, 128, 256, 512, 1024]) {
        agree(&soup(&mut rng, boundary - 4, 2), 3, 2);
        agree(&soup(&mut rng, 2, boundary / 4), 3, 2);
    }
    // The planes are padded by whole vectors, and this row is just short of one.
    agree(&soup(&mut rng, 510 - 4, 1), 2, 2);
    for width in sample(&mut rng, 1, 59..=61) {
        agree(&soup(&mut rng, width, 2), 4, 2);
    }
}

#[test]
fn larger_slices_and_longer_runs() {
    let mut rng = Rng::with_seed(3);
    for (dims, cycles) in sample(&mut rng, 1, [(3, 6), (4, 2)]) {
        agree(&soup(&mut rng, 20, 20), dims, cycles);
    }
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
    for _ in sample(&mut rng, 1, 0..4) {
        let slice = soup(&mut rng, 8, 8);
        let setup = Setup::new(9, 8).unwrap();
        let bits = setup.with_method(Method::Bits).run(&slice).unwrap();
        let roomy = setup.with_method(Method::Diagram).run(&slice).unwrap();
        let limit = roomy.memory_used() * 9 / 10;
        let tight = setup.with_method(Method::Diagram).with_memory(limit).run(&slice).unwrap();
        assert!(tight.memory_used() <= limit);
        assert_eq!((tight.count(), tight.bounds()), (bits.count(), bits.bounds()));
        assert_eq!((pictured(&tight), tight.formula()), (pictured(&bits), roomy.formula()));
    }
}
