//! `test-all` with crates that fail in every way.

mod copy;

use copy::Copy;

/// A workspace of these crates, with stand-ins for the tools. `test-all` in the real one would run
/// this very test.
fn tiny(place: &str, crates: &[(&str, &str, &str)]) -> Copy {
    let copy = Copy::empty(&[place]);
    let runner = "[lib]\ntest = false\ndoctest = false\n\
        [[bin]]\nname = 'solo'\npath = 'src/solo.rs'\ntest = false\n[features]\nsolo = []\n\
        [dependencies]\nprofiler = { package = 'puzzle', path = '../puzzle' }";
    for (path, manifest, code) in
        [("crates/puzzle", "", TESTED), ("crates/runner", runner, "")].iter().chain(crates)
    {
        let name = path.rsplit('/').next().unwrap();
        let package = format!("[package]\nname = '{name}'\nedition = '2024'\n{manifest}");
        copy.write(&format!("{path}/Cargo.toml"), &package);
        copy.write(&format!("{path}/src/lib.rs"), code);
    }
    let report = ["passed", "unsolved"]
        .map(|result| format!(r#"{{"id":"good","part":1,"result":"{result}","proposed":false}}"#));
    let solo = format!("fn main() {{ println!(\"{{}}\", {:?}) }}", report.join("\n"));
    copy.write("crates/runner/src/solo.rs", &solo);
    let xtask = if copy.root.join("xtask").exists() { ", 'xtask', 'xtask/slow'" } else { "" };
    let workspace = format!("[workspace]\nresolver = '3'\nmembers = ['crates/*'{xtask}]");
    copy.write("Cargo.toml", &format!("{workspace}\n[profile.test]\noverflow-checks = false"));
    copy
}

const TESTED: &str = "#[test] fn adds() { assert_eq!(1 + 1, 2); }";

#[test]
fn test_all_tests_the_rest_and_names_a_broken_crate() {
    let puzzle = "[dependencies]\npuzzle.path = '../puzzle'";
    let good = format!("//! ```\n//! assert!(true);\n//! ```\npub const PUZZLE: () = ();{TESTED}");
    let copy = tiny(
        "broken",
        &[
            ("crates/broken", puzzle, "pub const PUZZLE: () = ();?"),
            ("crates/good", puzzle, &good),
            ("crates/shared", "", "//! ```\n//! assert!(false);\n//! ```"),
            ("xtask", "", "#[test] fn fails() { panic!() }"),
            ("xtask/slow", "[package.metadata]\nslow = true", TESTED),
        ],
    );
    let rows = [
        "broken FAILED",
        "does not compile good ok",
        "2 passed 1 passed, 1 unsolved shared FAILED",
    ];
    let all =
        ["--slow", "puzzle ok", "4 passed, 3 failed", "these crates failed: broken, shared, xtask"];
    copy.expect("test-all", 1, &[&rows[..], &all].concat());
    copy.expect("test-all --slow", 1, &["slow ok", "5 passed, 3 failed"]);
    copy.expect("test-all --puzzles", 1, &[&rows[..], &["3 passed, 2 failed"]].concat());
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
    let copy = tiny(
        "unusual",
        &[
            ("crates/cargos", "", cargos),
            ("crates/loops", "", "//! ```\n//! loop { std::thread::park() }\n//! ```"),
            ("crates/macros", "", maker),
            ("crates/made", "[dependencies]\nmacros.path = '../macros'", "macros::make!();"),
            ("crates/own", "[[test]]\nname = 'plain'\nharness = false", ""),
        ],
    );
    copy.write("crates/own/tests/plain.rs", "fn main() {}");
    let said = ["cargos ok", "timed out after 2s", "own ok", "3 passed, 2 failed"];
    copy.expect(
        "test-all --puzzles --timeout 2",
        1,
        &[&said[..], &["failed: loops, made"]].concat(),
    );
}

#[test]
fn a_test_that_ends_the_process_fails_its_crate() {
    let hides =
        "#[test] fn a() { std::process::exit(0) } #[test] fn b() { loop { std::thread::park() } }";
    tiny("exits", &[("crates/hides", "", hides)]).expect(
        "test-all --puzzles",
        1,
        &["hides FAILED"],
    );
}
