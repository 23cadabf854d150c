//! What passes between the runner and a worker. Both ends are the same program, so none of this is
//! a promise to anyone.

mod remote;

use std::borrow::Cow;
use std::time::Duration;

use puzzle::host::{Failure, Finding, Job, Report};
use serde::{Deserialize, Serialize};

use crate::frames::Pictures;
use crate::task::Mode;

/// The first argument of a worker. No puzzle's id begins with a dash. The order follows as JSON, and
/// then the input's file, unless the input comes on standard input.
pub const WORKER_FLAG: &str = "--worker";

/// What a worker is to do.
#[derive(Serialize, Deserialize)]
pub struct Order {
    /// The id of the puzzle.
    pub id: String,
    #[serde(with = "remote::Job")]
    pub job: Job,
    pub mode: Mode,
    pub pictures: Pictures,
}

/// A job and its text, to be solved again and again.
#[derive(Serialize, Deserialize)]
pub struct Repeated {
    #[serde(with = "remote::Job")]
    pub job: Job,
    pub text: String,
}

/// What a solver's process tells, one to a line. The last is `Ended` or `Failed`, unless it crashes.
#[derive(Serialize, Deserialize)]
pub enum Event<'a> {
    /// A run of the job begins. A benchmark has many.
    Started,
    /// The part with this number begins.
    Began(usize),
    Found(#[serde(with = "remote::Finding")] Finding),
    Progress {
        done: u64,
        total: u64,
    },
    Note(String),
    /// A piece of a drawing or of a sole answer.
    Printed(Cow<'a, str>),
    /// A frame for the terminal. The runner holds the screen, so it can give it back in any case.
    Screen(String),
    /// The solver has panicked at this place in its code.
    Panicked(String),
    /// The JSON that some modes send in place of findings, such as the times of a benchmark.
    Summary(String),
    Ended(Measures),
    /// The job has ended with a failure that is no part's own. It has measures if the solver returned.
    Failed(#[serde(with = "remote::Failure")] Failure, Option<Measures>),
}

impl Event<'_> {
    /// The last event of a job that could not be carried out.
    pub fn of_error(error: &anyhow::Error) -> Self {
        Self::Failed(Failure::from(error), None)
    }
}

/// What a whole job has cost, as its own process has measured it.
#[derive(Default, Serialize, Deserialize)]
pub struct Measures {
    parse_time: Duration,
    total_time: Duration,
    peak_memory: Option<u64>,
}

impl Measures {
    pub fn of(report: &Report) -> Self {
        let Report { parse_time, total_time, peak_memory, .. } = *report;
        Self { parse_time, total_time, peak_memory }
    }

    pub fn copy_into(&self, report: &mut Report) {
        report.parse_time = self.parse_time;
        report.total_time = self.total_time;
        report.peak_memory = self.peak_memory;
    }
}

/// Takes the events of a job, as the terminal or a worker's pipe does. An error may stop the job.
pub type Watcher<'a> = &'a mut (dyn FnMut(Event) -> anyhow::Result<()> + Send);
