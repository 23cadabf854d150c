//! The runner's commands, for any list of puzzles.
//!
//! ```text
//! args ──▶ input ──▶ task ──▶ supervisor ──▶ a report ──▶ verdict ──▶ terminal, listing, json, save
//! ```
//!
//! The commands live apart from the `runner` binary, so that an edit to a puzzle recompiles only
//! that binary's few lines. A user's workspace calls [`main`], [`register`] and
//! [`test_stored_answers`], so those three must stay as they are.

mod all;
mod args;
mod bench;
mod blame;
mod cell;
mod check;
mod compare;
mod examples;
mod frames;
mod input;
mod json;
mod known;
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
use cli_base::{exit, output};
use puzzle::Puzzle;

use args::Command;
pub use check::test_stored_answers;
pub use profile::{Profile, Profiler};
pub use registry::register;
use supervisor::WORKER_FLAG;

/// Runs the command line of this process over `puzzles`.
pub fn main(puzzles: &[Puzzle]) -> ExitCode {
    main_with(puzzles, None)
}

/// With a `profiler`, the command line `ID` profiles that puzzle instead of solving it.
pub fn main_with(puzzles: &[Puzzle], profiler: Option<Profiler>) -> ExitCode {
    let words: Vec<OsString> = std::env::args_os().collect();
    exit::code(match &words[..] {
        [_, flag, order @ ..] if flag == WORKER_FLAG => supervisor::work(puzzles, order, profiler),
        _ => run(puzzles, &words, profiler),
    })
}

fn run(puzzles: &[Puzzle], words: &[OsString], profiler: Option<Profiler>) -> Result<()> {
    let puzzles = registry::catalogue(puzzles);
    let command = args::command(&puzzles, words)?;
    parent_pipe::follow();
    match command {
        Command::Help(help) => output::check_written(help.print()),
        Command::List(batch) => registry::list(&batch),
        Command::All(batch) => all::run(batch),
        Command::Check(batch) => check::everything(&batch),
        Command::Compare(request) => compare::run(&request),
        Command::Bench(batch, file) => bench::run(&batch, file),
        Command::Completions(shell) => output::print(args::completion_script(&puzzles, shell)),
        Command::Examples(request, guessed) => check::examples(&request, guessed),
        Command::Solve(request, _) if profiler.is_some() => profile::run(request),
        Command::Solve(request, flags) => solve::run(request, flags),
    }
}
