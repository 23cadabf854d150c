//! `cargo xtask profile`: prints what a worker's samples say, and saves its flame graph.

use std::sync::atomic::AtomicU64;

use anyhow::{Context, Result};
use cli_base::{Table, output};
use store::Workspace;

use crate::args::Request;
use crate::task::Mode;
use crate::{input, supervisor};

const MOST_ROWS: usize = 12;

/// Samples this process while another thread solves the puzzle with this id, and counts its runs.
/// There is no profile if another program takes the samples.
pub type Profiler<'a> = &'a (dyn Fn(&str, &AtomicU64) -> Result<Option<Profile>> + Sync);

#[derive(serde::Serialize, serde::Deserialize)]
pub struct Profile {
    /// For each function, the costliest first: its own share, its total, its name and its line.
    pub rows: Vec<[String; 4]>,
    pub samples: usize,
    pub runs: u64,
    pub flame_graph: String,
}

pub fn run(request: Request) -> Result<()> {
    let puzzle = &request.puzzle;
    let source = input::choose(puzzle, request.file)?;
    let source = source.with_context(|| format!("{} has no input to profile", puzzle.id()))?;
    let profile = supervisor::repeat(&request.job.task(puzzle, source), Mode::Profile)?;
    let Some(Profile { rows, samples, runs, flame_graph }) = profile else { return Ok(()) };
    let headings = ["own", "total", "function", "costliest line"];
    output::print(Table::whole(headings, &rows[..rows.len().min(MOST_ROWS)]))?;

    let path = Workspace::find().files(puzzle.id()).flame_graph;
    store::replace(&path, flame_graph.as_bytes())?;
    let runs = match runs {
        0 => "a run that had not ended".to_owned(),
        1 => "one run".to_owned(),
        _ => format!("{runs} runs"),
    };
    let path = path.display();
    output::print(format!("\n{samples} samples of {runs}. The flame graph is in {path}."))
}
