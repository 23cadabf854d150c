//! The puzzle `{id}`. For grids, points and numbers out of text, see the `util` crate.

use puzzle::{Engine, Puzzle, Result, Run};

pub const PUZZLE: Puzzle = Puzzle::new("{id}", "{title}", ENGINES);
const ENGINES: &[Engine] = &[Engine::new("plain", solve)];

fn solve(run: &Run) -> Result<()> {
    let input = run.parse(parse)?;
    run.part1(|| part1(&input));
    run.part2(|| part2(&input));
    Ok(())
}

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
