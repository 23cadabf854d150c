//! `runner check` and `runner ID --example`: expected answers against actual ones.
//!
//! `plan` decides what is to be run, `case` runs and judges it, and `sheet` prints the rows.

mod case;
mod plan;
mod sheet;

use std::num::NonZero;

use anyhow::{Context, Result, ensure};
use cli_base::{Sink, in_order, output};
use puzzle::Puzzle;
use store::Workspace;

use crate::args::{ALL_GUESSES, Args};
use plan::{Plan, Step};
use sheet::Sheet;

/// Checks the examples and the private inputs with every engine.
pub fn everything(puzzles: &[Puzzle], args: &Args) -> Result<()> {
    let (workspace, mut steps) = (Workspace::find(), Vec::new());
    let has_inputs = workspace.path("inputs").is_dir();
    ensure!(has_inputs, "there is no inputs folder here; run this inside a workspace");
    for puzzle in puzzles {
        let engines = puzzle.engines().map(|engine| Some(engine.to_owned())).collect();
        let mut plan = Plan::new(puzzle, workspace.files(puzzle.id()), args, engines);
        plan.add_private_inputs();
        steps.extend(plan.into_steps());
    }
    run(puzzles, steps, args.get("jobs").unwrap_or_else(cli_base::cores), args)
}

/// Checks the examples, guessed ones too, with the engine, the part and the options that are given.
pub fn examples(puzzle: &Puzzle, args: &Args) -> Result<()> {
    let files = Workspace::find().files(puzzle.id());
    let folder = files.examples.clone();
    let mut plan = Plan::new(puzzle, files, args, vec![args.get("engine")]);
    plan.add_guesses(args.has(ALL_GUESSES));
    let steps = plan.into_steps();
    // The site client takes a failure without a failed row for a run that was cut short.
    if !steps.is_empty() || args.has(ALL_GUESSES) {
        return run(&[*puzzle], steps, NonZero::<usize>::MIN, args);
    }
    let empty = store::inputs_in(&folder)?.pop_first();
    let empty = empty.with_context(|| format!("there are no examples in {}", folder.display()))?;
    output::note(format!("there is no example yet; paste one into {}", empty.display()));
    Ok(())
}

fn run(puzzles: &[Puzzle], steps: Vec<Step>, jobs: NonZero<usize>, args: &Args) -> Result<()> {
    let checks = Vec::from_iter(steps.iter().flatten().flatten());
    let mut sheet = Sheet::new(puzzles, &checks, args.has("json"));
    let work = |step: Step, send: Sink<_>| match step {
        Ok(checks) => case::run_all(&checks, send),
        Err(row) => send((row, false)),
    };
    in_order(steps, jobs, work, |(row, is_muted)| sheet.add(&row, is_muted))?;
    sheet.end()
}
