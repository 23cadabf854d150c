//! What passes between the runner and a worker. Both ends are the same program, so none of this is
//! a promise to anyone.

use std::borrow::Cow;

use puzzle::host::{Finding, Job, Report};
use serde::{Deserialize, Serialize};

use crate::frames::Pictures;

/// The first argument of a worker. No puzzle's id begins with a dash. The order follows as JSON, and
/// then the input's file, unless the input comes on standard input.
pub const WORKER_FLAG: &str = "--worker";

/// The id of the puzzle, and what the worker is to do with it.
pub type Order = (String, Job, Mode, Pictures);

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mode {
    /// For a row of a table: only the findings count.
    Quiet,
    /// For `runner ID`, where notes, progress and drawings are shown. A sole answer is printed as
    /// it is made, unless the runner `keeps_answers` to save them or to put them into JSON.
    Watched { keeps_answers: bool },
    /// There is no input, and the text is empty.
    NoInput,
    /// The input is a list of [`Repeated`] jobs, whose times are wanted.
    Bench,
    /// The input is the same, and the profiler says where the time goes.
    Profile,
}

/// A job and its text, to be solved again and again.
pub type Repeated = (Job, String);

/// What a solver's process tells, one to a line.
#[derive(Serialize, Deserialize)]
pub enum Event<'a> {
    /// A run begins. A benchmark has many.
    Started,
    /// This part begins.
    Began(usize),
    Found(Finding),
    /// So many steps are done, of so many.
    Progress(u64, u64),
    Note(String),
    /// A piece of a drawing or of a sole answer.
    Printed(Cow<'a, str>),
    /// A frame for the terminal. The runner holds the screen, so it can give it back in any case.
    Screen(String),
    /// The times or the profile of repeated jobs, as JSON.
    Summary(String),
    /// The job's report, without the findings that came before. A worker that ends without one has crashed.
    Ended(Report),
}

/// Takes the events of a job: the terminal, a worker's pipe or a check. An error may stop the job.
pub type Watcher<'a> = &'a mut (dyn FnMut(Event) -> anyhow::Result<()> + Send);
