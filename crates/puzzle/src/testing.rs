//! The one line that makes a puzzle's stored answers a test.

/// Adds a test that checks the puzzle's stored answers, as `cargo xtask test` does. With it,
/// `cargo test`, cargo-nextest and an editor all notice a broken solver.
///
/// The test calls the runner's library, so the crate needs `cli.workspace = true` under
/// `[dev-dependencies]`. A new puzzle has both lines.
#[macro_export]
macro_rules! test_stored_answers {
    ($puzzle:expr) => {
        #[test]
        fn puzzle_gives_its_stored_answers() {
            let puzzle = ::cli::register($puzzle, env!("CARGO_PKG_NAME"), None);
            ::cli::test_stored_answers(puzzle, "puzzle_gives_its_stored_answers");
        }
    };
}
