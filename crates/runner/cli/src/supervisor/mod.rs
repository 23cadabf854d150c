//! Solves each job in a process of its own, so that whatever a solver does, it does to itself.
//!
//! ```text
//!  runner                                    worker: the same program, started for one job
//!    │ ── the order, as its argument ──────────▶ │
//!    │ ── the input, as its standard input ────▶ │
//!    │ ◀───────── events, one JSON line each ─── │  on a pipe that the solver cannot name
//!    ▼                                           ▼
//!  results on standard output                what the solver prints, on standard error
//! ```

mod child;
mod measure;
#[cfg(all(unix, feature = "profiler"))]
mod profiler;
mod wire;
mod worker;

use std::time::{Duration, Instant};

use anyhow::Error;
use cli_base::output;
use cli_base::process::now;
use puzzle::Puzzle;
use puzzle::host::{Host, Job, Outcome, Parts, Report, Silent};

use crate::frames::Pictures;
use crate::source::Source;
use child::Worker;
pub use child::follow_parent_pipe;
pub use wire::{CutShort, Mode, WORKER_FLAG};
use wire::{Event, Order};
pub use worker::work;

/// The time that a part gets on a text that may not be meant for it. Examples are small, so a
/// solver that fits one is done in milliseconds.
const TRIAL: Duration = Duration::from_secs(1);
/// A job that takes longer is named. This is before a progress bar appears.
const PATIENCE: Duration = Duration::from_millis(700);

/// One job, and the terms on which it runs.
#[derive(Clone)]
pub struct Supervised<'a> {
    pub puzzle: &'a Puzzle,
    pub source: &'a Source,
    pub job: Job,
    pub mode: Mode,
    pub pictures: Pictures,
    /// `--timeout`
    pub timeout: Option<Duration>,
    /// Which parts get no more than a short try.
    pub trials: [bool; 2],
    /// Whether what the solver prints is thrown away.
    pub muted: bool,
}

#[derive(Default)]
pub struct Solved {
    pub report: Report,
    pub peak_memory: Option<u64>,
    /// What a benchmark or a profile has found.
    pub timing: Option<jzon::JsonValue>,
    /// Whether the solver crashed, exited or ran out of time.
    pub cut_short: bool,
}

impl<'a> Supervised<'a> {
    pub fn new(
        puzzle: &'a Puzzle,
        source: &'a Source,
        job: Job,
        timeout: Option<Duration>,
    ) -> Self {
        Self {
            puzzle,
            source,
            job,
            mode: Mode::Quiet,
            pictures: Pictures::default(),
            timeout,
            trials: [false; 2],
            muted: false,
        }
    }

    /// `host` gets the findings and drawings as they come.
    pub fn solve(&self, host: &dyn Host) -> Solved {
        let mut solved = Solved::default();
        let first_engine = || self.puzzle.engines().take(1).collect();
        solved.report.engine = self.job.engine.clone().unwrap_or_else(first_engine);
        let start = now();
        let Err(failure) = self.follow(host, &mut solved) else { return solved };
        solved.cut_short = failure.is::<CutShort>();
        if solved.cut_short {
            solved.report.total_time = now() - start;
        }
        if solved.report.findings.is_empty() && !solved.cut_short {
            solved.report.engine = self.job.engine.clone().unwrap_or_default();
        }
        match self.parts().awaited(&solved.report) {
            None if self.may_end_in_unasked_work() => {}
            // All answers are in, and the solver has spared itself the freeing of its memory.
            None if matches!(failure.downcast_ref(), Some(CutShort::Exited(0))) => {}
            Some(part) if solved.cut_short && !matches!(self.mode, Mode::Bench | Mode::Profile) => {
                for finding in self.parts().cut_short(part, failure, &solved.report) {
                    host.found(&finding);
                    solved.report.add(finding);
                }
            }
            _ => solved.report.failure = Some(failure),
        }
        solved
    }

    /// Asks a puzzle that has no input whether it is written yet. It gets a short, silent try on no
    /// text at all, and nothing comes of that unless every part says that it is unsolved.
    pub fn if_unwritten(puzzle: &Puzzle, job: Job) -> Option<Solved> {
        let source = Source::Text { name: String::new(), text: String::new() };
        let run = Supervised::new(puzzle, &source, job, None);
        let run = Supervised { mode: Mode::NoInput, trials: [true; 2], muted: true, ..run };
        let solved = run.solve(&Silent);
        let mut outcomes = solved.report.findings.iter().map(|finding| &finding.outcome);
        let is_unwritten = outcomes.all(|outcome| matches!(outcome, Outcome::Unsolved));
        (is_unwritten && solved.report.failure.is_none()).then_some(solved)
    }

    fn follow(&self, host: &dyn Host, solved: &mut Solved) -> Result<(), Error> {
        let order = Order {
            id: self.puzzle.id().to_owned(),
            job: self.job.clone(),
            mode: self.mode,
            pictures: self.pictures.clone(),
        };
        let mut worker = Worker::start(&order, self.source, self.muted)?;
        // A try is short, so the time that a busy system takes to start the worker is no part of it.
        let (mut run_began, mut part_began) = (now(), None);
        let mut naming =
            (!matches!(self.mode, Mode::NoInput | Mode::Profile)).then_some(run_began + PATIENCE);
        loop {
            let running = self.parts().awaited(&solved.report);
            let on_trial =
                running.map_or(self.may_end_in_unasked_work(), |part| self.trials[part - 1]);
            let limits = [(Some(run_began), self.timeout), (part_began, on_trial.then_some(TRIAL))];
            let deadline =
                |(from, limit): (Option<Instant>, _)| Some((from?.checked_add(limit?)?, limit?));
            let deadline = limits.into_iter().filter_map(deadline).min();

            let wake = deadline.map(|(at, _)| at).into_iter().chain(naming).min();
            match (worker.next(wake), deadline) {
                (Some(Event::Found(finding)), _) => {
                    host.found(&finding);
                    solved.report.engine.clone_from(&finding.engine);
                    solved.report.add(finding);
                    part_began = Some(now());
                }
                (Some(Event::Drawn(text)), _) => host.draw(&text)?,
                (Some(Event::Screen(text)), _) => {
                    naming = None;
                    host.screen(&text)?;
                }
                (Some(Event::Began), _) => (run_began, part_began) = (now(), Some(now())),
                (Some(Event::Timed(timing)), _) => solved.timing = Some(timing),
                (Some(Event::Ended(end)), _) => {
                    (solved.report.parse_time, solved.report.total_time) =
                        (end.parse_time, end.total_time);
                    solved.peak_memory = end.peak_memory;
                    return end.failure.map_or(Ok(()), Err);
                }
                (None, Some((at, limit))) if at <= now() => {
                    return Err(CutShort::TimedOut(limit).into());
                }
                (None, _) => {
                    naming = None;
                    self.name(running);
                }
            }
        }
    }

    pub fn parts(&self) -> Parts<'_> {
        Parts::of(self.puzzle, &self.job)
    }

    /// The same terms for another job.
    pub fn with_job(&self, job: Job) -> Self {
        Self { job, ..self.clone() }
    }

    /// A picture is written after the last answer, so with one that work is asked for.
    fn may_end_in_unasked_work(&self) -> bool {
        self.parts().may_end_in_unasked_work() && !self.pictures.are_wanted()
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
