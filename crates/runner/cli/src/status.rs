//! The exit status, and how an error leads to one.

use anyhow::{Error, anyhow};
use cli_base::output;
use cli_base::report::{Totals, Verdict};
use puzzle::Unfit;
use puzzle::host::{Cause, Failure};

/// Of two, the larger counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Done = 0,
    Failed = 1,
    WrongUsage = 2,
}

impl From<&Totals> for Status {
    fn from(totals: &Totals) -> Self {
        if totals.of(Verdict::Failed) > 0 { Self::Failed } else { Self::Done }
    }
}

/// Prints an error, unless it is a closed pipe, and gives the status that it calls for.
pub fn report(error: &Error) -> Status {
    if output::is_closed_pipe(error) {
        return Status::Done;
    }
    output::error(error);
    if error.is::<Unfit>() { Status::WrongUsage } else { Status::Failed }
}

/// A job's failure as an error of the runner's, with the `place` where it arose and what may help.
pub fn error_of(failure: &Failure, place: &str) -> Error {
    let message = format!("{place}{}", failure.message);
    match failure.cause {
        Cause::Unfit => Unfit(message).into(),
        Cause::OverLimit => anyhow!("{message}; raise it with --max-memory"),
        _ => anyhow!(message),
    }
}
