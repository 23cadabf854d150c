//! What a job found. These types travel unchanged from the solver's process to the site client.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::error::{NoPicture, OutOfMemory, OverLimit};
use crate::{Error, Unfit};

#[derive(Default, Serialize, Deserialize)]
pub struct Report {
    pub engine: String,
    pub parse_time: Duration,
    /// All of the engine's work, also between the parts, but no reading or printing.
    pub total_time: Duration,
    /// The most bytes that the solver's process has held, if its host has measured that.
    pub peak_memory: Option<u64>,
    pub findings: Vec<Finding>,
    /// What ended the job, other than a part's own error.
    pub failure: Option<Failure>,
}

/// What became of one part.
#[derive(Clone, Serialize, Deserialize)]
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

#[derive(Clone, PartialEq, Serialize, Deserialize)]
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
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Failure {
    pub cause: Cause,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Cause {
    /// Any error or panic that has no other cause.
    Error,
    /// The solver could not parse a text of its own, such as a literal.
    OwnText,
    Unfit,
    OverLimit,
    OutOfMemory,
    NoPicture,
    // With the last three, the solver did not return.
    TimedOut,
    Crashed,
    Exited(i32),
}

impl Cause {
    /// Whether the engine declined the job, so that another one may still do it.
    pub fn is_refusal(self) -> bool {
        matches!(self, Self::Unfit | Self::OverLimit | Self::OutOfMemory)
    }

    pub fn is_cut_short(self) -> bool {
        matches!(self, Self::TimedOut | Self::Crashed | Self::Exited(_))
    }
}

impl From<&Error> for Failure {
    fn from(error: &Error) -> Self {
        let cause = match error.downcast_ref::<util::parse::Error>() {
            _ if error.is::<Unfit>() => Cause::Unfit,
            _ if error.is::<OverLimit>() => Cause::OverLimit,
            _ if error.is::<OutOfMemory>() => Cause::OutOfMemory,
            _ if error.is::<NoPicture>() => Cause::NoPicture,
            Some(fault) if fault.is_foreign() => Cause::OwnText,
            _ => Cause::Error,
        };
        Self { cause, message: format!("{error:#}") }
    }
}

impl Finding {
    pub fn answer(&self) -> Option<&str> {
        match &self.outcome {
            Outcome::Answer(answer) if self.asked => Some(answer),
            _ => None,
        }
    }

    pub fn failure(&self) -> Option<&Failure> {
        if let Outcome::Failed(failure) = &self.outcome { Some(failure) } else { None }
    }

    pub fn is_unsolved(&self) -> bool {
        matches!(self.outcome, Outcome::Unsolved | Outcome::NoAnswer)
    }

    /// The answer, or the word that stands in its place.
    pub fn text(&self) -> &str {
        match &self.outcome {
            Outcome::Answer(text) => text,
            Outcome::Streamed => "",
            Outcome::Unsolved | Outcome::NoAnswer => "unsolved",
            Outcome::Failed(_) => "failed",
        }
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

    /// Takes a finding, in place of any earlier one for its part.
    pub fn add(&mut self, finding: Finding) {
        self.findings.retain(|earlier| earlier.part != finding.part);
        self.findings.push(finding);
    }
}
