//! The runner's side of the contract: a [`Job`] goes in and a [`Report`] comes out.
//!
//! Puzzles have no use for this module, and it may change between releases.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

pub use crate::error::OverLimit;
pub use crate::option::Spec;
use crate::{Error, MemoryLimit, Puzzle, Result, Run, Text, Unfit, anyhow};

/// What to solve, and how.
#[derive(Clone, Default)]
pub struct Job {
    pub engine: Option<String>,
    /// Part 1 or part 2 alone.
    pub part: Option<usize>,
    pub options: BTreeMap<String, String>,
    pub memory: MemoryLimit,
}

pub enum Input<'a> {
    /// Text that needs no normalising.
    Memory(&'a str),
    Stream(Text<'a>),
}

/// Whoever runs a puzzle. By default it shows nothing, and all answers end up in the report.
pub trait Host {
    /// Prints a sole answer piece by piece, or gives `None` to have it collected.
    fn stream(&self, _answer: &dyn Display) -> Option<Result<()>> {
        None
    }
    fn found(&self, _finding: &Finding) {}
    fn progress(&self, _done: u64, _total: u64) {}
    fn note(&self, _text: &str) {}
    fn draw(&self, _text: &dyn Display) -> Result<()> {
        Ok(())
    }
}

pub struct Silent;
impl Host for Silent {}

pub struct Report {
    pub engine: &'static str,
    pub parse_time: Duration,
    pub findings: Vec<Finding>,
}

/// What became of one part.
pub struct Finding {
    pub part: usize,
    /// Whether it is the job's only answer, which needs no label.
    pub sole: bool,
    pub time: Duration,
    pub outcome: Outcome,
}

pub enum Outcome {
    Answer(String),
    /// The host has printed it.
    Streamed,
    Unsolved,
    Failed(Error),
}

impl Outcome {
    pub fn text(&self) -> &str {
        match self {
            Self::Answer(text) => text,
            Self::Streamed => "",
            Self::Unsolved => "unsolved",
            Self::Failed(_) => "failed",
        }
    }

    pub fn into_text(self) -> Result<String> {
        match self {
            Self::Failed(error) => Err(error),
            Self::Answer(text) => Ok(text),
            other => Ok(other.text().to_owned()),
        }
    }
}

impl Report {
    pub fn elapsed(&self) -> Duration {
        self.parse_time + self.findings.iter().map(|finding| finding.time).sum()
    }
}

impl Job {
    /// Runs the puzzle. A part's failure is in the report; any earlier one is the error.
    pub fn run(&self, puzzle: &Puzzle, input: Input, host: &dyn Host) -> Result<Report> {
        let id = puzzle.id;
        let mut names = self.options.keys();
        if let Some(name) = names.find(|&name| !options(puzzle).any(|spec| spec.name == name)) {
            return Err(anyhow!("{id} has no option {name:?}"));
        }
        let (engine, solve) = match &self.engine {
            None => (puzzle.engines[0].name, puzzle.default),
            Some(name) => match puzzle.engines.iter().find(|engine| engine.name == name) {
                Some(engine) => (engine.name, engine.solve),
                None => return Err(Unfit(format!("{id} has no engine {name:?}")).into()),
            },
        };
        let run = Run::new(puzzle, self, engine, input, host);
        guarded(|| solve(&run))?;
        let report = run.into_report();
        match self.part {
            _ if !report.findings.is_empty() => Ok(report),
            Some(part) => Err(Unfit(format!("this run of {id} has no part {part}")).into()),
            None => Err(anyhow!("{id} gave no answer: its engine must call `run.part1`")),
        }
    }
}

pub fn options(puzzle: &Puzzle) -> impl Iterator<Item = Spec> + use<> {
    puzzle.options.iter().map(|option| option.spec())
}

pub fn sample(puzzle: &Puzzle) -> Option<&'static str> {
    puzzle.sample
}

pub fn usage(puzzle: &Puzzle) -> &'static str {
    puzzle.usage
}

/// Turns a panic in a puzzle into an error, so that the other parts and puzzles still run.
pub(crate) fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|payload| {
        let formatted = payload.downcast_ref::<String>().map(String::as_str);
        let message = formatted.or(payload.downcast_ref::<&str>().copied());
        Err(anyhow!("panicked: {}", message.unwrap_or("no message")))
    })
}
