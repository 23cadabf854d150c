//! What is taken out of the author's code, and what stays as it was.

use super::{CARGO_AOC, PLAIN, TEMPLATE, import};

#[test]
fn the_authors_text_stays_as_it_was() {
    let day = "=== src/day1.rs
use aoc_runner_derive::{aoc, aoc_generator};

/// Naïve.
#[aoc_generator(day1)]
fn parse( text:&str )->Vec<u8> { text.into() } // why not

#[aoc(day1, part1)] fn part1(bytes: &[u8]) -> usize {
\tbytes.len()
}

#[cfg(test)]
mod tests {}
";
    let expected = r"/// Naïve.
fn parse( text:&str )->Vec<u8> { text.into() } // why not

fn part1(bytes: &[u8]) -> usize {
	bytes.len()
}

#[cfg(test)]
mod tests {}

pub const PUZZLE";
    let import = import(CARGO_AOC, day);
    assert_eq!(import.ids(), ["y2019-day01"]);
    let text = import.file("y2019-day01/src/day1.rs");
    assert!(text.starts_with(expected), "{text}");
}

#[test]
fn the_attributes_are_no_longer_imported_in_any_style() {
    let day = "=== src/day1.rs
use {aoc_runner_derive::aoc, std::fmt};
use crate::prelude::{aoc_generator, Grid};
use crate::aoc;
#[aoc_runner_derive::aoc(day1, part1)] fn part1(text: &str) -> u8 { aoc::helper() }";
    let imports = "use {std::fmt}; use crate::prelude::{Grid}; use crate::aoc; fn part1";
    import(CARGO_AOC, day).expect("y2019-day01/src/day1.rs", &[imports], &[]);
}

#[test]
fn a_file_saved_on_windows_converts_too() {
    let day =
        "=== src/day1.rs\n\u{feff}// é\r\n#[aoc(day1, part1)]\r\nfn a(t: &str) -> u8 { 1 }\r\n";
    let text = import(CARGO_AOC, day).file("y2019-day01/src/day1.rs");
    assert!(text.starts_with("// é\nfn a(t: &str) -> u8 { 1 }\n\npub const"), "{text}");
}

#[test]
fn what_cannot_be_in_a_runner_is_taken_out() {
    let day = r#"=== src/bin/01.rs
#![feature(let_chains)]
solution!(1);
#[global_allocator] static A: Fast = Fast;
extern crate test;
use test::Bencher;
#[bench] fn time(_: &mut Bencher) {}
#[path = "../common.rs"] mod extra;
#[no_mangle] pub fn part_one(_: &str) -> Option<u8> { cfg!(debug_assertions).then_some(7) }
=== src/common.rs
// moved"#;
    let import = import(TEMPLATE, day);
    import.expect(
        "y2023-day01/src/lib.rs",
        &["cfg!(test)"],
        &["feature", "#[", "debug_assertions", "Bencher"],
    );
    import.expect("y2023-day01/src/extra.rs", &["// moved"], &[]);
}

/// The test has no clock. If the work grew with the square of the literals, it would take minutes.
#[test]
fn a_file_may_have_many_string_literals() {
    let words: String = (0..30_000).map(|number| format!("\"word{number}\",\n")).collect();
    let day =
        format!("=== src/day01.rs\nconst ALL: &[&str] = &[{words}];\nfn part1(t: &str) -> u8 {{}}");
    assert!(import(PLAIN, &day).file("y2020-day01/src/day01.rs").contains(&words));
}
