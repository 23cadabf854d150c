//! How two ways of doing one job are timed.
//!
//! Each side works through several inputs in turn, so that the branch predictor cannot learn one.
//! The sides take turns, and each input counts with its median time, so that other programs on the
//! machine disturb the ratio little.

use std::hint::black_box;
use std::time::{Duration, Instant};

use fastrand::Rng;

const INPUTS: usize = 16;
const ROUNDS: usize = 15;

/// The races that were asked for, and the ratios of those that have been run.
pub struct Races {
    seed: u64,
    filters: Vec<String>,
    ratios: Vec<f64>,
}

impl Races {
    /// Prints the head of the table.
    pub fn start(seed: u64, filters: Vec<String>) -> Self {
        println!("| call | util | by hand | ratio |");
        println!("|---|---|---|---|");
        Self { seed, filters, ratios: Vec::new() }
    }

    /// Checks that the two sides agree on inputs from `make`, times both, and prints a row.
    pub fn run<I, R: PartialEq>(
        &mut self,
        name: &str,
        make: impl Fn(&mut Rng) -> I,
        with_util: impl Fn(&I) -> R,
        by_hand: impl Fn(&I) -> R,
    ) {
        if !self.is_chosen(name) {
            return;
        }
        let mut rng = Rng::with_seed(self.seed);
        let inputs = list(INPUTS, || make(&mut rng));
        // Each side is compiled on its own, so that the code around it cannot favour either.
        let with_util: &dyn Fn(&I) -> R = black_box(&with_util);
        let by_hand: &dyn Fn(&I) -> R = black_box(&by_hand);
        for input in &inputs {
            assert!(with_util(input) == by_hand(input), "the two sides of {name} disagree");
        }
        let run_util = |index: usize| {
            black_box(with_util(&inputs[index]));
        };
        let run_hand = |index: usize| {
            black_box(by_hand(&inputs[index]));
        };
        self.take_turns(name, &run_util, &run_hand);
    }

    /// The geometric mean of the ratios, if any race has been run.
    pub fn geometric_mean(&self) -> Option<f64> {
        if self.ratios.is_empty() {
            return None;
        }
        let logarithms: f64 = self.ratios.iter().map(|ratio| ratio.ln()).sum();
        Some((logarithms / self.ratios.len() as f64).exp())
    }

    fn is_chosen(&self, name: &str) -> bool {
        self.filters.is_empty() || self.filters.iter().any(|filter| name.contains(filter))
    }

    /// Times two sides, each of which takes the index of an input, and prints their row.
    fn take_turns(&mut self, name: &str, with_util: &dyn Fn(usize), by_hand: &dyn Fn(usize)) {
        let mut util_times = Times::default();
        let mut hand_times = Times::default();
        for _ in 0..ROUNDS {
            util_times.add_round(with_util);
            hand_times.add_round(by_hand);
        }
        let util_time = util_times.typical();
        let hand_time = hand_times.typical();
        let ratio = util_time.div_duration_f64(hand_time);
        println!("| {name} | {util_time:.1?} | {hand_time:.1?} | {ratio:.2} |");
        self.ratios.push(ratio);
    }
}

/// For each input, the times that one side took.
#[derive(Default)]
struct Times([Vec<Duration>; INPUTS]);

impl Times {
    fn add_round(&mut self, side: &dyn Fn(usize)) {
        for (index, times) in self.0.iter_mut().enumerate() {
            let start = Instant::now();
            side(index);
            times.push(start.elapsed());
        }
    }

    /// The mean of the inputs' median times.
    fn typical(self) -> Duration {
        let mut total = Duration::ZERO;
        for mut times in self.0 {
            times.sort();
            total += times[times.len() / 2];
        }
        total / INPUTS as u32
    }
}

/// A list of `length` things from `make`.
pub fn list<T>(length: usize, make: impl FnMut() -> T) -> Vec<T> {
    std::iter::repeat_with(make).take(length).collect()
}

/// A text of 1,000 lines from `make`, which is the length of a real puzzle's list.
pub fn lines(make: impl FnMut() -> String) -> String {
    list(1000, make).join("\n") + "\n"
}
