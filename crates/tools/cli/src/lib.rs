//! The runner's commands, for any list of puzzles.
//!
//! They live apart from the `runner` binary so that an edit to a puzzle recompiles only that
//! binary's few lines. This crate is no part of the public interface; the command line is.

mod all;
mod args;
mod bench;
mod blame;
mod cell;
mod check;
mod frames;
mod input;
mod json;
mod listing;
mod memory;
mod options;
mod parent_pipe;
mod profile;
mod registry;
mod save;
mod solve;
mod supervisor;
mod system;
mod task;
mod terminal;
mod verdict;

use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::Result;
use cli_base::{Catalogue, exit, output};
use puzzle::Puzzle;

use args::Args;
use listing::Listing;
pub use profile::{Profile, Profiler};
pub use registry::register;
use supervisor::{Event, Repeated, WORKER_FLAG};
use task::{Mode, Task};

/// Runs the command line of this process over `puzzles`.
pub fn main(puzzles: &[Puzzle]) -> ExitCode {
    main_with(puzzles, None)
}

/// With a `profiler`, the command line `ID` profiles that puzzle instead of solving it.
pub fn main_with(puzzles: &[Puzzle], profiler: Option<Profiler>) -> ExitCode {
    let words: Vec<OsString> = std::env::args_os().collect();
    exit::code(match &words[..] {
        [_, flag, order @ ..] if flag == WORKER_FLAG => supervisor::work(puzzles, order, profiler),
        _ => run(&registry::catalogue(puzzles), &words, profiler.is_some()),
    })
}

fn run(puzzles: &Catalogue<Puzzle>, words: &[OsString], profiles: bool) -> Result<()> {
    let grammar = args::grammar(puzzles, &args::names_among(puzzles, words));
    let (command, matches) = match grammar.try_get_matches_from(words) {
        Ok(mut matches) => matches.remove_subcommand().expect("clap requires a subcommand"),
        Err(usage) if usage.use_stderr() => usage.exit(),
        Err(help) => return output::check_written(help.print()),
    };
    parent_pipe::follow();
    let mut args = Args(matches);
    let chosen = || puzzles.choose(args.get::<String>("WHICH").as_deref());
    match &*command {
        "list" => registry::list(&chosen()?, &args),
        "all" => all::run(chosen()?, args),
        "check" => check::everything(&chosen()?, &args),
        "bench" => {
            let (which, own) = args.0.remove_subcommand().unzip();
            bench::run(&puzzles.choose(which.as_deref())?, &own.map_or(args, Args))
        }
        "completions" => {
            let shell: clap_complete::Shell = args.get("SHELL").expect("clap requires a shell");
            let ids = Vec::from_iter(puzzles.all.iter().map(Puzzle::id));
            let (mut grammar, mut script) = (args::grammar(puzzles, &ids), Vec::new());
            clap_complete::generate(shell, &mut grammar, "runner", &mut script);
            output::print(String::from_utf8_lossy(&script).trim_end())
        }
        id if profiles => profile::run(&puzzles.choose_one(id)?, &args),
        id if args.has("example") => check::examples(&puzzles.choose_one(id)?, &args),
        id => solve::run(&puzzles.choose_one(id)?, &args),
    }
}
