//! Puzzles with two engines, of which `plain` is right and `fast` has a fault.

use std::thread;

use puzzle::{Opt, Puzzle, Result, Rng, puzzle, solver};

const SKIP: Opt<usize> = Opt::new("skip", "N", "How many numbers to leave out at the start");

const SUMS: Puzzle = puzzle!(numbers, count, sum).with_options(&[&SKIP]);

pub const PUZZLES: [Puzzle; 7] = [
    named("unlucky", SUMS.with_engine("fast", solver!(numbers, count, sum_without_13))),
    named("panics", SUMS.with_engine("fast", solver!(numbers, count, sum_that_panics))),
    named("sleeps", SUMS.with_engine("fast", solver!(numbers, count, sum_that_may_hang))),
    named("agrees", SUMS.with_engine("fast", solver!(numbers, count, sum))),
    named("random", SUMS.with_engine("fast", solver!(numbers, count, sum_without_13)))
        .with_generator(generate),
    named("barren", SUMS.with_engine("fast", solver!(numbers, count, sum)))
        .with_generator(|_, _| panic!("no idea")),
    named("dawdles", SUMS.with_engine("fast", solver!(numbers, count, sum_that_waits))),
];

const fn named(id: &'static str, puzzle: Puzzle) -> Puzzle {
    cli::register(puzzle, id, None)
}

/// It prints, and it refuses a text without a number.
fn numbers(text: &str) -> Result<Vec<i64>> {
    println!("parsing");
    let numbers = util::parse::signed(text)?;
    puzzle::ensure!(!numbers.is_empty(), "there is no number");
    Ok(numbers[SKIP.get()?.unwrap_or(0)..].to_vec())
}

fn count(numbers: &[i64]) -> usize {
    numbers.len()
}

fn sum(numbers: &[i64]) -> i64 {
    numbers.iter().sum()
}

fn sum_without_13(numbers: &[i64]) -> i64 {
    numbers.iter().filter(|&&number| number != 13).sum()
}

/// It panics with one message in two places, and a short input gets to the wrong one.
/// It also loses the sign of a negative number.
fn sum_that_panics(numbers: &[i64]) -> i64 {
    assert!(numbers.len() > 1, "oops");
    assert!(!numbers.contains(&13), "oops");
    numbers.iter().map(|number| number.abs()).sum()
}

/// It never ends on a list that starts with 13.
fn sum_that_may_hang(numbers: &[i64]) -> i64 {
    if numbers[0] == 13 {
        hang();
    }
    sum_without_13(numbers)
}

/// Once a list is short, it leaves the file `short` and never ends.
fn sum_that_waits(numbers: &[i64]) -> i64 {
    if numbers.len() < 100 {
        std::fs::write("short", "").unwrap();
        hang();
    }
    sum(numbers) + 1
}

fn hang() -> ! {
    loop {
        thread::park();
    }
}

fn generate(rng: &mut Rng, size: usize) -> String {
    println!("generating");
    (0..size).map(|_| format!("{}\n", rng.i64(0..20))).collect()
}
