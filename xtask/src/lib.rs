//! `cargo xtask`: the commands that build, test and extend the workspace.
//!
//! This crate is no part of the public interface; the command line is.

pub mod args;
mod bench;
pub mod cargo;
pub mod exit;
mod files;
mod id;
mod lint;
pub mod manifest;
pub mod new;
mod profile;
pub mod project;
mod readme;
pub mod register;
mod remove;
pub mod runner;
mod status;
pub mod sure;
mod test;
pub mod watch;

use std::env;
use std::process::{Command, ExitCode};

use anyhow::{Context, Result};
use clap::ArgMatches;
use cli_base::output;

use cargo::{Build, cargo, hand_over};
use project::Project;

pub fn main() -> ExitCode {
    exit::status_of(test::describe_if_asked().unwrap_or_else(|| args::parse(dispatch)))
}

fn dispatch(task: &str, matches: &ArgMatches) -> Result<ExitCode> {
    let project = &Project::open()?;
    let (id, flag) = (args::text(matches, "id"), |name| matches.get_flag(name));
    let timeout = || matches.get_one("timeout").copied();
    let say = |message: String| output::print(message).map(|()| ExitCode::SUCCESS);
    match task {
        "new" if flag("lib") => say(new::library(project, id.unwrap_or_default())?),
        "new" => say(new::puzzle(project, id.unwrap_or_default())?),
        "remove" => say(remove::run(project, id.unwrap_or_default(), flag("force"))?),
        "register" if flag("check") => register::check(project).map(|()| ExitCode::SUCCESS),
        "register" => say(register::run(project)?),
        "run" | "watch" | "profile" => {
            let (name, rest) = args::name_and_rest(matches);
            let command = match task {
                "run" => runner::run,
                "watch" => watch::forever,
                _ => profile::run,
            };
            command(project, &project.puzzle(name.as_deref())?, rest)
        }
        "bench" => {
            let (name, rest) = args::name_and_rest(matches);
            bench::run(project, name.as_deref(), rest, flag("write"))
        }
        "test" => test::some(project, &project.choose(id)?, timeout()),
        "test-all" => test::all(project, !flag("puzzles"), timeout()),
        "status" => status::run(project, id, flag("json")),
        "readme" => readme::run(project),
        "lint" => lint::run(project),
        "import" => other_program("importer", 2),
        _ => other_program("site", 1),
    }
}

/// Builds a program that only some commands need, and gives it our arguments but the first few.
fn other_program(package: &str, skipped: usize) -> Result<ExitCode> {
    let build =
        Build::shown(&mut cargo(&format!("build -q -p {package} --bin {package}")), package)?;
    let program = build
        .copy_of_program(&package)?
        .with_context(|| format!("{package} could not be built"))?;
    let mut command = Command::new(program);
    hand_over(command.args(env::args_os().skip(skipped)).env("XTASK", env::current_exe()?))
}
