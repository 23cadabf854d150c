//! `cargo xtask import`: what only a build or a run can show. The importer's unit tests have the rest.

use crate::{CARGO, Copy, expect};

/// A package for cargo-aoc and one from the template. A line `=== PATH` starts each file.
const TOOLS: &str = r#"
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

/// A program with a module for each day. In the files, `↵` stands for a carriage return.
const PLAIN: &str = r#"
=== Cargo.toml
package = { name = "aoc2020", edition = "2021" }
=== .gitignore
/input
.session
=== .session
SECRET cookie
=== src/main.rs
mod day01; mod day02; mod day03; mod day04; mod day05; mod day06; mod day07; mod day08; mod day09;
mod helpers;
pub const YEAR: u16 = 2020;
fn dispatch(text: &str) -> u32 { day01::part1(text) }
fn main() {}
=== src/helpers.rs
pub const PASTED: &str = "
    SECRET number
    SECRET word";
pub fn cookie() -> String { std::fs::read_to_string(".session").unwrap() }
pub fn double(number: u8) -> u8 { number * 2 }
pub fn year() -> u16 { crate::YEAR }
=== input/day01.txt
41
=== src/day01.rs
pub fn part1(text: &str) -> u32 { text.parse::<u32>().unwrap() + 1 }
=== input/day02.txt
SECRET number
SECRET word
=== src/day02.rs
const INPUT: &str = include_str!("../input/day02.txt");
pub fn part1(text: &str) -> usize { text.len() }
pub fn part2(text: &str) -> usize { text.lines().count() }
#[test] fn real() { assert_eq!(part2(INPUT), 2); }
#[test] fn pasted() { assert_eq!(part2(crate::helpers::PASTED.trim()), 2); }
#[test] fn small() { assert_eq!(part2("a\nb\nc"), 3); }
=== input/day03.txt
1↵
22↵
=== src/day03.rs
pub fn part1(text: &str) -> usize { text.split_once("\r\n").unwrap().1.trim().len() }
=== input/day04.txt
stop
=== src/day04.rs
pub fn part1(text: &str) -> u8 {
    while text == "loop" { println!("again") }
    std::io::stdin().read_line(&mut String::new()).unwrap();
    std::fs::write("litter.txt", text).unwrap();
    std::process::exit(0)
}
#[test] #[ignore] fn loops() { assert_eq!(part1("loop"), 1); }
=== input/day05.txt
ab
=== src/day05.rs
pub fn part1(text: &str) -> usize { text.len() }
pub fn main() {
    let input = std::fs::read_to_string("input/day05.txt").unwrap();
    println!("{}", part1(&input.trim().repeat(10000)));
}
=== input/day06.txt
a↵
↵
b↵
c↵
=== examples/day06.txt
a↵
↵
b↵
↵
c↵
=== src/day06.rs
pub fn part1(text: &str) -> usize { text.split("\n\n").count() }
#[test] #[ignore] fn small() { assert_eq!(part1(include_str!("../examples/day06.txt")), 3); }
=== input/day07.txt
200
=== src/day07.rs
pub fn part1(text: &str) -> u8 { crate::helpers::double(text.trim().parse().unwrap()) }
=== src/day08.rs
pub fn part1(text: &str) -> u32 { text.parse().unwrap() }
#[test] fn small() { assert_eq!(part1("8"), 8); }
=== src/day09.rs
pub fn part1(numbers: &[u32]) -> u32 { numbers[0] }
"#;

/// Writes the files into the folder `theirs` of the workspace.
fn write_repository(copy: &Copy, files: &str) {
    for file in files.split("=== ").skip(1) {
        let (path, text) = file.split_once('\n').unwrap();
        copy.write(&format!("theirs/{path}"), &text.replace('↵', "\r"));
    }
}

/// The id of the day `YEAR/DAY`.
fn id_of(date: &str) -> String {
    let (year, day) = date.split_once('/').unwrap();
    format!("y{year}-day{day:0>2}")
}

/// Runs each day, which is named as `YEAR/DAY`, and checks the answers that follow "Part 1: ".
#[track_caller]
fn expect_answers(copy: &Copy, answers_by_date: &[(&str, &str)]) {
    // One build of the runner has all these days, and no others.
    let ids: Vec<String> = answers_by_date.iter().map(|(date, _)| id_of(date)).collect();
    let features = ids.join(",");
    for (date, answers) in answers_by_date {
        let args = format!("run -q -p runner --no-default-features -F {features} -- {date}");
        expect(copy.command(CARGO, &args), 0, &[&format!("Part 1: {answers}")]);
    }
}

#[test]
fn runs_decide_how_a_day_gets_its_text_and_git_sees_nothing_private() {
    let copy = Copy::second();
    write_repository(&copy, PLAIN);
    copy.git("-C theirs init");
    copy.git("-C theirs -c core.autocrlf=false add .");

    let rows = [
        "imported some code is left out: src/main.rs:4:",
        "y2020-day01 imported it needs the text without the last line end;",
        "y2020-day02 imported its answers may differ: it gets the text untrimmed, and gives others",
        "y2020-day03 imported it needs the text untrimmed and with CRLF;",
        "y2020-day04 imported its answers may differ, as the run on its input failed",
        "y2020-day05 imported found no function for part 2 y2020-day06 imported found no",
        "it needs wrapping, so overflow checks are off in y2020-day07 and y2020-shared",
        "y2020-day08 imported it has no input yet; it needs the text without the last line end",
        "y2020-day09 failed src/day09.rs:1: the parts have no shape that `puzzle!` takes",
        "Bring a day over by hand",
    ];
    copy.expect("import theirs", 1, &rows);
    let answers = [
        ("2020/1", "42"),
        ("2020/2", "26"),
        ("2020/3", "2"),
        ("2020/5", "20000"),
        ("2020/6", "2"),
        ("2020/7", "144"),
    ];
    expect_answers(&copy, &answers);
    assert!(copy.read("inputs/examples/y2020-day06/example1.toml").contains("part1 = \"3\""));
    assert!(!copy.read("Cargo.toml").contains("y2020-day01"));
    assert!(!copy.root.join("litter.txt").exists());
    expect(copy.command(CARGO, "test -p y2020-day02 -- --ignored"), 0, &["2 passed"]);

    // Without the files that git ignores, this is a fresh clone.
    std::fs::remove_dir_all(copy.root.join("theirs")).unwrap();
    copy.git("init");
    copy.git("add -A");
    expect(copy.command("git", "grep --cached SECRET -- crates inputs"), 1, &[]);
    copy.git("clean -dfX inputs crates");
    expect(copy.command(CARGO, "test -p y2020-day02"), 0, &["1 passed; 0 failed; 2 ignored"]);
}

#[test]
fn the_days_that_build_are_imported_and_a_second_run_changes_none() {
    let copy = Copy::second();
    write_repository(&copy, TOOLS);
    copy.write("inputs/y2019-day02.txt", "8\n");

    let rows = [
        "y2019-day01 imported it needs wrapping, so overflow checks are off in y2019-day01 y2019-day02",
        "y2019-day02 imported it keeps the other input that was here; it has its own copy",
        "y2019-day03 failed",
        "day3.rs:3: mismatched types",
        "; its unit tests are off",
        "y2023-shared imported some code is left out: failed to get `far`",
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
    let answers = [("2019/1", "144"), ("2019/2", "9"), ("2023/1", "5 Part 2: unsolved")];
    expect_answers(&copy, &answers);
    std::fs::remove_file(copy.root.join("inputs/y2019-day01.txt")).unwrap();
    expect(copy.command(CARGO, "test -p y2019-day01"), 0, &["1 passed; 0 failed; 1 ignored"]);

    copy.edit("crates/y2019-day01/src/day1.rs", "* 2", "* 3");
    copy.edit("theirs/old/src/day3.rs", "    text", "    ::day1::parse(text).0");
    copy.expect("import --year 2019 theirs", 0, &["y2019-day01 kept", "y2019-day03 imported"]);
    assert!(copy.read("crates/y2019-day01/src/day1.rs").contains("* 3"));
}
