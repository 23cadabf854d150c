//! From the words of the command line to a [`Command`].

use std::ffi::OsString;

use anyhow::Result;
use clap::ArgMatches;
use clap_complete::Shell;
use cli_base::Catalogue;
use puzzle::Puzzle;
use store::Options;

use super::grammar::{self, ALL_GUESSES, CROSS_CHECK, FILE, FORCE, GIF, SHELL, SHOW, WHICH};
use super::{Batch, Command, Format, Guessed, IfStored, JobArgs, Request, SolveFlags};
use crate::frames::Pictures;

/// Reads the command line. If clap refuses it, clap prints why and ends the process.
pub fn command(puzzles: &Catalogue<Puzzle>, words: &[OsString]) -> Result<Command> {
    let grammar = grammar::runner(&grammar::names_among(puzzles, words));
    let matches = match grammar.try_get_matches_from(words) {
        Ok(matches) => matches,
        Err(usage) if usage.use_stderr() => usage.exit(),
        Err(help) => return Ok(Command::Help(help)),
    };
    let (name, matches) = matches.subcommand().expect("clap requires a subcommand");
    let which: Option<String> = value(matches, WHICH);
    Ok(match name {
        "list" => Command::List(batch(puzzles, which.as_deref(), matches)?),
        "all" => Command::All(batch(puzzles, which.as_deref(), matches)?),
        "check" => Command::Check(batch(puzzles, which.as_deref(), matches)?),
        "compare" => compare(puzzles, matches)?,
        "bench" => bench(puzzles, matches)?,
        "completions" => {
            Command::Completions(value(matches, SHELL).expect("clap requires a shell"))
        }
        id => solve(puzzles.choose_one(id)?, matches),
    })
}

/// A script that completes the commands, the ids and each puzzle's options.
pub fn completion_script(puzzles: &Catalogue<Puzzle>, shell: Shell) -> String {
    let mut grammar = grammar::runner(&grammar::all_ids(puzzles));
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut grammar, "runner", &mut script);
    String::from_utf8_lossy(&script).trim_end().to_owned()
}

fn compare(puzzles: &Catalogue<Puzzle>, matches: &ArgMatches) -> Result<Command> {
    let (id, matches) = matches.subcommand().expect("clap requires a puzzle");
    Ok(Command::Compare(request(puzzles.choose_one(id)?, matches)))
}

fn bench(puzzles: &Catalogue<Puzzle>, matches: &ArgMatches) -> Result<Command> {
    // The name of the puzzles is a subcommand, so that it can bring their options.
    let (which, matches) = match matches.subcommand() {
        Some((which, inner)) => (Some(which), inner),
        None => (None, matches),
    };
    let mut batch = batch(puzzles, which, matches)?;
    if let Some(Ok(puzzle)) = which.map(|which| puzzles.choose_one(which)) {
        batch.job.options = own_options(&puzzle, matches);
    }
    Ok(Command::Bench(batch, value(matches, "input")))
}

fn solve(puzzle: Puzzle, matches: &ArgMatches) -> Command {
    let request = request(puzzle, matches);
    if is_set(matches, "example") {
        let guessed =
            if is_set(matches, ALL_GUESSES) { Guessed::All } else { Guessed::WhileNeeded };
        return Command::Examples(request, guessed);
    }
    let if_stored = if is_set(matches, FORCE) { IfStored::Replace } else { IfStored::Keep };
    let flags = SolveFlags {
        time: is_set(matches, "time"),
        save: if is_set(matches, "save") { Some(if_stored) } else { None },
        pictures: Pictures { show: is_set(matches, SHOW), gif: value(matches, GIF) },
        cross_check: is_set(matches, CROSS_CHECK),
    };
    Command::Solve(request, flags)
}

fn batch(puzzles: &Catalogue<Puzzle>, which: Option<&str>, matches: &ArgMatches) -> Result<Batch> {
    Ok(Batch {
        puzzles: puzzles.choose(which)?,
        job: job_args(matches),
        threads: value(matches, "jobs"),
        format: format(matches),
    })
}

fn request(puzzle: Puzzle, matches: &ArgMatches) -> Request {
    Request {
        puzzle,
        file: value(matches, FILE).or(value(matches, "input")),
        job: JobArgs { options: own_options(&puzzle, matches), ..job_args(matches) },
        format: format(matches),
    }
}

/// The arguments that mean the same for every puzzle.
fn job_args(matches: &ArgMatches) -> JobArgs {
    JobArgs {
        engine: value(matches, "engine"),
        part: value::<u8>(matches, "part").map(usize::from),
        options: Options::new(),
        memory: value(matches, "max-memory"),
        timeout: value(matches, "timeout"),
    }
}

fn own_options(puzzle: &Puzzle, matches: &ArgMatches) -> Options {
    let mut options = Options::new();
    for option in puzzle.options {
        if let Some(text) = value(matches, option.spec.name) {
            options.insert(option.spec.name.to_owned(), text);
        }
    }
    options
}

fn format(matches: &ArgMatches) -> Format {
    if is_set(matches, "json") { Format::Json } else { Format::ForPeople }
}

/// The value of an argument, if this command has that argument and it was given.
fn value<T: Clone + Send + Sync + 'static>(matches: &ArgMatches, id: &str) -> Option<T> {
    matches.try_get_one(id).ok().flatten().cloned()
}

fn is_set(matches: &ArgMatches, flag: &str) -> bool {
    value(matches, flag) == Some(true)
}
