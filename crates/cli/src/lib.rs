//! The runner's commands, for any list of puzzles.
//!
//! They live apart from the `runner` binary so that an edit to a puzzle recompiles only that
//! binary's few lines. This crate is no part of the public interface; the command line is.

mod args;
mod bench;
mod check;
mod output;
mod overview;
mod progress;
mod solve;
mod source;
mod table;
mod terminal;

use std::process::ExitCode;

use anyhow::Result;
use clap::ArgMatches;
use clap_complete::Shell;
use puzzle::{Puzzle, Unfit};

use output::{Status, WriteError};

/// Runs the command line of this process over `puzzles`.
pub fn main(puzzles: &[&Puzzle]) -> ExitCode {
    let result = match args::command(puzzles).try_get_matches() {
        Ok(matches) => dispatch(puzzles, &matches),
        Err(usage) if usage.use_stderr() => usage.exit(),
        Err(help) => help.print().map(|()| Status::Done).map_err(|error| WriteError(error).into()),
    };
    let status = result.unwrap_or_else(|error| output::report(&error));
    ExitCode::from(status as u8)
}

fn dispatch(puzzles: &[&Puzzle], matches: &ArgMatches) -> Result<Status> {
    let find = |id: &str| {
        let unknown = || Unfit(store::unknown_id(id, puzzles.iter().map(|puzzle| puzzle.id())));
        puzzles.iter().copied().find(|puzzle| puzzle.id() == id).ok_or_else(unknown)
    };
    let memory = args::memory(matches);
    let (command, matches) = matches.subcommand().expect("clap requires a subcommand");
    match command {
        "list" => overview::list(puzzles),
        "all" => overview::all(puzzles, memory),
        "check" => match matches.get_one::<String>("id") {
            Some(id) => check::everything(&[find(id)?], memory),
            None => check::everything(puzzles, memory),
        },
        "bench" => match matches.subcommand() {
            Some((id, matches)) => bench::run(&[find(id)?], matches, memory),
            None => bench::run(puzzles, matches, memory),
        },
        "completions" => {
            let shell = *matches.get_one::<Shell>("shell").expect("clap requires a shell");
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut args::command(puzzles), "runner", &mut script);
            output::print(String::from_utf8_lossy(&script).trim_end())?;
            Ok(Status::Done)
        }
        id => solve::run(find(id)?, matches, memory),
    }
}
