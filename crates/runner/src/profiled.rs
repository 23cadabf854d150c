//! The runner with a profiler, which `cargo xtask profile` builds.

mod registry;

fn main() -> std::process::ExitCode {
    profiler::main(registry::PUZZLES, env!("CARGO_MANIFEST_DIR"))
}
