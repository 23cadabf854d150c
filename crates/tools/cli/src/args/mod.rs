//! The command line as typed values. `grammar` says what it may hold, and `read` fills these in.

mod grammar;
mod read;

use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use puzzle::host::{Job, Parts};
use puzzle::{MemoryLimit, Puzzle};
use store::{Options, Source};

use crate::frames::Pictures;
use crate::memory;
use crate::task::Task;
pub use read::{command, completion_script};

pub enum Command {
    /// `--help` or `--version`, with the text that clap has made.
    Help(clap::Error),
    List(Batch),
    All(Batch),
    Check(Batch),
    Compare(Request),
    /// The file is the input that `-i` names.
    Bench(Batch, Option<PathBuf>),
    Completions(clap_complete::Shell),
    /// `runner ID --example`
    Examples(Request, Guessed),
    /// `runner ID`
    Solve(Request, SolveFlags),
}

/// What a command for any number of puzzles is asked to do.
pub struct Batch {
    pub puzzles: Vec<Puzzle>,
    pub job: JobArgs,
    /// `--jobs`
    pub threads: Option<NonZero<usize>>,
    pub format: Format,
}

/// What a command for one puzzle is asked to do.
pub struct Request {
    pub puzzle: Puzzle,
    /// The input that the user has named.
    pub file: Option<PathBuf>,
    pub job: JobArgs,
    pub format: Format,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    ForPeople,
    Json,
}

/// Which of the examples that were guessed from the page are run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Guessed {
    /// The guesses for each part, until a stored example has taken their place.
    WhileNeeded,
    /// All of them, for the site client.
    All,
}

/// The flags that only `runner ID` has.
pub struct SolveFlags {
    pub time: bool,
    pub save: Option<IfStored>,
    pub pictures: Pictures,
    /// Whether the other engines are tried too, for the site client.
    pub cross_check: bool,
}

/// What `--save` does if another answer is stored already.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum IfStored {
    Keep,
    /// `--force`
    Replace,
}

/// What the command line says about each job.
#[derive(Clone, Default)]
pub struct JobArgs {
    pub engine: Option<String>,
    pub part: Option<usize>,
    /// The puzzle's own options.
    pub options: Options,
    pub memory: Option<MemoryLimit>,
    pub timeout: Option<Duration>,
}

impl JobArgs {
    pub fn job(&self, puzzle: &Puzzle) -> Job {
        Job {
            engine: self.engine.clone(),
            parts: Parts::named(self.part),
            options: self.options.clone(),
            memory: self.memory.unwrap_or_else(|| memory::default_limit(puzzle)),
        }
    }

    pub fn task(&self, puzzle: &Puzzle, source: Source) -> Task {
        Task { timeout: self.timeout, ..Task::new(puzzle, source, self.job(puzzle)) }
    }
}
