//! What a job found.

use std::time::Duration;

use crate::{Error, Result};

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
    /// The part that failed before this one, which may rely on it. Such an answer does not count:
    /// it is shown, but neither saved nor sent.
    pub after_failed: Option<usize>,
    pub engine: String,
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
