//! Runs a task where its solver can harm nothing else.
//!
//! A solver runs in a worker, which is this same program, started for one job:
//!
//! ```text
//!  runner                                    worker
//!    │ ── the order, as its argument ──────────▶ │
//!    │ ── the input, as its standard input ────▶ │
//!    │ ◀───────── events, one JSON line each ─── │  on a pipe that the solver cannot name
//!    ▼                                           ▼
//!  results on standard output                what the solver prints, on standard error
//! ```
//!
//! | in the runner | |
//! |---|---|
//! | `child` | starts a worker, and reads its events |
//! | `follow` | gathers the events in a report, until the worker ends or a `deadline` passes |
//! | `repair` | completes the report of a worker that was cut short |
//! | `part_order` | passes the findings on in the order of their parts |
//!
//! | in the worker | |
//! |---|---|
//! | `worker` | carries out the order, and sends the events down its `pipe` |
//! | `relay` | runs the job, and turns what happens into events |
//!
//! `wire` has the types that pass between the two.

mod child;
mod deadline;
mod follow;
mod part_order;
mod pipe;
mod relay;
mod repair;
mod wire;
mod worker;

use std::env;

use anyhow::Result;
use cli_base::output;
use puzzle::Puzzle;
use puzzle::host::{Finding, Job, Parts, Report};
use serde::de::DeserializeOwned;
use store::Source;

use crate::blame;
use crate::task::{Mode, Task};
pub use child::start_workers_with;
pub use deadline::SHORT_TRY;
use part_order::PartOrder;
pub use repair::{blame_a_part, unreached};
pub use wire::{Event, Repeated, WORKER_FLAG, Watcher};
pub use worker::work;

/// Solves a task with nobody watching.
pub fn solve_quietly(task: &Task) -> Report {
    solve(task, &mut |_| Ok(()))
}

/// Solves a task, and gives `watcher` the events as they come.
pub fn solve(task: &Task, watcher: Watcher) -> Report {
    let mut in_order = PartOrder::new(&task.job.parts, watcher);
    let mut whole = Report::default();
    for piece in task.one_per_input() {
        let mut report = solve_one_input(&piece, &mut |event| in_order.pass_on(event));
        // What goes wrong with a part's own input is that part's failure, and stops no other part.
        if piece.source != task.source
            && let Some(finding) = repair::take_job_failure(&piece, &mut report)
        {
            let _ = in_order.pass_on(Event::Found(finding.clone()));
            report.add(finding);
        }
        whole.extend(report);
    }
    in_order.finish();
    whole
}

fn solve_one_input(task: &Task, watcher: Watcher) -> Report {
    if needs_no_worker(task) {
        return relay::solve(task, watcher);
    }
    let (progress, ended) = follow::run_in_worker(task, watcher);
    match ended {
        Ok(()) => progress.report,
        Err(failure) => repair::after_failure(task, progress, failure, watcher),
    }
}

/// A watched run with no deadline stays in this process if the solver is trusted. The shipped
/// puzzles are trusted, which makes them start sooner. So is any puzzle in `target/debugging/solo`,
/// since a debugger is given that program, and a debugger follows only one process.
fn needs_no_worker(task: &Task) -> bool {
    if !matches!(task.mode, Mode::Watched { .. }) || task.timeout.is_some() {
        return false;
    }
    if task.puzzle.well_behaved {
        return true;
    }
    let program = env::current_exe().unwrap_or_default();
    program.with_extension("").ends_with("debugging/solo")
}

/// Gives a puzzle a short, silent try on an empty text. The result is the report, if every part says
/// that it is not written yet.
pub fn report_if_unwritten(puzzle: &Puzzle, job: Job) -> Option<Report> {
    let nothing = Source::Text { name: String::new(), text: String::new() };
    let task = Task {
        mode: Mode::NoInput,
        short_tries: Parts::ALL.into(),
        muted: true,
        ..Task::new(puzzle, nothing, job)
    };
    let report = solve_quietly(&task);
    let is_unwritten = report.failure.is_none() && report.findings.iter().all(Finding::is_unsolved);
    if is_unwritten { Some(report) } else { None }
}

/// Has one worker solve the task again and again, for `bench` or `profile`, and gives its summary.
pub fn repeat<Summary: DeserializeOwned>(task: &Task, mode: Mode) -> Result<Summary> {
    // The worker's input is the list of jobs with their texts.
    let text = serde_json::to_string(&jobs_with_texts(task)?)?;
    let source = Source::Text { name: task.source.to_string(), text };
    // A solver that prints would do so a million times, and push the results off the screen.
    summary_of(&Task { source, mode, muted: true, ..task.clone() })
}

/// Runs a task whose worker sends a summary in place of findings.
pub fn summary_of<Summary: DeserializeOwned>(task: &Task) -> Result<Summary> {
    let mut latest_panic = None;
    let (progress, ended) = follow::run_in_worker(task, &mut |event| {
        if let Event::Panicked(place) = event {
            latest_panic = Some(place);
        }
        Ok(())
    });
    if let Err(failure) = ended {
        if let Some(place) = latest_panic {
            output::note(format!("the solver last panicked at {place}"));
        }
        return Err(blame::whole_job(task, &failure));
    }
    Ok(serde_json::from_str(&progress.summary)?)
}

/// The job for each input of a task, with the text of that input.
pub fn jobs_with_texts(task: &Task) -> Result<Vec<Repeated>> {
    let mut jobs = Vec::new();
    for piece in task.one_per_input() {
        let text = piece.read_text()?;
        jobs.push(Repeated { job: piece.job, text });
    }
    Ok(jobs)
}
