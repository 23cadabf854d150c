//! `cargo xtask profile`: prints what a worker's samples say, and saves its flame graph.

use std::sync::atomic::AtomicU64;

use anyhow::{Context, Result};
use clap::ArgMatches;
use cli_base::{Table, output};
use puzzle::Puzzle;
use serde::{Deserialize, Serialize};
use store::Workspace;

use crate::args::{self, Limits};
use crate::input;
use crate::status::Status;
use crate::supervisor::{Event, Mode, Task};

const MOST_ROWS: usize = 12;

/// Samples this process while another thread solves the puzzle with this id, and counts its runs.
/// There is no profile if another program takes the samples.
pub type Profiler<'a> = &'a (dyn Fn(&str, &AtomicU64) -> Result<Option<Profile>> + Sync);

#[derive(Serialize, Deserialize)]
pub struct Profile {
    /// For each function, the costliest first: its own share, its total, its name and its line.
    pub rows: Vec<[String; 4]>,
    pub samples: usize,
    pub runs: u64,
    pub flame_graph: String,
}

pub fn run(puzzle: &Puzzle, matches: &ArgMatches, limits: Limits) -> Result<Status> {
    let source = input::choose(puzzle, args::file(matches))?;
    let source = source.with_context(|| format!("{} has no input to profile", puzzle.id()))?;
    let task = Task::new(puzzle, source, args::job(puzzle, matches, limits), limits.timeout);
    let Event::Profiled(profile) = task.repeat(Mode::Profile)? else {
        unreachable!("a worker that profiles ends with a profile")
    };
    let Some(Profile { mut rows, samples, runs, flame_graph }) = profile else {
        return Ok(Status::Done);
    };
    rows.truncate(MOST_ROWS);
    output::print(Table::whole(["own", "total", "function", "costliest line"], &rows))?;

    let path = Workspace::find().beside_input(puzzle.id(), "flame.svg");
    store::replace(&path, flame_graph.as_bytes())?;
    let runs = match runs {
        0 => "a run that had not ended".to_owned(),
        1 => "one run".to_owned(),
        _ => format!("{runs} runs"),
    };
    let path = path.display();
    output::print(format!("\n{samples} samples of {runs}. The flame graph is in {path}."))?;
    Ok(Status::Done)
}
