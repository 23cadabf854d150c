//! The job that this thread is solving, for plain functions that have no [`Run`](crate::Run).

use crate::Puzzle;
use crate::job::{Host, Job};

#[derive(Clone, Copy)]
pub(crate) struct Current<'a> {
    pub puzzle: &'a Puzzle,
    pub job: &'a Job,
    /// Takes the frames and the drawings. A part that was not asked for has a silent host here.
    pub host: &'a dyn Host,
}

scoped_tls_hkt::scoped_thread_local!(pub(crate) static CURRENT: for<'a> Current<'a>);
