//! The runner with the two puzzles that the workspace ships.

fn main() -> std::process::ExitCode {
    cli::main(&[
        #[cfg(feature = "day17")]
        &day17::PUZZLE.registered("day17", Some((2020, 17))),
        #[cfg(feature = "life")]
        &life::PUZZLE,
    ])
}
