//! Which days are found, with which year, parts, input and claims.

use cli_base::exit;

use super::{CARGO_AOC, PLAIN, TEMPLATE, import, import_with};
use crate::plan::Existing;
use crate::read::paths;

#[test]
fn a_day_that_is_commented_out_comes_too_and_one_that_does_not_parse_is_named() {
    let day = "#[aoc(dayN, part1)]\nfn part1(text: &str) -> u8 { 1 }\n";
    let [second, third] = ["2", "3"].map(|number| day.replace('N', number));
    let files =
        format!("=== src/day2.rs\n{second}=== src/day3.rs\n{third}fn;\n=== src/new.rs\n{day}");
    let import = import(CARGO_AOC, &files);
    assert_eq!(import.ids(), ["y2019-day01", "y2019-day02", "y2019-day03"]);
    assert_eq!(import.krate("y2019-day02").fault, None);
    assert!(import.krate("y2019-day03").fault.as_ref().unwrap().contains("day3.rs:3: expected"));
}

#[test]
fn every_age_of_the_template_is_read() {
    let import = import(
        TEMPLATE,
        r#"=== src/bin/02.rs
advent_of_code::solution!(2, 1);
pub fn part_one(input: &str) -> Option<u32> { None }
pub fn part_two(input: &str) -> Option<u32> { todo!() }
=== src/bin/03/main.rs
fn first(input: &str) -> Option<u8> {}
fn second(input: &str) -> Option<u8> {}
fn main() {
    let input = &advent_of_code::read_file("inputs", 3);
    advent_of_code::solve!(1, first, input);
    advent_of_code::solve!(2, second, input);
}
=== src/bin/04.rs
fn part_one(grid: &Grid) -> Option<u8> {}
fn part_two(grid: Grid) -> Option<u8> {}
fn main() {
    let mut grid = parse(&advent_of_code::read_file("inputs", 4));
    solve!(1, part_one, &grid);
    grid.turn();
    solve!(2, part_two, grid);
}
=== src/bin/05.rs
fn main() {}
=== src/bin/01-slow.rs
fn part_one(input: &str) -> Option<u8> {}
advent_of_code::solution!(1);
=== src/bin/download.rs
fn main() {}
=== src/main.rs
mod day06;
=== src/day06.rs
pub fn part_one(input: &str) -> u32 { 1 }"#,
    );
    import.expect("y2023-day02/src/lib.rs", &["solution!(2, 1);", "(_, part_one, _)"], &[]);
    import.expect("y2023-day03/src/lib.rs", &["(_, first, second)"], &["main"]);
    let steps = [
        "let mut grid = parse(&puzzle_text.to_owned()); puzzle_run.part1(|| part_one(&grid)",
        "grid.turn(); puzzle_run.part2(|| part_two(grid)",
    ];
    import.expect("y2023-day04/src/lib.rs", &steps, &[]);
    assert!(import.fault("y2023-day05").contains("found no free function"));
    import.expect("y2023-day06/src/day06.rs", &["(_, part_one, _)"], &[]);
    import.expect("y2023-shared/src/template/mod.rs", &["const DAY"], &["runner"]);
    assert_eq!(import.choices, ["its code is src/bin/01.rs, not src/bin/01-slow.rs"]);
}

#[test]
fn the_year_comes_from_the_repository_or_the_option() {
    let ids = |layout: &str, changes, year| {
        import_with(layout, changes, year, Existing::default()).map(|made| made.ids().join(" "))
    };
    let unknown = TEMPLATE.replace("AOC_YEAR", "OTHER");
    assert_eq!(exit::report(ids(&unknown, "", None).unwrap_err()), 2);
    for (layout, changes, year) in [
        (&*unknown, "", Some(2022)),
        (TEMPLATE, "", Some(2022)),
        (&unknown, "=== README.md\n# 🎄 Advent of Code 2022", None),
        (&unknown.replace("name = \"advent_of_code", "name = \"aoc-22"), "", None),
    ] {
        assert!(ids(layout, changes, year).unwrap().ends_with("y2022-day01"));
    }
    let second = "=== src/bin/2021_01.rs\nsolution!(2021, 1); fn part_one(_: &str) -> u8 {}";
    assert_eq!(ids(TEMPLATE, second, None).unwrap(), "imported-shared y2023-day01 y2021-day01");
    assert_eq!(ids(TEMPLATE, second, Some(2021)).unwrap(), "y2021-day01");
    assert_eq!(exit::report(ids(TEMPLATE, second, Some(2020)).unwrap_err()), 2);
    assert_eq!(exit::report(ids("=== Cargo.toml\n[workspace]", "", None).unwrap_err()), 1);
}

#[test]
fn a_path_names_a_day_by_a_label_or_a_leading_number() {
    for path in ["src/day7.rs", "src/bin/07.rs", "aoc22/day-07/src/main.rs", "y2020/d07.rs"] {
        assert_eq!(paths::day_in(path), Some(7), "{path}");
    }
    for path in ["src/bin/2021_07.rs", "07_bags/src/part1.rs", "aoc2020day07.rs"] {
        assert_eq!(paths::day_in(path), Some(7), "{path}");
    }
    for path in ["src/md5.rs", "src/grid2d.rs", "aoc-22/src/part1.rs", "src/day00.rs", "day26.rs"] {
        assert_eq!(paths::day_in(path), None, "{path}");
    }
}

#[test]
fn plain_functions_are_found_under_the_usual_names() {
    for [one, two] in [["part_1", "part_2"], ["solve1", "solve2"], ["solve_part_one", "part_b"]] {
        let day =
            format!("=== src/day01.rs\nfn {one}(t: &str) -> u8 {{}} fn {two}(t: &str) -> u8 {{}}");
        let import = import(PLAIN, &day);
        assert_eq!(import.ids(), ["y2020-day01"]);
        import.expect("y2020-day01/src/day01.rs", &[&format!("puzzle!(_, {one}, {two})")], &[]);
    }
}

#[test]
fn a_module_may_be_named_for_its_part() {
    let part = "pub fn process(t: &str) -> u8 {} #[test] fn a() { assert_eq!(process(\"a\"), 1); }";
    let root = "=== src/day01.rs\nmod part1; mod part2;\n";
    let files = format!("{root}=== src/day01/part1.rs\n{part}\n=== src/day01/part2.rs\n{part}");
    let import = import(PLAIN, &files);
    let parts = "(_, crate::day01::part1::process, crate::day01::part2::process)";
    import.expect("y2020-day01/src/lib.rs", &[parts], &[]);
    import.expect("y2020-day01/src/day01.rs", &["pub mod part1;"], &[]);
    assert_eq!(import.claims("y2020-day01"), ["1 a 1", "2 a 1"]);
}

#[test]
fn modules_that_a_macro_declares_are_found() {
    let import = import(
        PLAIN,
        "=== src/main.rs
run!(year2021 day03);
=== src/day01.rs
=== src/lib.rs
macro_rules! library { ($outer:tt $($inner:tt),*) => { pub mod $outer { $(pub mod $inner;)* } } }
library!(util grid);
library!(year2021 day03);
=== src/util/grid.rs
pub struct Grid;
=== src/year2021/day03.rs
pub fn part1(text: &str) -> u8 { crate::util::grid::Grid }
=== input/year2021/day03.txt
real
=== tests/year2021/day03.rs
#[test] fn one() { assert_eq!(part1(\"abc\"), 3); }",
    );
    assert_eq!(import.ids(), ["y2021-shared", "y2021-day03"]);
    import.expect("y2021-shared/src/lib.rs", &["pub mod util;"], &["library!(", "day03"]);
    import.expect("y2021-shared/src/util/mod.rs", &["pub mod grid;"], &[]);
    assert_eq!(import.day("y2021-day03").input.as_ref().unwrap().text, "real\n");
    assert_eq!(import.claims("y2021-day03"), ["1 abc 3"]);
}

#[test]
fn a_day_that_cannot_be_taken_says_why() {
    for (code, why) in [
        ("fn part1(text: &str) { println!() }", "src/day01.rs:1: `part1` gives no answer"),
        ("fn part1() -> u8 {}", "`part1` takes no input"),
        ("fn part1(filename: &str) -> u8 {}", "`part1` takes the name of a file"),
        ("fn part1(text: &str, steps: u8) -> u8 {}", "`part1` takes more than the input"),
        ("impl Day for One { fn part1(t: &str) -> u8 {} }", "found no free function"),
    ] {
        let import = import(PLAIN, &format!("=== src/day01.rs\n{code}"));
        assert!(import.fault("y2020-day01").contains(why), "{}", import.fault("y2020-day01"));
    }
}

#[test]
fn the_input_is_found_wherever_it_was_kept() {
    let others = "=== data/inputs/2022/01.txt\nno\n=== data/inputs/01-2.txt\nno
=== answers/01.txt\nno\n=== biginputs/01.txt\nno\n=== big_inputs/01.txt\nno";
    for path in
        ["data/inputs/01.txt", "src/inputs/day01.txt", "data/inputs/2023/01.txt", "data/01.in"]
    {
        let import = import(TEMPLATE, &format!("=== {path}\nyes\n{others}"));
        assert_eq!(import.day("y2023-day01").input.as_ref().unwrap().text, "yes\n");
        assert!(import.day("y2023-day01").remarks.is_empty());
    }
    let close = import(TEMPLATE, "=== inputs/01.txt\nold\n=== data/inputs/01.txt\nnew");
    let remark = "its input is data/inputs/01.txt, not inputs/01.txt";
    assert_eq!(close.day("y2023-day01").remarks, [remark]);
}

#[test]
fn the_answers_that_tests_state_are_claims() {
    let files = r#"=== data/examples/01.txt
a
=== data/examples/01-2.txt
b
=== src/bin/01.rs
solution!(1);
pub fn part_one(input: &str) -> Option<i32> { None }
pub fn part_two(input: &str) -> Option<String> { None }
#[cfg(test)]
mod tests {
    const TEXT: &'static str = "c";
    #[test] fn one() {
        let result = part_one(&advent_of_code::template::read_file("examples", DAY));
        assert_eq!(result, Some(-1_000));
        assert_eq!(part_one(TEXT).expect("an answer"), 3, "for {}", TEXT);
    }
    #[test] fn two() {
        assert_eq!(Some("x".to_string()), part_two(&read_file_part("examples", DAY, 2)));
        assert_eq!(part_two(&read_file("examples", DAY)), None);
        assert_eq!(helper(TEXT), 4);
        assert_ne!(part_one(TEXT), 5);
    }
}"#;
    let import = import(TEMPLATE, files);
    assert_eq!(import.claims("y2023-day01"), ["1 a\n -1000", "1 c 3", "2 b\n x"]);
    assert_eq!(import.copies("y2023-day01"), ["data/examples/01-2.txt", "data/examples/01.txt"]);
}
