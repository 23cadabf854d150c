//! `cargo xtask`

fn main() -> std::process::ExitCode {
    xtask_core::main()
}
