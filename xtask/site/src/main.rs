//! The client as a program. It takes the arguments of `cargo xtask`.

fn main() -> std::process::ExitCode {
    xtask::exit::status_of(xtask::args::parse(site::command::dispatch))
}
