//! `runner check` and `runner ID --example`: expected answers against actual ones.
//!
//! `plan` decides what is to be run, `case` runs and judges it, and `sheet` prints the rows.

mod case;
mod plan;
mod sheet;

use std::num::NonZero;

use anyhow::{Result, bail, ensure};
use clap::ArgMatches;
use cli_base::{in_order, output};
use puzzle::Puzzle;
use store::Workspace;

use crate::args::{self, Limits};
use crate::status::Status;
use plan::{Plan, Step};
use sheet::Sheet;

/// Checks the examples and the private inputs with every engine.
pub fn everything(
    puzzles: &[Puzzle],
    limits: Limits,
    jobs: NonZero<usize>,
    json: bool,
) -> Result<Status> {
    let (workspace, mut steps) = (Workspace::find(), Vec::new());
    let has_inputs = workspace.path("inputs").is_dir();
    ensure!(has_inputs, "there is no inputs folder here; run this inside a workspace");
    for puzzle in puzzles {
        let mut plan = Plan::new(&workspace, puzzle, limits.job(puzzle), limits.timeout);
        plan.engines = puzzle.engines().map(|engine| Some(engine.to_owned())).collect();
        plan.add_examples();
        plan.add_private_inputs();
        steps.extend(plan.into_steps());
    }
    run(puzzles, steps, jobs, json)
}

/// Checks the examples, guessed ones too, with the engine, the part and the options that are given.
pub fn examples(puzzle: &Puzzle, matches: &ArgMatches, limits: Limits) -> Result<Status> {
    let (workspace, id) = (Workspace::find(), puzzle.id());
    let mut plan =
        Plan::new(&workspace, puzzle, args::job(puzzle, matches, limits), limits.timeout);
    plan.add_examples();
    plan.add_guesses(matches.get_flag(args::ALL_GUESSES));
    let steps = plan.into_steps();
    match workspace.examples(id).unwrap_or_default().first() {
        // The site client takes a failure without a failed row for a run that was cut short.
        _ if !steps.is_empty() || matches.get_flag(args::ALL_GUESSES) => {
            return run(&[*puzzle], steps, NonZero::<usize>::MIN, matches.get_flag("json"));
        }
        Some(empty) => {
            output::note(format!("there is no example yet; paste one into {}", empty.display()))
        }
        None => bail!("there are no examples in {}", workspace.example_folder(id).display()),
    }
    Ok(Status::Done)
}

fn run(puzzles: &[Puzzle], steps: Vec<Step>, jobs: NonZero<usize>, json: bool) -> Result<Status> {
    let mut sheet = Sheet::new(puzzles, steps.iter().flat_map(Step::checks), json);
    let work = |step, send: &dyn Fn(_)| match step {
        Step::Checks(checks) => case::run_all(&checks, send),
        Step::Fault(row) => send((row, false)),
    };
    in_order(steps, jobs, work, |(row, is_muted)| sheet.add(&row, is_muted))?;
    sheet.end()
}
