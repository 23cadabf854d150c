//! `test` with puzzles that fail in every way.

use crate::*;

#[test]
fn each_failure_is_its_own_crates() {
    let solved = r#"use puzzle::*;
        pub const PUZZLE: Puzzle = puzzle!(parse, part1, _);
        fn parse(text: &str) -> Result<&str> { Ok(text) }
        fn part1(text: &str) -> Result<usize> {
            if text == "exit" { std::process::exit(0) }
            while text == "hang" { std::thread::park() }
            Ok(text.len())
        }"#;
    let tests = r#"
        #[test] fn passes() { assert_eq!(part1("a").unwrap(), 1) }
        #[test] fn fails() { assert_eq!(part1("a").unwrap(), 2) }
        #[test] #[ignore = "it hangs"] fn is_left() { part1("hang").unwrap(); }"#;
    let tested = format!("{solved}{tests}");
    let copy = Copy::first().with_puzzles(&[
        ("9999/1", solved),
        ("9999/2", "pub const PUZZLE: () = not Rust;"),
        ("9999/3", "pub const PUZZLE: &str = \"It compiles, but is no puzzle.\";"),
        ("9999/4", &tested),
        ("9999/5", solved),
        ("9999/6", solved),
    ]);
    for (day, input) in (1..).zip(["four", "four", "four", "wrong", "exit", "hang"]) {
        copy.write(&format!("inputs/y9999-day0{day}.txt"), input);
        copy.write(&format!("inputs/y9999-day0{day}.toml"), "part1 = 4");
    }
    let phrases = [
        "y9999-day01 ok",
        "does not compile y9999-day03 FAILED",
        "does not compile y9999-day04 FAILED",
        "1 passed, 1 failed 1 failed y9999-day05 FAILED",
        "test fails ... FAILED",
        "expected \"4\", found \"5\"",
        "the solver called exit(0)",
        "timed out after 1s",
        "2 passed, 6 failed",
        "these crates failed: y9999-day02, y9999-day03, y9999-day04, y9999-day05, y9999-day06",
    ];
    copy.expect("test 9999 --timeout 1", 1, &phrases);
}
