//! `test-all` with crates that fail in every way.

mod copy;

use copy::{Copy, expect, status_with_closed_pipe};

const TESTED: &str = "#[test] fn adds() { assert_eq!(1 + 1, 2); }";
const FAILING: &str = "#[test] fn fails() { panic!() }";
const NEEDS_PUZZLE: &str = "[dependencies]\npuzzle.path = '../puzzle'";

const RUNNER_MANIFEST: &str = "[lib]\ntest = false\ndoctest = false\n\
    [[bin]]\nname = 'solo'\npath = 'src/solo.rs'\ntest = false\n\
    [features]\nsolo = []\n\
    [dependencies]";

/// A stand-in for `runner check ID`. Only the puzzle `good` has stored answers.
const RUNNER: &str = r##"fn main() {
    if std::env::args().any(|word| word == "good") {
        for result in ["passed", "unsolved"] {
            println!(r#"{{"id":"good","part":1,"result":"{result}","proposed":false}}"#);
        }
    }
}"##;

const ROOT_MANIFEST: &str = "[workspace]\nresolver = '3'\n\
    members = ['crates/*', 'crates/tools/slow', 'xtask']\nexclude = ['crates/tools']\n\
    [profile.test]\noverflow-checks = false";

impl Copy {
    /// A workspace with stand-ins for the tools. `test-all` in the real one would run this very test.
    fn tiny(place: &str) -> Self {
        let copy = Self::empty(&[place]);
        copy.write("Cargo.toml", ROOT_MANIFEST);
        copy.write_crate("crates/puzzle", "", TESTED);
        copy.write_crate("crates/runner", RUNNER_MANIFEST, "");
        copy.write("crates/runner/src/solo.rs", RUNNER);
        let slow = "[package.metadata]\nslow = true\n[dependencies]\npuzzle.path = '../../puzzle'";
        copy.write_crate("crates/tools/slow", slow, TESTED);
        copy.write_crate("xtask", "", FAILING);
        copy
    }

    /// `tables` is what the manifest has after `[package]`.
    fn write_crate(&self, folder: &str, tables: &str, code: &str) {
        let name = folder.rsplit('/').next().unwrap();
        let manifest = format!("[package]\nname = '{name}'\nedition = '2024'\n{tables}");
        self.write(&format!("{folder}/Cargo.toml"), &manifest);
        self.write(&format!("{folder}/src/lib.rs"), code);
    }
}

#[test]
fn test_all_tests_the_rest_and_names_a_broken_crate() {
    let copy = Copy::tiny("broken");
    let good = format!("//! ```\n//! assert!(true);\n//! ```\npub const PUZZLE: () = ();{TESTED}");
    copy.write_crate("crates/broken", NEEDS_PUZZLE, "pub const PUZZLE: () = ();?");
    copy.write_crate("crates/good", NEEDS_PUZZLE, &good);
    copy.write_crate("crates/shared", "", "//! ```\n//! assert!(false);\n//! ```");

    let rows = [
        "broken FAILED",
        "does not compile good ok",
        "2 passed 1 passed, 1 unsolved",
        "shared FAILED",
    ];
    let all =
        ["--slow", "puzzle ok", "4 passed, 3 failed", "these crates failed: broken, shared, xtask"];
    let said = copy.expect("test-all", 1, &[&rows[..], &all].concat());
    assert!(!said.contains("nothing to check"), "{said}");
    copy.expect("test-all --slow", 1, &["slow ok", "5 passed, 3 failed"]);
    copy.expect("test-all --puzzles", 1, &[&rows[..], &["3 passed, 2 failed"]].concat());
}

#[test]
fn the_last_line_counts_the_puzzles_that_had_nothing_to_check() {
    let copy = Copy::tiny("idle");
    let last_line = || {
        let output = copy.xtask("test-all --puzzles").output().unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap().lines().last().unwrap().to_owned()
    };
    copy.write_crate("crates/good", NEEDS_PUZZLE, "pub const PUZZLE: () = ();");
    copy.write_crate("crates/shared", "", "");
    assert_eq!(last_line(), "1 passed, 0 failed");

    copy.write_crate("crates/idle", NEEDS_PUZZLE, "pub const PUZZLE: () = ();");
    assert_eq!(last_line(), "1 passed, 0 failed, 1 puzzle had nothing to check");
}

#[test]
fn tests_run_as_cargo_would_run_them() {
    let maker = "#[macro_export] macro_rules! make { () => { #[test] fn made() { panic!() } } }";
    let cargos = r#"
        #[test] fn has_the_environment() { assert_eq!(std::env::var("CARGO_PKG_NAME").unwrap(), "cargos") }
        #[test] fn has_the_profile() { assert_eq!(std::hint::black_box(255_u8) + 1, 0) }
        #[test] #[ignore] fn sleeps() { loop { std::thread::park() } }
        #[test] fn leaves_a_child() {
            let mut child = std::process::Command::new(std::env::current_exe().unwrap());
            child.arg("--ignored").spawn().unwrap();
        }"#;
    let copy = Copy::tiny("unusual");
    copy.write_crate("crates/cargos", "", cargos);
    copy.write_crate("crates/loops", "", "//! ```\n//! loop { std::thread::park() }\n//! ```");
    copy.write_crate("crates/macros", "", maker);
    copy.write_crate(
        "crates/made",
        "[dependencies]\nmacros.path = '../macros'",
        "macros::make!();",
    );
    copy.write_crate("crates/own", "[[test]]\nname = 'plain'\nharness = false", "");
    copy.write("crates/own/tests/plain.rs", "fn main() {}");

    let said =
        ["cargos ok", "timed out after 2s", "own ok", "3 passed, 2 failed", "failed: loops, made"];
    copy.expect("test-all --puzzles --timeout 2", 1, &said);
}

#[test]
fn a_test_with_its_own_harness_may_print_anything() {
    let copy = Copy::tiny("harness");
    let targets = "[[test]]\nname = 'a-b'\nharness = false\n[[test]]\nname = 'c'\nharness = false";
    copy.write_crate("crates/own", targets, TESTED);
    copy.write("crates/own/tests/a-b.rs", r#"fn main() { println!("running 3 cases") }"#);
    copy.write("crates/own/tests/c.rs", r#"fn main() { println!("running 3 tests") }"#);
    copy.expect("test-all --puzzles", 0, &["own ok", "1 passed, 0 failed"]);
}

#[test]
fn a_test_that_ends_the_process_fails_its_crate() {
    let hides =
        "#[test] fn a() { std::process::exit(0) } #[test] fn b() { loop { std::thread::park() } }";
    let copy = Copy::tiny("exits");
    copy.write_crate("crates/hides", "", hides);
    let phrases = ["hides FAILED", "running 2 tests", "a test has ended its process early"];
    let said = copy.expect("test-all --puzzles", 1, &phrases);
    assert!(!said.contains("does not compile"), "{said}");
}

#[test]
fn a_verbose_cargo_changes_no_row() {
    let copy = Copy::tiny("verbose");
    copy.write_crate("crates/broken", "", "not Rust");
    copy.write_crate("crates/sound", "", TESTED);
    let mut verbose = copy.xtask("test-all --puzzles");
    verbose.env("CARGO_TERM_VERBOSE", "true");
    expect(verbose, 1, &["does not compile sound ok", "1 passed, 1 failed"]);
}

#[test]
fn a_closed_pipe_hides_no_failure() {
    let copy = Copy::tiny("closed");
    copy.write_crate("crates/shared", "", TESTED);
    assert_eq!(status_with_closed_pipe(copy.xtask("test-all --puzzles")), Some(0));
    copy.write_crate("crates/wrong", "", FAILING);
    assert_eq!(status_with_closed_pipe(copy.xtask("test-all --puzzles")), Some(1));
}

#[test]
fn two_checkouts_with_one_build_folder_each_run_their_own_code() {
    // The failing code is written first, so cargo takes it for older than the other's build.
    let failing = Copy::tiny("checkout-a");
    failing.write_crate("crates/shared", "", FAILING);
    let passing = Copy::tiny("checkout-b");
    passing.write_crate("crates/shared", "", TESTED);

    let test_all = |checkout: &Copy| {
        let mut command = checkout.xtask("test-all --puzzles");
        command.env("CARGO_BUILD_BUILD_DIR", passing.root.join("one-build"));
        command
    };
    expect(test_all(&passing), 0, &["shared ok"]);
    expect(test_all(&failing), 1, &["test fails ... FAILED"]);
    expect(test_all(&passing), 0, &["shared ok"]);
}
