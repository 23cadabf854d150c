//! The importer as a program. It takes the arguments of `cargo xtask import`.

fn main() -> std::process::ExitCode {
    xtask_core::args::run(importer::run)
}
