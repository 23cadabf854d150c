//! Times util's most used calls beside loops written by hand: `cargo bench -p util [-- SEED]`.
//!
//! Each side works through several inputs in turn, so that the branch predictor cannot learn one.

mod by_hand;

use std::fmt::Debug;
use std::hint::black_box;
use std::time::{Duration, Instant};

use by_hand::Map;
use fastrand::Rng;
use util::{Grid, Point, parse, shape};

const INPUTS: usize = 16;
const ROUNDS: usize = 31;
/// The side of a map, and the lines of a list, as in a real puzzle.
const SIDE: usize = 141;
const LINES: usize = 1000;

fn main() {
    // Cargo passes `--bench` too.
    let seed = std::env::args().skip(1).find(|argument| !argument.starts_with("--"));
    let Ok(seed) = seed.map_or(Ok(1), |seed| seed.parse()) else {
        eprintln!("error: the seed must be a whole number");
        std::process::exit(2);
    };
    let rng = &mut Rng::with_seed(seed);
    let lists = [(); INPUTS].map(|()| robots(rng));
    let [mazes, risks, gardens] = ["...#", "123456789", "aaab"]
        .map(|symbols| [(); INPUTS].map(|()| Input::new(rng, symbols)));

    println!("{:<24}{:>12}{:>12}{:>8}", "call", "util", "by hand", "ratio");
    let sum_by_hand = |text: &String| by_hand::integers(text).iter().sum::<i64>();
    let ratios = [
        race("parse::signed", &lists, |text| signed(text), sum_by_hand),
        race("parse::scan_lines", &lists, |text| scan_lines(text), sum_by_hand),
        race(
            "Grid::parse",
            &mazes,
            |maze| Grid::parse(&maze.text, Some).unwrap().into_vec(),
            |maze| by_hand::characters(&maze.text),
        ),
        race("neighbours8", &mazes, beside_three_walls, |maze| maze.map.beside_three_walls()),
        race("distances", &mazes, total_distance, |maze| maze.map.total_distance()),
        race("costs", &risks, cheapest, |risks| risks.map.cheapest()),
        race("regions and perimeter", &gardens, fence_price, |garden| garden.map.fence_price()),
    ];
    let mean = ratios.iter().product::<f64>().powf(1.0 / ratios.len() as f64);
    println!("{:<48}{mean:>8.2}", "geometric mean");
}

/// Checks that the two sides agree, prints their median times for one input, and gives the ratio.
fn race<I, R: PartialEq + Debug>(
    name: &str,
    inputs: &[I; INPUTS],
    with_util: impl Fn(&I) -> R,
    by_hand: impl Fn(&I) -> R,
) -> f64 {
    for input in inputs {
        assert_eq!(with_util(input), by_hand(input), "{name}");
    }
    let sides: [&dyn Fn(&I) -> R; 2] = [&with_util, &by_hand];
    let rounds = [(); ROUNDS].map(|()| sides.map(|side| time(inputs, side)));
    let [ours, theirs] = [0, 1].map(|side| {
        let mut times = rounds.map(|round| round[side]);
        times.sort();
        times[ROUNDS / 2]
    });
    let ratio = ours.div_duration_f64(theirs);
    println!("{name:<24}{ours:>12.1?}{theirs:>12.1?}{ratio:>8.2}");
    ratio
}

#[inline(never)]
fn time<I, R>(inputs: &[I; INPUTS], side: &dyn Fn(&I) -> R) -> Duration {
    let start = Instant::now();
    for input in inputs {
        black_box(side(black_box(input)));
    }
    start.elapsed() / INPUTS as u32
}

/// Lines of places and velocities.
fn robots(rng: &mut Rng) -> String {
    let line = |_| {
        let [x, y, dx, dy] = [0..101, 0..103, -99..100, -99..100].map(|range| rng.i64(range));
        format!("p={x},{y} v={dx},{dy}\n")
    };
    (0..LINES).map(line).collect()
}

/// A random map, in the form that each side starts from.
struct Input {
    text: String,
    grid: Grid<u8>,
    map: Map,
}

impl Input {
    fn new(rng: &mut Rng, symbols: &str) -> Self {
        // The top left is all the first symbol, so that a search is seldom walled in at its start.
        let grid = Grid::from_fn(SIDE, SIDE, |at| {
            symbols.as_bytes()[if at.x < 3 && at.y < 3 { 0 } else { rng.usize(..symbols.len()) }]
        });
        let text = format!("{}\n", grid.map(|&byte| char::from(byte)));
        Self { map: Map::new(&text), text, grid }
    }
}

fn signed(text: &str) -> i64 {
    parse::signed::<i64>(text).unwrap().iter().sum()
}

fn scan_lines(text: &str) -> i64 {
    let robots: Vec<(i64, i64, i64, i64)> = parse::scan_lines(text, "p={},{} v={},{}").unwrap();
    robots.iter().map(|(x, y, dx, dy)| x + y + dx + dy).sum()
}

fn beside_three_walls(Input { grid, .. }: &Input) -> usize {
    let walls = |at| grid.neighbours8(at).filter(|&near| grid[near] == b'#').count();
    grid.points().filter(|&at| walls(at) == 3).count()
}

fn total_distance(Input { grid, .. }: &Input) -> usize {
    grid.distances(Point::ORIGIN, |_, to| grid[to] == b'.').cells().iter().flatten().sum()
}

fn cheapest(Input { grid, .. }: &Input) -> usize {
    let costs = grid.costs(Point::ORIGIN, |_, to| Some(usize::from(grid[to] - b'0')));
    costs[grid.bounds().max].unwrap()
}

fn fence_price(Input { grid, .. }: &Input) -> usize {
    let regions = grid.regions(|a, b| a == b);
    regions.iter().map(|region| region.len() * shape::perimeter(region)).sum()
}
