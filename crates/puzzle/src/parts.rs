//! Which parts of a job run, and which answers count. No other file decides this.
//!
//! A solver's parts may share state, through a variable or a `static`. Three rules give each part
//! the same answer in every command:
//!
//! 1. The parts run in the order in which the engine calls them, which is mostly 1, 2, 3.
//! 2. A part that comes before one that is asked for runs too, and its answer is not shown.
//! 3. An answer that comes after a failed part does not count.
//!
//! A puzzle with `with_independent_parts` is free of the last two rules. So is a part that runs
//! [alone](Parts::alone), because it has an input of its own or an earlier part fails on its example.
#![doc(hidden)]

use std::time::Duration;

use crate::Puzzle;
use crate::report::{Finding, Outcome, Report};

/// The parts of one job.
#[derive(Clone, Default)]
pub struct Parts {
    /// The parts that are asked for by number, in order. With none, all that the engine has are.
    pub named: Vec<usize>,
    /// The parts that must not run at all, since the input is not meant for them.
    pub left_out: Vec<usize>,
}

/// How the engine has called a part.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// A later part may or may not rely on it.
    Usual,
    /// The next part takes its result.
    Needed,
    /// The part gives the job's only answer.
    Sole,
}

impl Parts {
    /// The parts that a puzzle can have.
    pub const ALL: [usize; 3] = [1, 2, 3];
    /// The parts that a job is taken to have while its engine has not shown otherwise.
    const USUAL: [usize; 2] = [1, 2];

    /// Asks for these parts, or for all if there are none.
    pub fn named(parts: impl IntoIterator<Item = usize>) -> Self {
        Self { named: parts.into_iter().collect(), left_out: Vec::new() }
    }

    /// Asks for one part, and lets no other run.
    pub fn alone(part: usize) -> Self {
        let left_out = Self::ALL.into_iter().filter(|&other| other != part).collect();
        Self { named: vec![part], left_out }
    }

    /// The one part that is asked for by number, if there is just one.
    pub fn only(&self) -> Option<usize> {
        if let [part] = self.named[..] { Some(part) } else { None }
    }

    pub fn is_asked(&self, part: usize) -> bool {
        (self.named.is_empty() || self.named.contains(&part)) && !self.left_out.contains(&part)
    }

    /// These parts without those that are solved `apart`, or `None` if none is left.
    pub fn without(&self, apart: &[usize]) -> Option<Self> {
        let mut rest = self.clone();
        rest.left_out.extend(apart);
        if rest.asked().is_empty() { None } else { Some(rest) }
    }

    /// The parts that are asked for, should the puzzle have them.
    pub fn asked(&self) -> Vec<usize> {
        Self::ALL.into_iter().filter(|&part| self.is_asked(part)).collect()
    }

    /// The parts that should get a finding, and have none so far.
    pub fn missing(&self, so_far: &Report) -> Vec<usize> {
        let mut expected = self.named.clone();
        let has_sole_answer = so_far.findings.iter().any(|finding| finding.sole);
        if expected.is_empty() && !has_sole_answer {
            expected = Self::USUAL.to_vec();
        }
        expected.retain(|&part| self.is_asked(part) && so_far.finding(part).is_none());
        expected
    }

    /// Whether a part runs when the engine comes to it.
    pub(crate) fn runs(&self, puzzle: &Puzzle, part: usize, role: Role, so_far: &Report) -> bool {
        if self.is_asked(part) {
            return true;
        }
        if self.left_out.contains(&part) {
            return false;
        }
        match role {
            Role::Needed => true,
            // A part that is still to come may rely on this one.
            Role::Usual => !puzzle.independent && !self.missing(so_far).is_empty(),
            Role::Sole => false,
        }
    }

    /// The part that should begin next, or `None` after the last.
    pub fn next(&self, puzzle: &Puzzle, so_far: &Report) -> Option<usize> {
        let first_missing = *self.missing(so_far).first()?;
        (1..=first_missing).find(|&part| {
            so_far.finding(part).is_none() && self.runs(puzzle, part, Role::Usual, so_far)
        })
    }

    /// Whether the engine may go on, after the last answer, with work for a part 2 that nobody
    /// asked for. Whatever goes wrong there is not this job's failure.
    pub fn may_end_in_unasked_work(&self, puzzle: &Puzzle) -> bool {
        !self.is_asked(2) && !self.is_asked(3) && !puzzle.independent
    }

    /// The finding of a part, which says whether it is shown and whether it counts.
    pub fn finding(
        &self,
        puzzle: &Puzzle,
        part: usize,
        outcome: Outcome,
        so_far: &Report,
    ) -> Finding {
        let failed = so_far.findings.iter().find(|earlier| earlier.failure().is_some());
        let after_failed = if puzzle.independent { None } else { failed.map(|failed| failed.part) };
        Finding {
            part,
            sole: false,
            asked: self.is_asked(part),
            after_failed,
            engine: so_far.engine.clone(),
            time: Duration::ZERO,
            outcome,
        }
    }
}
