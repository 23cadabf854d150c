//! `runner compare`: finds an input on which two engines disagree, and makes it small.
//!
//! ```text
//! inputs ─────┐
//!             ├──▶ search ── a disagreement ──▶ reduce ── a small one ──▶ show
//! generated ──┘                                   │
//!                                               shrink, which knows only text
//! ```
//!
//! `reply` says what an engine makes of an input, and when two replies disagree.

mod generated;
mod inputs;
mod reduce;
mod reply;
mod search;
mod show;
mod shrink;

use std::fs;
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, bail};
use cli_base::exit::{self, usage_error};
use cli_base::progress;
use puzzle::Puzzle;
use store::{Source, Workspace};

use crate::args::Request;
use crate::input;
use crate::task::{Mode, Task};
use search::Search;

/// How long an engine may take on one of the user's inputs, unless `--timeout` says otherwise.
const USUAL_TIMEOUT: Duration = Duration::from_secs(10);

pub fn run(request: &Request) -> Result<()> {
    let puzzle = &request.puzzle;
    if puzzle.engines().count() < 2 {
        bail!(usage_error(how_to_add_an_engine(puzzle)));
    }
    // Each input gets a copy of this task. A solver that prints would do so hundreds of times.
    let asked = Task {
        mode: Mode::Compare,
        muted: true,
        timeout: Some(request.job.timeout.unwrap_or(USUAL_TIMEOUT)),
        ..request.job.task(puzzle, Source::File(input::own_path(puzzle)))
    };

    let mut search = Search::default();
    search.try_given(inputs::tasks(&asked, request.file.clone())?)?;
    let uses_generator = request.file.is_none() && puzzle.generator.is_some();
    let is_from_given_input = search.found.is_some();
    if uses_generator && !is_from_given_input {
        generated::try_on(&asked, &mut search)?;
    }
    let Some(found) = search.found else {
        return show::agreement(request, &search);
    };

    let mut reduced = reduce::to_small_input(found);
    // An input that states its own size can hardly be cut, but the generator may make a smaller one.
    let has_hardly_shrunk = 2 * reduced.text.len() > reduced.original_bytes;
    if uses_generator
        && is_from_given_input
        && has_hardly_shrunk
        && let Some(smaller) = generated::find_shorter(&reduced)
    {
        reduced = reduce::to_small_input(smaller);
    }

    progress::hide();
    let file = Workspace::find().files(puzzle.id()).small_input;
    // The result is shown even if it cannot be saved.
    show::disagreement(request, &reduced)?;
    save(&file, &reduced.text)?;
    show::how_to_go_on(request, &reduced, &file)?;
    exit::with(1)
}

fn how_to_add_an_engine(puzzle: &Puzzle) -> String {
    format!(
        "{} has one engine, so there is nothing to compare.\n\
         Write the doubtful part again in the slowest, most obvious way, and add one line:\n\n    \
         pub const PUZZLE: Puzzle = puzzle!(parse, part1, part2)\n        \
         .with_engine(\"naive\", puzzle::solver!(parse, part1, naive_part2));",
        puzzle.id()
    )
}

fn save(file: &Path, text: &str) -> Result<()> {
    // An installed runner may have no folder for inputs yet.
    fs::create_dir_all(file.with_file_name(""))?;
    store::replace(file, text.as_bytes())
}
