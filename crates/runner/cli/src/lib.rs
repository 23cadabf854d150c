//! The runner's commands, for any list of puzzles.
//!
//! They live apart from the `runner` binary so that an edit to a puzzle recompiles only that
//! binary's few lines. This crate is no part of the public interface; the command line is.

mod all;
mod args;
mod attempt;
mod bench;
mod catalogue;
mod cell;
mod check;
mod frames;
mod json;
mod list;
mod listing;
mod memory;
mod options;
mod profile;
mod progress;
mod save;
mod screen;
mod solve;
mod source;
mod status;
mod supervisor;
mod system;
mod terminal;

use std::env;
use std::ffi::OsString;
use std::num::NonZero;
use std::process::ExitCode;

use anyhow::Result;
use clap::ArgMatches;
use clap_complete::Shell;
use cli_base::output::{self, WriteError};
use puzzle::Puzzle;

use args::{Limits, Name};
use catalogue::Catalogue;
use status::Status;

/// With more puzzles than this, `--help` would outgrow a screen, and leaves them to `runner list`.
const MOST_IN_HELP: usize = 4;

/// Runs the command line of this process over `puzzles`.
pub fn main(puzzles: &[&Puzzle]) -> ExitCode {
    let words: Vec<OsString> = env::args_os().collect();
    let result = match &words[..] {
        [_, flag, order] if flag == supervisor::WORKER_FLAG => {
            supervisor::work(puzzles, &order.to_string_lossy()).map(|()| Status::Done)
        }
        _ => run(&Catalogue::new(puzzles), &words),
    };
    ExitCode::from(result.unwrap_or_else(|error| status::report(&error)) as u8)
}

fn run(catalogue: &Catalogue, words: &[OsString]) -> Result<Status> {
    match args::command(&names_among(words, catalogue)).try_get_matches_from(words) {
        Ok(matches) => dispatch(catalogue, &matches),
        Err(usage) if usage.use_stderr() => usage.exit(),
        Err(help) => help.print().map(|()| Status::Done).map_err(|error| WriteError(error).into()),
    }
}

/// The grammar gets only the puzzles that the command line names. With hundreds of them, that keeps
/// the start quick and the help short.
fn names_among(words: &[OsString], catalogue: &Catalogue) -> Vec<Name> {
    let mut names: Vec<Name> = Vec::new();
    for word in words.iter().skip(1).filter_map(|word| word.to_str()) {
        let puzzles = catalogue.named_by(word);
        if !puzzles.is_empty() && names.iter().all(|name| name.word != word) {
            names.push(Name { word: word.to_owned().leak(), puzzles });
        }
    }
    if names.is_empty() && catalogue.all().len() <= MOST_IN_HELP {
        every_name(catalogue)
    } else {
        names
    }
}

fn every_name(catalogue: &Catalogue) -> Vec<Name> {
    let name = |puzzle: Puzzle| Name { word: puzzle.id(), puzzles: vec![puzzle] };
    catalogue.all().into_iter().map(name).collect()
}

fn dispatch(catalogue: &Catalogue, matches: &ArgMatches) -> Result<Status> {
    let (limits, under_xtask) = (Limits::of(matches), supervisor::follow_parent_pipe());
    let (command, matches) = matches.subcommand().expect("clap requires a subcommand");
    let chosen = || catalogue.choose(args::get::<String>(matches, "which").as_deref());
    let json = args::get(matches, "json") == Some(true);
    let jobs = |default| args::get(matches, "jobs").unwrap_or(default);
    match command {
        "list" => list::run(&chosen()?, json),
        "all" => all::run(chosen()?, limits, jobs(NonZero::<usize>::MIN), json),
        "check" => check::everything(&chosen()?, limits, jobs(cli_base::cores()), json),
        "bench" => match matches.subcommand() {
            Some((which, matches)) => bench::run(&catalogue.choose(Some(which))?, matches, limits),
            None => bench::run(&catalogue.all(), matches, limits),
        },
        "completions" => {
            completions(catalogue, args::get(matches, "shell").expect("clap requires a shell"))
        }
        which => solve::run(&catalogue.choose_one(which)?, matches, limits, under_xtask),
    }
}

fn completions(catalogue: &Catalogue, shell: Shell) -> Result<Status> {
    let names = every_name(catalogue);
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut args::command(&names), "runner", &mut script);
    output::print(String::from_utf8_lossy(&script).trim_end())?;
    Ok(Status::Done)
}
