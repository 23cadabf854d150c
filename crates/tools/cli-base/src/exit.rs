//! The exit status, and how an error leads to one.
//!
//! Every command gives a `Result<()>`. An error is printed and means status 1, unless it was made here.

use std::fmt::{self, Display};
use std::process::{ExitCode, ExitStatus};

use anyhow::{Error, Result};

use crate::output;

/// An error that has an exit status of its own. If its message is empty, whatever went wrong has
/// been said already.
#[derive(Debug)]
struct Exit {
    status: u8,
    message: String,
}

impl Display for Exit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

/// A request that is refused as it stands. The status is 2.
pub fn usage_error(why: impl Display) -> Error {
    Error::msg(Exit { status: 2, message: why.to_string() })
}

/// Ends a command with this status, and says no more.
pub fn with(status: u8) -> Result<()> {
    if status == 0 {
        return Ok(());
    }
    Err(Error::msg(Exit { status, message: String::new() }))
}

/// Ends a command with the status of a child, or with 1 if a signal or a crash ended the child.
pub fn like(child: ExitStatus) -> Result<()> {
    let status = child.code().and_then(|code| u8::try_from(code).ok());
    with(status.unwrap_or(1))
}

/// Prints an error, and gives the status that it calls for.
pub fn report(error: Error) -> u8 {
    let Some(exit) = error.downcast_ref::<Exit>() else {
        output::error(&error);
        return 1;
    };
    if !exit.message.is_empty() {
        output::error(&error);
    }
    exit.status
}

/// What `main` gives for the result of its command.
pub fn code(result: Result<()>) -> ExitCode {
    crate::progress::hide();
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => ExitCode::from(report(error)),
    }
}
