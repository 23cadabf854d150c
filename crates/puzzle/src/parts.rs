//! Which parts of a job run, in what order, and which answers count. This is decided here alone.
//!
//! A solver's parts may share state, through a variable or a `static`. To give each part the same
//! answer in every command:
//!
//! - The parts run in the order in which the engine calls them, which is mostly 1 and then 2.
//! - Whatever comes before the part that is asked for runs too, and its answer is not shown.
//! - An answer that comes after a failed part does not count.
//!
//! A puzzle with `with_independent_parts` is free of the last two rules. A check also tries part 2
//! alone, since an example for part 2 may be one on which part 1 fails.

use std::ops::RangeInclusive;
use std::time::Duration;

use crate::job::Job;
use crate::report::{Finding, Outcome, Report};
use crate::{Error, Puzzle, anyhow};

/// The rules, for one job of one puzzle.
#[derive(Clone, Copy)]
pub struct Parts<'a> {
    job: &'a Job,
    /// Whether a part may rely on the one before it.
    may_rely: bool,
}

/// How the engine has called a part.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    OneOfTwo,
    /// The other part takes its result.
    Needed,
    /// It is the job's only answer.
    Sole,
}

impl<'a> Parts<'a> {
    pub fn of(puzzle: &Puzzle, job: &'a Job) -> Self {
        Self { job, may_rely: !puzzle.independent }
    }

    /// The parts whose answers are wanted.
    pub fn asked(self) -> RangeInclusive<usize> {
        self.job.part.map_or(1..=2, |part| part..=part)
    }

    /// Whether a part runs when the engine comes to it.
    pub(crate) fn runs(self, part: usize, role: Role, so_far: &Report) -> bool {
        self.asked().contains(&part)
            || role == Role::Needed
            || role == Role::OneOfTwo && self.runs_earlier_part() && so_far.asked().next().is_none()
    }

    fn runs_earlier_part(self) -> bool {
        self.may_rely && !self.job.alone
    }

    /// The finding of a part, which says whether it is shown and whether it counts.
    pub fn finding(self, part: usize, outcome: Outcome, so_far: &Report) -> Finding {
        let has_failed = |earlier: &&Finding| matches!(earlier.outcome, Outcome::Failed(_));
        let failed = so_far.findings.iter().find(has_failed).filter(|_| self.may_rely);
        let (asked, after_failed) = (self.asked().contains(&part), failed.map(|found| found.part));
        let engine = so_far.engine.clone();
        Finding { part, sole: false, asked, after_failed, engine, time: Duration::ZERO, outcome }
    }

    /// The part that the solver is busy with, or `None` if all that were asked for are found.
    pub fn awaited(self, so_far: &Report) -> Option<usize> {
        let is_found = |part| so_far.findings.iter().any(|found| found.part == part || found.sole);
        let next = self.asked().find(|&part| !is_found(part))?;
        Some(if self.runs_earlier_part() && !is_found(1) { 1 } else { next })
    }

    /// Whether the engine may go on, after the last answer, with work for a part 2 that nobody
    /// asked for. Whatever goes wrong there is not this job's failure.
    pub fn may_end_in_unasked_work(self) -> bool {
        self.job.part == Some(1) && self.may_rely
    }

    /// The solver's process ended in `part`. That fails it, and part 2 if that alone was asked for.
    pub fn cut_short(self, part: usize, cause: Error, so_far: &Report) -> Vec<Finding> {
        let unreached = (!self.asked().contains(&part))
            .then(|| (2, anyhow!("part 1, which runs first: {cause}")));
        let failures = [(part, cause)].into_iter().chain(unreached);
        failures.map(|(part, error)| self.finding(part, Outcome::Failed(error), so_far)).collect()
    }

    /// For a check: part 2 without part 1, which does not suit the text or has ended its process.
    pub fn part2_alone(self) -> Job {
        Job { part: Some(2), alone: true, ..self.job.clone() }
    }

    /// The same as a real run would do it, if that can make a difference.
    pub fn part2_after_part1(self) -> Option<Job> {
        self.may_rely.then(|| Job { part: Some(2), alone: false, ..self.job.clone() })
    }
}
