//! Runs a job where its solver can harm nothing else, and holds it to its deadlines.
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
//! `Task::needs_no_worker` has the one exception.

mod child;
mod relay;
mod wire;
mod worker;

use std::env;
use std::time::{Duration, Instant};

use anyhow::{Error, Result};
use cli_base::output;
use cli_base::process::now;
use puzzle::Puzzle;
use puzzle::host::{Cause, Failure, Finding, Job, Outcome, Parts, Report};
use store::Source;

use crate::frames::Pictures;
use crate::{input, verdict};
use child::Worker;
pub use child::{follow_parent_pipe, has_parent_pipe};
pub use wire::{Event, Mode, Repeated, WORKER_FLAG, Watcher};
pub use worker::work;

/// The time that a part gets on a text that may not be meant for it. Examples are small, so a
/// solver that fits one is done in milliseconds.
const TRIAL: Duration = Duration::from_secs(1);
/// A job that takes longer is named. This is before a progress bar appears.
const PATIENCE: Duration = Duration::from_millis(700);

/// A job with its input, and the terms on which it runs.
#[derive(Clone)]
pub struct Task {
    pub puzzle: Puzzle,
    pub source: Source,
    pub job: Job,
    pub mode: Mode,
    pub pictures: Pictures,
    /// `--timeout`
    pub timeout: Option<Duration>,
    /// The parts that get no more than a short try.
    pub trials: Vec<usize>,
    /// Whether what the solver prints is thrown away.
    pub muted: bool,
}

impl Task {
    pub fn new(puzzle: &Puzzle, source: Source, job: Job) -> Self {
        let (pictures, timeout, trials, muted) = Default::default();
        Self { puzzle: *puzzle, source, job, mode: Mode::Quiet, pictures, timeout, trials, muted }
    }

    pub fn with_parts(&self, parts: Parts) -> Self {
        Self { job: Job { parts, ..self.job.clone() }, ..self.clone() }
    }

    /// One task for each input: a part with an input of its own is solved apart from the others.
    fn for_each_input(&self) -> Vec<Self> {
        let (parts, later) = (&self.job.parts, input::of_later_parts(&self.puzzle, &self.source));
        let shared = parts.without(&Vec::from_iter(later.iter().map(|(part, _)| *part)));
        let own = later.into_iter().filter(|(part, _)| parts.is_asked(*part));
        let own = own.map(|(part, source)| Self { source, ..self.with_parts(Parts::alone(part)) });
        shared.map(|parts| self.with_parts(parts)).into_iter().chain(own).collect()
    }

    pub fn solve_quietly(&self) -> Report {
        self.solve(&mut |_| Ok(()))
    }

    /// `watcher` gets the events as they come.
    pub fn solve(&self, watcher: Watcher) -> Report {
        let mut whole = Report::default();
        for task in self.for_each_input() {
            let solve = if task.needs_no_worker() { relay::solve } else { Self::solve_in_worker };
            let mut report = solve(&task, watcher);
            // What goes wrong with a part's own input is that part's failure.
            let failed = task.failure_as_finding(&report).filter(|_| task.source != self.source);
            if let Some(finding) = failed {
                add(Finding { sole: false, ..finding }, &mut report, watcher);
                report.failure = None;
            }
            whole.extend(report);
        }
        whole
    }

    /// The job for each input, with that input's text.
    pub fn jobs_with_texts(&self) -> Result<Vec<Repeated>> {
        let with_text = |task: Self| {
            let text = input::text(&task.source, task.job.memory).and_then(|it| it.into_string());
            let text = text.map_err(|error| task.error_of(&(&error).into(), None))?;
            Ok((task.job, text))
        };
        self.for_each_input().into_iter().map(with_text).collect()
    }

    /// Has a worker solve the job again and again, and gives its summary.
    pub fn repeat<Summary: serde::de::DeserializeOwned>(&self, mode: Mode) -> Result<Summary> {
        let text = serde_json::to_string(&self.jobs_with_texts()?)?;
        let source = Source::Text { name: self.source.to_string(), text };
        let task = Self { source, mode, ..self.clone() };
        let summary = task.follow(&mut |_| Ok(()), &mut Report::default(), &mut None);
        Ok(serde_json::from_str(&summary.map_err(|failure| self.error_of(&failure, None))?)?)
    }

    /// Asks a puzzle that has no input whether it is written yet. It gets a short, silent try on no
    /// text at all, and nothing comes of that unless every part says that it is unsolved.
    pub fn if_unwritten(puzzle: &Puzzle, job: Job) -> Option<Report> {
        let nothing = Source::Text { name: String::new(), text: String::new() };
        let task = Self::new(puzzle, nothing, job);
        let task = Self { mode: Mode::NoInput, trials: Parts::ALL.into(), muted: true, ..task };
        let report = Some(task.solve_quietly()).filter(|report| report.failure.is_none());
        report.filter(|report| report.findings.iter().all(Finding::is_unsolved))
    }

    /// A failure of the whole job, as that of the first part without a finding, or else of the last.
    pub fn failure_as_finding(&self, report: &Report) -> Option<Finding> {
        let outcome = Outcome::Failed(report.failure.clone()?);
        let last = report.asked().map(|finding| finding.part).max();
        let part = self.job.parts.missing(report).first().copied().or(last)?;
        // The message should name no part, as that of a sole answer does not.
        Some(Finding { sole: true, ..self.job.parts.finding(&self.puzzle, part, outcome, report) })
    }

    /// The error of a part, if it failed.
    pub fn error_in(&self, finding: &Finding) -> Option<Error> {
        Some(self.error_of(finding.failure()?, Some(finding)))
    }

    /// A failure with its place: the input, unless that is not to blame, and the part of `finding`.
    pub fn error_of(&self, failure: &Failure, finding: Option<&Finding>) -> Error {
        let mut place = String::new();
        if !matches!(failure.cause, Cause::Unfit | Cause::OwnText | Cause::NoPicture) {
            let later = input::of_later_parts(&self.puzzle, &self.source);
            let own = later.iter().find(|(part, _)| finding.is_some_and(|it| it.part == *part));
            place = format!("{}: ", own.map_or(&self.source, |(_, source)| source));
        }
        place.extend(finding.filter(|it| !it.sole).map(|it| format!("part {}: ", it.part)));
        verdict::error_of(failure, &place)
    }

    /// A watched run with no deadline stays in this process if the solver is trusted. The shipped
    /// puzzles are, which makes them start sooner. So is any puzzle in `target/debugging/solo`, since
    /// that is the program that a debugger is given, and a debugger follows one process.
    fn needs_no_worker(&self) -> bool {
        let program = || env::current_exe().unwrap_or_default().with_extension("");
        let is_trusted = || self.puzzle.well_behaved || program().ends_with("debugging/solo");
        matches!(self.mode, Mode::Watched { .. }) && self.timeout.is_none() && is_trusted()
    }

    fn solve_in_worker(&self, watcher: Watcher) -> Report {
        let (puzzle, parts) = (&self.puzzle, &self.job.parts);
        let engine = self.job.engine.clone().unwrap_or_else(|| puzzle.engines().take(1).collect());
        let (mut report, mut running) = (Report { engine, ..Report::default() }, None);
        let Err(failure) = self.follow(watcher, &mut report, &mut running) else { return report };

        let is_cut_short = failure.cause.is_cut_short();
        if let Some(path) = self.pictures.gif.as_ref().filter(|_| is_cut_short) {
            let note = format!("{path} is written only when the solver returns; end its loop");
            let _ = watcher(Event::Note(note));
        }
        match running.or_else(|| parts.next(puzzle, &report)) {
            None if self.may_end_in_unasked_work() => {}
            // All answers are in, and the solver has spared itself the freeing of its memory.
            None if failure.cause == Cause::Exited(0) => {}
            Some(part) if is_cut_short => {
                let finding = parts.finding(puzzle, part, Outcome::Failed(failure), &report);
                add(finding, &mut report, watcher);
                // If nobody asked for the part that ended the process, the one that was asked fails too.
                let missing = parts.missing(&report);
                let asked = missing.first().filter(|_| !parts.is_asked(part));
                let finding = asked.and_then(|&asked| parts.stand_in(puzzle, asked, &report));
                finding.into_iter().for_each(|finding| add(finding, &mut report, watcher));
            }
            _ => report.failure = Some(failure),
        }
        report
    }

    /// Follows a worker to its end, and gives its summary if it has one. Meanwhile this fills in the
    /// `report`, and the part that is `running`.
    fn follow(
        &self,
        watcher: Watcher,
        report: &mut Report,
        running: &mut Option<usize>,
    ) -> Result<String, Failure> {
        let mut worker = Worker::start(self).map_err(|error| Failure::from(&error))?;
        let (start, mut summary) = (now(), String::new());
        // A try is short, so the time that a busy system takes to start the worker is no part of it.
        let (mut run_began, mut part_began) = (start, None);
        let is_named = !matches!(self.mode, Mode::NoInput | Mode::Profile);
        let mut naming = is_named.then_some(start + PATIENCE);
        loop {
            let part = running.or_else(|| self.job.parts.next(&self.puzzle, report));
            let is_tried = |part| self.trials.contains(&part);
            let on_trial = part.map_or(self.may_end_in_unasked_work(), is_tried);
            let trial = part_began.filter(|_| on_trial).map(|at: Instant| (at + TRIAL, TRIAL));
            let timeout = self.timeout.and_then(|it| run_began.checked_add(it)).zip(self.timeout);
            let deadline = trial.into_iter().chain(timeout).min();
            report.total_time = now() - start;
            if let Some((_, limit)) = deadline.filter(|&(at, _)| at <= now()) {
                let message = format!("timed out after {limit:?}");
                return Err(Failure { cause: Cause::TimedOut, message });
            } else if naming.take_if(|at| *at <= now()).is_some() {
                self.name(part);
            }

            let next_look = deadline.map(|(at, _)| at).into_iter().chain(naming).min();
            let Some(event) = worker.next(next_look) else { continue };
            match &event {
                Event::Started => (run_began, part_began) = (now(), Some(now())),
                Event::Began(part) => *running = Some(*part),
                Event::Found(finding) => {
                    report.engine.clone_from(&finding.engine);
                    report.add(finding.clone());
                    (*running, part_began) = (None, Some(now()));
                }
                Event::Screen(_) | Event::Printed(_) => naming = None,
                Event::Summary(json) => summary.clone_from(json),
                Event::Ended(end) => {
                    (report.parse_time, report.total_time) = (end.parse_time, end.total_time);
                    report.peak_memory = end.peak_memory;
                    return end.failure.clone().map_or(Ok(summary), Err);
                }
                Event::Progress(..) | Event::Note(_) => {}
            }
            watcher(event).map_err(|error| Failure::from(&error))?;
        }
    }

    /// A GIF is written after the last answer, so with one that work is asked for.
    fn may_end_in_unasked_work(&self) -> bool {
        self.job.parts.may_end_in_unasked_work(&self.puzzle) && self.pictures.gif.is_none()
    }

    fn name(&self, part: Option<usize>) {
        let doing = match (self.mode, part, &self.job.engine) {
            (Mode::Bench, _, Some(engine)) => format!(", engine {engine}"),
            (_, Some(part), _) => format!(", part {part}"),
            _ => String::new(),
        };
        output::note(format!("still running {} on {}{doing}", self.puzzle.id(), self.source));
    }
}

/// Adds a finding that the solver could not tell itself.
fn add(finding: Finding, report: &mut Report, watcher: Watcher) {
    let _ = watcher(Event::Found(finding.clone()));
    report.add(finding);
}
