//! The client as a program. Its arguments are listed in the library.

fn main() -> std::process::ExitCode {
    site::main()
}
