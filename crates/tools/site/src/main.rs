//! The client as a program. It takes the arguments of `cargo xtask`.

fn main() -> std::process::ExitCode {
    xtask_core::args::run(site::command::dispatch)
}
