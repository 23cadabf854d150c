//! Times `life::step` and `life::step_rows` against a naive loop, on a soup of 1000 × 1000 cells.
//!
//! `cargo run --release -p life --example step_speed`

use std::hint::black_box;
use std::time::{Duration, Instant};

use util::Grid;

const SIDE: usize = 1000;
/// The three take turns, and the best round of each counts, so that other load matters little.
const ROUNDS: usize = 50;

fn naive(grid: &Grid<u8>) -> Grid<u8> {
    Grid::from_fn(grid.width(), grid.height(), |at| {
        let neighbours: u8 = at.neighbours8().into_iter().filter_map(|other| grid.get(other)).sum();
        u8::from(neighbours == 3 || (neighbours == 2 && grid[at] == 1))
    })
}

fn time(best: &mut Duration, work: impl FnOnce()) {
    let start = Instant::now();
    work();
    *best = start.elapsed().min(*best);
}

fn main() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut expected = Grid::from_fn(SIDE, SIDE, |_| u8::from(rng.bool()));
    let as_rows = |grid: &Grid<u8>| grid.map(|&cell| i32::from(cell)).into_rows();
    let mut grid = expected.clone();
    let mut rows = as_rows(&expected);

    let mut best = [Duration::MAX; 3];
    for _ in 0..ROUNDS {
        time(&mut best[0], || expected = naive(black_box(&expected)));
        time(&mut best[1], || life::step(black_box(&mut grid)));
        time(&mut best[2], || life::step_rows(black_box(&mut rows)).expect("the rows are even"));
    }
    assert!(grid == expected && rows == as_rows(&expected), "the three disagree");
    for (name, time) in ["naive loop", "step", "step_rows, i32"].into_iter().zip(best) {
        println!("{name:15} {time:>10.2?} {:6.1} times as fast", best[0].div_duration_f64(time));
    }
}
