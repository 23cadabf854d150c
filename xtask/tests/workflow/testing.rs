//! `test` and `test-all` with crates that fail in every way.

use crate::*;

#[test]
fn each_failure_is_its_own_crates() {
    let copy = Copy::new();
    let solved = "use puzzle::*;\npub const PUZZLE: Puzzle = puzzle!(parse, part1, _);\n\
        fn parse(text: &str) -> Result<&str> { Ok(text) }\n\
        fn part1(text: &str) -> Result<usize> {\n\
            if text == \"exit\" { std::process::exit(0) }\n\
            while text == \"hang\" { std::thread::park() }\n\
            Ok(text.len())\n\
        }\n";
    let tests = "#[test] fn passes() { assert_eq!(part1(\"a\").unwrap(), 1) }\n\
        #[test] fn exits() { part1(\"exit\").unwrap(); }\n\
        #[test] #[ignore = \"it hangs\"] fn is_left() { part1(\"hang\").unwrap(); }";
    for (day, code, input) in [
        (1, solved.to_owned(), "four"),
        (2, "not Rust".to_owned(), "four"),
        (3, "//! It compiles, but is no puzzle.".to_owned(), "four"),
        (4, format!("{solved}{tests}"), "wrong"),
        (5, solved.to_owned(), "exit"),
        (6, solved.to_owned(), "hang"),
    ] {
        copy.expect(&format!("new 9999/{day}"), 0, &[]);
        copy.write(&format!("crates/y9999-day0{day}/src/lib.rs"), &code);
        copy.write(&format!("inputs/y9999-day0{day}.txt"), input);
        copy.write(&format!("inputs/y9999-day0{day}.toml"), "part1 = 4");
    }
    let phrases = [
        "y9999-day01 ok",
        "does not compile y9999-day03 FAILED",
        "does not compile y9999-day04 FAILED",
        "1 passed, 1 failed 1 failed y9999-day05 FAILED",
        "exits ended its process",
        "expected \"4\", found \"5\"",
        "the solver called exit(0)",
        "timed out after 2s",
        "2 passed, 6 failed",
        "these crates failed: y9999-day02, y9999-day03, y9999-day04, y9999-day05, y9999-day06",
    ];
    copy.expect("test 9999 --timeout 2", 1, &phrases);
}

/// `test-all` in the real workspace would run this very test, so it gets a tiny one.
#[test]
fn test_all_tests_the_rest_and_names_a_broken_crate() {
    let copy = Copy::empty("tiny");
    let runner = "[[bin]]\nname = 'solo'\npath = 'src/solo.rs'\n[features]\nsolo = []\n\
        [dependencies]\ncli.path = '../cli'";
    let (puzzle, constant) =
        ("[dependencies]\npuzzle.path = '../puzzle'", "pub const PUZZLE: () = ();");
    let tested = "#[test] fn adds() { assert_eq!(1 + 1, 2); }";
    let documented = |claim| format!("//! ```\n//! assert!({claim});\n//! ```");
    for (path, manifest, code) in [
        ("crates/broken", puzzle, format!("{constant}?")),
        ("crates/good", puzzle, format!("{}\n{constant}{tested}", documented(true))),
        ("crates/shared", "", documented(false)),
        ("crates/cli", "", String::new()),
        ("crates/puzzle", "", String::new()),
        ("crates/runner", runner, tested.to_owned()),
        ("xtask", "", "#[test] fn fails() { panic!() }".to_owned()),
    ] {
        let name = path.trim_start_matches("crates/");
        let package = format!("[package]\nname = '{name}'\nedition = '2024'\n{manifest}");
        copy.write(&format!("{path}/Cargo.toml"), &package);
        copy.write(&format!("{path}/src/lib.rs"), &code);
    }
    let report = r#"{"result":"passed"}\n{"result":"unsolved"}"#.replace('"', "\\\"");
    copy.write(
        "crates/runner/src/solo.rs",
        &format!("fn main() {{ println!(\"{{}}\", \"{report}\") }}"),
    );
    copy.write("Cargo.toml", "[workspace]\nresolver = '3'\nmembers = ['crates/*', 'xtask']");

    let rows = [
        "broken FAILED",
        "does not compile good ok",
        "2 passed 1 passed, 1 unsolved shared FAILED",
    ];
    let all = ["runner ok", "4 passed, 3 failed", "these crates failed: broken, shared, xtask"];
    copy.expect("test-all", 1, &[rows, all].concat());
    copy.expect("test-all --puzzles", 1, &[&rows[..], &["3 passed, 2 failed"]].concat());
}
