//! `cargo xtask`: the commands that build, test and extend the workspace.

mod args;
mod bench;
mod cargo;
mod excerpt;
mod id;
mod lint;
mod manifest;
mod new;
mod project;
mod promote;
mod register;
mod remove;
mod runner;
mod site;
mod start;
mod status;
mod test;
mod watch;

use std::path::PathBuf;
use std::process::ExitCode;
use std::{fmt, slice};

use anyhow::Result;
use clap::ArgMatches;
use cli_base::output::{self, WriteError};

use project::Project;

/// A request that is refused as it stands. The exit status is 2.
#[derive(Debug)]
struct Usage(String);

impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Usage {}

fn main() -> ExitCode {
    let result = match args::command().try_get_matches() {
        Ok(matches) => dispatch(&matches),
        Err(usage) if usage.use_stderr() => usage.exit(),
        Err(help) => {
            help.print().map(|()| ExitCode::SUCCESS).map_err(|error| WriteError(error).into())
        }
    };
    result.unwrap_or_else(|error| {
        if output::is_closed_pipe(&error) {
            return ExitCode::SUCCESS;
        }
        output::error(&error);
        ExitCode::from(if error.is::<Usage>() { 2 } else { 1 })
    })
}

fn dispatch(matches: &ArgMatches) -> Result<ExitCode> {
    let (task, matches) = matches.subcommand().expect("clap requires a subcommand");
    let project = &Project::open()?;
    let text = |name| matches.try_get_one::<String>(name).ok().flatten().map(String::as_str);
    let (flag, timeout) = (|name| matches.get_flag(name), || matches.get_one("timeout").copied());
    // What is about to be built is registered first, should it have been copied in.
    let puzzle = |name: Option<&str>| {
        let puzzle = project.puzzle(name)?;
        register::ensure_registered(project, slice::from_ref(&puzzle)).map(|()| puzzle)
    };
    let say = |message: String| output::print(message).map(|()| ExitCode::SUCCESS);
    match task {
        "new" if flag("lib") => say(new::library(project, text("id").unwrap_or_default())?),
        "new" => say(new::puzzle(project, text("id").unwrap_or_default())?),
        "remove" => say(remove::run(project, text("id").unwrap_or_default(), flag("force"))?),
        "register" if flag("check") => register::check(project).map(|()| ExitCode::SUCCESS),
        "register" => say(register::run(project)?),
        "run" => {
            let (name, rest) = args::name_and_rest(matches);
            runner::run(project, &puzzle(name.as_deref())?, rest)
        }
        "watch" => {
            let (name, rest) = args::name_and_rest(matches);
            watch::forever(project, &puzzle(name.as_deref())?, rest)
        }
        "bench" => {
            let (name, rest) = args::name_and_rest(matches);
            bench::run(project, name.as_deref(), rest, flag("write"))
        }
        "test" => {
            let puzzles = project.choose(text("id"))?;
            register::ensure_registered(project, &puzzles)?;
            test::some(&puzzles, timeout())
        }
        "test-all" => test::all(project, !flag("puzzles"), timeout()),
        "status" => status::run(project, text("id"), flag("json")),
        "lint" => lint::run(project),
        "start" => start::run(project, text("id"), !flag("no-watch")),
        "read" => site::read(&project.puzzle(text("id"))?),
        "examples" => {
            let page = matches.get_one("page").map(PathBuf::as_path);
            site::examples(project, text("id"), page, flag("json"))
        }
        "fetch" => site::fetch(project, text("id")),
        "submit" => {
            let (name, part) = args::name_and_part(matches);
            site::submit(project, &puzzle(name)?, part, text("as"))
        }
        _ => unreachable!("clap knows no other task"),
    }
}
