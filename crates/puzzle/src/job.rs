//! What the runner gives a puzzle: a job, its input, and a host that takes the results.
#![doc(hidden)]

use std::collections::BTreeMap;
use std::fmt::Display;

use crate::draw::Frame;
use crate::parts::Parts;
use crate::report::{Finding, Report};
use crate::{Context, Engine, MemoryLimit, Puzzle, Result, Run, Text, Unfit, ensure};

/// What to solve, and how.
#[derive(Clone, Default)]
pub struct Job {
    /// `None` leaves the choice to the puzzle.
    pub engine: Option<String>,
    pub parts: Parts,
    /// The puzzle's own options, by name. A flag has the value `true`.
    pub options: BTreeMap<String, String>,
    pub memory: MemoryLimit,
}

pub enum Input<'a> {
    /// Text that needs no normalising.
    Memory(&'a str),
    Stream(Text<'a>),
}

/// Whoever runs a job. By default a host shows nothing, and all answers end up in the report.
pub trait Host {
    fn began(&self, _part: usize) {}
    fn found(&self, _finding: &Finding) {}
    fn progress(&self, _done: u64, _total: u64) {}
    fn note(&self, _text: &str) {}
    /// Prints a job's sole answer piece by piece, or gives `None` to have it collected.
    fn stream(&self, _answer: &dyn Display) -> Option<Result<()>> {
        None
    }
    fn draw(&self, _text: &dyn Display) -> Result<()> {
        Ok(())
    }
    fn wants_frames(&self) -> bool {
        false
    }
    fn frame(&self, _frame: Frame) {}
}

pub struct Silent;
impl Host for Silent {}

impl Job {
    /// Runs the puzzle on this thread.
    pub fn run(&self, puzzle: &Puzzle, input: Input, host: &dyn Host) -> Report {
        Run::solve(puzzle, self, input, host).0
    }

    /// The engine that does this job. It is an error if the job names what the puzzle does not have.
    pub(crate) fn engine_of(&self, puzzle: &Puzzle) -> Result<Engine> {
        let id = puzzle.id;
        for name in self.options.keys() {
            ensure!(puzzle.option(name).is_some(), "{id} has no option {name:?}");
        }
        let Some(name) = &self.engine else { return Ok(puzzle.default) };
        let engine = puzzle.engines.iter().find(|engine| engine.name == name);
        engine.with_context(|| Unfit(format!("{id} has no engine {name:?}")))
    }
}
