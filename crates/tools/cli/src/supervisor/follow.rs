//! Follows one worker from its start to its end, and keeps what it tells.

use std::time::Duration;

use cli_base::output;
use cli_base::process::now;
use puzzle::host::{Cause, Failure, Report};

use super::child::Worker;
use super::deadline::{Deadlines, earlier};
use super::wire::{Event, Watcher};
use crate::task::{Mode, Task};

/// A job that takes longer gets a note, "still running". The note comes before a progress bar appears.
const PATIENCE: Duration = Duration::from_millis(700);

/// What a worker has told so far.
pub struct Progress {
    pub report: Report,
    /// The part that has begun and has no finding yet.
    running: Option<usize>,
    /// The JSON that some modes send in place of findings.
    pub summary: String,
}

impl Progress {
    fn new(task: &Task) -> Self {
        // The worker may end before it names its engine.
        let first_engine = task.puzzle.engines().next().unwrap_or_default();
        let engine = task.job.engine.as_deref().unwrap_or(first_engine).to_owned();
        let report = Report { engine, ..Report::default() };
        Self { report, running: None, summary: String::new() }
    }

    /// The part that the solver is in or is working towards, or `None` after the last.
    pub fn current_part(&self, task: &Task) -> Option<usize> {
        self.running.or_else(|| task.job.parts.next(&task.puzzle, &self.report))
    }

    /// Whether all answers are in, and the engine may now be working for a part that nobody asked for.
    pub fn is_in_unasked_work(&self, task: &Task) -> bool {
        // A GIF is written after the last answer, so with a GIF that work is asked for.
        self.current_part(task).is_none()
            && task.job.parts.may_end_in_unasked_work(&task.puzzle)
            && task.pictures.gif.is_none()
    }

    /// Whether the work in hand gets only a short time. That is so for a part that is merely tried,
    /// such as a second engine's, and for work that nobody asked for.
    fn is_on_short_try(&self, task: &Task) -> bool {
        match self.current_part(task) {
            Some(part) => task.short_tries.contains(&part),
            None => self.is_in_unasked_work(task),
        }
    }

    fn record(&mut self, event: &Event) {
        match event {
            Event::Began(part) => self.running = Some(*part),
            Event::Found(finding) => {
                self.running = None;
                self.report.engine.clone_from(&finding.engine);
                self.report.add(finding.clone());
            }
            Event::Summary(json) => self.summary.clone_from(json),
            _ => {}
        }
    }
}

/// Runs the task in a worker. The result is what the worker has told, and how it ended.
pub fn run_in_worker(task: &Task, watcher: Watcher) -> (Progress, Result<(), Failure>) {
    let mut progress = Progress::new(task);
    let ended = listen(task, &mut progress, watcher);
    (progress, ended)
}

/// Starts a worker, and takes its events until it ends or a deadline passes.
fn listen(task: &Task, progress: &mut Progress, watcher: Watcher) -> Result<(), Failure> {
    let mut worker = Worker::start(task).map_err(|error| Failure::from(&error))?;
    let start = now();
    let mut deadlines = Deadlines::new(task.timeout);
    let gets_slow_note = !matches!(task.mode, Mode::NoInput | Mode::Profile | Mode::Compare);
    let mut slow_note_at = if gets_slow_note { Some(start + PATIENCE) } else { None };
    loop {
        progress.report.total_time = now() - start;
        let is_short_try = progress.is_on_short_try(task);
        let deadline = if is_short_try { deadlines.of_short_try() } else { deadlines.of_job() };
        if let Some(deadline) = deadline
            && deadline.at <= now()
        {
            let message = format!("timed out after {:?}", deadline.limit);
            return Err(Failure { cause: Cause::TimedOut, message });
        }
        if slow_note_at.is_some_and(|time| time <= now()) {
            note_slow_job(task, progress.current_part(task));
            slow_note_at = None;
        }

        let next_look = earlier(deadline.map(|deadline| deadline.at), slow_note_at);
        let Some(event) = worker.next(next_look) else { continue };
        progress.record(&event);
        match &event {
            Event::Started => deadlines.start_job(),
            Event::Found(_) => deadlines.start_part(),
            // A job that shows something is plainly alive, and a note would cut into its picture.
            Event::Screen(_) | Event::Printed(_) => slow_note_at = None,
            Event::Ended(measures) => {
                measures.copy_into(&mut progress.report);
                return Ok(());
            }
            Event::Failed(failure, measures) => {
                if let Some(measures) = measures {
                    measures.copy_into(&mut progress.report);
                }
                return Err(failure.clone());
            }
            _ => {}
        }
        watcher(event).map_err(|error| Failure::from(&error))?;
    }
}

fn note_slow_job(task: &Task, part: Option<usize>) {
    let mut note = format!("still running {} on {}", task.puzzle.id(), task.source);
    if let Some(engine) = &task.job.engine
        && task.puzzle.engines().count() > 1
    {
        note += &format!(", engine {engine}");
    }
    // A benchmark does not tell which part it is in.
    if let Some(part) = part
        && task.mode != Mode::Bench
    {
        note += &format!(", part {part}");
    }
    output::note(note);
}
