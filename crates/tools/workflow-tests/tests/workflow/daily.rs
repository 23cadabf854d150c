//! A user's day: adding a puzzle, solving it, and breaking it.

use crate::*;

#[test]
fn adding_is_all_or_nothing() {
    let copy = Copy::with_puzzle(PEBBLES, "1");
    let state = || ["Cargo.lock", RUNNER_MANIFEST, REGISTRY].map(|path| copy.read(path));
    let before = state();
    for (id, reason) in [
        ("y2020-day07", "exists"),
        ("2020/7", "crates/y2020-day07"),
        ("clap", "exists"),
        ("fn", "keyword"),
        ("2025/13", "no day 13"),
    ] {
        copy.expect(&format!("new {id}"), 2, &[reason]);
    }
    // A file in the way of the examples makes it fail.
    copy.write("inputs/examples/y9999-day01", "");
    copy.expect("new 9999/1", 1, &["was not added"]);
    assert_eq!(state(), before);
    assert!(!copy.root.join("crates/y9999-day01").exists());
    fs::remove_file(copy.root.join("inputs/examples/y9999-day01")).unwrap();

    copy.write("inputs/y9999-day01.txt", "mine");
    copy.expect("new 9999/1", 0, &["crates/y9999-day01/src/lib.rs"]);
    assert_eq!(copy.read("inputs/y9999-day01.txt"), "mine");
}

#[test]
fn a_fresh_puzzle_is_clean_and_unsolved() {
    let copy = Copy::second();
    copy.expect("run", 2, &["name a puzzle"]);
    copy.expect("new 2020/7", 0, &[]);
    expect(copy.command(CARGO, "fmt --check -p y2020-day07"), 0, &[]);
    expect(copy.command(CARGO, "clippy --locked -p y2020-day07 -- -D warnings"), 0, &[]);
    copy.expect("run", 0, &["taking y2020-day07", "has no input", "Part 2: unsolved"]);
    copy.write(OWN_INPUT, "1\n");
    copy.expect("run 2020/7", 0, &["Part 1: unsolved Part 2: unsolved"]);
    copy.expect("test y2020-day07", 0, &["tests: none", "result 0 passed, 0 failed"]);
    copy.expect("run 2020/7 --help", 0, &["Usage: runner y2020-day07"]);
    copy.expect("run y2020-day7", 2, &["did you mean `y2020-day07`"]);

    copy.write("inputs/.current", "another");
    let mut in_folder = copy.xtask("run --part 1");
    in_folder.current_dir(copy.root.join("crates/y2020-day07/src"));
    expect(in_folder, 0, &["taking y2020-day07, whose folder this is"]);
}

#[test]
fn an_example_fails_and_then_passes_and_a_saved_answer_is_a_star() {
    let copy = Copy::with_puzzle(&PEBBLES.replace(".sum()", ".count() as i64"), "10\r\n17\r\n");
    copy.write(&format!("{EXAMPLES}/example.txt"), "1\n2\n3\n");
    copy.write(&format!("{EXAMPLES}/example.toml"), "part1 = 6\n");
    copy.expect("run 2020/7 --example", 1, &["6 3 failed"]);
    copy.write(LIB, PEBBLES);
    copy.expect("run 2020/7 --example", 0, &["6 6 passed", "1 unchecked"]);
    copy.expect("run 2020/7 --save --part 1", 0, &["27"]);
    copy.expect("test 2020/7", 0, &["2 passed, 0 failed"]);
    copy.expect("status --json", 0, &[r#"{"id":"y2020-day07","day":"2020/7","stars":1}"#]);
    copy.expect("status 2020", 0, &["December 2020 1 of 50"]);
}

#[test]
fn run_sees_a_change_to_what_a_build_script_reads() {
    let copy = Copy::with_puzzle(
        &PEBBLES.replace("sum()", "sum::<i64>() + env!(\"MORE\").len() as i64"),
        "1",
    );
    let script = r#"fn main() {
        println!("cargo::rerun-if-changed=../../more.txt");
        println!("cargo::rustc-env=MORE={}", std::fs::read_to_string("../../more.txt").unwrap());
    }"#;
    copy.write("crates/y2020-day07/build.rs", script);
    for (more, answer) in [("a", "Part 1: 2"), ("abc", "Part 1: 4")] {
        copy.write("more.txt", more);
        copy.expect("run 2020/7", 0, &[answer]);
    }
}

#[test]
fn a_panic_or_a_broken_crate_stops_nothing_else() {
    let overflows = PEBBLES.replace(".sum()", ".fold(i64::MAX, |sum, n| sum + n)");
    let copy = Copy::new().with_puzzles(&[("overflows", &overflows), ("broken", PEBBLES)]);
    copy.write("inputs/overflows.txt", "2\n3\n");
    copy.write("crates/broken/src/lib.rs", "this is not Rust");
    copy.expect("run broken", 101, &["could not compile"]);
    copy.expect("test broken", 1, &["could not compile"]);
    copy.expect(
        "run overflows",
        1,
        &["part 1: panicked: attempt to add with overflow", "Part 2: 6"],
    );
}

#[test]
fn every_command_sees_a_backup_that_is_moved_back() {
    let copy = Copy::with_puzzle(PEBBLES, "2\n3\n");
    copy.expect("run 2020/7 --save", 0, &["Part 1: 5"]);
    let restore = |code: &str| {
        copy.write("backup", code);
        let long_ago = std::time::UNIX_EPOCH + Duration::from_secs(1 << 30);
        let backup = File::options().write(true).open(copy.root.join("backup")).unwrap();
        backup.set_modified(long_ago).unwrap();
        drop(backup);
        fs::rename(copy.root.join("backup"), copy.root.join(LIB)).unwrap();
    };
    let counts = PEBBLES.replace(".sum()", ".count() as i64");
    restore(&counts);
    copy.expect("test 2020/7", 1, &["5 2 failed"]);
    restore(PEBBLES);
    copy.expect("run 2020/7", 0, &["Part 1: 5"]);
    let watch = Running::new(copy.xtask("watch 2020/7"));
    watch.shows("Part 1: 5");
    restore(&counts);
    watch.shows("Part 1: 2");

    // Of the runner's copies, only the one in use and the one before it can be left.
    let built = fs::read_dir(copy.root.with_file_name("target/debug")).unwrap().flatten();
    let copies = built.filter(|file| file.file_name().to_string_lossy().starts_with("solo-"));
    assert!(copies.count() <= 2);
}

#[test]
fn a_solver_that_exits_or_loses_its_answer_fails() {
    let code = "pub const PUZZLE: puzzle::Puzzle = puzzle::puzzle!(_, part1, _);
        fn part1(text: &str) -> Option<usize> {
            if text == \"exit\" { std::process::exit(0) }
            text.find('E')
        }";
    let copy = Copy::with_puzzle(code, "exit");
    copy.expect("run 2020/7", 1, &["exit(0)"]);
    copy.write(OWN_INPUT, "..E");
    copy.expect("run 2020/7 --save", 0, &["2"]);
    copy.edit(LIB, "'E'", "'e'");
    copy.expect("test 2020/7", 1, &["1 failed"]);
}

#[test]
fn all_runs_a_year_and_run_points_to_it() {
    let copy = Copy::new().with_puzzles(&[("2018/1", PEBBLES), ("2018/2", PEBBLES)]);
    copy.write("inputs/y2018-day02.txt", "20\n3\n");
    copy.expect("all 2018", 0, &["y2018-day01", "y2018-day02 plain 23 60"]);
    copy.expect("run 2018", 2, &["cargo xtask all 2018"]);
    copy.expect("list 2018", 0, &["id title engines day y2018-day01", "plain 2018/2"]);
    let listed = copy.expect("list 2018/2 --json", 0, &[r#""id":"y2018-day02""#]);
    assert!(!listed.contains("y2018-day01"), "{listed}");
    copy.expect("run maze", 2, &["`cargo xtask list` names them all"]);
}

#[test]
fn the_compiler_says_what_is_wrong_with_a_shape() {
    let copy = Copy::with_puzzle(
        &PEBBLES.replace("part1(numbers: &[i64])", "part1(numbers: Vec<i64>)"),
        "2",
    );
    copy.expect("run 2020/7", 0, &["Part 1: 2"]);
    copy.write(
        LIB,
        "pub const PUZZLE: puzzle::Puzzle = puzzle::puzzle!(part1, part2);
        fn part1(text: &str) -> usize { text.len() }
        fn part2(text: &str) -> usize { text.len() }",
    );
    let said = copy.expect("run 2020/7", 101, &["_, part1, part2"]);
    assert!(!said.contains("help: consider"), "{said}");
}

#[test]
fn a_closed_pipe_hides_no_wrong_answer() {
    let copy = Copy::with_puzzle(PEBBLES, "2\n3\n");
    for (stored, status) in [("part1 = 5", 0), ("part1 = 4", 1)] {
        copy.write("inputs/y2020-day07.toml", stored);
        for command in ["test 2020/7", "all"] {
            assert_eq!(status_with_closed_pipe(copy.xtask(command)), Some(status), "{command}");
        }
    }
}

/// A generic engine is compiled in the runner. Cargo tells a build script its crate's level.
#[test]
fn the_runner_is_optimised_whatever_the_workspace_says() {
    let copy = Copy::with_puzzle(PEBBLES, "1");
    copy.write(".cargo/config.toml", &unoptimised_runner(&copy.read(".cargo/config.toml")));
    let script = r#"fn main() {
        std::fs::write("../../level.txt", std::env::var("OPT_LEVEL").unwrap()).unwrap();
    }"#;
    copy.write("crates/runner/build.rs", script);
    copy.expect("run 2020/7", 0, &["Part 1: 1"]);
    assert_eq!(copy.read("level.txt"), "2");

    // The other commands ask for the same runner, so they build none.
    fs::remove_file(copy.root.join("level.txt")).unwrap();
    for command in ["test 2020/7", "test-all", "all", "list", "run 2020/7"] {
        copy.expect(command, 0, &[]);
        assert!(!copy.root.join("level.txt").exists(), "{command}");
    }
}

/// The same settings, but with the runner at level 0 in the dev profile.
fn unoptimised_runner(config: &str) -> String {
    let mut config: toml_edit::DocumentMut = config.parse().unwrap();
    config["profile"]["dev"]["package"]["runner"]["opt-level"] = toml_edit::value(0);
    config.to_string()
}
