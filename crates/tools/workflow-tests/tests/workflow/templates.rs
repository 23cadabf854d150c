//! What a new puzzle starts with, and how the user changes that.

use crate::*;

const TEMPLATE: &str = "xtask/template/manifest.toml";

#[test]
fn every_new_puzzle_gets_what_the_manifests_template_names() {
    let copy = Copy::new();
    copy.add_dependency(TEMPLATE, "shared.path = \"../shared\" # mine");
    // The shared crate is not there yet, so the puzzle would stop every cargo command.
    copy.expect("new 2020/7", 1, &["was not added", TEMPLATE, "shared"]);
    copy.assert_cargo_starts();

    copy.expect("new --lib shared", 0, &[]);
    copy.expect("new 2020/7", 0, &[]);
    assert!(copy.read(MANIFEST).contains("shared.path = \"../shared\" # mine"));
    assert!(!copy.read("crates/shared/Cargo.toml").contains("../shared"));
    expect(copy.command(CARGO, "tree -p y2020-day07 --depth 1"), 0, &["shared v0.1.0"]);

    copy.write(TEMPLATE, "[package");
    copy.expect("new maze", 1, &[TEMPLATE, "line 1"]);
}

#[test]
fn a_new_puzzle_checks_its_stored_answers_under_cargo_test() {
    let copy = Copy::new();
    copy.expect("new 2020/7", 0, &[]);
    copy.edit(LIB, "puzzle::unsolved()", "Ok(_input.len() as i64)");
    copy.write(OWN_INPUT, "a\nb\n");
    copy.write("inputs/y2020-day07.toml", "part1 = 2");
    let cargo_test = || copy.command(CARGO, "test -p y2020-day07");
    expect(cargo_test(), 0, &["test puzzle_gives_its_stored_answers ... ok"]);
    assert_nextest_ends_with(&copy, 0, "1 passed");
    // The xtask has the runner check the answer, and so skips the test.
    copy.expect("test 2020/7", 0, &["tests: none", "1 passed, 0 failed"]);
    copy.expect("test-all", 0, &["none 1 passed", "1 passed, 0 failed"]);

    copy.edit(LIB, "as i64", "as i64 + 1");
    let why = "expected \"2\", found \"3\"";
    expect(cargo_test(), 101, &["test puzzle_gives_its_stored_answers ... FAILED", why]);
    assert_nextest_ends_with(&copy, 100, why);
    copy.expect("test-all", 1, &["0 passed, 1 failed"]);
}

/// Runs the puzzle's tests with cargo-nextest, if that is installed.
#[track_caller]
fn assert_nextest_ends_with(copy: &Copy, status: i32, phrase: &str) {
    let is_installed = copy.command(CARGO, "nextest --version").output().unwrap().status.success();
    if is_installed {
        expect(copy.command(CARGO, "nextest run -p y2020-day07"), status, &[phrase]);
    } else {
        eprintln!("note: cargo-nextest is not installed, so it is not tried");
    }
}
