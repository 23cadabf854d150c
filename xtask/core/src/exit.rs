//! The exit status, and how an error leads to one.

use std::process::{ExitCode, ExitStatus};

use anyhow::Result;
use cli_base::output;

/// A request that is refused as it stands. The exit status is 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Usage(pub String);

/// Prints the error, if there is one and it is no closed pipe.
pub fn status_of(result: Result<ExitCode>) -> ExitCode {
    result.unwrap_or_else(|error| {
        if output::is_closed_pipe(&error) {
            return ExitCode::SUCCESS;
        }
        output::error(&error);
        ExitCode::from(if error.is::<Usage>() { 2 } else { 1 })
    })
}

/// The status of a child, as our own.
pub fn same_as(child: ExitStatus) -> ExitCode {
    child.code().and_then(|code| u8::try_from(code).ok()).map_or(ExitCode::FAILURE, ExitCode::from)
}
