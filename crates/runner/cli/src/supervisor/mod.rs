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
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Error, Result};
use cli_base::output;
use cli_base::process::now;
use puzzle::Puzzle;
use puzzle::host::{Cause, Failure, Finding, Job, Outcome, Parts, Report};
use store::Source;

use crate::frames::Pictures;
use crate::{input, status};
use child::Worker;
pub use child::{follow_parent_pipe, has_parent_pipe};
pub use relay::Watcher;
use wire::Order;
pub use wire::{Event, Mode, Repeated, WORKER_FLAG};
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
    pub order: Order,
    /// `--timeout`
    pub timeout: Option<Duration>,
    /// The parts that get no more than a short try.
    pub trials: Vec<usize>,
    /// Whether what the solver prints is thrown away.
    pub muted: bool,
}

impl Task {
    pub fn new(puzzle: &Puzzle, source: Source, job: Job, timeout: Option<Duration>) -> Self {
        let (id, pictures) = (puzzle.id().to_owned(), Pictures::default());
        let order = Order { id, job, mode: Mode::Quiet, pictures };
        Self { puzzle: *puzzle, source, order, timeout, trials: Vec::new(), muted: false }
    }

    pub fn with_parts(&self, parts: Parts) -> Self {
        let mut task = self.clone();
        task.order.job.parts = parts;
        task
    }

    /// One task for each input: a part with an input of its own is solved apart from the others.
    pub fn for_each_input(&self) -> Vec<Self> {
        let parts = &self.order.job.parts;
        let later = input::of_later_parts(&self.puzzle, &self.source);
        let shared = parts.without(&Vec::from_iter(later.iter().map(|(part, _)| *part)));
        let own = later.into_iter().filter(|(part, _)| parts.is_asked(*part));
        let own = own.map(|(part, source)| Self { source, ..self.with_parts(Parts::alone(part)) });
        shared.map(|parts| self.with_parts(parts)).into_iter().chain(own).collect()
    }

    pub fn solve_quietly(&self) -> Report {
        self.solve(Arc::new(|_: Event| Ok(())))
    }

    /// `watcher` gets the events as they come.
    pub fn solve(&self, watcher: Arc<dyn Watcher>) -> Report {
        let mut whole = Report::default();
        for task in self.for_each_input() {
            let mut report = task.solve_on_one_input(&watcher);
            // What goes wrong with a part's own input is that part's failure.
            if task.source != self.source
                && let Some(finding) = task.failure_as_finding(&report)
            {
                task.add(Finding { sole: false, ..finding }, &mut report, &*watcher);
                report.failure = None;
            }
            whole.engine = report.engine;
            whole.parse_time += report.parse_time;
            whole.total_time += report.total_time;
            whole.peak_memory = whole.peak_memory.max(report.peak_memory);
            whole.findings.extend(report.findings);
            whole.failure = whole.failure.or(report.failure);
        }
        whole
    }

    /// The job for each input, with that input's text.
    pub fn jobs_with_texts(&self) -> Result<Vec<Repeated>> {
        let with_text = |task: Self| {
            let text =
                input::text(&task.source, task.order.job.memory).and_then(|it| it.into_string());
            let text = text.map_err(|error| task.error_of(&(&error).into(), None))?;
            Ok((task.order.job, text))
        };
        self.for_each_input().into_iter().map(with_text).collect()
    }

    /// Has a worker solve the job again and again, and gives its last event.
    pub fn repeat(&self, mode: Mode) -> Result<Event<'static>> {
        let jobs = self.jobs_with_texts()?;
        let source =
            Source::Text { name: self.source.to_string(), text: serde_json::to_string(&jobs)? };
        let task = Self { source, order: Order { mode, ..self.order.clone() }, ..self.clone() };
        let last = task.follow(&|_: Event| Ok(()), &mut Report::default(), &mut None);
        last.map_err(|failure| self.error_of(&failure, None))
    }

    /// Asks a puzzle that has no input whether it is written yet. It gets a short, silent try on no
    /// text at all, and nothing comes of that unless every part says that it is unsolved.
    pub fn if_unwritten(puzzle: &Puzzle, job: Job) -> Option<Report> {
        let source = Source::Text { name: String::new(), text: String::new() };
        let mut task =
            Self { trials: Parts::ALL.into(), muted: true, ..Self::new(puzzle, source, job, None) };
        task.order.mode = Mode::NoInput;
        let report = task.solve_quietly();
        (report.findings.iter().all(Finding::is_unsolved) && report.failure.is_none())
            .then_some(report)
    }

    /// A failure of the whole job, as that of the first part without a finding, or else of the last.
    pub fn failure_as_finding(&self, report: &Report) -> Option<Finding> {
        let parts = &self.order.job.parts;
        let part =
            parts.missing(report).first().copied().or(report.asked().map(|it| it.part).max())?;
        let outcome = Outcome::Failed(report.failure.clone()?);
        // The message should name no part, as that of a sole answer does not.
        Some(Finding { sole: true, ..parts.finding(&self.puzzle, part, outcome, report) })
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
        status::error_of(failure, &place)
    }

    /// A watched run with no deadline stays in this process if the solver is trusted. The shipped
    /// puzzles are, which makes them start sooner. So is any puzzle in `target/debugging/solo`, since
    /// that is the program that a debugger is given, and a debugger follows one process.
    fn needs_no_worker(&self) -> bool {
        let is_debugged =
            || env::current_exe().is_ok_and(|it| it.with_extension("").ends_with("debugging/solo"));
        let is_watched = matches!(self.order.mode, Mode::Watched { .. });
        is_watched && self.timeout.is_none() && (self.puzzle.well_behaved || is_debugged())
    }

    fn solve_on_one_input(&self, watcher: &Arc<dyn Watcher>) -> Report {
        if self.needs_no_worker() {
            return relay::solve(&self.puzzle, &self.order, &self.source, watcher.clone());
        }
        let (puzzle, job) = (&self.puzzle, &self.order.job);
        let engine = job.engine.clone().unwrap_or_else(|| puzzle.engines().take(1).collect());
        let (mut report, mut running) = (Report { engine, ..Report::default() }, None);
        let Err(failure) = self.follow(&**watcher, &mut report, &mut running) else {
            return report;
        };

        let is_cut_short = failure.cause.is_cut_short();
        if let Some(path) = self.order.pictures.gif.as_ref().filter(|_| is_cut_short) {
            let note = format!("{path} is written only when the solver returns; end its loop");
            let _ = watcher.show(Event::Note(note));
        }
        match running.or_else(|| job.parts.next(puzzle, &report)) {
            None if self.may_end_in_unasked_work() => {}
            // All answers are in, and the solver has spared itself the freeing of its memory.
            None if failure.cause == Cause::Exited(0) => {}
            Some(part) if is_cut_short => {
                let finding = job.parts.finding(puzzle, part, Outcome::Failed(failure), &report);
                self.add(finding, &mut report, &**watcher);
                // If nobody asked for the part that ended the process, the one that was asked fails too.
                if !job.parts.is_asked(part)
                    && let Some(&asked) = job.parts.missing(&report).first()
                {
                    let finding = job.parts.in_place_of_missing(puzzle, asked, &report);
                    finding
                        .into_iter()
                        .for_each(|finding| self.add(finding, &mut report, &**watcher));
                }
            }
            _ => report.failure = Some(failure),
        }
        report
    }

    fn add(&self, finding: Finding, report: &mut Report, watcher: &dyn Watcher) {
        let _ = watcher.show(Event::Found(finding.clone()));
        report.add(finding);
    }

    /// Follows a worker to its last event. It fills in the `report`, and the part that is `running`.
    fn follow(
        &self,
        watcher: &dyn Watcher,
        report: &mut Report,
        running: &mut Option<usize>,
    ) -> Result<Event<'static>, Failure> {
        let mut worker = Worker::start(self).map_err(|error| Failure::from(&error))?;
        let start = now();
        // A try is short, so the time that a busy system takes to start the worker is no part of it.
        let (mut run_began, mut part_began) = (start, None);
        let mut naming =
            (!matches!(self.order.mode, Mode::NoInput | Mode::Profile)).then_some(start + PATIENCE);
        loop {
            let part = running.or_else(|| self.order.job.parts.next(&self.puzzle, report));
            let on_trial =
                part.map_or(self.may_end_in_unasked_work(), |part| self.trials.contains(&part));
            let limits = [(Some(run_began), self.timeout), (part_began, on_trial.then_some(TRIAL))];
            let deadline =
                |(from, limit): (Option<Instant>, _)| Some((from?.checked_add(limit?)?, limit?));
            let deadline = limits.into_iter().filter_map(deadline).min();
            report.total_time = now() - start;
            if let Some((_, limit)) = deadline.filter(|&(at, _)| at <= now()) {
                return Err(Failure {
                    cause: Cause::TimedOut,
                    message: format!("timed out after {limit:?}"),
                });
            } else if naming.take_if(|at| *at <= now()).is_some() {
                self.name(part);
            }

            let Some(event) =
                worker.next(deadline.map(|(at, _)| at).into_iter().chain(naming).min())
            else {
                continue;
            };
            match &event {
                Event::Started => (run_began, part_began) = (now(), Some(now())),
                Event::Began(part) => *running = Some(*part),
                Event::Found(finding) => {
                    report.engine.clone_from(&finding.engine);
                    report.add(finding.clone());
                    (*running, part_began) = (None, Some(now()));
                }
                Event::Screen(_) | Event::Printed(_) => naming = None,
                Event::Ended(end) => {
                    (report.parse_time, report.total_time) = (end.parse_time, end.total_time);
                    report.peak_memory = end.peak_memory;
                    return end.failure.clone().map_or(Ok(event), Err);
                }
                Event::Timed(_) | Event::Profiled(_) => return Ok(event),
                Event::Progress { .. } | Event::Note(_) => {}
            }
            watcher.show(event).map_err(|error| Failure::from(&error))?;
        }
    }

    /// A GIF is written after the last answer, so with one that work is asked for.
    fn may_end_in_unasked_work(&self) -> bool {
        self.order.job.parts.may_end_in_unasked_work(&self.puzzle)
            && self.order.pictures.gif.is_none()
    }

    fn name(&self, part: Option<usize>) {
        let doing = match (self.order.mode, part, &self.order.job.engine) {
            (Mode::Bench, _, Some(engine)) => format!(", engine {engine}"),
            (_, Some(part), _) => format!(", part {part}"),
            _ => String::new(),
        };
        output::note(format!("still running {} on {}{doing}", self.puzzle.id(), self.source));
    }
}
