//! The runner under a second name. `cargo xtask` builds this with a single puzzle, so that the
//! `runner` binary in the target folder always has them all.

mod registry;

fn main() -> std::process::ExitCode {
    cli::main(registry::PUZZLES)
}
