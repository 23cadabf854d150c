//! `cargo xtask`: the commands that build, test and extend a workspace of puzzles.
//!
//! A new command is a variant of [`args::Command`], a module here, and an arm in `dispatch`.
//!
//! The public interface is the command line, and [`main`], which every workspace's xtask calls.
//! The other items are for the site client and the importer.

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
mod members;
pub mod new;
mod own_files;
mod program;
mod project;
mod readme;
pub mod register;
mod remove;
pub mod runner;
mod runner_commands;
mod snapshot;
mod stars;
mod status;
mod test;
pub mod watch;

use std::env;
use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::{Context, Result};
use cli_base::output::print;

use args::Command;
pub use args::ForRunner;
pub use cargo::{Build, Messages};
pub use manifest::Crate;
pub use project::Project;
pub use runner::{Profile, Runner};

pub fn main() -> ExitCode {
    args::run(dispatch)
}

fn dispatch(project: &Project, command: Command) -> Result<()> {
    match command {
        Command::Init { dir, git } => init::run(project, &dir, git.as_deref()),
        Command::New { id, lib: false } => print(new::puzzle(project, &id)?),
        Command::New { id, lib: true } => print(new::library(project, &id)?),
        Command::Remove(args) => remove::run(project, &args),
        Command::Register { check: false } => print(register::run(project)?),
        Command::Register { check: true } => register::check(project),
        Command::Run(words) => runner_commands::run(project, words.split()),
        Command::Compare(words) => runner_commands::compare(project, words.split()),
        Command::List(words) => runner_commands::list(project, words.split()),
        Command::All(words) => runner_commands::all(project, words.split()),
        Command::Profile(words) => runner_commands::profile(project, words.split()),
        Command::Watch(words) => watch::run(project, words.split()),
        Command::Bench(args) => bench::run(project, args),
        Command::Test { which, limit } => test::some(project, which.as_deref(), limit.timeout),
        Command::TestAll(args) => test::all(project, &args),
        Command::Status(args) => status::run(project, &args),
        Command::Readme => readme::run(project),
        Command::Lint => lint::run(project),
        // The importer has one command, so it is not told that command's name.
        Command::Import(_) => hand_over_to("importer", env::args_os().skip(2)),
        Command::Site(_) => hand_over_to("site", env::args_os().skip(1)),
    }
}

/// Builds a program that only some commands need, and runs it in our place.
///
/// The package is an optional dependency of the xtask's, so Cargo.lock pins it in any workspace.
fn hand_over_to(package: &str, args: impl Iterator<Item = OsString>) -> Result<()> {
    let mut cargo = cargo::command(&["build", "-p", "xtask", "-p", package, "--bin", package]);
    cargo.arg(format!("--features=xtask/{package}"));
    let (_, program) = program::build(cargo, "dev", Messages::Shown(package))?;
    let program = program.with_context(|| format!("{package} could not be built"))?;
    program.hand_over(args)
}
