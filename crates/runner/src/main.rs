//! The command line, over the puzzles in the registry.

mod registry;

fn main() -> std::process::ExitCode {
    cli::main(registry::PUZZLES)
}
