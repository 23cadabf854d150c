//! `runner check` and `runner ID --example`: stored answers against actual ones.
//!
//! `plan` decides what is to be run, `case` runs and judges it, and `sheet` prints the rows.

mod case;
mod plan;
mod sheet;

use std::num::NonZero;

use anyhow::{Result, bail, ensure};
use cli_base::{in_order, output};
use puzzle::Puzzle;
use puzzle::host::Job;
use store::Workspace;

use crate::args::Limits;
use crate::status::Status;
use case::Check;
use plan::{Plan, Task};
use sheet::Sheet;

/// Checks the examples and the private inputs with every engine.
pub fn everything(
    puzzles: &[Puzzle],
    limits: Limits,
    jobs: NonZero<usize>,
    as_json: bool,
) -> Result<Status> {
    let (workspace, mut tasks) = (Workspace::find(), Vec::new());
    ensure!(
        workspace.path("inputs").is_dir(),
        "there is no inputs folder here; run this inside a workspace"
    );
    for puzzle in puzzles {
        let engines = puzzle.engines().map(|engine| Some(engine.to_owned())).collect();
        let mut plan = Plan::new(Check::new(*puzzle, limits.job(puzzle), engines, limits.timeout));
        plan.add_examples(&workspace);
        plan.add_private_inputs(&workspace);
        tasks.extend(plan.into_tasks());
    }
    run(puzzles, tasks, jobs, as_json)
}

/// Checks the examples with the engine and the part of `job`, and tries the page's proposals.
pub fn examples(
    puzzle: &Puzzle,
    job: &Job,
    limits: Limits,
    all_proposals: bool,
    as_json: bool,
) -> Result<Status> {
    let (workspace, engines) = (Workspace::find(), vec![job.engine.clone()]);
    let mut plan = Plan::new(Check::new(*puzzle, job.clone(), engines, limits.timeout));
    plan.add_examples(&workspace);
    plan.add_proposals(&workspace, all_proposals);
    match (plan.into_tasks(), workspace.examples(puzzle.id()).unwrap_or_default().first()) {
        (tasks, _) if !tasks.is_empty() => {
            return run(&[*puzzle], tasks, NonZero::<usize>::MIN, as_json);
        }
        (_, Some(empty)) => {
            output::note(format!("there is no example yet; paste one into {}", empty.display()))
        }
        (_, None) => {
            bail!("there are no examples in {}", workspace.example_folder(puzzle.id()).display())
        }
    }
    Ok(Status::Done)
}

fn run(
    puzzles: &[Puzzle],
    tasks: Vec<Task>,
    jobs: NonZero<usize>,
    as_json: bool,
) -> Result<Status> {
    let mut sheet = Sheet::new(puzzles, tasks.iter().flatten().flatten(), as_json);
    let work = |task: Task, send: &dyn Fn(_)| match task {
        Ok(checks) => case::run_all(&checks, &|row| send(Ok(row))),
        Err(fault) => send(Err(fault)),
    };
    in_order(tasks, jobs, work, |row| match row {
        Ok(row) => sheet.add(&row),
        Err((id, error)) => sheet.add_fault(id, &error),
    })?;
    sheet.end()
}
