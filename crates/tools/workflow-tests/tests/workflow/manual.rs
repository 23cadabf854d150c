//! The manual's ways to make a workspace one's own.

use crate::*;

/// The text of each block of code in a section of a page under `docs/`.
fn blocks_in(page: &str, heading: &str) -> Vec<String> {
    let page = fs::read_to_string(in_repository("docs").join(page)).unwrap();
    let (_, from_heading) = page.split_once(heading).unwrap();
    let section = from_heading.split("\n##").next().unwrap();
    // Every second piece lies between two fences, and begins with the name of its language.
    let blocks = section.split("```").skip(1).step_by(2);
    blocks.map(|block| block.split_once('\n').unwrap().1.to_owned()).collect()
}

#[test]
fn a_copy_of_util_takes_the_place_of_the_tools_own() {
    let blocks = blocks_in("installing.md", "### Working on a copy of `util`");
    let [_shell, manifest, patch] = &blocks[..] else { panic!("{blocks:?}") };
    let copy = Copy::with_puzzle(PEBBLES, "2\n3\n");
    super::copy(&in_repository("crates/util/src"), &copy.root.join("crates/util/src"));
    copy.write("crates/util/Cargo.toml", manifest);
    let root = store::read_toml(&copy.root.join("Cargo.toml")).unwrap();
    let url = root["workspace"]["dependencies"]["util"]["git"].as_str().unwrap();
    copy.append("Cargo.toml", &patch.replace("URL", url));

    let method = "impl<T> Grid<T> { pub fn mine(&self) -> i64 { 77 } }";
    copy.append("crates/util/src/lib.rs", method);
    // `frame` takes the grid only if `puzzle` is built on the copy too.
    let part2 =
        "let grid = util::Grid::new(1, 1, numbers[0]); puzzle::frame(|| &grid); grid.mine()";
    copy.edit(LIB, "numbers.iter().product()", part2);
    copy.expect("run 2020/7", 0, &["Part 2: 77"]);
    copy.expect("test-all", 0, &["util ok", "y2020-day07 ok"]);
    copy.assert_cargo_starts();
}

/// The example in `docs/writing-puzzles.md`, with what it leaves out.
const WITH_RAYON: &str = "use puzzle::{Puzzle, puzzle};
pub const PUZZLE: Puzzle = puzzle!(parse, part1, _);
fn parse(text: &str) -> Vec<u64> { text.lines().map(|line| line.parse().unwrap()).collect() }
fn slow_score(seed: u64) -> u64 {
    assert!(rayon::current_thread_index().is_some());
    seed * seed
}

use rayon::prelude::*;

fn part1(seeds: &[u64]) -> u64 {
    seeds.par_iter().map(|&seed| slow_score(seed)).sum()
}
";

#[test]
fn a_puzzle_runs_on_the_threads_of_rayon() {
    let seeds = Vec::from_iter((1..=100).map(|seed| seed.to_string())).join("\n");
    let copy = Copy::with_puzzle(WITH_RAYON, &seeds);
    expect(copy.command(CARGO, "add -p y2020-day07 rayon"), 0, &[]);
    copy.expect("run 2020/7 --save", 0, &["Part 1: 338350"]);
    copy.expect("test 2020/7", 0, &["1 passed, 0 failed"]);

    // A panic on one of those threads fails the part, as any other does.
    copy.write(OWN_INPUT, &format!("{seeds}\n{}", u64::MAX));
    copy.expect("run 2020/7", 1, &["part 1: panicked", "overflow"]);
}
