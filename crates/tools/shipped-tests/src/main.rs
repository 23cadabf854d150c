//! The runner with the two puzzles that the workspace ships.

fn main() -> std::process::ExitCode {
    cli::main(&[cli::register(day17::PUZZLE, "day17", Some((2020, 17))), life::PUZZLE])
}
