//! The runner's commands, for any list of puzzles.
//!
//! They live apart from the `runner` binary so that an edit to a puzzle recompiles only that
//! binary's few lines. This crate is no part of the public interface; the command line is.

mod all;
mod args;
mod bench;
mod catalogue;
mod cell;
mod check;
mod frames;
mod input;
mod json;
mod listing;
mod memory;
mod options;
mod profile;
mod progress;
mod save;
mod solve;
mod status;
mod supervisor;
mod system;
mod terminal;
mod verdict;

use std::env;
use std::ffi::OsString;
use std::num::NonZero;
use std::process::ExitCode;

use anyhow::Result;
use clap_complete::Shell;
use cli_base::output::{self, WriteError};
use puzzle::Puzzle;

use args::{Limits, get};
use catalogue::Catalogue;
pub use catalogue::register;
pub use profile::{Profile, Profiler};
use status::Status;

/// Runs the command line of this process over `puzzles`.
pub fn main(puzzles: &[Puzzle]) -> ExitCode {
    main_with(puzzles, None)
}

/// With a `profiler`, the command line `ID` profiles that puzzle instead of solving it.
pub fn main_with(puzzles: &[Puzzle], profiler: Option<Profiler>) -> ExitCode {
    let words: Vec<OsString> = env::args_os().collect();
    let result = match &words[..] {
        [_, flag, order @ ..] if flag == supervisor::WORKER_FLAG => {
            supervisor::work(puzzles, order, profiler)
        }
        _ => run(&Catalogue::new(puzzles), &words, profiler.is_some()),
    };
    ExitCode::from(result.unwrap_or_else(|error| status::report(&error)) as u8)
}

fn run(catalogue: &Catalogue, words: &[OsString], profiles: bool) -> Result<Status> {
    let matches = match args::command(&catalogue.names_among(words)).try_get_matches_from(words) {
        Ok(matches) => matches,
        Err(usage) if usage.use_stderr() => usage.exit(),
        Err(help) => return Ok(help.print().map(|()| Status::Done).map_err(WriteError)?),
    };
    supervisor::follow_parent_pipe();
    let limits = Limits::of(&matches);
    let (command, matches) = matches.subcommand().expect("clap requires a subcommand");
    let chosen = || catalogue.choose(get::<String>(matches, "which").as_deref());
    let json = get(matches, "json") == Some(true);
    let jobs = |default| get(matches, "jobs").unwrap_or(default);
    match command {
        "list" => catalogue::list(&chosen()?, json),
        "all" => all::run(chosen()?, limits, jobs(NonZero::<usize>::MIN), json),
        "check" => check::everything(&chosen()?, limits, jobs(cli_base::cores()), json),
        "bench" => {
            let (which, own) = matches.subcommand().unzip();
            bench::run(&catalogue.choose(which)?, own.unwrap_or(matches), limits)
        }
        "completions" => completions(catalogue, get(matches, "shell").expect("clap requires it")),
        id if profiles => profile::run(&catalogue.choose_one(id)?, matches, limits),
        id if get(matches, "example") == Some(true) => {
            check::examples(&catalogue.choose_one(id)?, matches, limits)
        }
        id => solve::run(&catalogue.choose_one(id)?, matches, limits),
    }
}

fn completions(catalogue: &Catalogue, shell: Shell) -> Result<Status> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut args::command(&catalogue.ids()), "runner", &mut script);
    output::print(String::from_utf8_lossy(&script).trim_end())?;
    Ok(Status::Done)
}
