//! `runner check` and `runner ID --example`: expected answers against actual ones.
//!
//! ```text
//! plan ── a case: one input, with a goal for each part ──▶ case ── findings ──▶ judge ── rows ──▶ sheet
//! ```
//!
//! Start at `goal.rs`, whose table says what each kind of part is held to.

mod as_test;
mod case;
mod goal;
mod judge;
mod plan;
mod sheet;
mod step;

use std::num::NonZero;

use anyhow::{Result, bail, ensure};
use cli_base::{in_order, output};
use puzzle::Puzzle;
use store::Workspace;

use crate::args::{Batch, Format, Guessed, Request};
pub use as_test::test_stored_answers;
use sheet::Sheet;
use step::Step;

/// Checks the examples and the real inputs with every engine.
pub fn everything(batch: &Batch) -> Result<()> {
    ensure_workspace()?;
    let mut steps = Vec::new();
    for puzzle in &batch.puzzles {
        steps.extend(plan::for_everything(puzzle, &batch.job));
    }
    let threads = batch.threads.unwrap_or_else(cli_base::cores);
    run(&batch.puzzles, steps, threads, batch.format)
}

/// Checks the examples, guessed ones too, with the engine, the part and the options that are given.
pub fn examples(request: &Request, guessed: Guessed) -> Result<()> {
    let steps = plan::for_examples(&request.puzzle, &request.job, guessed);
    // Only the site client asks for all guesses. It reads the rows, and needs no advice if there are none.
    let is_for_site_client = guessed == Guessed::All;
    if steps.is_empty() && !is_for_site_client {
        return advise_on_examples(&request.puzzle);
    }
    run(&[request.puzzle], steps, NonZero::<usize>::MIN, request.format)
}

fn ensure_workspace() -> Result<()> {
    let has_inputs = Workspace::find().path("inputs").is_dir();
    ensure!(has_inputs, "there is no inputs folder here; run this inside a workspace");
    Ok(())
}

/// A new puzzle has an empty file for its first example. With no file at all, `--example` is an error.
fn advise_on_examples(puzzle: &Puzzle) -> Result<()> {
    let folder = Workspace::find().files(puzzle.id()).examples;
    let Some(empty) = store::inputs_in(&folder)?.into_iter().next() else {
        bail!("there are no examples in {}", folder.display());
    };
    output::note(format!("there is no example yet; paste one into {}", empty.display()));
    Ok(())
}

fn run(
    puzzles: &[Puzzle],
    steps: Vec<Step>,
    threads: NonZero<usize>,
    format: Format,
) -> Result<()> {
    let mut sheet = Sheet::new(puzzles, &steps, format);
    in_order(steps, threads, Step::run, |line| sheet.add(&line))?;
    sheet.end()
}
