//! The runner with the two puzzles that the workspace ships.

mod classic_mistake;

fn main() -> std::process::ExitCode {
    cli::main(&[
        cli::register(day17::PUZZLE, "day17", Some((2020, 17))),
        cli::register(life::PUZZLE, "life", None),
        cli::register(classic_mistake::PUZZLE, "mistaken", None),
    ])
}
