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

#[test]
fn a_method_of_ones_own_is_on_every_new_puzzles_grids() {
    let blocks = blocks_in("installing.md", "### Your own helpers in every puzzle");
    let [shell, dependency, shared_code] = &blocks[..] else { panic!("{blocks:?}") };
    let copy = Copy::new();
    copy.expect(shell.trim().strip_prefix("cargo xtask ").unwrap(), 0, &[]);
    copy.append("xtask/template/manifest.toml", dependency);
    copy.write("crates/mine/src/lib.rs", shared_code);

    copy.expect("new 2020/7", 0, &[]);
    let part1 = "use mine::GridExtras; Ok(util::Grid::new(3, 4, 0).perimeter() as i64)";
    copy.edit(LIB, "puzzle::unsolved()", part1);
    copy.write(OWN_INPUT, "1");
    copy.expect("run 2020/7", 0, &["Part 1: 14"]);
}

/// What the example of rayon leaves out.
const AROUND_RAYON: &str = "use puzzle::{Puzzle, puzzle};
pub const PUZZLE: Puzzle = puzzle!(parse, part1, _);
fn parse(text: &str) -> Vec<u64> { text.lines().map(|line| line.parse().unwrap()).collect() }
fn slow_score(seed: u64) -> u64 {
    assert!(rayon::current_thread_index().is_some());
    seed * seed
}
";

#[test]
fn a_puzzle_runs_on_the_threads_of_rayon() {
    let blocks = blocks_in("writing-puzzles.md", "### Using every core");
    let [shell, code] = &blocks[..] else { panic!("{blocks:?}") };
    let seeds = Vec::from_iter((1..=100).map(|seed| seed.to_string())).join("\n");
    let copy = Copy::with_puzzle(&format!("{AROUND_RAYON}{code}"), &seeds);
    expect(copy.command(CARGO, shell.trim().strip_prefix("cargo ").unwrap()), 0, &[]);
    copy.expect("run 2020/7 --save", 0, &["Part 1: 338350"]);
    copy.expect("test 2020/7", 0, &["1 passed, 0 failed"]);

    // A panic on one of those threads fails the part, as any other does.
    copy.write(OWN_INPUT, &format!("{seeds}\n{}", u64::MAX));
    copy.expect("run 2020/7", 1, &["part 1: panicked", "overflow"]);
}

#[test]
fn a_test_of_ones_own_gets_the_answers_for_a_text() {
    let blocks = blocks_in("writing-puzzles.md", "## Tests");
    let copy = Copy::with_puzzle(&format!("{PEBBLES}{}", blocks.concat()), "1");
    copy.expect("test 2020/7", 0, &["tests: 1 passed"]);
    copy.edit(LIB, ".sum()", ".count() as i64");
    copy.expect("test 2020/7", 1, &["test one_number_is_its_own_sum ... FAILED"]);
}
