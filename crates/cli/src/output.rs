//! Results go to standard output, everything else to standard error.

use std::fmt::{self, Display};
use std::io::{self, ErrorKind, Write};

use anyhow::{Error, Result};
use console::style;
use puzzle::Unfit;

/// The exit status. Of two, the larger counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Done = 0,
    Failed = 1,
    WrongUsage = 2,
}

/// Standard output took no more.
#[derive(Debug)]
pub struct WriteError(pub io::Error);

impl Display for WriteError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "cannot write to standard output: {}", self.0)
    }
}

impl std::error::Error for WriteError {}

/// Prints a result and a line end.
pub fn print(result: impl Display) -> Result<()> {
    let mut out = io::stdout().lock();
    Ok(writeln!(out, "{result}").and_then(|()| out.flush()).map_err(WriteError)?)
}

/// Lets a large result run ahead of its reader, if standard output is a pipe. At the usual 64 KiB,
/// waiting for the reader takes a quarter of the judge's whole run.
pub fn widen_pipe() {
    #[cfg(target_os = "linux")]
    {
        use nix::fcntl::{FcntlArg, fcntl};
        const SIZE: i32 = 512 << 10;
        if fcntl(io::stdout(), FcntlArg::F_GETPIPE_SZ).is_ok_and(|size| size < SIZE) {
            let _ = fcntl(io::stdout(), FcntlArg::F_SETPIPE_SZ(SIZE));
        }
    }
}

/// Prints on standard error. If that fails there is nowhere left to say so.
pub fn aside(text: impl Display) {
    let _ = writeln!(io::stderr(), "{text}");
}

pub fn note(text: impl Display) {
    aside(format!("{} {}", style("note:").cyan().for_stderr(), printable(&text.to_string())));
}

/// Prints an error, unless it is a closed pipe, and gives the status that it calls for.
pub fn report(error: &Error) -> Status {
    if error.downcast_ref().is_some_and(|WriteError(cause)| cause.kind() == ErrorKind::BrokenPipe) {
        return Status::Done;
    }
    let message = printable(format!("{error:#}").trim_end());
    aside(format!("{} {message}", style("error:").red().bold().for_stderr()));
    if error.is::<Unfit>() { Status::WrongUsage } else { Status::Failed }
}

/// Escapes the control characters that an input or a file name could send to the terminal.
pub fn printable(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        if c.is_control() && c != '\n' {
            escaped.extend(c.escape_default());
        } else {
            escaped.push(c);
        }
    }
    escaped
}
