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
mod wire;
mod worker;

use std::fmt;
use std::time::{Duration, Instant};

use anyhow::{Error, anyhow};
use cli_base::output;
use puzzle::Puzzle;
use puzzle::host::{self, Finding, Host, Job, Outcome, Report};

use crate::bench::Timing;
use crate::frames::Pictures;
use crate::source::Source;
use child::Worker;
pub use child::follow_tether;
use wire::{Event, Order};
pub use wire::{Mode, duration, nanos};
pub use worker::work;

/// The first argument of a worker. No puzzle's id begins with a dash.
pub const WORKER_FLAG: &str = "--worker";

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
    /// Only a benchmark has one.
    pub timing: Option<Box<Timing>>,
    /// Whether the solver crashed, exited or ran out of time.
    pub cut_short: bool,
}

/// A solver was stopped at its deadline.
#[derive(Debug)]
pub struct TimedOut(Duration);

impl fmt::Display for TimedOut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "timed out after {:?}", self.0)
    }
}

impl std::error::Error for TimedOut {}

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
        let start = Instant::now();
        let Err(failure) = self.follow(host, &mut solved) else { return solved };
        solved.cut_short = failure.is::<TimedOut>() || failure.is::<Died>();
        if solved.cut_short {
            solved.report.total_time = start.elapsed();
        }
        if solved.report.findings.is_empty() && !solved.cut_short {
            solved.report.engine = self.job.engine.clone().unwrap_or_default();
        }
        match self.running_part(&solved.report) {
            // Part 1 alone was asked for and is found, so the trouble is part 2's.
            None if self.ends_with_part1() => {}
            // All answers are in, and the solver has spared itself the freeing of its memory.
            None if matches!(failure.downcast_ref(), Some(Died::Exited(0))) => {}
            Some(part) if solved.cut_short && self.mode != Mode::Bench => {
                self.fail_from(part, failure, host, &mut solved.report);
            }
            _ => solved.report.failure = Some(failure),
        }
        solved
    }

    /// Fails the part in which the solver was cut short, and part 2 if that alone was asked for.
    fn fail_from(&self, part: usize, failure: Error, host: &dyn Host, report: &mut Report) {
        let is_asked = |part| self.job.part.is_none_or(|asked| asked == part);
        let unreached = (part == 1 && !is_asked(1))
            .then(|| (2, anyhow!("part 1, which runs first: {failure}")));
        for (part, error) in [(part, failure)].into_iter().chain(unreached) {
            let finding = Finding::new(part, report.engine.clone(), Outcome::Failed(error));
            let finding = Finding { asked: is_asked(part), ..finding };
            host.found(&finding);
            report.add(finding);
        }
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
        let (mut run_began, mut part_began) = (Instant::now(), None);
        let mut naming = Some(run_began + PATIENCE);
        loop {
            let running = self.running_part(&solved.report);
            // If part 1 alone is asked for, part 2's work may still follow it, and never end.
            let on_trial = running.map_or(self.ends_with_part1(), |part| self.trials[part - 1]);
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
                    part_began = Some(Instant::now());
                }
                (Some(Event::Drawn(text)), _) => host.draw(&text)?,
                (Some(Event::Screen(text)), _) => {
                    naming = None;
                    host.screen(&text)?;
                }
                (Some(Event::Began), _) => {
                    (run_began, part_began) = (Instant::now(), Some(Instant::now()))
                }
                (Some(Event::Timed(timing)), _) => solved.timing = Some(timing),
                (Some(Event::Ended(end)), _) => {
                    (solved.report.parse_time, solved.report.total_time) =
                        (end.parse_time, end.total_time);
                    solved.peak_memory = end.peak_memory;
                    return end.failure.map_or(Ok(()), Err);
                }
                (None, Some((at, limit))) if at <= Instant::now() => {
                    return Err(TimedOut(limit).into());
                }
                (None, _) => {
                    naming = None;
                    self.name(running);
                }
            }
        }
    }

    /// Whether all that the worker does after part 1 is for a part 2 that nobody asked for.
    fn ends_with_part1(&self) -> bool {
        self.job.part == Some(1)
            && !self.pictures.are_wanted()
            && !host::has_independent_parts(self.puzzle)
    }

    /// The part that the worker is busy with, or `None` if all that were asked for are found.
    fn running_part(&self, report: &Report) -> Option<usize> {
        let is_found = |part| report.findings.iter().any(|finding| finding.part == part);
        let first_is_left_out = self.job.alone || host::has_independent_parts(self.puzzle);
        let parts: &[usize] = match self.job.part {
            _ if report.findings.iter().any(|finding| finding.sole) => &[],
            Some(part) if is_found(part) => &[],
            Some(1) => &[1],
            Some(_) if first_is_left_out => &[2],
            _ => &[1, 2],
        };
        parts.iter().copied().find(|&part| !is_found(part))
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

/// The solver ended its process, or something else did.
#[derive(Debug)]
pub enum Died {
    Exited(i32),
    Crashed(String),
}

impl fmt::Display for Died {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exited(status) => write!(f, "the solver called exit({status})"),
            Self::Crashed(cause) => write!(f, "the solver crashed with {cause}"),
        }
    }
}

impl std::error::Error for Died {}
