//! The runner with a profiler, which `cargo xtask profile` builds on Linux.

mod registry;

fn main() -> std::process::ExitCode {
    #[cfg(target_os = "linux")]
    return profiler::main(registry::PUZZLES, env!("CARGO_MANIFEST_DIR"));
    #[cfg(not(target_os = "linux"))]
    cli::main(registry::PUZZLES)
}
