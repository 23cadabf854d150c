//! Results go to standard output, and everything else to standard error. Unlike `println!`, nothing
//! here panics when a write fails.
//!
//! A reader that closes its pipe early, as `head` does, is no error. The command still runs to its
//! end, so its files are written and its exit status is true.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use console::style;

use crate::progress;

static READER_HAS_GONE: AtomicBool = AtomicBool::new(false);

/// Prints a result and a line end.
pub fn print(result: impl Display) -> Result<()> {
    print_piece(format_args!("{result}\n"))
}

/// Prints a result as one line of JSON.
pub fn print_json(result: &impl serde::Serialize) -> Result<()> {
    print(serde_json::to_string(result)?)
}

/// Prints a result, or a piece of one, as it is.
pub fn print_piece(piece: impl Display) -> Result<()> {
    let _room = progress::make_room();
    let mut stdout = BufWriter::new(io::stdout().lock());
    let written = write!(stdout, "{piece}").and_then(|()| stdout.flush());
    check_written(written)
}

/// Turns a failed write to standard output into an error, unless the reader has closed its pipe.
pub fn check_written(written: io::Result<()>) -> Result<()> {
    match written {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => {
            READER_HAS_GONE.store(true, Ordering::Relaxed);
            Ok(())
        }
        written => written.context("cannot write to standard output"),
    }
}

/// Whether a write has found that nobody reads standard output any more.
pub fn reader_has_gone() -> bool {
    READER_HAS_GONE.load(Ordering::Relaxed)
}

/// Prints a line on standard error, in one piece so that other processes cannot cut in. If the write
/// fails, there is nowhere left to say so.
pub fn to_stderr(text: impl Display) {
    let _room = progress::make_room();
    let _ = io::stderr().write_all(format!("{text}\n").as_bytes());
}

/// Tells the user something that is no fault.
pub fn note(text: impl Display) {
    let message = printable(&format!("{text:#}"));
    to_stderr(format!("{} {message}", style("note:").cyan().for_stderr()));
}

/// Does `work`, and gives a note if the work takes longer than `patience` and may look like a hang.
pub fn note_if_slow<T>(text: String, patience: Duration, work: impl FnOnce() -> T) -> T {
    // The channel closes when this function returns, which ends the thread's wait.
    let (_working, ended) = mpsc::channel::<()>();
    // If no thread can be started, the work goes on without the note.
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

/// Escapes the control characters that an input or a file name could send to the terminal.
pub fn printable(text: &str) -> String {
    let mut shown = String::new();
    for character in text.chars() {
        if character.is_control() && character != '\n' {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}
