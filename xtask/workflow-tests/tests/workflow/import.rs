//! `cargo xtask import`, of a repository with a year in each layout.

use crate::{CARGO, Copy, expect};

/// A line `=== PATH` starts each file.
const REPOSITORY: &str = r#"
=== old/Cargo.toml
package.name = "old"
dependencies.aoc-runner-derive = "0.3"
=== old/input/2019/day1.txt
200
=== old/input/2019/day2.txt
7
=== old/input/2019/day3.txt
3
=== old/src/lib.rs
#[macro_use] extern crate aoc_runner_derive;
mod day1; mod day2; mod day3;
mod number { pub(crate) struct Number(pub u8); }
aoc_lib! { year = 2019 }
=== old/src/day1.rs
use number::Number;
#[aoc_generator(day1)] pub(crate) fn parse(text: &str) -> Number { Number(text.parse().unwrap()) }
#[aoc(day1, part1)] fn wraps_around(number: &Number) -> u8 { number.0 * 2 }
#[cfg(test)] mod tests {
    const REAL: &str = include_str!("../input/2019/day1.txt");
    #[test] fn real() { assert_eq!(super::parse(REAL.trim()).0, 200) }
    #[test] fn small() { assert_eq!(super::wraps_around(&super::parse("4")), 8) }
}
=== old/src/day2.rs
impl ::number::Number { fn next(self) -> u8 { self.0 + 1 } }
#[aoc(day2, part1)] fn part1(text: &str) -> Result<u8, String> { Ok(::day1::parse(text).next()) }
=== old/src/day3.rs
#[aoc(day3, part1)]
fn part1(text: &str) -> u8 {
    text
}
=== 2023/Cargo.toml
package = { name = "advent_of_code", edition = "2021" }
dependencies.far = { git = "file:///no/such/repository" }
=== 2023/data/inputs/01.txt
four
=== 2023/src/lib.rs
pub mod remote;
pub fn length(text: &str) -> usize { return text.len() }
#[macro_export] macro_rules! solution { ($day:expr) => { fn main() {} }; }
=== 2023/src/remote.rs
pub use far::*;
=== 2023/src/bin/01.rs
advent_of_code::solution!(1);
pub fn part_one(input: &str) -> Option<usize> { Some(advent_of_code::length(input)) }
pub fn part_two(input: &str) -> Option<u8> { None }
#[test] fn stale() { part_three() }
"#;

#[test]
fn the_days_that_build_are_imported_and_a_second_run_changes_none() {
    let copy = Copy::second();
    for file in REPOSITORY.split("=== ").skip(1) {
        let (path, text) = file.split_once('\n').unwrap();
        copy.write(&format!("theirs/{path}"), text);
    }
    copy.write("inputs/y2019-day02.txt", "8\n");

    let rows = [
        "y2019-day01 imported y2019-day02 imported it keeps the other input that was here; it has its own copy",
        "y2019-day03 failed",
        "day3.rs:3: mismatched types",
        "y2023-day01 imported its unit tests are off",
        "y2023-shared imported remote is left out: failed to get `far`",
    ];
    copy.expect("import theirs", 1, &rows);
    for missing in [
        "crates/y2019-day03",
        "inputs/y2019-day03.txt",
        "inputs/y2019-day01.toml",
        "theirs/old/Cargo.lock",
    ] {
        assert!(!copy.root.join(missing).exists(), "{missing}");
    }
    assert!(copy.read("inputs/examples/y2019-day01/example1.toml").contains("part1 = \"8\""));

    // cargo-aoc drops the last line end, and the template keeps it.
    let runner = "run -q -p runner --no-default-features -F y2019-day01,y2019-day02,y2023-day01 --";
    for (day, answers) in [("2019/1", "144"), ("2019/2", "9"), ("2023/1", "5 Part 2: unsolved")] {
        let command = copy.command(CARGO, &format!("{runner} {day}"));
        expect(command, 0, &[&format!("Part 1: {answers}")]);
    }
    std::fs::remove_file(copy.root.join("inputs/y2019-day01.txt")).unwrap();
    expect(copy.command(CARGO, "test -p y2019-day01"), 0, &["1 passed; 0 failed; 1 ignored"]);

    copy.edit("crates/y2019-day01/src/day1.rs", "* 2", "* 3");
    copy.edit("theirs/old/src/day3.rs", "    text", "    ::day1::parse(text).0");
    copy.expect("import --year 2019 theirs", 0, &["y2019-day01 kept", "y2019-day03 imported"]);
    assert!(copy.read("crates/y2019-day01/src/day1.rs").contains("* 3"));
}
