//! Runs each day that builds, to learn what its code cannot tell.
//!
//! A day makes one attempt in each form of its text. If it trips a check, as by an overflow, it is
//! built again with fewer checks, and makes the same attempts again:
//!
//! ```text
//! round   checks are off in
//! 1       no crate
//! 2       the day, and the helpers in which it has failed
//! 3       the day and all its helpers
//! ```
//!
//! `program` makes one run, `attempt` makes the runs of one attempt, and `judge` picks the best.

mod attempt;
mod judge;
mod program;

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, bail};

use crate::convert::NewCrate;
use crate::read::Solution;
use crate::stage::{Built, Stage, Task};
use crate::{plan, report};
pub use attempt::Attempt;
use program::Program;

const ROUNDS: usize = 3;
/// A failure with one of these words may come from a check that a release build does not make.
const WORDS_OF_CHECKS: [&str; 3] = ["overflow", "assert", "unsafe"];

/// Tries every day that is wanted, and gives the best attempt of each, by the day's id.
pub fn best_attempts(crates: &[NewCrate], stage: &Stage) -> Result<BTreeMap<String, Attempt>> {
    let mut members = Vec::new();
    let mut trials = Vec::new();
    for krate in plan::wanted(crates) {
        members.push(krate.id.clone());
        if let Some(day) = krate.solution() {
            trials.push(Trial::new(krate, day));
        }
    }

    for round in 1..=ROUNDS {
        let open: Vec<&mut Trial> = trials.iter_mut().filter(|trial| !trial.is_over).collect();
        let ids: Vec<String> = open.iter().map(|trial| trial.krate.id.clone()).collect();
        let unchecked = open.iter().flat_map(|trial| trial.unchecked.clone()).collect();
        stage.set_members(&members, &unchecked)?;
        let built = stage.run(Task::Build, &ids)?;
        for trial in open {
            let failures = trial.make_attempts(&built)?;
            trial.prepare_round(round + 1, &failures);
        }
    }

    let mut best = BTreeMap::new();
    for trial in trials {
        best.insert(trial.krate.id.clone(), judge::best(trial.attempts, trial.day));
    }
    Ok(best)
}

/// The attempts of one day, through all the rounds.
struct Trial<'a> {
    krate: &'a NewCrate,
    day: &'a Solution,
    attempts: Vec<Attempt>,
    /// The crates that get no checks in the day's next round.
    unchecked: BTreeSet<String>,
    /// Whether the day needs no further round.
    is_over: bool,
}

impl<'a> Trial<'a> {
    fn new(krate: &'a NewCrate, day: &'a Solution) -> Self {
        Self { krate, day, attempts: Vec::new(), unchecked: BTreeSet::new(), is_over: false }
    }

    /// Makes an attempt in each form with the day's program, and gives all the failures.
    fn make_attempts(&mut self, built: &Built) -> Result<Vec<String>> {
        report::busy_with(format!("running {}", self.krate.id));
        let Some(path) = built.programs.get(&self.krate.id) else {
            bail!(built.failure.clone().unwrap_or_default());
        };
        let mut program = Program::new(path);
        for form in attempt::forms(self.day) {
            let mut attempt = attempt::make(&mut program, self.day, form)?;
            attempt.unchecked = self.unchecked.clone();
            self.attempts.push(attempt);
        }
        Ok(program.failures())
    }

    /// Chooses the crates that get no checks in this round. The trial is over if none of the last
    /// round's `failures` came from a check.
    fn prepare_round(&mut self, round: usize, failures: &[String]) {
        let is_in_failures = |word: &str| failures.iter().any(|failure| failure.contains(word));
        if !WORDS_OF_CHECKS.into_iter().any(is_in_failures) {
            self.is_over = true;
            return;
        }
        self.unchecked = BTreeSet::from([self.krate.id.clone()]);
        for helper in self.krate.needs() {
            // A panic names its file, whose path has the id of the crate.
            if round >= ROUNDS || is_in_failures(helper) {
                self.unchecked.insert(helper.to_owned());
            }
        }
    }
}
