//! For grids, searches and numbers out of text, run `cargo doc --open -p util`.

use puzzle::{Puzzle, Result, puzzle};

pub const PUZZLE: Puzzle = puzzle!(parse, part1, part2);

puzzle::test_stored_answers!(PUZZLE);

type Input<'a> = Vec<&'a str>;

fn parse(text: &str) -> Result<Input<'_>> {
    Ok(text.lines().collect())
}

fn part1(_input: &Input) -> Result<i64> {
    puzzle::unsolved()
}

fn part2(_input: &Input) -> Result<i64> {
    puzzle::unsolved()
}
