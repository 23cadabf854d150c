//! Printing that does not panic when a stream is full or closed, as `println!` does.

use std::io::{self, ErrorKind, Write};

use anyhow::{Context, Result};

/// A line on standard output.
pub fn result(line: &str) -> Result<()> {
    match writeln!(io::stdout(), "{line}") {
        // The reader, such as `head`, has all that it wants.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write to standard output"),
    }
}

/// A line on standard error. If that fails, there is nowhere left to say so.
pub fn aside(line: &str) {
    let _ = writeln!(io::stderr(), "{line}");
}
