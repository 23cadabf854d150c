//! What a job found. The solver's process and the runner share these types.
#![doc(hidden)]

use std::fmt;
use std::time::Duration;

use crate::{Error, Unfit};

#[derive(Clone, Default)]
pub struct Report {
    pub engine: String,
    /// The time of reading the input, and of writing out the answers.
    pub idle_time: Duration,
    pub parse_time: Duration,
    /// All of the engine's work, also between the parts, without the idle time. The host measures it.
    pub total_time: Duration,
    /// The most bytes that the solver's process has held, if its host has measured that.
    pub peak_memory: Option<u64>,
    /// In the order of their parts.
    pub findings: Vec<Finding>,
    /// What ended the job, other than a part's own error.
    pub failure: Option<Failure>,
}

/// What became of one part.
#[derive(Clone)]
pub struct Finding {
    pub part: usize,
    /// Whether this is the job's only answer, which needs no label.
    pub sole: bool,
    /// A part that was not asked for ran only because a later one might rely on it. Its answer is
    /// left empty.
    pub asked: bool,
    /// An earlier part that failed, and that this one may rely on. Such an answer does not count:
    /// it is shown, but neither saved nor sent.
    pub after_failed: Option<usize>,
    pub engine: String,
    pub time: Duration,
    pub outcome: Outcome,
}

/// On its way out of a part, `Unsolved` or `NoAnswer` is the content of an [`Error`].
#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    Answer(String),
    /// The host has printed the answer.
    Streamed,
    /// The part says that it is not written yet.
    Unsolved,
    /// The part gave `None`. That shows as "unsolved" too, but fails a part that was solved before.
    NoAnswer,
    Failed(Failure),
}

/// An error in words, with all of its causes.
#[derive(Clone, Debug, PartialEq)]
pub struct Failure {
    pub cause: Cause,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    /// Any error or panic that has no other cause.
    Error,
    /// The solver could not parse a text of its own, such as a literal.
    OwnText,
    /// The input holds nothing but white space.
    Empty,
    Unfit,
    /// The job needs more memory than its limit.
    OverLimit,
    /// The job needs more memory than the system grants.
    OutOfMemory,
    /// The frames could not be drawn. The input is not to blame, and the answers stand.
    NoPicture,
    // With the last three, the solver did not return.
    TimedOut,
    Crashed,
    Exited(i32),
}

impl Cause {
    /// An error with this cause, which a [`Failure`] that is made of it has too.
    pub fn error(self, message: impl fmt::Display) -> Error {
        Error::msg(Failure { cause: self, message: format!("{message:#}") })
    }

    /// The cause that the type of an error tells.
    pub fn of(error: &Error) -> Self {
        if error.is::<Unfit>() {
            return Self::Unfit;
        }
        if let Some(failure) = error.downcast_ref::<Failure>() {
            return failure.cause;
        }
        match error.downcast_ref::<util::parse::Error>() {
            Some(fault) if fault.is_foreign() => Self::OwnText,
            _ => Self::Error,
        }
    }

    /// Whether the engine declined the job, so that another one may still do it.
    pub fn is_refusal(self) -> bool {
        matches!(self, Self::Unfit | Self::OverLimit | Self::OutOfMemory)
    }

    /// Whether the solver's process ended before the solver returned.
    pub fn is_cut_short(self) -> bool {
        matches!(self, Self::TimedOut | Self::Crashed | Self::Exited(_))
    }
}

impl From<&Error> for Failure {
    fn from(error: &Error) -> Self {
        Self { cause: Cause::of(error), message: format!("{error:#}") }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

/// The answer, or the word that stands in its place.
impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Answer(text) => text,
            Self::Streamed => "",
            Self::Unsolved | Self::NoAnswer => "unsolved",
            Self::Failed(_) => "failed",
        })
    }
}

impl Finding {
    /// The answer, if the part was asked for and has one.
    pub fn answer(&self) -> Option<&str> {
        match &self.outcome {
            Outcome::Answer(answer) if self.asked => Some(answer),
            _ => None,
        }
    }

    /// The answer, unless it may rely on a part that failed.
    pub fn sound_answer(&self) -> Option<&str> {
        if self.after_failed.is_some() { None } else { self.answer() }
    }

    pub fn failure(&self) -> Option<&Failure> {
        if let Outcome::Failed(failure) = &self.outcome { Some(failure) } else { None }
    }

    pub fn is_unsolved(&self) -> bool {
        matches!(self.outcome, Outcome::Unsolved | Outcome::NoAnswer)
    }

    /// Whether the part has failed with a cause that `is_meant`.
    pub fn has_failed(&self, is_meant: impl FnOnce(Cause) -> bool) -> bool {
        self.failure().is_some_and(|failure| is_meant(failure.cause))
    }
}

impl Report {
    pub fn failed(error: &Error) -> Self {
        Self { failure: Some(error.into()), ..Self::default() }
    }

    /// The findings that were asked for.
    pub fn asked(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|finding| finding.asked)
    }

    pub fn finding(&self, part: usize) -> Option<&Finding> {
        self.findings.iter().find(|finding| finding.part == part)
    }

    /// The failure of the whole job, and then those of its parts.
    pub fn failures(&self) -> impl Iterator<Item = &Failure> {
        self.failure.iter().chain(self.findings.iter().filter_map(Finding::failure))
    }

    /// Takes in the report of further parts, which have an input of their own.
    pub fn extend(&mut self, later: Self) {
        self.engine = later.engine;
        self.parse_time += later.parse_time;
        self.total_time += later.total_time;
        self.peak_memory = self.peak_memory.max(later.peak_memory);
        for finding in later.findings {
            self.add(finding);
        }
        self.failure = self.failure.take().or(later.failure);
    }

    /// Takes a finding, in place of any earlier one for its part.
    pub fn add(&mut self, finding: Finding) {
        self.findings.retain(|earlier| earlier.part != finding.part);
        let place = self.findings.partition_point(|earlier| earlier.part < finding.part);
        self.findings.insert(place, finding);
    }
}
