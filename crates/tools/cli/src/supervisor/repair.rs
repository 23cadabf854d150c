//! Gives a failure to the part that it belongs to, when the solver could not do that itself.
//!
//! | the worker … | the failure is that of |
//! |---|---|
//! | timed out, crashed or called `exit` in or before a part | that part |
//! | called `exit(0)` after its last answer | nobody |
//! | failed after its last answer, perhaps in work for a part that nobody asked for | nobody |
//! | failed in any other way, as in its parser | the whole job |

use puzzle::host::{Cause, Failure, Finding, Outcome, Report};

use super::follow::Progress;
use super::wire::{Event, Watcher};
use crate::task::Task;

/// The report of a worker that has ended with `failure`. The watcher gets the findings that are added.
pub fn after_failure(
    task: &Task,
    progress: Progress,
    failure: Failure,
    watcher: Watcher,
) -> Report {
    let is_cut_short = failure.cause.is_cut_short();
    if is_cut_short && let Some(path) = &task.pictures.gif {
        let note = format!("{path} is written only when the solver returns; end its loop");
        let _ = watcher(Event::Note(note));
    }
    if progress.is_in_unasked_work(task) {
        return progress.report;
    }
    let current_part = progress.current_part(task);
    let mut report = progress.report;
    match current_part {
        // All answers are in, and the solver has spared itself the freeing of its memory.
        None if failure.cause == Cause::Exited(0) => {}
        Some(part) if is_cut_short => fail_part(task, part, failure, &mut report, watcher),
        _ => report.failure = Some(failure),
    }
    report
}

/// Fails the part that has ended the process. If nobody asked for that part, the part that was asked
/// for fails too.
fn fail_part(task: &Task, part: usize, failure: Failure, report: &mut Report, watcher: Watcher) {
    let mut add = |finding: Finding, report: &mut Report| {
        let _ = watcher(Event::Found(finding.clone()));
        report.add(finding);
    };
    add(failed(task, part, failure, report), report);
    if !task.job.parts.is_asked(part)
        && let Some(&asked) = task.job.parts.missing(report).first()
    {
        add(unreached(task, asked, report), report);
    }
}

/// A failed finding for a part that the job has ended without, which says why.
pub fn unreached(task: &Task, part: usize, report: &Report) -> Finding {
    failed(task, part, why_unreached(task, part, report), report)
}

fn why_unreached(task: &Task, part: usize, report: &Report) -> Failure {
    if let Some(failure) = &report.failure {
        return failure.clone();
    }
    for earlier in &report.findings {
        if let Some(failure) = earlier.failure()
            && failure.cause.is_cut_short()
        {
            let message = format!("part {}, which runs first: {failure}", earlier.part);
            return Failure { cause: failure.cause, message };
        }
    }
    let message = format!("this run of {} has no part {part}", task.puzzle.id());
    Failure { cause: Cause::Unfit, message }
}

/// Takes the failure of the whole job out of the report, as a finding. The finding is that of the
/// first part that has none, or else of the last part.
pub fn take_job_failure(task: &Task, report: &mut Report) -> Option<Finding> {
    let first_missing = task.job.parts.missing(report).first().copied();
    let last_found = report.asked().map(|finding| finding.part).max();
    let part = first_missing.or(last_found)?;
    let failure = report.failure.take()?;
    Some(failed(task, part, failure, report))
}

/// For a table, which has cells only for parts: a failure of the whole job becomes one part's
/// finding. The report keeps that failure too, since it is why the later parts have no finding.
pub fn blame_a_part(task: &Task, report: &mut Report) {
    let failure = report.failure.clone();
    if let Some(finding) = take_job_failure(task, report) {
        // The error of a sole answer names no part, and this error should name none either.
        report.add(Finding { sole: true, ..finding });
    }
    report.failure = failure;
}

fn failed(task: &Task, part: usize, failure: Failure, report: &Report) -> Finding {
    task.job.parts.finding(&task.puzzle, part, Outcome::Failed(failure), report)
}
