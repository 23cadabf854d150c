//! The short shape, with the shortest parser.

use puzzle::{Puzzle, Result, puzzle};
use util::parse::{self, blocks, groups};

const PUZZLE: Puzzle = puzzle!(parse, part1, _);

type Input = Vec<Vec<[u32; 2]>>;

fn parse(text: &str) -> Result<Input, parse::Error> {
    blocks(text).map(groups).collect()
}

fn part1(input: &Input) -> Result<u32> {
    Ok(input.iter().flatten().map(|[a, b]| a * b).sum())
}

#[test]
fn a_parser_may_keep_its_own_error_and_still_names_the_line() {
    assert_eq!(PUZZLE.answers("1 2\n3 4\n\n5 6\n", None, &[]).unwrap(), ["44"]);
    let error = PUZZLE.answers("1 2\n\n3 4\n5\n", None, &[]).unwrap_err().to_string();
    assert!(error.starts_with("line 4, column 1: expected numbers in groups of 2"), "{error}");
}
