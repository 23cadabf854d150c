//! `cargo xtask`: the commands that build, test and extend a workspace of puzzles.
//!
//! A new command is a variant of [`args::Command`], a module here, and an arm in `dispatch`.
//! This crate is no part of the public interface; the command line is.

pub mod args;
mod bench;
pub mod cargo;
mod files;
mod freshness;
pub mod git;
mod id;
mod init;
mod lint;
pub mod manifest;
pub mod new;
mod program;
mod project;
mod readme;
pub mod register;
mod remove;
pub mod runner;
mod status;
mod test;
pub mod watch;

use anyhow::{Context, Result};
use cli_base::output::print;

use args::Command;
pub use args::ForRunner;
use cargo::cargo;
pub use cargo::{Build, Messages};
pub use manifest::Crate;
pub use project::Project;
use register::Registration;
pub use runner::{Profile, Runner};
use store::Staged;

pub fn main() -> std::process::ExitCode {
    args::run(dispatch)
}

fn dispatch(project: &Project, command: Command) -> Result<()> {
    match command {
        Command::Init { dir, git } => init::run(project, &dir, git),
        Command::New { id, lib: false } => print(new::puzzle(project, &id)?),
        Command::New { id, lib: true } => print(new::library(project, &id)?),
        Command::Remove { id, force } => remove::run(project, &id, force),
        Command::Register { check: false } => print(register::run(project)?),
        Command::Register { check: true } => register::check(project),
        Command::Run(words) => runner::run(project, words.split()),
        Command::Compare(words) => runner::compare(project, words.split()),
        Command::List(words) => runner::list(project, words.split()),
        Command::All(words) => runner::all(project, words.split()),
        Command::Watch(words) => watch::run(project, words.split()),
        Command::Profile(words) => runner::profile(project, words.split()),
        Command::Bench { write, words } => bench::run(project, words.split(), write),
        Command::Test { which, limit } => test::some(project, which.as_deref(), limit.timeout),
        Command::TestAll { puzzles, slow, limit } => {
            test::all(project, !puzzles, slow, limit.timeout)
        }
        Command::Status { year, json } => status::run(project, year.as_deref(), json),
        Command::Readme => readme::run(project),
        Command::Lint => lint::run(project),
        Command::Import(_) => other_program("importer", 2),
        Command::Site(_) => other_program("site", 1),
    }
}

/// Builds a program that only some commands need, and gives it our arguments but the first few.
/// The package is an optional dependency of the xtask's, so Cargo.lock pins it in any workspace.
fn other_program(package: &str, skipped: usize) -> Result<()> {
    let build = cargo(&format!("build -p xtask -p {package} -F xtask/{package} --bin {package}"));
    let (_, program) = program::build(build, "dev", Messages::Shown(package))?;
    let program = program.with_context(|| format!("{package} could not be built"))?;
    program.hand_over(std::env::args_os().skip(skipped))
}
