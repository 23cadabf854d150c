//! `cargo xtask`. The commands are in the library, which the site client and the tests use too.

fn main() -> std::process::ExitCode {
    xtask::main()
}
