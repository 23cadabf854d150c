//! Results go to standard output, everything else to standard error. Unlike `println!`, nothing
//! here panics when a write fails.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Error, Result};
use console::style;

use crate::progress;

/// The context of an error that standard output has given.
pub const CANNOT_PRINT: &str = "cannot write to standard output";

/// Prints a result and a line end.
pub fn print(result: impl Display) -> Result<()> {
    print_piece(format_args!("{result}\n"))
}

/// Prints a line about work that goes on even if the line's reader has gone, as there are files to write.
pub fn report(line: impl Display) -> Result<()> {
    print(line).or_else(|error| if is_closed_pipe(&error) { Ok(()) } else { Err(error) })
}

/// Prints a result as one line of JSON.
pub fn print_json(result: &impl serde::Serialize) -> Result<()> {
    print(serde_json::to_string(result)?)
}

/// Prints a result, or a piece of one, as it is.
pub fn print_piece(piece: impl Display) -> Result<()> {
    let _room = progress::make_room();
    let mut out = BufWriter::new(io::stdout().lock());
    write!(out, "{piece}").and_then(|()| out.flush()).context(CANNOT_PRINT)
}

/// Prints a line on standard error, in one piece so that other processes cannot cut in. If that
/// fails there is nowhere left to say so.
pub fn to_stderr(text: impl Display) {
    let _room = progress::make_room();
    let _ = io::stderr().write_all(format!("{text}\n").as_bytes());
}

pub fn note(text: impl Display) {
    let message = printable(&format!("{text:#}"));
    to_stderr(format!("{} {message}", style("note:").cyan().for_stderr()));
}

/// Does `work`, and gives a note if that takes longer than `patience` and may look like a hang.
pub fn note_if_slow<T>(text: String, patience: Duration, work: impl FnOnce() -> T) -> T {
    let (_working, ended) = mpsc::channel::<()>();
    let _ = thread::Builder::new().spawn(move || {
        if ended.recv_timeout(patience) == Err(RecvTimeoutError::Timeout) {
            note(text);
        }
    });
    work()
}

/// Prints an error with all its causes.
pub fn error(error: impl Display) {
    let message = printable(format!("{error:#}").trim_end());
    to_stderr(format!("{} {message}", style("error:").red().bold().for_stderr()));
}

/// Whether the reader of our results has seen enough, which is no fault.
pub fn is_closed_pipe(error: &Error) -> bool {
    let kind = error.downcast_ref().map(io::Error::kind);
    kind == Some(ErrorKind::BrokenPipe) && error.to_string() == CANNOT_PRINT
}

/// Escapes the control characters that an input or a file name could send to the terminal.
pub fn printable(text: &str) -> String {
    let is_harmless = |c: char| c == '\n' || !c.is_control();
    let shown = |c| if is_harmless(c) { c.to_string() } else { c.escape_default().to_string() };
    text.chars().map(shown).collect()
}
