//! The runner's side of the contract: a [`Job`] goes in and a [`Report`] comes out.
//!
//! Puzzles have no use for this module, and it may change between releases.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use util::Point;

use crate::current::Current;
pub use crate::error::{Empty, NoPicture, OverLimit};
pub use crate::frame::{Frame, with_frames};
pub use crate::memory::Shortage;
pub use crate::option::Spec;
pub use crate::stack::with_stack;
pub use crate::text::{LOGGED_OUT, STILL_LOCKED};
use crate::{Error, MemoryLimit, Puzzle, Result, Run, Solve, Text, Unfit, anyhow};

/// What to solve, and how.
#[derive(Clone, Default)]
pub struct Job {
    pub engine: Option<String>,
    /// The one part whose answer is asked for. The other still runs if it comes first.
    pub part: Option<usize>,
    /// Whether to leave out the other part even though `part` might rely on it.
    pub alone: bool,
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
    /// A benchmark has no use for the files that options ask for.
    fn keeps_files(&self) -> bool {
        true
    }
    /// The columns and rows of the terminal, if an animation can be shown on one.
    fn screen_size(&self) -> Option<Point> {
        None
    }
    /// Puts `text` on the screen, in place of the last. The next output ends the animation.
    fn screen(&self, _text: &str) -> Result<()> {
        Ok(())
    }
}

pub struct Silent;
impl Host for Silent {}

#[derive(Default)]
pub struct Report {
    pub engine: String,
    pub parse_time: Duration,
    /// All of the engine's work, also between the parts, but no reading or printing.
    pub total_time: Duration,
    pub findings: Vec<Finding>,
    /// What ended the job, other than a part's own error.
    pub failure: Option<Error>,
}

/// What became of one part.
pub struct Finding {
    pub part: usize,
    /// Whether it is the job's only answer, which needs no label.
    pub sole: bool,
    /// If not, the part ran only because the other might rely on it, and its answer is empty.
    pub asked: bool,
    pub engine: String,
    pub time: Duration,
    pub outcome: Outcome,
}

impl Finding {
    /// For a part that was asked for, and did not get as far as a time.
    pub fn new(part: usize, engine: String, outcome: Outcome) -> Self {
        Self { part, sole: false, asked: true, engine, time: Duration::ZERO, outcome }
    }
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
    pub fn failed(failure: Error) -> Self {
        Self { failure: Some(failure), ..Self::default() }
    }

    pub fn into_result(mut self) -> Result<Self> {
        self.failure.take().map_or(Ok(self), Err)
    }

    /// The findings that were asked for.
    pub fn asked(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|finding| finding.asked)
    }

    /// Takes a finding. A second one for a part displaces the first, and is a failure.
    pub fn add(&mut self, finding: Finding) {
        self.findings.retain(|earlier| earlier.part != finding.part);
        self.findings.push(finding);
    }
}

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

pub fn has_independent_parts(puzzle: &Puzzle) -> bool {
    puzzle.independent
}

/// Its year and day of Advent of Code.
pub fn day(puzzle: &Puzzle) -> Option<(u16, u8)> {
    puzzle.day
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
