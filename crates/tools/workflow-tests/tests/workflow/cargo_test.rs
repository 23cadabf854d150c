//! The line with which a new puzzle checks its stored answers under `cargo test` and cargo-nextest.

use crate::*;

/// A new puzzle whose part 1 has this body, and the stored answer 2 for an input of two lines.
fn new_puzzle(part1: &str) -> Copy {
    let copy = Copy::new();
    copy.expect("new 2020/7", 0, &[]);
    copy.edit(LIB, "puzzle::unsolved()", part1);
    copy.write(OWN_INPUT, "a\nb\n");
    copy.write("inputs/y2020-day07.toml", "part1 = 2");
    copy
}

impl Copy {
    fn cargo_test(&self) -> Command {
        self.command(CARGO, "test -p y2020-day07")
    }

    /// Runs the puzzle's tests with cargo-nextest, if that is installed.
    #[track_caller]
    fn expect_of_nextest(&self, status: i32, phrase: &str) {
        let version = self.command(CARGO, "nextest --version").output().unwrap();
        if version.status.success() {
            expect(self.command(CARGO, "nextest run -p y2020-day07"), status, &[phrase]);
        } else {
            eprintln!("note: cargo-nextest is not installed, so it is not tried");
        }
    }
}

#[test]
fn a_right_solver_passes_and_a_wrong_one_fails() {
    let copy = new_puzzle("Ok(_input.len() as i64)");
    expect(copy.cargo_test(), 0, &["test puzzle_gives_its_stored_answers ... ok"]);
    copy.expect_of_nextest(0, "1 passed");
    // The xtask has the runner check the answer, and so skips the test.
    copy.expect("test 2020/7", 0, &["tests: none", "1 passed, 0 failed"]);
    copy.expect("test-all", 0, &["none 1 passed", "1 passed, 0 failed"]);

    copy.edit(LIB, "as i64", "as i64 + 1");
    let why = "expected \"2\", found \"3\"";
    expect(copy.cargo_test(), 101, &["test puzzle_gives_its_stored_answers ... FAILED", why]);
    copy.expect_of_nextest(100, why);
    copy.expect("test-all", 1, &["0 passed, 1 failed"]);
}

#[test]
fn what_a_solver_prints_is_neither_shown_nor_taken_for_its_answer() {
    let copy = new_puzzle(r#"print!("noise"); eprint!("noise"); Ok(2)"#);
    // With one thread, the harness prints a test's name before the test runs.
    for threads in ["1", "2"] {
        let mut cargo_test = copy.cargo_test();
        cargo_test.env("RUST_TEST_THREADS", threads);
        let said = expect(cargo_test, 0, &["1 passed"]);
        assert!(!said.contains("noise"), "{said}");
    }
    copy.expect_of_nextest(0, "1 passed");
}

#[test]
fn a_solver_that_panics_or_exits_fails_this_test_and_no_other() {
    for (part1, why) in [
        (r#"panic!("no pebbles")"#, "panicked: no pebbles"),
        ("std::process::exit(0)", "the solver called exit(0)"),
    ] {
        let copy = new_puzzle(part1);
        copy.append(LIB, "#[test] fn other() { assert!(parse(\"\").is_ok()) }");
        expect(copy.cargo_test(), 101, &[why, "1 passed; 1 failed"]);
        copy.expect_of_nextest(100, why);
    }
}

#[test]
fn a_solver_that_loops_ends_with_the_test_program() {
    let copy = new_puzzle(
        r#"let file = std::fs::File::create("held")?;
        file.lock()?;
        std::fs::write("looping", "")?;
        loop { std::thread::park() }"#,
    );
    let folder = copy.root.join("crates/y2020-day07");
    let mut program = Command::new(test_program(&copy));
    program.current_dir(&folder);
    let mut test = Running::new(program);
    while !folder.join("looping").exists() {
        assert_eq!(test.child.try_wait().unwrap(), None);
        thread::sleep(Duration::from_millis(20));
    }

    drop(test);
    // The solver holds this lock for as long as it lives.
    File::open(folder.join("held")).unwrap().lock().unwrap();
}

/// Builds the puzzle's unit tests, and gives their program.
fn test_program(copy: &Copy) -> String {
    let mut build = copy.cargo_test();
    let output = build.args(["--lib", "--no-run", "--message-format=json"]).output().unwrap();
    for line in output.stdout.lines() {
        let message: serde_json::Value = serde_json::from_str(&line.unwrap()).unwrap();
        if let Some(program) = message["executable"].as_str() {
            return program.to_owned();
        }
    }
    panic!("{output:?}");
}
