//! The exit status, and how an error leads to one.

use std::fmt;
use std::process::{ExitCode, ExitStatus};

use anyhow::Result;
use cli_base::output;

/// A request that is refused as it stands. The exit status is 2.
#[derive(Debug)]
pub struct Usage(pub String);

impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Usage {}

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
