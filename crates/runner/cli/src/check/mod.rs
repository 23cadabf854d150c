//! `runner check` and `runner ID --example`: stored answers against actual ones.
//!
//! `plan` decides what is to be run, `case` and `proposals` run it, and `sheet` prints the rows.

mod case;
mod plan;
mod proposals;
mod sheet;

use std::num::NonZero;

use anyhow::{Error, Result, bail};
use cli_base::{in_order, output};
use puzzle::Puzzle;
use puzzle::host::Job;
use store::{Answers, Workspace};

use crate::args::Limits;
use crate::status::Status;
use case::Check;
use plan::Plan;
use proposals::Proposals;
use sheet::{Entry, Sheet};

/// A piece of work that gives some rows.
enum Task {
    Case(Check),
    Proposals(Proposals),
    /// Something stored that cannot be checked.
    Fault(&'static str, Error),
}

/// Checks the examples and the user's own input with every engine.
pub fn everything(
    puzzles: &[Puzzle],
    limits: Limits,
    jobs: NonZero<usize>,
    as_json: bool,
) -> Result<Status> {
    let (workspace, mut tasks) = (Workspace::find(), Vec::new());
    if !workspace.path("inputs").is_dir() {
        bail!("there is no inputs folder here; run this inside a workspace");
    }
    for puzzle in puzzles {
        let engines = puzzle.engines().map(|engine| Some(engine.to_owned())).collect();
        let mut plan = Plan::new(*puzzle, limits.job(), engines, limits.timeout);
        plan.add_examples(&workspace);
        let own = workspace.input(puzzle.id());
        if !Answers::beside(&own).is_ok_and(|answers| answers.cases().next().is_none()) {
            plan.add_own(own);
        }
        tasks.extend(plan.into_tasks());
    }
    run(tasks, jobs, as_json)
}

/// Checks the examples with the engine and the part of `job`, and tries the page's proposals.
pub fn examples(puzzle: &Puzzle, job: &Job, limits: Limits, as_json: bool) -> Result<Status> {
    let workspace = Workspace::find();
    let mut plan = Plan::new(*puzzle, job.clone(), vec![job.engine.clone()], limits.timeout);
    let empty = plan.add_examples(&workspace);
    plan.add_proposals(&workspace);
    match empty.first() {
        _ if !plan.is_empty() => return run(plan.into_tasks(), NonZero::<usize>::MIN, as_json),
        Some(path) => {
            output::note(format!("there is no example yet; paste one into {}", path.display()))
        }
        None => {
            bail!("there are no examples in {}", workspace.example_folder(puzzle.id()).display())
        }
    }
    Ok(Status::Done)
}

fn run(tasks: Vec<Task>, jobs: NonZero<usize>, as_json: bool) -> Result<Status> {
    let mut sheet = Sheet::begin(&tasks, as_json)?;
    let work = |task, send: &dyn Fn(Entry)| match task {
        Task::Case(check) => check.run(&|row| send(Entry::Row(row))),
        Task::Proposals(proposals) => proposals.run(&|row| send(Entry::Row(row))),
        Task::Fault(id, error) => send(Entry::Fault(id, error)),
    };
    in_order(tasks, jobs, work, |entry| sheet.add(entry))?;
    sheet.end()
}
