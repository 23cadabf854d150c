//! A job with its input, and the terms on which it runs.

use std::time::Duration;

use anyhow::Result;
use puzzle::Puzzle;
use puzzle::host::{Failure, Job, Parts};
use serde::{Deserialize, Serialize};
use store::Source;

use crate::frames::Pictures;
use crate::{blame, input};

#[derive(Clone)]
pub struct Task {
    pub puzzle: Puzzle,
    pub source: Source,
    pub job: Job,
    pub mode: Mode,
    pub pictures: Pictures,
    /// How long the whole job may take.
    pub timeout: Option<Duration>,
    /// The parts that get only a short try, because the input may not be meant for them.
    pub short_tries: Vec<usize>,
    /// Whether what the solver prints is thrown away.
    pub muted: bool,
    /// Whether the solver may read the user's standard input.
    pub shares_stdin: bool,
}

/// What a task is run for.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mode {
    /// For a row of a table, where only the findings count.
    Quiet,
    /// For `runner ID`, which shows notes, progress and drawings. A sole answer is printed as it is
    /// made, unless the runner `keeps_answers` to save them, to judge them or to put them into JSON.
    Watched { keeps_answers: bool },
    /// For a puzzle that has no input. The solver gets an empty text.
    NoInput,
    /// For `bench`: the job is solved again and again, and timed.
    Bench,
    /// For `profile`: the job is solved again and again, while the profiler takes samples.
    Profile,
    /// For `compare`, which wants the findings, and the place of each panic.
    Compare,
    /// For `compare` too: the worker solves nothing, and calls the puzzle's generator.
    Generate { size: usize, first_seed: u64, count: u64 },
}

impl Task {
    /// A quiet task with no deadline.
    pub fn new(puzzle: &Puzzle, source: Source, job: Job) -> Self {
        Self {
            puzzle: *puzzle,
            source,
            job,
            mode: Mode::Quiet,
            pictures: Pictures::default(),
            timeout: None,
            short_tries: Vec::new(),
            muted: false,
            shares_stdin: false,
        }
    }

    pub fn with_parts(&self, parts: Parts) -> Self {
        let mut task = self.clone();
        task.job.parts = parts;
        task
    }

    pub fn with_engine(&self, engine: &str) -> Self {
        let mut task = self.clone();
        task.job.engine = Some(engine.to_owned());
        task
    }

    /// Splits the task by input: a part with an input of its own is solved apart from the others.
    pub fn one_per_input(&self) -> Vec<Self> {
        let later_inputs = input::of_later_parts(&self.puzzle, &self.source);
        let solved_apart = Vec::from_iter(later_inputs.keys().copied());

        let mut tasks = Vec::new();
        if let Some(rest) = self.job.parts.without(&solved_apart) {
            tasks.push(self.with_parts(rest));
        }
        for (part, source) in later_inputs {
            if self.job.parts.is_asked(part) {
                tasks.push(Self { source, ..self.with_parts(Parts::alone(part)) });
            }
        }
        tasks
    }

    /// The whole input as a text in memory. An error names the input.
    pub fn read_text(&self) -> Result<String> {
        input::whole_text(&self.source, self.job.memory)
            .map_err(|error| blame::whole_job(self, &Failure::from(&error)))
    }

    /// The input that `part` is solved on.
    pub fn source_of(&self, part: usize) -> Source {
        let mut later_inputs = input::of_later_parts(&self.puzzle, &self.source);
        later_inputs.remove(&part).unwrap_or_else(|| self.source.clone())
    }
}
