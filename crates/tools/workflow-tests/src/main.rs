//! The xtask under another name, so that testing it never links the one that is running.

fn main() -> std::process::ExitCode {
    xtask_core::main()
}
