//! What util's three test programs share. They hold each call to the slow and obvious way of doing
//! its job, on seeded random cases. There are three so that cargo can compile them side by side.

#![allow(dead_code, reason = "no program needs all of these")]

use fastrand::Rng;
use util::{Grid, Point};

/// Runs `check` on many cases. The last seed that a failing test printed is the case that failed.
pub fn cases(check: impl Fn(&mut Rng)) {
    for seed in 0..500 {
        println!("seed {seed}");
        check(&mut Rng::with_seed(seed));
    }
}

/// A small grid, perhaps without cells, of numbers below `kinds`.
pub fn random_grid(rng: &mut Rng, kinds: u8) -> Grid<u8> {
    Grid::from_fn(rng.usize(..8), rng.usize(..8), |_| rng.u8(..kinds))
}

/// A point in or near such a grid.
pub fn random_point(rng: &mut Rng) -> Point {
    Point::new(rng.i64(-2..9), rng.i64(-2..9))
}

pub fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    itertools::sorted(items).collect()
}
