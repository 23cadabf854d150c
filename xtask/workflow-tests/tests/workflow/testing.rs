//! `test` with puzzles that fail in every way.

use crate::*;

#[test]
fn each_failure_is_its_own_crates() {
    let copy = Copy::first();
    let solved = "use puzzle::*;\npub const PUZZLE: Puzzle = puzzle!(parse, part1, _);\n\
        fn parse(text: &str) -> Result<&str> { Ok(text) }\n\
        fn part1(text: &str) -> Result<usize> {\n\
            if text == \"exit\" { std::process::exit(0) }\n\
            while text == \"hang\" { std::thread::park() }\n\
            Ok(text.len())\n\
        }\n";
    let tests = "#[test] fn passes() { assert_eq!(part1(\"a\").unwrap(), 1) }\n\
        #[test] fn fails() { assert_eq!(part1(\"a\").unwrap(), 2) }\n\
        #[test] #[ignore = \"it hangs\"] fn is_left() { part1(\"hang\").unwrap(); }";
    let ids = [1, 2, 3, 4, 5, 6].map(|day| copy.add(&format!("9999/{day}")));
    copy.expect("register", 0, &[]);
    copy.keep_build_of(REGISTRY);
    let days = [
        (solved.to_owned(), "four"),
        ("not Rust".to_owned(), "four"),
        ("//! It compiles, but is no puzzle.".to_owned(), "four"),
        (format!("{solved}{tests}"), "wrong"),
        (solved.to_owned(), "exit"),
        (solved.to_owned(), "hang"),
    ];
    for (id, (code, input)) in ids.iter().zip(days) {
        copy.write(&format!("crates/{id}/src/lib.rs"), &code);
        copy.keep_build_of(&format!("crates/{id}/src/lib.rs"));
        copy.write(&format!("inputs/{id}.txt"), input);
        copy.write(&format!("inputs/{id}.toml"), "part1 = 4");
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
