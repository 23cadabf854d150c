//! What the runner gives a puzzle: a job, its input, and a host that takes the results.

use std::collections::BTreeMap;
use std::fmt::Display;

use serde::{Deserialize, Serialize};

use crate::current::Current;
use crate::parts::Parts;
use crate::report::{Finding, Report};
use crate::{Context, Engine, Error, MemoryLimit, Puzzle, Result, Run, Text, Unfit, ensure};

/// What to solve, and how.
#[derive(Clone, Default, Serialize, Deserialize)]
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
    /// Whether the host looks at [`Report::total_time`]. A benchmark times the whole job itself, and
    /// further readings of the clock would only add to that.
    fn wants_total_time(&self) -> bool {
        true
    }
}

pub struct Silent;
impl Host for Silent {}

impl Job {
    /// Runs the puzzle on this thread.
    pub fn run(&self, puzzle: &Puzzle, input: Input, host: &dyn Host) -> Report {
        self.run_keeping_error(puzzle, input, host).0
    }

    /// Also gives the first error as the solver made it, so that a test can ask for its type.
    pub(crate) fn run_keeping_error(
        &self,
        puzzle: &Puzzle,
        input: Input,
        host: &dyn Host,
    ) -> (Report, Option<Error>) {
        let engine = match self.engine_of(puzzle) {
            Ok(engine) => engine,
            Err(error) => return (Report::failed(&error), Some(error)),
        };
        let current = Current { declared: puzzle.options, options: self.options.clone() };
        current.during(|| Run::solve(puzzle, self, engine, input, host))
    }

    fn engine_of(&self, puzzle: &Puzzle) -> Result<Engine> {
        let id = puzzle.id;
        for name in self.options.keys() {
            ensure!(puzzle.option(name).is_some(), "{id} has no option {name:?}");
        }
        let Some(name) = &self.engine else {
            return Ok(Engine::new(puzzle.engines[0].name, puzzle.default));
        };
        let engine = puzzle.engines.iter().find(|engine| engine.name == name);
        engine.copied().with_context(|| Unfit(format!("{id} has no engine {name:?}")))
    }
}
