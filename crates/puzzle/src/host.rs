//! The runner's side of the contract: a [`Job`] goes in and a [`Report`] comes out.
//!
//! Puzzles have no use for this module, and it may change between releases.

use crate::current::Current;
pub use crate::error::{Empty, NoPicture, OverLimit};
pub use crate::frame::{Frame, with_frames};
pub use crate::job::{Host, Input, Job, Silent};
pub use crate::memory::Shortage;
pub use crate::option::Spec;
pub use crate::parts::Parts;
pub use crate::report::{Finding, Outcome, Report};
pub use crate::stack::with_stack;
pub use crate::text::{LOGGED_OUT, STILL_LOCKED};
use crate::{Error, Puzzle, Result, Run, Solve, Unfit, anyhow};

impl Job {
    /// Runs the puzzle on this thread.
    pub fn run(&self, puzzle: &Puzzle, input: Input, host: &dyn Host) -> Report {
        let (engine, solve) = match self.solver(puzzle) {
            Ok(solver) => solver,
            Err(error) => return Report::failed(error),
        };
        let current = Current { declared: puzzle.options, options: self.options.clone() };
        let mut report = current.during(|| Run::new(puzzle, self, engine, input, host).by(solve));
        if report.failure.is_none() && report.asked().next().is_none() {
            report.failure = Some(match self.part {
                Some(part) => no_such_part(puzzle, part),
                None => anyhow!("{} gave no answer: its engine must call `run.part1`", puzzle.id),
            });
        }
        report
    }

    fn solver(&self, puzzle: &Puzzle) -> Result<(&'static str, Solve)> {
        let id = puzzle.id;
        let mut names = self.options.keys();
        if let Some(name) = names.find(|&name| !options(puzzle).any(|spec| spec.name == name)) {
            return Err(anyhow!("{id} has no option {name:?}"));
        }
        let Some(name) = &self.engine else { return Ok((puzzle.engines[0].name, puzzle.default)) };
        match puzzle.engines.iter().find(|engine| engine.name == name) {
            Some(engine) => Ok((engine.name, engine.solve)),
            None => Err(Unfit(format!("{id} has no engine {name:?}")).into()),
        }
    }
}

pub fn no_such_part(puzzle: &Puzzle, part: usize) -> Error {
    Unfit(format!("this run of {} has no part {part}", puzzle.id)).into()
}

pub fn is_well_behaved(puzzle: &Puzzle) -> bool {
    puzzle.well_behaved
}

/// Its year and day of Advent of Code.
pub fn day(puzzle: &Puzzle) -> Option<(u16, u8)> {
    puzzle.day
}

pub fn options(puzzle: &Puzzle) -> impl Iterator<Item = Spec> + use<> {
    puzzle.options.iter().map(|option| *option.spec())
}

pub fn sample(puzzle: &Puzzle) -> Option<&'static str> {
    puzzle.sample
}

pub fn usage(puzzle: &Puzzle) -> &'static str {
    puzzle.usage
}
