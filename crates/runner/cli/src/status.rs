//! The exit status, and how an error leads to one.

use anyhow::Error;
use cli_base::output;
use puzzle::Unfit;

/// Of two, the larger counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Done = 0,
    Failed = 1,
    WrongUsage = 2,
}

/// Prints an error, unless it is a closed pipe, and gives the status that it calls for.
pub fn report(error: &Error) -> Status {
    if output::is_closed_pipe(error) {
        return Status::Done;
    }
    output::error(error);
    if error.is::<Unfit>() { Status::WrongUsage } else { Status::Failed }
}
